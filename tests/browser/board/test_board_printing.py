"""A board on paper, read back from the PDF that the browser prints."""

import io
import re

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.support import boards
from tests.support.cards import cards_in, press_and_wait
from tests.support.playing import LINK, named, press, visit
from tests.support.server import Host

NOTE = "The <b>ferryman</b> lies."
BOARD = boards.record(
    {"address": "marsh/#wading", "is_folded": True, "note": "Mind the sinkhole."},
    "marsh/#marsh-encounters",
    "bestiary/#lantern-widow",
    {"address": "marsh/#drained", "title": "The old causeway"},
    {"note": NOTE},
    fighter=[
        {"name": "Newt 1", "hit_points": 4, "maximum": 7, "note": "Dazzled"},
        {"name": "Newt 2", "hit_points": 0, "maximum": 3},
        {"name": "Leviathan", "hit_points": 263, "maximum": 302},
    ],
    counter=[{"name": "Tide", "count": 2, "segments": 6}, {"name": "Torches", "count": 3}],
)
PRINTED = [
    "Each hour of wading costs 1d4 rations, and turns up 3d6 eels.",
    "Whoever wears mail sinks.",
    "7 (2d6) bog newts",
    "She offers to light you home, and means her own.",
    "The old causeway This is no longer in the book",
    "Newt 1 · 4 of 7",
    "Newt 2 · 0 of 3 · Fallen",
    "Each box is 5 hit points, and the last is 2.",
    "Tide · 2 of 6",
    "Torches · 3",
]
NOTES = [NOTE, "Mind the sinkhole.", "Dazzled"]
CONTROLS = re.compile(r"\b(Roll|Pin|Add|Open in|Undo|Print|Share|Options)\b")


@pytest.fixture(scope="module")
def marsh(board_site):
    with Host(board_site) as host:
        yield host


def in_columns(content):
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        (sheet,) = pdf.pages
        assert {letter["non_stroking_color"] for letter in sheet.chars} == {(0, 0, 0)}
        halves = [sheet.crop((left, 0, left + 297, sheet.height)) for left in (0, 297)]
        assert all(half.chars for half in halves)
        return " ".join(" ".join(half.extract_text(x_tolerance=1) for half in halves).split())


def test_the_browsers_own_print_gives_one_page_of_two_columns(new_page, marsh):
    page = new_page(color_scheme="dark", viewport={"width": 390, "height": 800})
    expect(boards.open_board(page, marsh.url, BOARD).locator("[aria-busy]")).to_have_count(0)
    expect(page.get_by_text("She offers to light you home")).to_be_visible()
    for paper in ("A4", "Letter"):
        text = in_columns(page.pdf(format=paper))
        assert text.startswith("Tonight The fight")
        assert [words for words in PRINTED + NOTES if text.count(words) != 1] == []
        assert not CONTROLS.search(text)
    rows = page.locator(".rp-board-paper .rp-boxes").evaluate_all(
        "rows => rows.map(row => ['s', 'i'].map(tag => row.querySelectorAll(tag).length))"
    )
    # Struck and empty: three fighters, a counter, and the 13 hit points of the widow.
    assert rows == [[3, 4], [3, 0], [7, 54], [3, 17], [0, 13]]


def test_cards_have_the_same_words_and_notes_can_be_left_out(page, marsh):
    boards.open_board(page, marsh.url, BOARD)
    press_and_wait(page, "Print the board")
    preview = page.get_by_role("dialog", name="Tonight")
    preview.get_by_label("Cards", exact=True).check()
    expect(preview.get_by_role("status")).to_contain_text("Cards: 6.")
    assert [words for words in NOTES if words in preview.text_content()] == []
    preview.get_by_label("Notes").check()
    expect(preview.get_by_role("status")).to_contain_text("Cards: 7.")
    text = " ".join(card.text for card in cards_in(page.pdf(format="Letter")))
    assert [words for words in PRINTED + NOTES if words not in text] == []
    preview.get_by_label("Two columns").check()
    preview.get_by_label("Notes").uncheck()
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    text = in_columns(page.pdf(format="A4"))
    assert [words for words in PRINTED + NOTES if words in text] == PRINTED


def test_figures_are_those_of_the_character_in_play(page, host):
    visit(page, f"{host.url}{LINK}")
    press(page, "Keep this character")
    named(page, "Lightfoot")
    board = boards.open_board(page, host.url, boards.record("burglar/"))
    expect(board).to_contain_text("Lightfoot")
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        assert all(letter["x1"] < one.width - 40 for one in pdf.pages for letter in one.chars)
        text = "".join(letter["text"] for one in pdf.pages for letter in one.chars)
    assert "stonewall−610+63%" in text.replace(" ", "")
    assert "Lightfoot" in text
    assert not re.search(r"\bRuling\b", page.locator(".rp-board-paper").text_content())
