"""A list is named for what it holds, and not for its place in the book."""

import posixpath
import re
from collections.abc import Iterable

from rulepress_macros.pages.entries.found import FoundEntry

_PART = r"([^\W\d]+) (\d+|[IVX]+|[A-Z])"  # Chapter 5, Anhang B


def telling(title: str, folder: str, pages: Iterable[FoundEntry]) -> str:
    """A folder that is only numbered takes the title of the page in it that has its number."""
    if not (part := re.fullmatch(_PART, title)):
        return re.sub(rf"^{_PART}(?:[:.]| [-–—]) +(?=\w)", "", title)
    word, number = part[1], f"0*{part[2].lstrip('0')}"
    opening = rf"(?i)(?:{word}\W+{number}|{number}\W+{word})\W+(\w.*)"
    names = (one.entry.name for one in pages if posixpath.dirname(one.page) == folder)
    return next((match[1] for name in names if (match := re.fullmatch(opening, name))), title)


def table_title(rows: Iterable[FoundEntry]) -> str:
    """What stands over their names, if that is the same for all."""
    titles = set()
    for row in rows:
        table = next(one for one in row.element.lineage() if one.tag == "table")
        first = next(one for one in table.descendants() if one.tag == "tr")
        pairs = zip(first.elements(), row.element.elements(), strict=False)
        titles |= {
            head.words()
            for head, cell in pairs
            if head.tag == "th" and cell.words() == row.entry.name
        }
    return titles.pop().capitalize() if len(titles) == 1 else ""
