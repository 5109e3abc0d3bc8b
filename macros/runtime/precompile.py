"""Runs inside Pyodide: keeps only the modules that the page imports, as bytecode."""

import sys

sys.dont_write_bytecode = True
sys.path.insert(0, "/rules")
__import__("rulepress.page")
TRACED = sorted({getattr(module, "__file__", None) or "" for module in sys.modules.values()})

# Imported after the trace, so that the tools do not count as something the page needs.
import gzip  # noqa: E402
import importlib.util  # noqa: E402
import io  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
from pathlib import Path  # noqa: E402

UNCHECKED, CHECKED = 0b01, 0b11  # PEP 552: is the source's hash compared on import?


def bytecode(source: bytes, name: str, flags: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def archive_of(sources: dict[str, bytes], flags: int) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, source in sources.items():
            archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(source, name, flags))
    return output.getvalue()


def traced_under(folder: str) -> list[str]:
    return [path.removeprefix(f"{folder}/") for path in TRACED if path.startswith(f"{folder}/")]


library = next(path for path in sys.path if path.endswith(".zip"))
with zipfile.ZipFile(library) as stock:
    modules = {name: stock.read(name) for name in traced_under(library)}
Path("/vendor/runtime/stdlib.bin").write_bytes(
    gzip.compress(archive_of(modules, UNCHECKED), mtime=0)
)
# Checked, because an editable install publishes these beside source that may be newer.
rules = {name: Path("/rules", name).read_bytes() for name in traced_under("/rules")}
Path("/vendor/rules-bytecode.zip").write_bytes(archive_of(rules, CHECKED))
