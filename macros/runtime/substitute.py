"""Runs inside Pyodide: its standard library, with stand-ins for what start-up does not need."""

import marshal
import sys
import zipfile
from pathlib import Path

library = next(path for path in sys.path if path.endswith(".zip"))
stand_ins = {str(path.relative_to("/stand-ins")): path for path in Path("/stand-ins").rglob("*.py")}
with zipfile.ZipFile(library) as stock, zipfile.ZipFile("/vendor/library.zip", "w") as archive:
    for name in sorted({*stock.namelist(), *stand_ins}):
        archive.writestr(
            name, stand_ins[name].read_bytes() if name in stand_ins else stock.read(name)
        )
    # None is in memory yet, so every import comes from this zip and can be traced to it.
    archive.writestr("modules", marshal.dumps({}))
