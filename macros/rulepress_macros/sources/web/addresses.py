"""What an address in a page names."""

import posixpath
from urllib.parse import SplitResult, unquote, urlsplit


def parts_of(address: str) -> SplitResult:
    try:
        return urlsplit(address.strip())
    except ValueError:
        return urlsplit("")


def path_of(address: str, file: str) -> str | None:
    """The path that an address in this file names, unless it is on another site."""
    parts = parts_of(address)
    if parts.scheme or parts.netloc:
        return None
    path = posixpath.join(posixpath.dirname(file), unquote(parts.path).replace("\\", "/"))
    return posixpath.normpath(path).lstrip("/") if parts.path else file
