"""The questions that a book's phrases in doubt put to its author."""

from collections import defaultdict
from collections.abc import Iterator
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
        written = " ".join(first.written.split())
        others = f" ({counted(more, 'other')} like it)" if more else ""
        yield f"{where}: “{written}” is in doubt. {self.doubt.what}{others}"
        if len(self.doubt.answers) > 1:
            yield "  Put one of these under [dice_forms] in rules/rulebook.toml:"
        elif self.doubt.answers:
            yield "  If this is meant, put it under [dice_forms] in rules/rulebook.toml:"
        else:
            yield "  To have it roll, write it as plain dice, such as 2d6 or 1-2 on 1d6."
        yield from (f"    {answer}" for answer in self.doubt.answers)


def questions(index: Index) -> list[Question]:
    """One for all the phrases that the same answer settles, the commonest first."""
    places = defaultdict(list)
    for page, dice in index.all(DiceInText):
        if doubt := dice.phrase.doubt:
            places[doubt._replace(apart=())].append((page, dice))
    return sorted((Question(*one) for one in places.items()), key=lambda one: -len(one.places))
