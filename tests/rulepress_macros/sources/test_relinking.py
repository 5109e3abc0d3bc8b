"""A link to a converted file leads to its page."""

from pathlib import Path, PurePosixPath

import pytest

from rulepress_macros.sources.editing.relinking import Link, follow_links, with_links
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


@pytest.mark.parametrize(
    ("typed", "link", "written"),
    [
        ("a%20b.md#c%20d", Link("a b.md", "c d"), "../new/é%20b.md#c%20d"),
        (r"a\(1\).md?x=1&copy=2", Link("a(1).md", "", "?x=1&copy=2"), "../new/é%20b.md?x=1&copy=2"),
        ("R&#38;R.md#top", Link("R&R.md", "top"), "../new/é%20b.md#top"),
        ("https://example.org/a.md", None, "https://example.org/a.md"),
    ],
)
def test_a_link_is_given_in_its_parts_and_written_from_its_page(typed, link, written):
    def find(one):
        assert one == link
        return one.to("new/é b.md")

    assert with_links(f"[a]({typed})", PurePosixPath("old/page.md"), find) == f"[a]({written})"
