"""The little that dataclasses and Pyodide's core ask of inspect, which loads a disassembler."""

from typing import Any


def iscoroutinefunction(_function: object) -> bool:
    return False


def signature(*_: object, **__: object) -> str:
    """Only ever used to word a dataclass's docstring."""
    return ""


def unwrap(function: Any) -> Any:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return function
