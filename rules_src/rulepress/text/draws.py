"""A roll on a random table in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rulepress.dice.roll import Roll
from rulepress.random_tables.draws import Draw, Result
from rulepress.random_tables.limits import MOST_DEPTH, MOST_DRAWS
from rulepress.random_tables.table import RandomTable
from rulepress.text import rolls
from rulepress.text.numbers import chance_with_fraction, counted, listed, number

_BETWEEN = " · "
_MOST_FACES = 20


class Piece(NamedTuple):
    """Some of a result's words, with where they lead and how many of that there are."""

    text: str
    address: str | None = None
    how_many: int | None = None
    fighter: str = ""


Pieces = tuple[Piece, ...]


@dataclass(frozen=True)
class Account:
    """What was rolled and what came of it, with the rolls that followed."""

    title: str
    pieces: Pieces = ()
    roll: Roll | None = None
    chance: str = ""
    note: str = ""
    steps: tuple["Account", ...] = ()

    @property
    def result(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def lines(self) -> list[str]:
        result = f"{self.result}." if self.result[-1:].isalnum() else self.result
        working = rolls.sentences(self.roll) if self.roll else ""
        chance = f"Chance: {self.chance}." if self.chance else ""
        title = self.title if self.title.endswith("?") else f"{self.title}:"
        own = " ".join(part for part in (title, result, working, chance, self.note) if part)
        return [own, *(f"  {line}" for step in self.steps for line in step.lines())]


def account(table: RandomTable, results: list[list[Draw]], asked: int = 1) -> Account:
    """Of all that `draw` gave, when it was asked for so many results."""
    if asked == 1:
        return _of_result(table.name, results[0])
    steps = tuple(_of_result(f"Result {index}", one) for index, one in enumerate(results, 1))
    note = "No other row is within reach." if len(steps) < asked else ""
    return Account(f"{table.name}, {counted(len(steps), 'different row')}", note=note, steps=steps)


def result_in_words(draw: Draw) -> str:
    return "".join(piece.text for piece in _row(draw))


def _row(draw: Draw) -> Pieces:
    """With what its dice gave."""
    if draw.row is None:
        return (Piece(f"The book has no row for {number(draw.roll.total)}"),)
    results = [result for result in draw.results if result.cell.text]
    if len(results) == 1:
        return _filled(results[0])
    headings = (draw.table.columns[result.column] for result in results)
    cells = (
        (Piece(f"{heading}: "), *_filled(result))
        if heading not in ("", result.cell.text)
        else _filled(result)
        for heading, result in zip(headings, results, strict=True)
    )
    return _joined(_BETWEEN, cells) or (Piece("Nothing"),)


def _joined(between: str, parts: Iterable[Pieces]) -> Pieces:
    return tuple(piece for part in parts for piece in (Piece(between), *part))[1:]


def _of_result(title: str, draws: list[Draw]) -> Account:
    if len(draws) == 1:
        return _of_draw(_with_column(title, draws[0]), draws[0])
    steps = tuple(_of_draw(_column(one), one) for one in draws)
    return Account(title, _joined(_BETWEEN, (step.pieces for step in steps)), steps=steps)


def _of_draw(title: str, draw: Draw) -> Account:
    further = (one for result in draw.results for one in result.further)
    steps = tuple(_of_draw(_with_column(one.table.name, one), one) for one in further)
    chance = "100%" if draw.chance == 1 else chance_with_fraction(draw.chance)
    note = " ".join(_notes(draw))
    return Account(title, _row(draw), draw.roll, chance, note, steps)


def _column(draw: Draw) -> str:
    return draw.table.columns[draw.columns[0]] or f"Column {draw.columns[0] + 1}"


def _with_column(title: str, draw: Draw) -> str:
    return title if len(draw.columns) == len(draw.table.columns) else f"{title}, {_column(draw)}"


def _filled(result: Result) -> Pieces:
    text = result.cell.text
    parts: list[tuple[int, int, Pieces]] = [
        (mention.start, mention.end, (Piece(f"{number(roll.total)} ({roll.notation})"),))
        for mention, roll in result.amounts
    ]
    parts += [
        (blank.start, blank.end, _joined(" ", map(_row, draws)))
        for blank, draws in result.filled
        if draws
    ]
    for start, end, address, count, dice, fighter in result.cell.leads:
        how_many = count if dice is None else result.amounts[dice][1].total
        parts.append((start, end, (Piece(text[start:end], address, how_many, fighter),)))
    pieces: list[Piece] = []
    reached = 0
    for start, end, words in sorted(parts, key=lambda part: part[0]):
        pieces += [Piece(text[reached:start]), *words]
        reached = end
    return (*pieces, Piece(text[reached:]))


def _faces(roll: Roll) -> str:
    faces = [number(die.face) for die in roll.dice]
    shown = listed(faces) if len(faces) <= _MOST_FACES else f"{number(len(faces))} dice"
    if len(faces) > _MOST_FACES or sum(die.face for die in roll.dice) == roll.total:
        return f"{roll.notation} rolled {shown}."
    return f"{roll.notation} came to {number(roll.total)}, from a roll of {shown}."


def _notes(draw: Draw) -> list[str]:
    amounts = (roll for result in draw.results for _, roll in result.amounts)
    notes = [_faces(roll) for roll in amounts if [die.face for die in roll.dice] != [roll.total]]
    total, (lowest, highest) = draw.roll.total, draw.table.extent
    holding = draw.table.rows_holding(total)
    if len(holding) > 1:
        notes.append(f"The book has more than one row for {number(total)}; this is the first.")
    if draw.row is not None and not holding:
        where = "past the last" if total > highest else "before the first"
        notes.append(
            f"{number(total)} is between two rows, so it takes the next."
            if lowest < total < highest
            else f"{number(total)} is {where} row, so it takes that row."
        )
    if draw.repeats:
        notes.append(f"{counted(draw.repeats, 'repeat')} set aside.")
    if any(result.missing for result in draw.results):
        notes.append("The table that this links to could not be loaded.")
    if any(result.cut_short for result in draw.results):
        notes.append(
            f"Stopped here: a roll is followed {MOST_DEPTH} tables deep, "
            f"and for {MOST_DRAWS} rolls in all."
        )
    return notes
