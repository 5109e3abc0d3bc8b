"""Runs inside Pyodide: keeps only the modules that the page imports, as bytecode."""

import sys

sys.dont_write_bytecode = True
sys.path.insert(0, "/rules")
METHODS = __import__("quick_start").METHODS
__import__("rulepress.page")
RECORDED = dict(METHODS)
SPECS = (getattr(module, "__spec__", None) for module in sys.modules.values())
TRACED = sorted({spec.origin for spec in SPECS if spec and spec.has_location and spec.origin})

# Imported after the trace, so that the tools do not count as something the page needs.
import importlib.util  # noqa: E402
import io  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
import zlib  # noqa: E402
from pathlib import Path  # noqa: E402

UNCHECKED = 1  # PEP 552: bytecode that is used without comparing it with a source file


def bytecode(source: bytes, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED.to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def traced_under(folder: str) -> list[str]:
    return [path.removeprefix(f"{folder}/") for path in TRACED if path.startswith(f"{folder}/")]


library = next(path for path in sys.path if path.endswith(".zip"))
output = io.BytesIO()
with zipfile.ZipFile(library) as stock, zipfile.ZipFile(output, "w") as archive:
    for name in traced_under(library):
        archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(stock.read(name), name))
    archive.writestr(zipfile.ZipInfo("dataclass-methods"), marshal.dumps(RECORDED))
Path("/vendor/runtime/stdlib.bin").write_bytes(zlib.compress(output.getvalue(), 9))

# The source goes in too, so that a build can tell when an editable install has moved on from it.
with zipfile.ZipFile("/vendor/rules-bytecode.zip", "w") as archive:
    for name in traced_under("/rules"):
        source = Path("/rules", name).read_bytes()
        archive.writestr(zipfile.ZipInfo(name), source)
        archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(source, name))
