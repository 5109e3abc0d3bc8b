"""Taking a step back. Out of order, that could leave a board that no operation would make."""

from collections import Counter as Tally
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from rulepress.boards.board import Board
from rulepress.boards.counters import MOST_COUNTERS, Counter
from rulepress.boards.fighters import MOST_FIGHTERS, Fighter
from rulepress.boards.pins import MOST_PINS, Pin
from rulepress.boards.turns import ENDING
from rulepress.errors import RulepressError
from rulepress.history import Ledger, Step
from rulepress.text.numbers import number

Key = TypeVar("Key", bound=Hashable)


def undo(ledger: Ledger, step: Step) -> Ledger:
    undone = ledger.without(step)
    before, after = Board(ledger.fields), Board(undone.fields)
    later = ledger.steps[ledger.steps.index(step) + 1 :]
    anyone_returns = len(after.all(Fighter)) > len(before.all(Fighter))
    if anyone_returns and any(one.name == ENDING for one in later):
        raise RulepressError("That cannot be undone: the fight has ended since. Undo that first.")
    # A fault that was there already, as in a board from a file, must not block every Undo.
    known = {*_faults(before), *_namesakes(before)}
    # A reader may give two fighters one name, so the latest step may bring a namesake back.
    for fault in (*_faults(after), *(_namesakes(after) if later else ())):
        if fault not in known:
            raise RulepressError(fault)
    return undone


def _faults(board: Board) -> Iterator[str]:
    pins, fighters, counters = board.all(Pin), board.all(Fighter), board.all(Counter)
    if len(pins) > MOST_PINS:
        yield f"That cannot be undone: a board holds {MOST_PINS} pins. Remove one first."
    if len(fighters) > MOST_FIGHTERS:
        yield f"That cannot be undone: a fight holds {MOST_FIGHTERS}. Remove some first."
    if len(counters) > MOST_COUNTERS:
        yield f"That cannot be undone: a board holds {MOST_COUNTERS} counters and clocks."
    places = _repeated(one.target for one in pins if one.address)
    for pin in pins:
        if pin.target in places:
            yield f"That cannot be undone: “{pin.title}” would be on the board twice."
    characters = _repeated(one.character for one in fighters if one.character)
    for one in fighters:
        if one.character in characters:
            yield f"That cannot be undone: {one.name} would be in the fight twice."
        if not 0 <= one.hit_points <= one.maximum:
            yield (
                f"That cannot be undone: {one.name} would have {number(one.hit_points)} of "
                f"{number(one.maximum)} hit points. Correct them by hand."
            )
    if sum(one.has_turn for one in fighters) > 1:
        yield "That cannot be undone: two fighters would have the turn."
    for counter in counters:
        lowest, highest = counter.bounds
        if not lowest <= counter.count <= highest:
            yield f"That cannot be undone: “{counter.name}” would be at {number(counter.count)}."


def _namesakes(board: Board) -> Iterator[str]:
    for name in _repeated(one.name for one in board.all(Fighter) if not one.character):
        yield f"That cannot be undone: two fighters would be called {name}. Rename one first."


def _repeated(keys: Iterable[Key]) -> list[Key]:
    return [key for key, times in Tally(keys).items() if times > 1]
