"""Starts the rules module without compiling anything.

Each dataclass writes its methods as source and compiles them on import, which in WebAssembly
was half of the time to load the rules. The build records the results, by source, for reuse here.
"""

import dataclasses
import gc
import marshal
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

METHODS: dict[str, CodeType] = {}


def _execute(source: str, *namespaces: Any) -> None:
    if source not in METHODS:
        METHODS[source] = compile(source, "<dataclass>", "exec")
    exec(METHODS[source], *namespaces)


vars(dataclasses)["exec"] = _execute


def start(module: str, book: str) -> Callable[[str], str]:
    METHODS.update(marshal.loads(__loader__.get_data("dataclass-methods")))  # type: ignore[name-defined]
    sys.path.insert(0, module)
    import rulepress.page

    gc.freeze()
    gc.enable()
    return rulepress.page.start(book)
