"""The simple queries of Obsidian's Dataview plugin: the pages of one tag or folder, in order."""

import re
from typing import NamedTuple

from markdown_it.token import Token

ATTRIBUTE = "data-rp-query"
NAME = "file.name"
_MOST_CHARACTERS = 2_000
_FIELD = r"(?!from\b|without\b)[^\W\d][\w-]*+"
_COLUMN = rf'({_FIELD})(?: as (?:"([^"]+)"|({_FIELD})))?'
_KEY = rf"(file\.name|file\.link|{_FIELD})(?: (asc|desc)(?:ending)?)?"
_QUERY = (
    rf"(?:list|table(?: (?P<columns>{_COLUMN}(?: ?, ?{_COLUMN})*))?)"
    r' from (?:#(?P<tag>[^\s#,()"]+)|"(?P<folder>[^"#]*)")'
    rf"(?: sort (?P<order>{_KEY}(?: ?, ?{_KEY})*))?"
)


class Query(NamedTuple):
    tag: str
    folder: str
    columns: dict[str, str]
    """The field under each heading."""
    order: list[tuple[str, bool]]
    """Each field to sort by, and whether it descends."""


def is_understood(fence: Token) -> bool:
    return fence.info.strip().lower() == "dataview" and query_in(fence.content) is not None


def query_in(text: str) -> Query | None:
    """None if any of it is not understood, since part of a query would list the wrong pages."""
    text = " ".join(text.split())
    match = len(text) <= _MOST_CHARACTERS and re.fullmatch(_QUERY, text, re.I)
    if not match:
        return None
    columns = re.findall(_COLUMN, match["columns"] or "", re.I)
    keys = re.findall(_KEY, match["order"] or NAME, re.I)
    return Query(
        match["tag"] or "",
        match["folder"] or "",
        {quoted or bare or field: field for field, quoted, bare in columns},
        [(NAME if "." in field else field, way.lower() == "desc") for field, way in keys],
    )
