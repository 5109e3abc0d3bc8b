"""The marks of Obsidian and kramdown that the `reference` option adds."""

import pytest
from bs4 import BeautifulSoup

from rulepress_macros.pages.reading.conversion import EXTENSIONS, Converter
from tests.support.reading import words


def read(text, *, reference=True):
    converter = Converter((*EXTENSIONS, "toc"), {}, reference=reference)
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
