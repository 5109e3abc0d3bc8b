"""Pictures that a site's pages show from above its folder."""

import os
import re
from functools import partial
from pathlib import Path, PurePosixPath

from rulepress_macros.pages.privacy import in_private_folder
from rulepress_macros.pages.reading.inline import PICTURES
from rulepress_macros.sources.editing.including import within
from rulepress_macros.sources.editing.private_pages import settings_in
from rulepress_macros.sources.editing.relinking import (
    DESTINATION,
    Link,
    parted,
    with_links,
)
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.source import Folder, Gathered

_MOST_LEVELS = 3
_SHOWN = re.compile(
    rf"""!\[[^\]]*\]\(\s*({DESTINATION})|<img\s[^<>]*?\bsrc=(?:"([^"]*)|'([^']*)|([^\s>]+))"""
)


def site_above(folder: Folder) -> Path | None:
    """The top of the docsify site that the folder is a part of, within one repository."""
    root = folder.root.resolve()
    for one in () if folder.is_unpacked else (root, *root.parents[:_MOST_LEVELS]):
        if "$docsify" in settings_in(one)("index.html"):
            return None if one == root else one
        if (one / ".git").exists():
            break
    return None


def bring_pictures(book: Gathered, site: Path | None) -> None:
    if book.folder.is_unpacked:
        return
    root = book.folder.root.resolve()
    near = (root, *root.parents[:_MOST_LEVELS])
    bound = next((one for one in near if (one / ".git").exists()), site or root.parent)
    taken = {*book.folder.paths, *book.files}
    brought: dict[Path, PurePosixPath] = {}

    def find(page: PurePosixPath, shown: set[Link], link: Link) -> Link | None:
        own = root / within(page.parent, link.path)
        places = [own, site / link.path.lstrip("/")] if site else [own]
        found = next(filter(os.path.isfile, places), None) if link in shown else None
        if not (found and (file := _picture(found, root, bound))):
            return None
        if file not in brought:
            name = PurePosixPath(file.relative_to(bound).as_posix())
            while name in taken:
                name = "pictures" / name
            taken.add(name)
            brought[file], book.files[name] = name, file
            book.remarks.append(f"{page}: {link.path} is copied from above the folder.")
        return link.to(brought[file])

    for page, text in book.pages.items():
        if site or "../" in text:
            front, body = parted(text)
            shown = {*map(Link.of, _shown(body))}
            book.pages[page] = front + with_links(body, page, partial(find, page, shown))


def _shown(text: str) -> list[str]:
    prose = Structure(text).prose
    found = ["".join(groups).strip("<>") for groups in _SHOWN.findall(prose)]
    labels = {
        (label or words).lower()
        for words, label in re.findall(r"!\[([^\]]*)\](?:\[(.*?)\])?", prose)
    }
    definitions = re.findall(rf"(?m)^ *\[([^\]\n]+)\]: *({DESTINATION})", prose)
    return found + [to.strip("<>") for label, to in definitions if label.lower() in labels]


def _picture(path: Path, root: Path, bound: Path) -> Path | None:
    """Where it really is, if that is in no hidden or private folder, and not in the book's own."""
    try:
        file = path.resolve()
        if not (file.is_relative_to(bound) and file.is_file()) or file.is_relative_to(root):
            return None
    except (OSError, RuntimeError, ValueError):
        return None
    within = file.relative_to(bound)
    is_hidden = any(part.startswith(".") for part in within.parts)
    if is_hidden or in_private_folder(within.as_posix(), settings_in(bound)):
        return None
    return file if file.suffix.lower() in PICTURES else None
