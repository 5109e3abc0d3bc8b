"""The questions that a book's phrases in doubt put to its author."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulepress.prose.phrase import Doubt
from rulepress.text.numbers import counted
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page


class Question(NamedTuple):
    doubt: Doubt
    places: list[tuple[Page, DiceInText]]

    def lines(self) -> Iterator[str]:
        page, first = self.places[0]
        where = f"{page.path}: line {first.line}" if first.line else page.path
        more = len(self.places) - 1
        others = f" ({counted(more, 'other')} like it)" if more else ""
        yield f"{where}: “{first.written}” is in doubt. {self.doubt.what}{others}"
        if self.doubt.answers:
            yield from how_to_declare(self.doubt.answers, has_forms=bool(page.options.forms))
        else:
            yield "  To have it roll, write it as plain dice, such as 2d6 or 1-2 on 1d6."


def how_to_declare(answers: Sequence[str], *, has_forms: bool) -> Iterator[str]:
    if has_forms:
        yield "  Put the line that is meant under [dice_forms] in rules/rulebook.toml:"
    else:
        yield "  Put this heading, and the line that is meant, at the end of rules/rulebook.toml:"
        yield "    [dice_forms]"
    yield from (f"    {answer}" for answer in answers)


def questions(index: Index) -> list[Question]:
    """One for all the phrases that the same answer settles, the commonest first."""
    places = defaultdict(list)
    for page, dice in index.all(DiceInText):
        if doubt := dice.phrase.doubt:
            places[doubt._replace(apart=())].append((page, dice))
    return sorted((Question(*one) for one in places.items()), key=lambda one: -len(one.places))
