"""The matrix for turning undead: falling numbers, among which T and D mean no need to roll."""

from dataclasses import dataclass

from rulepress_macros.level_tables import cells as shapes
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.level_table import LevelTable
from rulepress_macros.level_tables.vocabulary import folded

MEANINGS = {
    "t": "Turned without a roll",
    "d": "Destroyed without a roll",
    "no": "Cannot be turned",
}


@dataclass(frozen=True)
class Matrix:
    indexes: tuple[int, ...] = ()
    dice: str | None = None
    """None if its numbers would suit either a d20 or 2d6."""


def turning_matrix(table: LevelTable) -> Matrix:
    """It starts at the first column with a T or a D, and takes in the like ones that follow."""
    indexes: list[int] = []
    numbers: set[int] = set()
    for column in table.columns:
        words = {folded(word) for word in shapes.words(column.cells)}
        is_certain = bool(words & {"t", "d"})
        if not (indexes or is_certain):
            continue
        own = shapes.numbers(column.cells)
        if (
            words <= MEANINGS.keys()
            and shapes.are_numbers_and_words(column.cells)
            and (is_certain or not own or shapes.are_targets(column.cells))
            and not vocabulary.SAVE.search(folded(column.heading.title))
        ):
            indexes.append(column.index)
            numbers.update(own)
        elif indexes:
            break
    if not numbers:
        return Matrix()
    if max(numbers) > 12:
        return Matrix(tuple(indexes), "d20")
    return Matrix(tuple(indexes), "2d6" if numbers <= {3, 5, 7, 9, 11} else None)
