"""A link to a converted file leads to its page."""

from pathlib import Path, PurePosixPath

import pytest

from rulepress_macros.sources.editing.relinking import follow_links
from rulepress_macros.sources.source import Folder, Gathered


@pytest.mark.parametrize(
    ("typed", "followed"),
    [
        ("[a](<lore/the fen.docx#top>)", "[a](lore/the%20fen.md#top)"),
        ("[a]: /lore/The%20Fen.DOCX", "[a]: lore/the%20fen.md"),
        ('<a href="lore/the fen.docx">', '<a href="lore/the%20fen.md">'),
        ("[[the fen.docx#Boats|a]]", "[[the fen.md#Boats|a]]"),
        ("`[a](lore/the%20fen.docx)` [b](other.docx)", None),
    ],
)
def test_links(typed, followed):
    page, origin = PurePosixPath("a.md"), PurePosixPath("lore/the fen.docx")
    book = Gathered(Folder(Path(), []), {page: typed}, {origin.with_suffix(".md"): origin})
    follow_links(book)
    assert book.pages[page] == (followed or typed)
