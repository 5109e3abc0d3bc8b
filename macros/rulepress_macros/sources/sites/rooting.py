"""A site that is kept in a folder of a repository, such as docs, is the whole book."""

from functools import partial
from pathlib import PurePosixPath

from rulepress_macros.sources.choosing import PAPERWORK
from rulepress_macros.sources.editing.including import leave_out, within
from rulepress_macros.sources.editing.relinking import Link, parted, with_links
from rulepress_macros.sources.source import Gathered


def move_to_top(book: Gathered, root: PurePosixPath) -> PurePosixPath:
    """Gives the site's folder as it then is. Beside other pages it stays where it was."""
    places = {page: page.relative_to(root) for page in book.pages if root in page.parents}
    outside = [page for page in book.pages if page not in places]
    if not root.name or any(page.stem.lower() not in PAPERWORK for page in outside):
        return root
    taken = set(places.values())
    for page in filter(taken.__contains__, outside):
        leave_out(book, page, f"The site in {root} has a page of this name, which takes its place.")

    def find(page: PurePosixPath, link: Link) -> Link | None:
        target = within(page.parent, link.path)
        is_known = target in book.pages or target in book.folder or target in book.files
        return link.to(places.get(target, target)) if is_known else None

    pages = {}
    for page, text in book.pages.items():
        place, (front, body) = places.get(page, page), parted(text)
        pages[place] = front + with_links(body, place, partial(find, page))
    book.pages = pages
    book.origins = {places.get(page, page): file for page, file in book.origins.items()}
    return PurePosixPath()
