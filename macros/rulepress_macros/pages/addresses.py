"""Addresses within a site. Each is from its root unless it is said to be relative."""

import posixpath
from urllib.parse import SplitResult, urljoin, urlsplit


def relative(url: str, page_url: str) -> str:
    path = posixpath.relpath(f"/{url}", posixpath.dirname(f"/{page_url}"))
    return f"{path}/" if url.endswith("/") or not url else path


def from_root(address: str, page_url: str) -> SplitResult | None:
    """Where an address on a page leads, unless that is another site or no address at all."""
    try:
        target = urlsplit(urljoin(f"/{page_url}", address))
    except ValueError:
        return None
    return None if target.scheme or target.netloc else target._replace(path=target.path[1:])


def moved(address: str, page_url: str, other_url: str) -> str:
    """An address on one page, as another page must write it."""
    target = from_root(address, page_url)
    if target is None or address.startswith("/"):
        return address
    return target._replace(path=relative(target.path, other_url)).geturl()
