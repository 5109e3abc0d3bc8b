"""Checks that types alone cannot make, on the rulebook's settings and mechanics."""

import re
from collections.abc import Iterable, Iterator

from rulepress.characters.records import RESERVED_KEYS
from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse_plain
from rulepress.errors import Fault, RulepressError
from rulepress.mechanics.mechanic import Mechanic
from rulepress.random_tables.forms import form_fault
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import MOST_SCORES

MOST_TOTALS = 1_000


def rulebook_faults(book: Rulebook) -> Iterator[Fault]:
    for key, name in book.attributes.items():
        if key in RESERVED_KEYS or not re.fullmatch(r"[a-z][a-z0-9_]*", key):
            yield (
                f"attributes.{key}",
                "This key goes into links. Use small letters a to z, and none of "
                f"{', '.join(RESERVED_KEYS)}.",
            )
        if not name.strip():
            yield f"attributes.{key}", "Give the attribute a name."
    if not 1 <= len(book.scores.every) <= MOST_SCORES:
        yield "scores", f"Set lowest and highest so that there are 1 to {MOST_SCORES} scores."
    yield from dice_faults("scores.dice", book.scores.dice)
    for written, meaning in book.dice_forms.items():
        if advice := form_fault(written, meaning):
            yield f"dice_forms.{written}", advice
    yield from key_faults("mechanics", book.mechanics)
    for key, mechanic in book.mechanics.items():
        yield from ((f"mechanics.{key}.{name}", advice) for name, advice in _faults(mechanic))


def key_faults(table: str, keys: Iterable[str]) -> Iterator[Fault]:
    for key in keys:
        if not re.fullmatch(r"[\w-]+", key):
            yield f"{table}.{key}", "A key may have only letters, digits, _ and -. Rename it."


def dice_faults(key: str, notation: str | None) -> Iterator[Fault]:
    if notation is None:
        return
    try:
        if len(Odds(parse_plain(notation)).distribution) > MOST_TOTALS:
            yield key, f"A rule's dice may have {MOST_TOTALS:,} totals at most. Use smaller dice."
    except RulepressError as error:
        yield key, str(error)


def _faults(mechanic: Mechanic) -> Iterator[Fault]:
    for key, notation in mechanic.notations().items():
        yield from dice_faults(key, notation)
    yield from mechanic.faults()
