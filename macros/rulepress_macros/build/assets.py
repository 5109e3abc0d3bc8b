"""The files that a site needs beside its pages, named by their content.

A changed file gets a new address, so no cache can pair new pages with old rules or scripts.
"""

import hashlib
import json
import marshal
import pickle
import re
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel

import rulepress
from rulepress.rules.rulebook import Rulebook

PACKAGE = Path(__file__).parent.parent
BROWSER, VENDOR = PACKAGE / "browser", PACKAGE / "vendor"
STATIC, _BUNDLE = BROWSER / "static", VENDOR / "scripts"
_IMPORTED = re.compile(r'(?:from|import)"\./([^"]+)"')
MANIFEST = "manifest.webmanifest"
_MARSHAL_VERSION = 2  # every Python reads it, and writes the same bytes for the same value
# Later sheets build on earlier ones. Any other sheet follows these, by name, and print comes last.
_FIRST_SHEETS = ("colours", "fonts", "look", "plain", "controls", "tables", "tray")


def fingerprint(contents: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(content)
    return digest.hexdigest()[:12]


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.*"))}


def _with_imports(feature: str) -> list[str]:
    """The bundle's file for a script, and those that it cannot run without."""
    [path] = _BUNDLE.glob(f"{feature}*.js")
    return [path.name, *_IMPORTED.findall(path.read_text(encoding="utf-8"))]


@cache
def _runtime_folder() -> str:
    contents = (path.read_bytes() for path in _files_in(VENDOR / "runtime").values())
    return f"assets/python-{fingerprint(contents)}"


def _styles(*, with_look: bool) -> bytes:
    """One sheet, since the browser restyles the whole page for each.

    fonts.css and look*.css are the look, and plain.css stands in for it under `theme: false`.
    """
    sheets = {path.stem: path for path in sorted((VENDOR / "styles").glob("*.css"))}
    names = sorted(dict.fromkeys([*_FIRST_SHEETS, *sheets]), key=lambda name: name == "print")
    unused = ("plain",) if with_look else ("fonts", "look")
    return b"".join(sheets[name].read_bytes() for name in names if not name.startswith(unused))


@cache
def _rules_module() -> bytes:
    """The modules that `rulepress.requests` imports, as the bytecode that the install made of them.

    A checkout that has been edited since may import others, so it sends all that it has, as
    source wherever there is no bytecode of that very source.
    """
    sources = {
        f"rulepress/{name}": path.read_bytes()
        for name, path in _files_in(Path(rulepress.__file__).parent).items()
        if name.endswith(".py") and not name.startswith("files/")
    }
    with zipfile.ZipFile(VENDOR / "rules-bytecode.zip") as traced:
        imported = [name for name in traced.namelist() if name.endswith(".py")]
        current = [name for name in imported if traced.read(name) == sources.get(name)]
        files = {f"{name}c": traced.read(f"{name}c") for name in current}
    if current != imported:
        files |= {name: source for name, source in sources.items() if name not in current}
    return zlib.compress(marshal.dumps(files, _MARSHAL_VERSION))


class PackedRules:
    """The rulebook and the module that plays it, as the browser gets them."""

    def __init__(self, book: Rulebook, assets: "Assets") -> None:
        parts = {
            "module": _rules_module(),
            "book": zlib.compress(pickle.dumps(replace(book, lists={}), protocol=5), 9),
        }
        self.version = fingerprint(
            [f"{assets.folder} {_runtime_folder()}".encode(), *parts.values()]
        )
        folder = f"assets/rules-{self.version}"
        self.contents = {f"{folder}/{name}.bin": content for name, content in parts.items()}
        size = sum(path.stat().st_size for path in (VENDOR / "runtime").glob("*.bin"))
        size += sum(map(len, parts.values()))
        self.downloads = {"runtime": _runtime_folder(), "rules": folder, "bytes": size}
        """What the worker fetches, and how large it all is, for the progress bar."""


class Assets:
    def __init__(self, *, with_look: bool) -> None:
        fonts = {f"fonts/{name}": path for name, path in _files_in(VENDOR / "fonts").items()}
        self._static = _files_in(STATIC) | fonts | _files_in(_BUNDLE)
        self._styles = _styles(with_look=with_look)
        contents = (path.read_bytes() for path in self._static.values())
        self.folder = f"assets/rulepress-{fingerprint([self._styles, *contents])}"
        self.style_sheet = f"{self.folder}/rulepress.css"
        self.main_fonts = [
            f"{self.folder}/{name}"
            for name in fonts
            if with_look and name.endswith(".woff2") and "-ext-" not in name
        ]

    def modules(self, features: Iterable[str]) -> list[str]:
        """What main.js goes on to fetch on every page of a book with these features."""
        names = [*_with_imports("main")[1:], *chain.from_iterable(map(_with_imports, features))]
        return [f"{self.folder}/{name}" for name in dict.fromkeys(names)]

    def files(self, config: MkDocsConfig, rules: PackedRules) -> list[File]:
        copied = {f"{self.folder}/{name}": path for name, path in self._static.items()}
        copied |= {
            f"{_runtime_folder()}/{name}": path
            for name, path in _files_in(VENDOR / "runtime").items()
        }
        written = rules.contents | {
            MANIFEST: self._manifest(config),
            self.style_sheet: self._styles,
        }
        written[".nojekyll"] = b""  # else GitHub Pages drops whatever begins with _
        return [
            *(
                File.generated(config, name, abs_src_path=str(path))
                for name, path in copied.items()
            ),
            *(
                File.generated(config, name, content=content, inclusion=InclusionLevel.INCLUDED)
                for name, content in written.items()
            ),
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
                # A host that needs plain addresses, as itch.io does, serves no folder's index.
                "start_url": "." if config.use_directory_urls else "index.html",
                "display": "standalone",
                "icons": icons,
                **colours,
            }
        ).encode()
