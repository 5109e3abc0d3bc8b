"""The publications that a site offers, and their addresses."""

import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Literal

from mkdocs.exceptions import PluginError

from rulepress.errors import excerpt
from rulepress.rules.rulebook import Rulebook
from rulepress_macros.paper.options import BookOptions, PaperOptions

PAPERS = {"a4": "A4", "letter": "US Letter"}
PREVIEWED_PAPER = "a4"


@dataclass(frozen=True)
class Publication:
    kind: Literal["book", "folded", "screen", "sheet"]
    name: str
    title: str
    blurb: str
    class_key: str = ""
    pages: tuple[str, ...] = ()
    """Patterns for the pages that it is made from."""
    without: tuple[str, ...] = ()
    cover: str = ""
    subtitle: str = ""

    @property
    def _ending(self) -> str:
        return "-folded" if self.kind == "folded" else ""

    def pdf(self, paper: str) -> str:
        return f"print/{self.name}-{paper}{self._ending}.pdf"

    @property
    def preview(self) -> str:
        return f"print/{self.name}{self._ending}.png"

    @property
    def addresses(self) -> list[str]:
        return [self.preview, *map(self.pdf, PAPERS)]

    def takes(self, path: str) -> bool:
        return matches(path, self.pages) and not matches(path, self.without)


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    """A pattern is a page, a folder, or either with * for any letters."""
    return any(
        path == pattern or fnmatchcase(path, pattern) or path.startswith(f"{pattern.rstrip('/')}/")
        for pattern in patterns
    )


def catalogue(book: Rulebook, options: PaperOptions, *, has_screen: bool) -> list[Publication]:
    booklet = Publication(
        "book",
        "booklet",
        "Booklet",
        "The rules, set as a book. Print it on both sides.",
        pages=("*",),
        without=(options.gm_screen, "print.md", "print/*", *options.not_in_booklet),
        cover=options.cover,
    )
    found = []
    for whole in (booklet, *map(_extra_book, options.extra_books)):
        blurb = (
            "At half size. Print it on both sides, flipping on the short edge, then fold the "
            "stack in half and staple the fold."
        )
        found += [whole, replace(whole, kind="folded", title=f"{whole.title} to fold", blurb=blurb)]
    if has_screen:
        blurb = "What you look up in play, on one page."
        screen = (options.gm_screen,)
        found.append(Publication("screen", "gm-screen", "GM screen", blurb, pages=screen))
    blurb = "One blank page, with a box for every number needed."
    for key, rules in book.classes.items():
        found.append(Publication("sheet", f"{key}-sheet", f"{rules.name} sheet", blurb, key))
    if book.character and not book.classes:
        found.append(Publication("sheet", "character-sheet", "Character sheet", blurb))
    _require_distinct(found)
    return found


def _extra_book(options: BookOptions) -> Publication:
    name = "-".join(re.findall(r"\w+", re.sub("['’]", "", options.title.lower())))
    if not name or not options.pages:
        raise PluginError(
            "mkdocs.yml: each of the extra_books needs a title and its pages, as in "
            "{title: Players' book, pages: [rules/*, equipment.md]}."
        )
    return Publication(
        "book",
        name,
        options.title,
        "A selection from the rules. Print it on both sides.",
        pages=tuple(options.pages),
        cover=options.cover,
        subtitle=options.title,
    )


def _require_distinct(publications: list[Publication]) -> None:
    seen: dict[str, Publication] = {}
    for item in publications:
        if (other := seen.setdefault(item.preview, item)) is not item:
            raise PluginError(
                f"mkdocs.yml: {excerpt(other.title)} and {excerpt(item.title)} would both be "
                f"{item.pdf(PREVIEWED_PAPER)}. Give one of the extra_books another title."
            )
