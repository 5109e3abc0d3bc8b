"""Those who are in a fight, and their hit points."""

import re
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rulepress.boards.board import LONGEST_NAME, Board, Thing, text_within
from rulepress.boards.change import Change, Occasion
from rulepress.boards.pins import LONGEST_ADDRESS
from rulepress.dice.limits import MOST_CHARACTERS
from rulepress.dice.notation import parse_plain
from rulepress.dice.roll import Roll
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import MoreDiceNeededError
from rulepress.errors import RulepressError
from rulepress.text.numbers import listed, number, number_between, typeset, whole_number

MOST_FIGHTERS = 60
MOST_HIT_POINTS = 99_999
LONGEST_CONDITIONS = 200
_LONGEST_KIND = LONGEST_NAME - 10  # leaves room for a number


@dataclass(frozen=True, kw_only=True)
class Fighter(Thing):
    group: ClassVar[str] = "fighter"
    name: str = ""
    kind: str = ""
    """The name that it was added under, which its fellows share: "Goblin"."""
    address: str = ""
    """Of its entry in the book, if it has one."""
    bearings: str = ""
    """As a pin's."""
    character: str = ""
    """The id of a stored character, whose own record has its name and hit points."""
    hit_points: int = 0
    maximum: int = 0
    """0 until it has hit points."""
    note: str = ""
    initiative: int | str = ""
    """What it rolled for the order, or "". Its rank alone decides its place."""
    has_turn: bool = False
    """Kept here, so that no Undo can leave the turn with one who has gone."""

    @property
    def is_fallen(self) -> bool:
        return self.maximum > 0 >= self.hit_points


def add_fighters(on: Occasion) -> Change:
    """Each has the `printed` hit points, or rolls `dice`; whichever there is, if only one."""
    given = named_values(on)
    kind = _name(given.get("name"), _LONGEST_KIND)
    address = text_within("An address", given.get("address") or "", LONGEST_ADDRESS)
    how_many, count = _how_many(on, given.get("how_many", 1))
    _require_room(on.board, how_many)
    names = _numbered(on.board, kind, how_many)
    printed, dice = given.get("printed"), given.get("dice")
    if whole_number(dice) is not None:  # one box takes either
        printed, dice = dice, None
    rolls: list[Roll] = []
    if dice and (given.get("is_rolled") or printed is None):
        rolls = [roll_for(on, name, dice) for name in names]
        points = [min(max(roll.total, 1), MOST_HIT_POINTS) for roll in rolls]
    elif printed is None:
        points = [0] * how_many
    else:
        points = [max(number_between("Hit points", printed, 0, MOST_HIT_POINTS), 1)] * how_many
    first = Fighter(id=on.operation.id, rank=on.board.last_rank(Fighter), kind=kind)
    new = [
        replace(
            first,
            id=f"{first.id}-{place}",
            rank=first.rank + place,
            name=name,
            address=address,
            bearings=text_within("An address", given.get("bearings", ""), LONGEST_ADDRESS),
            hit_points=full,
            maximum=full,
        )
        for place, (name, full) in enumerate(zip(names, points, strict=True))
    ]
    who = names[0] if how_many == 1 else f"{names[0]} to {names[-1]}"
    text = f"{listed(names) if how_many == 2 else who} joined the fight."
    if count:
        text = f"How many ({typeset(given['how_many'])}): {number(how_many)}. {text}"
    if rolls:
        text += f" Hit points ({typeset(str(dice))}): {listed(map(number, points))}."
    elif points[0] and how_many > 1:
        text += f" Hit points: {number(points[0])} each."
    elif points[0]:
        text += f" Hit points: {number(points[0])}."
    faces = tuple(die for roll in (count, *rolls) if roll for die in roll.dice)
    # The result that named them may name another kind, so it stays in view.
    board = on.board.holding(*new)
    return Change(board, f"arrival of {who}", text, is_logged=True, dice=faces, is_quiet=True)


def add_character(on: Occasion) -> Change:
    given = named_values(on)
    name = _name(given.get("name"), LONGEST_NAME)
    character = text_within("A character’s id", given.get("character"), LONGEST_NAME)
    if any(one.character == character for one in on.board.all(Fighter)):
        return Change(on.board, "", f"{name} is in the fight already.")
    _require_room(on.board, 1)
    rank = on.board.last_rank(Fighter)
    board = on.board.holding(Fighter(id=on.operation.id, rank=rank, name=name, character=character))
    return Change(board, f"arrival of {name}", f"{name} joined the fight.", is_logged=True)


def damage_fighter(on: Occasion) -> Change:
    return _shifted(on, -number_between("Damage", on.operation.value, 1, MOST_HIT_POINTS))


def heal_fighter(on: Occasion) -> Change:
    return _shifted(on, number_between("Healing", on.operation.value, 1, MOST_HIT_POINTS))


def _shifted(on: Occasion, by: int) -> Change:
    """Hit points stop at 0 and at their maximum."""
    old, reached = _counted(on), on.reached.one(Fighter, on.operation.thing)
    if not old.maximum:
        raise RulepressError(f"Type the hit points of {old.name} first.")
    wanted = reached.hit_points + by
    new = replace(old, hit_points=min(max(wanted, 0), max(old.maximum, reached.hit_points)))
    if new.hit_points == reached.hit_points:
        raise RulepressError(
            f"{old.name} has no hit points left." if by < 0 else f"{old.name} is unhurt."
        )
    amount = wanted - old.hit_points
    was, now = number(old.hit_points), number(new.hit_points)
    if amount < 0:
        name = f"damage to {old.name}"
        text = f"{old.name} takes {number(-amount)} damage: {was} → {now}."
    else:
        name = f"healing of {old.name}"
        text = f"{old.name} heals {number(amount)}: {was} → {now}."
    return Change(
        on.board.holding(new),
        name,
        f"{text} {old.name} falls." if new.is_fallen else text,
        is_logged=True,
        shifted=[new.key("hit_points")] if new.hit_points == wanted else [],
    )


def write_hit_points(on: Occasion) -> Change:
    """A correction. The maximum follows where there was none, or where this is more."""
    old = _counted(on)
    lowest = 0 if old.maximum else 1
    points = number_between("Hit points", on.operation.value, lowest, MOST_HIT_POINTS)
    new = replace(old, hit_points=points, maximum=max(old.maximum, points))
    return _corrected(on, new)


def write_maximum(on: Occasion) -> Change:
    """Its wounds stay as they were, as far as they can without felling it."""
    old = _counted(on)
    full = number_between("The maximum", on.operation.value, 1, MOST_HIT_POINTS)
    points = 0 if old.is_fallen else max(old.hit_points + full - old.maximum, 1)
    return _corrected(on, replace(old, hit_points=points, maximum=full))


def _corrected(on: Occasion, new: Fighter) -> Change:
    text = f"{new.name} now has {number(new.hit_points)} of {number(new.maximum)} hit points."
    return Change(on.board.holding(new), f"correction of {new.name}", text, is_logged=True)


def name_fighter(on: Occasion) -> Change:
    old = _counted(on)
    new = replace(old, name=_name(on.operation.value, LONGEST_NAME))
    text = f"{old.name} is now called {new.name}."
    return Change(on.board.holding(new), f"renaming of {old.name}", text, is_logged=True)


def note_fighter(on: Occasion) -> Change:
    note = text_within("A fighter’s note", on.operation.value, LONGEST_CONDITIONS).strip()
    new = replace(on.board.one(Fighter, on.operation.thing), note=note)
    text = f"Noted of {new.name}: “{note}”." if note else f"Cleared the note on {new.name}."
    return Change(on.board.holding(new), f"note on {new.name}", text, is_logged=True)


def named_values(on: Occasion) -> dict[str, Any]:
    """The value of an operation that takes several."""
    given = on.operation.value or {}
    if not isinstance(given, dict):
        raise RulepressError("That change cannot be read. Reload the site to update it.")
    return given


def roll_for(on: Occasion, name: str, notation: object) -> Roll:
    """Whoever rolls real dice is told whose they are."""
    dice = parse_plain(text_within("Dice", notation, MOST_CHARACTERS))
    try:
        return roll_expression(dice, on.dice)
    except MoreDiceNeededError as error:
        raise MoreDiceNeededError(f"{name}: {error}") from None


def _how_many(on: Occasion, typed: object) -> tuple[int, Roll | None]:
    """A number, or dice with their roll."""
    if not (isinstance(typed, str) and re.search(r"[dD][0-9%]", typed)):
        return number_between("How many", typed, 1, MOST_FIGHTERS), None
    roll = roll_for(on, "How many", typed)
    if roll.total < 1:
        raise RulepressError(f"{typeset(typed)} came to {number(roll.total)}, so nobody joins.")
    return roll.total, roll


def _counted(on: Occasion) -> Fighter:
    one = on.board.one(Fighter, on.operation.thing)
    if one.character:
        raise RulepressError(f"{one.name} is a character. Change that on the character’s sheet.")
    return one


def _name(typed: object, longest: int) -> str:
    name = " ".join(text_within("A fighter’s name", typed or "", longest).split())
    if not name:
        raise RulepressError("A fighter needs a name.")
    return name


def _require_room(board: Board, how_many: int) -> None:
    if len(board.all(Fighter)) + how_many > MOST_FIGHTERS:
        raise RulepressError(f"A fight holds {MOST_FIGHTERS}. Clear the fallen, or add fewer.")


def _numbered(board: Board, kind: str, how_many: int) -> list[str]:
    """One by itself has no number, and counts as the first."""
    like = re.compile(rf"{re.escape(kind)}(?: ([0-9]{{1,6}}))?", re.IGNORECASE)
    matches = (like.fullmatch(one.name) for one in board.all(Fighter))
    last = max((int(match[1] or 1) for match in matches if match), default=0)
    if (last, how_many) == (0, 1):
        return [kind]
    return [f"{kind} {last + place}" for place in range(1, how_many + 1)]


HANDLERS = (
    add_character,
    add_fighters,
    damage_fighter,
    heal_fighter,
    name_fighter,
    note_fighter,
    write_hit_points,
    write_maximum,
)
