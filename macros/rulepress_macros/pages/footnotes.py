"""The notes that are typed under a table, such as “* No bonus” or “T = Turned”."""

import re
from collections.abc import Iterable, Iterator

from rulepress_macros.pages.tree import Element

_FOOTNOTE = re.compile(r"[*†‡¹²³]|\w{1,3} ?= ")


def footnotes(following: Iterable[Element]) -> Iterator[list[str]]:
    """Each as a row of one cell, which is how a spreadsheet has them."""
    for element in following:
        text = "".join(run.spoken for run in element.runs()).strip()
        if not _FOOTNOTE.match(text):
            return
        yield from ([note] for note in re.split(rf"\n(?={_FOOTNOTE.pattern})", text))
