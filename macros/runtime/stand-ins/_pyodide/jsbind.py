"""Pyodide's signatures for calls into JavaScript, of which the rules module makes none."""

bind_class_sig = default_signature = func_to_sig = get_attr_sig = no_default = None
