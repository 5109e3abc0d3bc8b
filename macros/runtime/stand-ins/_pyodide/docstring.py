"""Pyodide's core inspects each of its methods at start-up, only to word its help text."""


def get_cmeth_docstring(_method: object) -> str:
    return ""
