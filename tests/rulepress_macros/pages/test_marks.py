"""The marks of Obsidian and kramdown that the `reference` option adds."""

import pytest
from bs4 import BeautifulSoup

from rulepress_macros.pages.reading.conversion import EXTENSIONS, Converter
from tests.support.reading import words


def read(text, *, reference=True):
    converter = Converter((*EXTENSIONS, "toc"), {}, lambda *_: False, reference=reference)
    return BeautifulSoup(converter.convert("page.md", text, {}).html, "html.parser")


@pytest.mark.parametrize(
    ("text", "tags", "shown"),
    [
        ("#Asset/Ritual #old_way", ["Asset/Ritual", "old_way"], "Asset/Ritual old way"),
        ("> [!tip] #Größe\n> a\n> #y1984", ["Größe", "y1984"], "Größe a y1984"),
        ("HD 2, #AT 2, **#болото**.", ["AT", "болото"], "HD 2, #AT 2, #болото."),
        ("Room #1, #2-3, C#m, a/#b, \\#c", [], "Room #1, #2-3, C#m, a/#b, #c"),
        ("# Title { #name }\n`a #fff` <code>a #fff</code>", [], "Title a #fff a #fff"),
        ("[a #b](c) https://example.org/#d *e*#f", [], "a #b https://example.org/#d e#f"),
    ],
)
def test_tags(text, tags, shown):
    page = read(text)
    assert [one["data-tag"] for one in page.select("span.rp-tag")] == tags
    assert words(page) == shown
    assert not read(text, reference=False).select(".rp-tag")


@pytest.mark.parametrize(
    ("text", "selector", "shown"),
    [
        ("Crows ^1234", "p#block-1234", ["Crows"]),
        ("Crows ^7\n\n10 ^2\n\n5 ft ^3", "p#block-7, p:not([id])", ["Crows", "10 ^2", "5 ft ^3"]),
        ("Crows\n^12", "p#block-12", ["Crows"]),
        ("> [!tip] Sky\n> Crows\n> ^12", ".tip #block-12", ["Crows"]),
        ("- a ^11\n- b\n\n^12", "li#block-11, ul#block-12", ["a b", "a"]),
        ("| a |\n|-|\n| b |\n^12", "table#block-12 td", ["b"]),
        ("A^[See *[this](a.md)*.] b", "p:has(sup), li em a", ["A1 b", "this"]),
        ("A[^n] b^[Two] c\n\n[^n]: One", "p:has(sup), li", ["A1 b2 c", "One ↩", "Two ↩"]),
        ("A^[b ^[c]] `^[d]` \\^[e] ^[f](g)", "p", ["A1 ^[d] ^[e] ^f", "b ^[c] ↩"]),
        ("| dice: 1d% | **dice:d6** | dice: any |\n|-|-|-|", "th", ["1d%", "d6", "dice: any"]),
        ("<a class='x' href='a'>Go</a>{: .btn } on", "a.x.btn[href], p", ["Go on", "Go"]),
        ("[Go](a){: .btn}{:title='b'} *on*{:.c}", "a.btn[title=b], em.c, p", ["Go on", "Go", "on"]),
        ("<img src='a'>{: width='9' }b", "p:has(img[width='9'])", ["b"]),
    ],
)
def test_a_mark_is_read(text, selector, shown):
    assert [words(one) for one in read(text).select(selector)] == shown


def test_an_older_book_keeps_them_as_typed():
    text = "A^[b] ^1234\n\n^12\n\n<b>c</b>{: .d }\n\n| dice: 1d% |\n|-|"
    assert words(read(text, reference=False)) == "A^[b] ^1234 ^12 c{: .d } dice: 1d%"
