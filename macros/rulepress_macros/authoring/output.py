"""Putting a finished build into the site folder, around whatever else the author keeps there."""

import filecmp
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from rulepress_macros.authoring.changes import Changes

RECORD = ".rulepress-build.json"
"""Lists the files of the last build, so that the next may remove those and no others."""

_HIDDEN_FOR_HOSTS = (".nojekyll", ".htaccess", ".well-known")
_GENERATOR = re.compile(rb'<meta name="?generator"? content="(mkdocs|properdocs)')
_BUILT_NAMES = re.compile(
    r"assets/(javascripts|stylesheets|(rulepress|rules|python)-[0-9a-f]+)/.*"
    r"|print/(booklet|gm-screen|.*-sheet)[^/]*\.(pdf|png)"
)


def install(built: Path, site: Path, archive: Path | None = None) -> list[str]:
    """Returns the names of the author's own files, which stay in `site` and go into `archive`."""
    fresh = set(_files(built))
    last = _last_build(site)
    others = set(_files(site)) - fresh
    stale = {name for name in others if _was_built(site, name, last)}
    kept = sorted(others - stale)

    changes = Changes(durable=False)
    for name in sorted(fresh):
        if not ((site / name).is_file() and filecmp.cmp(built / name, site / name, shallow=False)):
            changes.copy(built / name, site / name)
    for name in stale:
        changes.delete(site / name)
    changes.write(site / RECORD, json.dumps({"format": 1, "files": sorted(fresh)}, indent=0))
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


def _last_build(site: Path) -> set[str]:
    try:
        return set(json.loads((site / RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return set()


def _was_built(site: Path, name: str, last: set[str]) -> bool:
    """`mkdocs build` keeps no record, so its pages and assets are known by their look."""
    if name in last or _BUILT_NAMES.fullmatch(name):
        return True
    return name.endswith(".html") and bool(_GENERATOR.search((site / name).read_bytes()))


def _zipped(sources: dict[str, Path]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in sorted(sources):
            archive.write(sources[name], name)
    return content.getvalue()
