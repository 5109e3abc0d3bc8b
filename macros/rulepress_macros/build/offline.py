"""The service worker, and its list of what to keep at once and what only when it is wanted."""

import json
import re
from pathlib import Path

from rulepress_macros.build.assets import BROWSER, fingerprint

WORKER = "service-worker.js"
MOST_SMALL_FILE_BYTES = 50_000
MOST_BYTES_OF_SMALL_FILES = 300_000
_SOURCES = BROWSER / "offline"
_PAGES_AND_THEIR_PARTS = (".html", ".css", ".js", ".woff2", ".webmanifest", "sitemap.xml")
_DATA_FOLDERS, _DATA = ("assets/", "search/"), (".bin", ".json")
_OUR_TAG = re.compile(rb'(<meta\s[^<>]*?name=("?)rulepress\2(?=[\s>]))( data-version="\w+")?')


def write_service_worker(site: Path, *, serving: bool) -> None:
    if serving:
        script = (_SOURCES / "retire.js").read_text(encoding="utf-8")
    else:
        source = (_SOURCES / "keep.js").read_text(encoding="utf-8")
        files = json.dumps(_listing(site), separators=(",", ":"))
        script = source.replace("([/* filled in by build/offline.py */])", f"({files})")
    (site / WORKER).write_text(script, encoding="utf-8", newline="\n")


def _listing(site: Path) -> list[dict[str, object]]:
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    versions = {name: _version(site / name) for name in names if _is_used(name)}
    sizes = {name: (site / name).stat().st_size for name in versions}
    first = _kept_first(sizes)
    return [
        {"name": name, **versions[name], "bytes": size, "first": name in first}
        for name, size in sizes.items()
    ]


def _version(path: Path) -> dict[str, object]:
    """Hosts minify pages and add to them, so a page is stamped with its version to be known by."""
    content = path.read_bytes()
    tag = _OUR_TAG.search(content) if path.suffix == ".html" else None
    if not tag:
        return {"version": fingerprint([content])}
    before, after = content[: tag.end(1)], content[tag.end() :]
    version = fingerprint([before, after])
    path.write_bytes(before + f' data-version="{version}"'.encode() + after)
    return {"version": version, "stamped": True}


def _kept_first(sizes: dict[str, int]) -> set[str]:
    """All that it takes to read, search and roll, and an allowance of the smallest pictures."""
    first = {name for name in sizes if _is_essential(name)}
    allowance = MOST_BYTES_OF_SMALL_FILES
    for size, name in sorted((size, name) for name, size in sizes.items() if name not in first):
        if size <= min(allowance, MOST_SMALL_FILE_BYTES) and not name.endswith(".pdf"):
            first.add(name)
            allowance -= size
    return first


def _is_essential(name: str) -> bool:
    is_data = name.startswith(_DATA_FOLDERS) and name.endswith(_DATA)
    return is_data or name.endswith(_PAGES_AND_THEIR_PARTS)


def _is_used(name: str) -> bool:
    for_the_host = name in ("CNAME", "_headers", "_redirects") or "/." in f"/{name}"
    for_tools = name.endswith((".js.map", ".css.map", "sitemap.xml.gz"))
    return not (for_the_host or for_tools or name == WORKER)
