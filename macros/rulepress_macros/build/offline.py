"""The service worker that keeps a finished site, whole, for use with no network."""

import json
from pathlib import Path
from urllib.parse import quote

from rulepress_macros.build.assets import BROWSER, fingerprint

WORKER = "service-worker.js"
_SOURCES = BROWSER / "offline"


def write_service_worker(site: Path, *, serving: bool, english: bool) -> None:
    if serving:
        script = (_SOURCES / "retire.js").read_text(encoding="utf-8")
    else:
        paths = {
            path.relative_to(site).as_posix(): path
            for path in sorted(site.rglob("*"))
            if path.is_file()
        }
        kept = {name: path for name, path in paths.items() if _is_needed(name, english=english)}
        build = {
            "version": fingerprint(
                name.encode() + path.read_bytes() for name, path in kept.items()
            ),
            "files": [
                quote(f"./{name}".replace("/index.html", "/"), safe="/+,=@&$!'()") for name in kept
            ],
        }
        source = (_SOURCES / "keep.js").read_text(encoding="utf-8")
        script = source.replace('{ version: "", files: [""] }', json.dumps(build))
    (site / WORKER).write_text(script, encoding="utf-8", newline="\n")


def _is_needed(name: str, *, english: bool) -> bool:
    """One file that a host declines to serve would stop the whole site from being kept."""
    for_the_host = name == "CNAME" or name.startswith((".", "_")) or "/." in name
    unused = name.endswith((".map", ".gz", "404.html")) or (english and "/lunr/" in name)
    return not (for_the_host or unused or name == WORKER)
