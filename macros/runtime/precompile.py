"""Runs inside Pyodide: keeps only the modules that the page imports, as bytecode."""

import sys

sys.dont_write_bytecode = True
sys.path.insert(0, "/rules")
quick_start = __import__("quick_start")
__import__("rulepress.requests")
METHODS = dict(quick_start.METHODS)
PATTERNS = [(source, flags) for _, source, flags in vars(sys.modules["re"])["_cache"]]
SPECS = (getattr(module, "__spec__", None) for module in sys.modules.values())
TRACED = sorted({spec.origin for spec in SPECS if spec and spec.has_location and spec.origin})

# Imported after the trace, so that the tools do not count as something the page needs.
import _ast  # noqa: E402
import importlib.util  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
from pathlib import Path  # noqa: E402
from typing import Any  # noqa: E402

# PEP 552: bytecode that is used without comparing it with a source file.
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(12, "little")
BEFORE_OUR_IMPORTER = ("encodings/", "sitecustomize.py")


def drop_signature_types(node: object) -> None:
    """Nothing reads them in the page, and each function's would be a function of its own."""
    if isinstance(node, _ast.arg):
        node.annotation = None
    if isinstance(node, _ast.FunctionDef):
        node.returns = None
    if isinstance(node, _ast.AST):
        drop_signature_types(list(vars(node).values()))
    if isinstance(node, list):
        for child in node:
            drop_signature_types(child)


def bytecode(source: bytes, name: str) -> bytes:
    tree: Any = compile(source, name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    drop_signature_types(tree)
    return marshal.dumps(compile(tree, name, "exec", dont_inherit=True, optimize=2))


def pattern_recipe(source: str, flags: int) -> tuple[Any, ...]:
    """The arguments from which the regular expression engine makes this pattern."""
    engine = quick_start.COMPILER._sre
    stock = engine.compile
    engine.compile = lambda *arguments: arguments
    _, all_flags, code, *groups = quick_start.compile_pattern(source, flags)
    engine.compile = stock
    return source, int(all_flags), [int(word) for word in code], *groups


def traced_under(folder: str) -> list[str]:
    return [path.removeprefix(f"{folder}/") for path in TRACED if path.startswith(f"{folder}/")]


library = next(path for path in sys.path if path.endswith(".zip"))
with zipfile.ZipFile(library) as stock, zipfile.ZipFile("/vendor/stdlib.zip", "w") as archive:
    modules = {f"{name}c": bytecode(stock.read(name), name) for name in traced_under(library)}
    for name in [name for name in modules if name.startswith(BEFORE_OUR_IMPORTER)]:
        archive.writestr(zipfile.ZipInfo(name), HEADER + modules.pop(name))
    recipes = {pattern: pattern_recipe(*pattern) for pattern in PATTERNS}
    modules["recorded"] = marshal.dumps((METHODS, recipes))
    archive.writestr(zipfile.ZipInfo("modules"), marshal.dumps(modules))

# The source goes in too, so that a build can tell when an editable install has moved on from it.
with zipfile.ZipFile("/vendor/rules-bytecode.zip", "w") as archive:
    for name in traced_under("/rules"):
        source = Path("/rules", name).read_bytes()
        archive.writestr(zipfile.ZipInfo(name), source)
        archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(source, name))
