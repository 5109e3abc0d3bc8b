"""What did not arrive is told, and nothing else."""

from pathlib import Path, PurePosixPath

import pytest

from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.sources.comparison import losses, missing
from rulepress_macros.sources.source import Folder, Gathered, Original


@pytest.mark.parametrize(
    ("passage", "text"),
    [
        ('The reeve\'s "toll" is 1-3 gp...', "The reeve’s “toll” is 1–3 gp…"),
        ("A treach\xaderous ﬁre", "A treacherous fire"),
        ("Bog newts bite", "B og newts 1 bite"),
        ("10 m² of CAFE\u0301", "10 m 2 of Café"),
        ("Armour 2, bite 1d6", "Bite 1d6 Armour 2"),
        ("沼のイモリ", "沼の イモリ"),
    ],
)
def test_markup_quotes_and_hyphens_are_no_loss(passage, text):
    assert [*missing([passage], text)] == []


@pytest.mark.parametrize(
    "text", ["The newt bites. The toll is 12 gp.", "The newt never bites. The toll is gp.", ""]
)
def test_one_lost_word_or_figure_is(text):
    assert [*missing(["The newt never bites.", "The toll is 12 gp."], text)]


def test_a_loss_is_told_with_its_place():
    file, path = PurePosixPath("a.docx"), PurePosixPath("a.md")
    book = Gathered(Folder(Path(), [file]), {path: ""}, {path: file})
    book.originals[file] = Original(["Marsh", "Old rule", "A boxed aside", "Its end", "Rain"], 2)
    tree = parse("<p><del>Old</del> rule</p><!-- A boxed aside --><p>Rain<img src=a.png></p>", ())
    assert [*losses(book, {path: Page("a.md", "a/", "Marsh", tree)})] == [
        "a.docx: “A boxed aside”, after “Old rule”.",
        "a.docx: “Its end”, next.",
        "a.docx: 1 of its 2 pictures.",
    ]
