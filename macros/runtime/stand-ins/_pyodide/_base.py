"""Pyodide's code runner, which would load a tokenizer to read four lines of its own."""

from importlib import import_module
from typing import Any

pyimport_impl = import_module


def eval_code(source: str, namespace: dict[str, Any] | None = None) -> object:
    """Start-up passes an expression, after an import at most: `import sys; sys`."""
    statement, _, expression = source.rpartition("; ")
    exec(statement, namespace)
    return eval(expression, namespace)
