"""A link to a file that was converted leads to its page."""

import html
import posixpath
import re
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from rulepress_macros.pages.reading.code import outside_code
from rulepress_macros.sources.source import Gathered

_LINK = (
    r"""(?P<opening>\]\( *<?|^ {0,3}\[(?!\^)[^\]\n]+\]: *<?|\bhref=["']|(?<!!)\[\[)"""
    r"""(?P<path>(?:[^\n()<>"#?|\[\]:]|\([^\n()]{0,99}\)){1,300}?\.\w+)"""
    r"""(?=[)>"'#?|\]]|\\\|| +["']| *$)"""
)


def follow_links(book: Gathered) -> None:
    moved = {str(file).casefold(): page for page, file in book.origins.items() if page != file}
    if not moved:
        return
    # Obsidian leaves out a file's folder.
    by_name = {posixpath.basename(file): page for file, page in moved.items()}

    def followed(folder: PurePosixPath, link: re.Match[str]) -> str:
        typed, is_wiki = link["path"], link["opening"] == "[["
        path = re.sub(r"\\(?=\W)", "", html.unescape(unquote(typed)))
        file = posixpath.normpath(posixpath.join(folder, path)).lstrip("/").casefold()
        page = moved.get(file) or (by_name.get(path.casefold()) if is_wiki else None)
        if not page:
            return link[0]
        name = page.name if is_wiki else quote(page.name)
        return f"{link['opening']}{typed[: typed.rfind('/') + 1]}{name}"

    for page, text in book.pages.items():
        book.pages[page] = outside_code(_LINK, partial(followed, page.parent), text)
