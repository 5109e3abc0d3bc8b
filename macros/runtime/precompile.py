"""Runs inside Pyodide: keeps only the modules that the page imports, as bytecode."""

import sys

sys.dont_write_bytecode = True
sys.path.insert(0, "/rules")
__import__("rulepress.page")
TRACED = sorted({getattr(module, "__file__", None) or "" for module in sys.modules.values()})

# Imported after the trace, so that the tools do not count as something the page needs.
import importlib.util  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
from pathlib import Path  # noqa: E402

UNCHECKED, CHECKED = 0b01, 0b11  # PEP 552: is the source's hash compared on import?


def bytecode(source: bytes, name: str, flags: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def write(target: str, sources: dict[str, bytes], flags: int) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, source in sources.items():
            entry = zipfile.ZipInfo(f"{name}c")
            archive.writestr(entry, bytecode(source, name, flags), zipfile.ZIP_DEFLATED, 9)


def traced_under(folder: str) -> list[str]:
    return [path.removeprefix(f"{folder}/") for path in TRACED if path.startswith(f"{folder}/")]


library = next(path for path in sys.path if path.endswith(".zip"))
with zipfile.ZipFile(library) as stock:
    modules = {name: stock.read(name) for name in traced_under(library)}
write("/vendor/runtime/stdlib.zip", modules, UNCHECKED)
# Checked, because an editable install publishes these beside source that may be newer.
rules = {name: Path("/rules", name).read_bytes() for name in traced_under("/rules")}
write("/vendor/rules-bytecode.zip", rules, CHECKED)
