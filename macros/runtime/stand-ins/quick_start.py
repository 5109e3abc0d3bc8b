"""Starts the rules module without compiling anything.

Dataclasses' methods and regular expressions are compiled on import, which in WebAssembly is most
of the time to load the rules. The build records the results, by source, for reuse here.
"""

import dataclasses
import gc
import marshal
import re
from collections.abc import Callable
from types import CodeType
from typing import Any

from sitecustomize import MODULES

METHODS: dict[str, CodeType] = {}
PATTERNS: dict[tuple[str, int], tuple[Any, ...]] = {}
COMPILER = vars(re)["_compiler"]
compile_pattern = COMPILER.compile


def _execute(source: str, *namespaces: Any) -> None:
    if source not in METHODS:
        METHODS[source] = compile(source, "<dataclass>", "exec")
    exec(METHODS[source], *namespaces)


def _pattern(source: str, flags: int) -> Any:
    recorded = PATTERNS.get((source, flags))
    return COMPILER._sre.compile(*recorded) if recorded else compile_pattern(source, flags)


vars(dataclasses)["exec"] = _execute
COMPILER.compile = _pattern


def start(modules: str, book: str) -> Callable[[str], str]:
    methods, patterns = marshal.loads(MODULES.pop("recorded"))
    METHODS.update(methods)
    PATTERNS.update(patterns)
    with open(modules, "rb") as file:  # noqa: PTH123 - the page need not download pathlib
        MODULES.update(marshal.loads(file.read()))
    import rulepress.requests

    gc.freeze()
    gc.enable()
    return rulepress.requests.start(book)
