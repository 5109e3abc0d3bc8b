"""The publications that a site offers, and their addresses."""

from dataclasses import dataclass
from typing import Literal

from rulepress.rules.rulebook import Rulebook

PAPERS = {"a4": "A4", "letter": "US Letter"}
PREVIEWED_PAPER = "a4"


@dataclass(frozen=True)
class Publication:
    kind: Literal["booklet", "screen", "sheet"]
    name: str
    title: str
    blurb: str
    class_key: str = ""

    def pdf(self, paper: str) -> str:
        return f"print/{self.name}-{paper}.pdf"

    @property
    def preview(self) -> str:
        return f"print/{self.name}.png"


def catalogue(book: Rulebook, *, has_screen: bool) -> list[Publication]:
    found = [
        Publication(
            "booklet", "booklet", "Booklet", "The rules, set as a book. Print it on both sides."
        )
    ]
    if has_screen:
        found.append(
            Publication(
                "screen", "gm-screen", "GM screen", "What you look up in play, on one page."
            )
        )
    blurb = "One blank page, with a box for every number needed."
    for key, rules in book.classes.items():
        found.append(Publication("sheet", f"{key}-sheet", f"{rules.name} sheet", blurb, key))
    return found
