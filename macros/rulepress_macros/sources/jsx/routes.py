"""A site's links go by the addresses of its pages, and not by their files."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.including import within
from rulepress_macros.sources.editing.relinking import Link, parted, with_links
from rulepress_macros.sources.source import Gathered

_ALIAS = re.compile(r"(?:@site|@|~)/|@(?=\w+/)")
_NUMBER = re.compile(r"(?<![^/])\d+[-_. ]+(?=[^\d/])")


def move_and_relink(
    book: Gathered, places: dict[PurePosixPath, PurePosixPath], site: PurePosixPath
) -> None:
    """`places` has where each page is to be. `site` is the folder of the site's settings."""
    routes = {route: page for page in places for route in _routes(book, page, places[page])}
    files = [site / name for name in ("", "static", "public", "src")]

    def find(path: str, page: PurePosixPath) -> PurePosixPath | None:
        is_absolute = path[:1] == "/" or _ALIAS.match(path)
        path = _ALIAS.sub("/", path, count=1) if _ALIAS.match(path) else path
        # The site may be served from below a folder or two, such as /docs.
        tails = [path.split("/", cut)[-1] for cut in (1, 2, 3)] if is_absolute else []
        near = [] if is_absolute else [within(page.parent, path)]
        for file in (*near, *(within(folder, tail) for tail in tails for folder in files)):
            if file in places or file in book.folder:
                return places.get(file, file)
        bases = [] if is_absolute else [places[page].parent, places[page].with_suffix("")]
        keys = [_route(str(within(base, path))) for base in bases]
        keys += [_route(tail) for at, tail in enumerate(tails) if tail or not at]
        return next((places[routes[key]] for key in keys if key in routes), None)

    def followed(page: PurePosixPath, link: Link) -> Link | None:
        if not (link.path and (target := find(link.path, page))):
            return None
        is_right = link.path[0] != "/" and within(places[page].parent, link.path) == target
        return None if is_right else link.to(target)

    texts, origins = {}, {}
    for page, place in places.items():
        front, body = parted(book.pages[page])
        linked = with_links(body, place, partial(followed, page))
        texts[place] = book.pages[page] if linked == body else front + linked
        origins[place] = book.origins[page]
    for page in places:
        del book.pages[page], book.origins[page]
    book.pages |= texts
    book.origins |= origins


def _routes(book: Gathered, page: PurePosixPath, place: PurePosixPath) -> Iterator[str]:
    yield _route(str(place))
    settings = FrontMatter.read(book.pages[page]).typed
    for name in filter(None, map(settings.get, ("id", "slug"))):
        yield _route(str(place.parent / str(name)))


def _route(path: str) -> str:
    path = re.sub(r"\.(?:mdx?|html)$", "", _NUMBER.sub("", path.casefold().strip("/")))
    return re.sub(r"(?:^|/)(?:index|readme|page|\.)$", "", path).replace(" ", "-")
