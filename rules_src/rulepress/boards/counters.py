"""Free counters, and clocks: counters that run from empty to full."""

from dataclasses import dataclass, replace
from typing import ClassVar

from rulepress.boards.board import LONGEST_NAME, Thing, text_within
from rulepress.boards.change import Change, Occasion
from rulepress.errors import RulepressError
from rulepress.text.numbers import listed, number, number_between

MOST_COUNTERS = 50
MOST_COUNT = 999_999
SEGMENTS = (4, 6, 8)


@dataclass(frozen=True, kw_only=True)
class Counter(Thing):
    group: ClassVar[str] = "counter"
    name: str = ""
    count: int = 0
    segments: int = 0
    """A free counter has none."""

    @property
    def bounds(self) -> tuple[int, int]:
        return (0, self.segments) if self.segments else (-MOST_COUNT, MOST_COUNT)


def read_segments(given: object) -> int:
    if type(given) is not int or given not in (0, *SEGMENTS):
        raise RulepressError(f"A clock has {listed(SEGMENTS, 'or')} segments.")
    return given


def add_counter(on: Occasion) -> Change:
    others = on.board.all(Counter)
    if len(others) >= MOST_COUNTERS:
        raise RulepressError(f"A board holds {MOST_COUNTERS} counters and clocks. Remove one.")
    given = on.operation.value if isinstance(on.operation.value, dict) else {}
    segments = read_segments(given.get("segments", 0))
    name = _read_name(given.get("name", "")) or _unused("Clock" if segments else "Counter", others)
    new = Counter(
        id=on.operation.id, rank=on.board.last_rank(Counter), name=name, segments=segments
    )
    text = f"Added “{name}”, a clock of {segments}." if segments else f"Added the counter “{name}”."
    return Change(on.board.holding(new), f"adding of “{name}”", text, is_logged=True)


def name_counter(on: Occasion) -> Change:
    old = on.board.one(Counter, on.operation.thing)
    if not (name := _read_name(on.operation.value)):
        raise RulepressError("A counter or a clock needs a name.")
    board = on.board.holding(replace(old, name=name))
    return Change(
        board, f"renaming of “{old.name}”", f"“{old.name}” is now “{name}”.", is_logged=True
    )


def shift_counter(on: Occasion) -> Change:
    reached = on.reached.one(Counter, on.operation.thing)
    count = reached.count + number_between("A change", on.operation.value, -MOST_COUNT, MOST_COUNT)
    lowest, highest = reached.bounds
    if count < lowest:
        raise RulepressError(f"“{reached.name}” cannot go below {number(lowest)}.")
    if count > highest:
        raise RulepressError(f"“{reached.name}” cannot go above {number(highest)}.")
    return _moved(on, count)


def write_counter(on: Occasion) -> Change:
    old = on.board.one(Counter, on.operation.thing)
    return _moved(on, number_between(f"“{old.name}”", on.operation.value, *old.bounds))


def remove_counter(on: Occasion) -> Change:
    old = on.board.one(Counter, on.operation.thing)
    return Change(
        on.board.without(old), f"removal of “{old.name}”", f"Removed “{old.name}”.", is_logged=True
    )


def _moved(on: Occasion, count: int) -> Change:
    old = on.board.one(Counter, on.operation.thing)
    text = f"{old.name} {number(old.count)} → {number(count)}."
    if old.segments:
        text = f"{old.name} {old.count} → {count} of {old.segments}."
    return Change(
        on.board.holding(replace(old, count=count)),
        f"change to “{old.name}”",
        text,
        is_logged=True,
        # A clock's moves are undone in turn: out of turn, they could take it past an end.
        shifted=[] if old.segments else [old.key("count")],
    )


def _read_name(typed: object) -> str:
    return text_within("A name", typed, LONGEST_NAME).strip()


def _unused(word: str, others: list[Counter]) -> str:
    taken = {one.name for one in others}
    names = (f"{word} {place}" for place in range(1, len(others) + 2))
    return next(name for name in names if name not in taken)


HANDLERS = (add_counter, name_counter, remove_counter, shift_counter, write_counter)
