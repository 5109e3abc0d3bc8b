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
        ("Attack -2, or 1d6 + 1", "Attack −2, or 1d6 + 1"),
        ("沼のイモリ", "沼の イモリ"),
    ],
)
def test_markup_quotes_and_hyphens_are_no_loss(passage, text):
    assert missing([passage], text) == []


@pytest.mark.parametrize(
    "text", ["The newt bites. The toll is 12 gp.", "The newt never bites. The toll is gp.", ""]
)
def test_one_lost_word_or_figure_is(text):
    assert [*missing(["The newt never bites.", "The toll is 12 gp."], text)]


@pytest.mark.parametrize(
    ("passages", "text", "lost"),
    [
        (["Save 11"], "Save 1 1", [0]),
        (["Save 1"], "Save 12", [0]),
        (["Attack −2"], "Attack 2", [0]),
        (["Attack +2"], "Attack −2", [0]),
        (["Wolf bite", "Bear", "Wolf bite"], "Wolf bite Bear", [2]),
        (["Wolf bite", "A wolf bite festers."], "A wolf bite festers.", [0]),
        (["Wolf bite", "A wolf bite festers."], "Wolf bite", [1]),
    ],
)
def test_a_number_is_whole_and_no_words_serve_twice(passages, text, lost):
    assert missing(passages, text) == lost


def test_a_loss_is_told_with_its_place():
    file, path = PurePosixPath("a.docx"), PurePosixPath("a.md")
    book = Gathered(Folder(Path(), [file]), {path: ""}, {path: file})
    book.originals[file] = Original(["Marsh", "Old rule", "A boxed aside", "Its end", "12"], 2)
    tree = parse(
        "<p><del>Old</del> rule</p><!-- A boxed aside --><p>1<b>2</b><img src=a.png></p>", ()
    )
    assert [*losses(book, {path: Page("a.md", "a/", "Marsh", tree)})] == [
        "a.docx: Some or all of “A boxed aside” is missing. It follows “Old rule”.",
        "a.docx: Some or all of “Its end” is missing. It follows “A boxed aside”.",
        "a.docx: The book shows 1 of its 2 pictures.",
    ]


def test_many_passages_that_were_lost_together_are_one_loss():
    file, path = PurePosixPath("a.qmd"), PurePosixPath("a.md")
    book = Gathered(Folder(Path(), [file]), {path: ""}, {path: file})
    rooms = [f"Room {number}" for number in range(1, 9)]
    book.originals[file] = Original([*rooms, *["Mud"] * 6, "Exit"], 0)
    assert [*losses(book, {path: Page("a.md", "a/", "Marsh", parse("<p>Mud</p>" * 6, ()))})] == [
        "a.qmd: Some or all of 8 passages are missing, from “Room 1” to “Room 8”.",
        "a.qmd: Some or all of “Exit” is missing. It follows “Mud”.",
    ]
