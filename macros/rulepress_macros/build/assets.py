"""The files that a site needs beside its pages, named by their content.

A changed file gets a new address, so no cache can pair new pages with old rules or scripts.
"""

import gzip
import hashlib
import io
import json
import pickle
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

import rulepress
from rulepress.rules.rulebook import Rulebook

PACKAGE = Path(__file__).parent.parent
BROWSER, VENDOR = PACKAGE / "browser", PACKAGE / "vendor"
STATIC = BROWSER / "static"
MANIFEST = "manifest.webmanifest"
_LOOK = ("fonts", "look")
_STYLES = ("controls", "tables", "tray", "character", "charts", "print")


def fingerprint(contents: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(content)
    return digest.hexdigest()[:12]


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.*"))}


@cache
def _runtime_folder() -> str:
    contents = (path.read_bytes() for path in _files_in(VENDOR / "runtime").values())
    return f"assets/python-{fingerprint(contents)}"


@cache
def _rules_module() -> bytes:
    """This very source: as bytecode for each file that is unchanged since it was compiled."""
    output = io.BytesIO()
    compiled = zipfile.Path(VENDOR / "rules-bytecode.zip", "rulepress/")
    with zipfile.ZipFile(output, "w") as archive:
        for name, path in _files_in(Path(rulepress.__file__).parent).items():
            if not name.endswith(".py") or name.startswith("files/"):
                continue
            content = path.read_bytes()
            if (compiled / name).exists() and (compiled / name).read_bytes() == content:
                name, content = f"{name}c", (compiled / f"{name}c").read_bytes()
            archive.writestr(zipfile.ZipInfo(f"rulepress/{name}"), content)
    return gzip.compress(output.getvalue(), mtime=0)


class Assets:
    def __init__(self, book: Rulebook, *, with_look: bool) -> None:
        fonts = {f"fonts/{name}": path for name, path in _files_in(VENDOR / "fonts").items()}
        self._static = _files_in(STATIC) | fonts | {"main.js": VENDOR / "main.js"}
        # One sheet, since the browser restyles the whole page for each.
        names = ("colours", *(_LOOK if with_look else ("plain",)), *_STYLES)
        self._styles = b"".join((BROWSER / "styles" / f"{name}.css").read_bytes() for name in names)
        contents = (path.read_bytes() for path in self._static.values())
        self.folder = f"assets/rulepress-{fingerprint([self._styles, *contents])}"
        self.style_sheet = f"{self.folder}/rulepress.css"
        self.main_fonts = [
            f"{self.folder}/{name}"
            for name in fonts
            if with_look and name.endswith(".woff2") and "-ext-" not in name
        ]
        rules = pickle.dumps(book, protocol=5)
        self._rules = {"module": _rules_module(), "book": gzip.compress(rules, mtime=0)}
        folders = f"{self.folder} {_runtime_folder()}".encode()
        self.version = fingerprint([folders, *self._rules.values()])

    @property
    def downloads(self) -> dict[str, object]:
        """What the worker fetches, and how large it all is, for the progress bar."""
        runtime = _files_in(VENDOR / "runtime")
        size = sum(runtime[name].stat().st_size for name in ("pyodide.asm.wasm", "stdlib.bin"))
        return {
            "runtime": _runtime_folder(),
            "rules": f"assets/rules-{self.version}",
            "bytes": size + sum(map(len, self._rules.values())),
        }

    def files(self, config: MkDocsConfig) -> list[File]:
        copied = {f"{self.folder}/{name}": path for name, path in self._static.items()}
        copied |= {
            f"{_runtime_folder()}/{name}": path
            for name, path in _files_in(VENDOR / "runtime").items()
        }
        written = {
            f"assets/rules-{self.version}/{name}.bin": content
            for name, content in self._rules.items()
        }
        written |= {MANIFEST: self._manifest(config), self.style_sheet: self._styles}
        return [
            *(
                File.generated(config, name, abs_src_path=str(path))
                for name, path in copied.items()
            ),
            *(File.generated(config, name, content=content) for name, content in written.items()),
        ]

    def _manifest(self, config: MkDocsConfig) -> bytes:
        icons = [
            {
                "src": f"{self.folder}/icon-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ]
        colours = {"background_color": "#fbf7ee", "theme_color": "#fbf7ee"}
        return json.dumps(
            {
                "name": config.site_name,
                "start_url": ".",
                "display": "standalone",
                "icons": icons,
                **colours,
            }
        ).encode()
