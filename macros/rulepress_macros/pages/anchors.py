"""The ids of headings and blocks, and the several ways in which people spell them in links."""

import re
import unicodedata

from markdown.extensions.toc import slugify

_ACCENTS = re.compile(r"(?<=[a-zA-Z])[\u0300-\u036f]+")


def _unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))


def heading_id(text: str, separator: str = "-") -> str:
    """MkDocs's id, except that other alphabets are kept."""
    return slugify(_unaccented(text), separator, unicode=True)


def block_id(name: str) -> str:
    """The id of what Obsidian marks with `^name`."""
    return f"block-{name.lower()}"


def loose(fragment: str) -> str:
    """What stays the same whether GitHub, Jekyll, Obsidian or MkDocs made the id."""
    return "".join(filter(str.isalnum, _unaccented(fragment).casefold()))
