"""Putting a finished build into the site folder, around whatever else the author keeps there."""

import filecmp
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.build.offline import WORKER

RECORD = ".rulepress-build.json"
"""Lists the files of the last build, so that the next may remove those and no others."""

_HIDDEN_FOR_HOSTS = (".nojekyll", ".htaccess", ".well-known")
_GENERATOR = re.compile(rb'<meta name="?generator"? content="(mkdocs|properdocs)')
_BUILT_NAMES = re.compile(
    r"assets/(javascripts/lunr/.*|.*\.[0-9a-f]{8}\.min\..*|(rulepress|rules|python)-[0-9a-f]+/.*)"
    r"|print/(booklet|gm-screen|.*-sheet)[^/]*\.(pdf|png)"
)


def install(built: Path, site: Path, archive: Path | None = None) -> list[str]:
    """Returns the names of the author's own files, which stay in `site` and go into `archive`."""
    fresh = set(_files(built))
    others = set(_files(site)) - fresh
    stale = _built_before(site, others)
    kept = sorted(others - stale)

    changes = Changes(durable=False)
    for name in sorted(fresh):
        if not ((site / name).is_file() and filecmp.cmp(built / name, site / name, shallow=False)):
            changes.copy(built / name, site / name)
    for name in stale:
        changes.delete(site / name)
    record = {"format": 1, "build": _identity(built), "files": sorted(fresh)}
    changes.write(site / RECORD, json.dumps(record, indent=0))
    if archive:
        sources = {name: built / name for name in fresh} | {name: site / name for name in kept}
        changes.write(archive, _zipped(sources))
    changes.apply()
    for folder in sorted({up for name in stale for up in PurePosixPath(name).parents[:-1]})[::-1]:
        with suppress(OSError):  # it still holds something
            (site / folder).rmdir()
    return kept


def _files(folder: Path, prefix: str = "") -> Iterator[str]:
    """Hidden files such as .git are no part of a site."""
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.name.startswith(".") and path.name not in _HIDDEN_FOR_HOSTS:
            continue
        if path.is_file():
            yield prefix + path.name
        elif not path.is_symlink():
            yield from _files(path, f"{prefix}{path.name}/")


def _identity(site: Path) -> str:
    """The service worker differs whenever the site does."""
    worker = site / WORKER
    return hashlib.sha256(worker.read_bytes()).hexdigest() if worker.is_file() else ""


def _built_before(site: Path, names: set[str]) -> set[str]:
    """`mkdocs build` keeps no record, so if it ran last, its files are known by their look."""
    recorded: set[str] = set()
    with suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads((site / RECORD).read_bytes())
        recorded = names & set(record["files"])
        if record["build"] == _identity(site):
            return recorded
    return recorded | {name for name in names if _looks_built(site, name)}


def _looks_built(site: Path, name: str) -> bool:
    if name.endswith(".html"):
        return bool(_GENERATOR.search((site / name).read_bytes()))
    return bool(_BUILT_NAMES.fullmatch(name))


def _zipped(sources: dict[str, Path]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in sorted(sources):
            archive.write(sources[name], name)
    return content.getvalue()
