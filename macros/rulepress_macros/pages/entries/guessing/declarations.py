"""Writes a guess down, as a declaration with a name of its own that chooses the same entries."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulepress.entries.declaration import ListDeclaration, Shape
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.entries.facets import named_by_owners
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.families import Family
from rulepress_macros.pages.entries.guessing.titles import table_title, telling
from rulepress_macros.pages.entries.members import chosen
from rulepress_macros.pages.entries.places import outers_of

_MOST_PLACES, _LONGEST_NAME = 500, 100
_SHARE_TAGGED = 0.85
_FEWEST_WORDS_OF_PROSE = 10


@dataclass(frozen=True, eq=False)
class Guess:
    place: str
    """The folder or the page that holds all of its entries."""
    family: Family

    @property
    def is_of_pages(self) -> bool:
        return 2 * sum(one.shape == "page" for one in self.family.members) > len(
            self.family.members
        )

    @property
    def shape(self) -> Shape | None:
        shapes = {one.shape for one in self.family.members}
        return shapes.pop() if len(shapes) == 1 else None


def declarations(guesses: Sequence[Guess], book: Sequence[FoundEntry]) -> list[ListDeclaration]:
    pages = {one.page: one for one in book if one.shape == "page"}
    names = [telling(_name(one, pages), one.place, pages.values()) for one in guesses]
    on_a_page = Counter(zip(names, (one.place for one in guesses), strict=True))
    for at, guess in enumerate(guesses):
        if guess.shape == "row" and on_a_page[names[at], guess.place] > 1:
            names[at] = table_title(guess.family.members) or names[at]
    names = _told_apart(names, guesses, pages)
    return [
        replace(_declaration(guess, book), name=name[:_LONGEST_NAME])
        for guess, name in zip(guesses, names, strict=True)
    ]


def _declaration(guess: Guess, book: Sequence[FoundEntry]) -> ListDeclaration:
    """The widest places that will do, so that entries which are added later join the list."""
    members, labels, tag = guess.family
    book = [one for one in book if one.page.startswith(guess.place)]
    wanted = set(members)
    fields = [{*map(str.casefold, one.entry.fields)} for one in members]
    # A family's part on one page may lack a label of the whole.
    labels = tuple(one for one in labels if any(one.casefold() in own for own in fields)) or labels
    widest = ListDeclaration("", (guess.place,) * bool(guess.place), labels, tag, guess.shape)
    if not wanted.issubset(chosen(widest, book)):
        in_all = tuple(one for one in labels if all(one.casefold() in own for own in fields))
        widest = replace(widest, labels=in_all or labels)
    if tag and guess.shape == "page" and guess.place:
        pages = chosen(whole := replace(widest, tag=""), book)
        if len(members) > _SHARE_TAGGED * len(pages):  # the author forgot to tag a few
            indexes = [one for one in pages if one not in wanted and not _has_prose(one)]
            return replace(whole, without=tuple(one.entry.name for one in indexes))
    if wanted.issuperset(chosen(widest, book)):
        return widest
    choices = [widest]
    for places in ([one.page for one in members], [*map(_section_of, members)]):
        if len(set(places)) <= _MOST_PLACES:
            choices.append(replace(widest, from_=tuple(dict.fromkeys(places))))
    extras = {one: [each for each in chosen(one, book) if each not in wanted] for one in choices}
    best = min(choices, key=lambda one: len(extras[one]) + len(one.from_))
    names = {one.entry.name for one in members}
    without = [one.entry.name for one in extras[best] if one.entry.name not in names]
    return replace(best, without=tuple(dict.fromkeys(without))[:_MOST_PLACES])


def _has_prose(page: FoundEntry) -> bool:
    """A page of contents has only headings, links and queries."""
    blocks = (one for one in page.element.descendants() if one.tag in ("p", "li"))
    texts = (text for block in blocks for text in block.children if isinstance(text, str))
    return sum(len(re.findall(r"\w\w+", text)) for text in texts) >= _FEWEST_WORDS_OF_PROSE


def _section_of(found: FoundEntry) -> str:
    headings = (one.entry.name for one in outers_of(found) if one.shape == "section")
    return f"{found.page}#{heading_id(next(headings, ''))}".removesuffix("#")


def _name(guess: Guess, pages: dict[str, FoundEntry]) -> str:
    """The nearest heading that is over all of its entries, or else its folder's title."""
    if guess.place not in pages:
        title = guess.place and title_of(guess.place, pages)
        return title or guess.family.tag.capitalize() or "Entries"
    lineages = [outers_of(one) for one in named_by_owners(guess.family.members)]
    shared = (one for one in lineages[0] if all(one in others for others in lineages))
    return next(shared, pages[guess.place]).entry.name


def title_of(place: str, pages: dict[str, FoundEntry]) -> str:
    for path in (place, f"{place}/index.md", f"{place}/README.md", f"{place}.md"):
        if path in pages:
            return pages[path].entry.name
    name = re.sub(r"^\d+\W+|[-_]+", " ", posixpath.basename(place)).strip()
    return name[:1].upper() + name[1:]


def _told_apart(
    names: list[str], guesses: Sequence[Guess], pages: dict[str, FoundEntry]
) -> list[str]:
    """Namesakes say where they are, by the widest folder or page that holds only one of them."""
    paths = [one.place.split("/") for one in guesses]
    told, seen = [], Counter[str]()
    for name, path in zip(names, paths, strict=True):
        namesakes = [other for its, other in zip(names, paths, strict=True) if its == name]
        starts = (path[:depth] for depth in range(1, len(path) + 1))
        own = (one for one in starts if sum(other[: len(one)] == one for other in namesakes) == 1)
        where = title_of("/".join(next(own, [])), pages).partition(" (")[0]
        full = f"{name} ({where})" if len(namesakes) > 1 and where not in ("", name) else name
        seen[full] += 1
        told.append(full if seen[full] == 1 else f"{full} {seen[full]}")
    return told
