"""The publications that a site offers."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rulepress.errors import excerpt
from rulepress.rules.rulebook import Rulebook
from rulepress_macros.paper.publications.books import Book, FoldedBook
from rulepress_macros.paper.publications.one_page import Screen, Sheet
from rulepress_macros.paper.publications.publication import (
    PREVIEWED_PAPER,
    PrintError,
    Publication,
)
from rulepress_macros.paper.selection import Selection


def catalogue(
    rulebook: Rulebook,
    booklet: Selection,
    extra_books: Iterable[Selection],
    screen: str | None,
    settings_file: Path,
) -> list[Publication]:
    """`screen` is the path of the GM screen's page, if there is one."""
    sheets = [*_sheets(rulebook)]
    blurb = "The rules, set as a book. Print it on both sides."
    found = [*_whole_and_folded("booklet", "Booklet", blurb, booklet)]
    for book in extra_books:
        name = "-".join(re.findall(r"\w+", re.sub("['’]", "", book.subtitle.lower())))
        if not name or not book.pages:
            raise PrintError(
                settings_file,
                "One of the extra_books lacks its title or its pages.",
                "Give it both, as in {title: Players' book, pages: [rules/*, equipment.md]}.",
            )
        blurb = "A selection from the rules. Print it on both sides."
        if book.sheets:  # at half size there would be no room to write on one
            named = {sheet.name_in_books: sheet for sheet in sheets}
            blanks = [named[one] for one in book.sheets if one in named]
            blurb = "A selection from the rules, with a blank sheet to fill in."
            found.append(Book(name, book.subtitle, blurb, book, blanks))
        else:
            found += _whole_and_folded(name, book.subtitle, blurb, book)
    if screen:
        blurb = "What you look up in play, on one page."
        found.append(Screen("gm-screen", "GM screen", blurb, screen))
    found += sheets
    _require_distinct(found, settings_file)
    return found


def _sheets(rulebook: Rulebook) -> Iterator[Sheet]:
    blurb = "One blank page, with a box for every number needed."
    for key, rules in rulebook.classes.items():
        yield Sheet(f"{key}-sheet", f"{rules.name} sheet", blurb, key)
    if rulebook.character and not rulebook.classes:
        yield Sheet("character-sheet", "Character sheet", blurb)


def _whole_and_folded(
    name: str, title: str, blurb: str, selection: Selection
) -> Iterator[Publication]:
    yield Book(name, title, blurb, selection)
    blurb = (
        "At half size. Print it on both sides, flipping on the short edge, then fold the "
        "stack in half and staple the fold."
    )
    yield FoldedBook(name, f"{title} to fold", blurb, selection)


def _require_distinct(publications: list[Publication], settings_file: Path) -> None:
    seen: dict[str, Publication] = {}
    for item in publications:
        if (other := seen.setdefault(item.preview, item)) is not item:
            raise PrintError(
                settings_file,
                f"{excerpt(other.title)} and {excerpt(item.title)} would both be "
                f"{item.pdf(PREVIEWED_PAPER)}.",
                "Give one of the extra_books another title.",
            )
