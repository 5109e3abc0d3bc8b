"""Tables of a book's mechanics side by side, and of its lookups."""

from dataclasses import dataclass
from fractions import Fraction

from rulepress.mechanics.mechanic import Mechanic
from rulepress.mechanics.situation import Options, Situation
from rulepress.rules.lookups import Lookup
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import number, percent, signed
from rulepress.views.table import Cell, Heading, Row, Table, plain_table


@dataclass(frozen=True)
class Contender:
    """One line in the comparison of mechanics."""

    name: str
    difficulty: str
    chances: tuple[Fraction, ...]


def contenders(book: Rulebook) -> list[Contender]:
    return [
        Contender(
            name,
            rule.ordinary_difficulty,
            tuple(_ordinary_odds(book, rule, score, options) for score in book.scores.every),
        )
        for rule in book.mechanics.values()
        if rule.scores is None  # one with scores of its own has no place on this axis
        for name, options in rule.variants().items()
    ]


def _ordinary_odds(book: Rulebook, rule: Mechanic, score: int, options: Options) -> Fraction:
    terms = tuple((one.term, one.default) for one in book.inputs(rule) if one.term)
    return book.check(rule, Situation(("", score), terms, rule.ordinary(score), options)).odds()


def comparison(book: Rulebook) -> Table:
    rows = (
        Row(
            (
                Cell(one.name, one.difficulty),
                *(percent(chance).removesuffix("%") for chance in one.chances),
            )
        )
        for one in contenders(book)
    )
    headings = (
        Heading("Mechanic", prose=True),
        *(Heading(str(score), "Score") for score in book.scores.every),
    )
    return Table("Chance of an ordinary task, %", headings, tuple(rows))


def lookup(table: Lookup) -> Table:
    values = table.labelled()
    show = signed if min(values.values()) < 0 else number
    rows = ([label, show(value)] for label, value in values.items())
    return plain_table(f"{table.name} by score", ["Score", table.name], rows)
