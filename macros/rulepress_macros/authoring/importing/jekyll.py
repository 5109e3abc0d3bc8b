"""What a Jekyll site's _config.yml says is no part of the site."""

from collections.abc import Mapping
from datetime import date
from fnmatch import fnmatch
from pathlib import PurePosixPath
from typing import Any

from rulepress_macros.pages.privacy import mark_among

_NEVER_BUILT = ("vendor", "gemfiles")


def leaves_out(config: Mapping[str, Any], path: PurePosixPath, *, is_folder: bool) -> bool:
    if any(_covers(one, path) or one == path.name for one in _listed(config.get("include"))):
        return False
    if any(_covers(one, path) for one in (*_listed(config.get("exclude")), *_NEVER_BUILT)):
        return True
    is_collection = is_folder and path.name[1:] in ("posts", *_listed(config.get("collections")))
    return path.name.startswith(("_", "#", "~")) and not is_collection


def is_unpublished(config: Mapping[str, Any], path: PurePosixPath) -> bool:
    """For a page that does not say. The default with the longest path wins, as in Jekyll."""
    kind = next((part[1:] for part in path.parent.parts if part.startswith("_")), "pages")
    if _within(config.get("collections"), kind, "output") is False:
        return True
    if kind == "posts" and path.name[:10] > date.today().isoformat() and not config.get("future"):
        return True
    verdicts = {}
    for default in _listed(config.get("defaults")):
        folder = _within(default, "scope", "path") or ""
        values = _within(default, "values")
        applies = _within(default, "scope", "type") in (None, kind)
        if applies and isinstance(values, dict) and (not folder or _covers(folder, path)):
            is_private = any(mark_among(f"{name}: {value}") for name, value in values.items())
            if is_private or "published" in values:
                verdicts[len(str(folder))] = is_private
    return bool(verdicts) and verdicts[max(verdicts)]


def _covers(pattern: object, path: PurePosixPath) -> bool:
    glob = str(PurePosixPath(str(pattern).strip("/")))
    return any(fnmatch(str(one), glob) for one in (path, *path.parents))


def _listed(value: Any) -> list[Any]:
    return [value] if isinstance(value, str) else [*value] if isinstance(value, list | dict) else []


def _within(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
