"""Putting a finished build into the site folder, around whatever else the author keeps there."""

import filecmp
import hashlib
import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from rulepress_macros.authoring.changes import Changes, writing
from rulepress_macros.authoring.transaction import Transaction, litter_among, transaction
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
    litter = {path.relative_to(site).as_posix() for path in litter_among(site.rglob(".*"))}
    with transaction() as steps:
        # First, since an old name may be a new one in other letters, or a file where a folder goes.
        _discard(steps, site, litter | _built_before(site, set(_files(site)) - fresh))
        kept = _respell(steps, site, fresh)

        changes = Changes(durable=False)
        # The record and its worker lead, so that the files of a killed build are known as ours.
        record = {"format": 1, "build": _identity(built), "files": sorted(fresh)}
        changes.write(site / RECORD, json.dumps(record, indent=0))
        for name in sorted(fresh, key=lambda name: (name != WORKER, name)):
            place = site / name
            with writing(place):
                if not (place.is_file() and filecmp.cmp(built / name, place, shallow=False)):
                    changes.copy(built / name, place)
        if archive:
            sources = {name: built / name for name in fresh} | {name: site / name for name in kept}
            changes.write(archive, _zipped(sources))
        changes.apply_within(steps)
    return kept


def _discard(steps: Transaction, site: Path, names: set[str]) -> None:
    for name in sorted(names):
        with writing(site / name):
            steps.move(site / name, steps.spare(site / RECORD))
    for folder in sorted({up for name in names for up in PurePosixPath(name).parents[:-1]})[::-1]:
        steps.remove_if_empty(site / folder)


def _respell(steps: Transaction, site: Path, fresh: set[str]) -> list[str]:
    """Gives files and folders the build's spelling, where the disk ignores the difference.

    The host may not. Returns the files that are none of the build's.
    """
    wanted = {path for one in map(PurePosixPath, fresh) for path in (one, *one.parents[:-1])}
    spellings = {_folded(str(path)): path for path in wanted}

    def respelled(path: PurePosixPath) -> PurePosixPath:
        other = spellings.get(_folded(str(path)))
        if other is None or path in wanted or not (site / other).exists():
            return path
        return other if (site / other).samefile(site / path) else path

    found = [PurePosixPath(path.relative_to(site).as_posix()) for path in site.rglob("*")]
    for old in sorted(found):
        if (new := respelled(old)).name != old.name:
            with writing(site / new):
                steps.move((site / new).with_name(old.name), site / new)
    # Some disks write accents their own way, whatever they are told.
    return sorted(name for name in _files(site) if respelled(PurePosixPath(name)) not in wanted)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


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
