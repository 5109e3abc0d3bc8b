"""Pyodide's hooks for importing JavaScript and packages. The rules module imports neither."""


def register_js_finder(*_: object) -> None:
    """Nothing to register."""


register_js_module = register_module_not_found_hook = register_windows_finder = register_js_finder
