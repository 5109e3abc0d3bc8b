"""Cuts a printed sheet into its cards, as scissors would."""

import io
from itertools import product
from typing import NamedTuple

import pdfplumber
from playwright.sync_api import expect

MILLIMETRE = 72 / 25.4
MARGIN, WIDTH, HEIGHT = 15 * MILLIMETRE, 179 * MILLIMETRE, 245 * MILLIMETRE


class Card(NamedTuple):
    words: list[str]
    smallest: float

    @property
    def text(self):
        return " ".join(self.words)


def press_and_wait(page, name):
    page.get_by_role("button", name=name).click()
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled(timeout=30_000)


def cards_in(content, across=3):
    """Fails if any letter is not black, or lies on a cut or outside every card."""
    cards = []
    width, height = WIDTH / across, HEIGHT / across
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        for sheet in pdf.pages:
            assert {letter["non_stroking_color"] for letter in sheet.chars} == {(0, 0, 0)}
            found = 0
            for row, column in product(range(across), repeat=2):
                x, y = MARGIN + column * width, MARGIN + row * height
                card = sheet.within_bbox((x + 3, y + 3, x + width - 3, y + height - 3))
                found += len(card.chars)
                if card.chars:
                    smallest = min(letter["size"] for letter in card.chars)
                    cards.append(Card(card.extract_text(x_tolerance=1).split(), smallest))
            assert found == len(sheet.chars)
    return cards
