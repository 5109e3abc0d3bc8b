"""Deciding what each column of a level table is. What is ambiguous stays text."""

import re
from dataclasses import dataclass

from rulepress.rules.classes.columns import Kind, bare, read_chance
from rulepress_macros.level_tables import cells as shapes
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.level_table import LevelTable, SourceColumn
from rulepress_macros.level_tables.undead_matrix import MEANINGS, Matrix
from rulepress_macros.level_tables.vocabulary import folded

_LOW_ROLL = re.compile(r"1(?: ?- ?(\d\d?))?")
_NAMED_DIE = re.compile(r"\b1?[dwk](\d+)\b")


@dataclass(frozen=True)
class Interpretation:
    """What a column is taken for, when the author has not said."""

    kind: Kind = "text"
    dice: str | None = None
    doubt: str | None = None
    """Why a column that might be rolled was left as text."""
    flags: tuple[str, ...] = ()
    """Those that would make it roll."""


def judge(column: SourceColumn, matrix: Matrix) -> Interpretation:
    title, cells = folded(column.heading.title), column.cells
    if vocabulary.THAC0.fullmatch(title) and all(map(_is_thac0, shapes.filled(cells))):
        return Interpretation("thac0")
    if vocabulary.XP_TO_NEXT.search(title):
        return Interpretation(
            doubt="to track experience, head it XP and give the amount at which each level begins"
        )
    if vocabulary.NOT_ROLLED.search(title) or not shapes.filled(cells):
        return Interpretation()
    if column.index in matrix.indexes:
        doubt = "the table does not say which dice it is for"
        return (
            Interpretation("save", matrix.dice)
            if matrix.dice
            else Interpretation(doubt=doubt, flags=("save",))
        )
    if _low_roll_die(column) and _is_an_amount(column):
        return Interpretation(
            doubt="these might be amounts, or chances on a d6", flags=("percent",)
        )
    if chances := _chances(column):
        return _judge_chances(title, chances)
    if shapes.numbers(cells) and shapes.are_numbers_and_words(cells):
        return _judge_numbers(column)
    return Interpretation(doubt=_slip(cells))


def as_chances(column: SourceColumn) -> list[str]:
    """The cells from level 0, with 1-2 and 2 auf 6 in the form that rolls: 2-in-6."""
    sides = _low_roll_die(column)

    def respelt(cell: str) -> str:
        marks = cell[len(cell.rstrip("*†‡")) :]
        if foreign := vocabulary.IN_SIX.fullmatch(bare(cell)):
            return f"{foreign[1]}-in-{foreign[2]}{marks}"
        if sides and (low := _LOW_ROLL.fullmatch(bare(cell))):
            return f"{low[1] or 1}-in-{sides}{marks}"
        return cell

    return [respelt(cell) for cell in (column.zero, *column.cells)]


def meanings(table: LevelTable, column: SourceColumn, matrix: Matrix) -> dict[str, str]:
    """What each word in a rolled column stands for: as a footnote says, or as is usual."""
    usual = MEANINGS if column.index in matrix.indexes else {}
    found = {}
    for word in shapes.words([column.zero, *column.cells]):
        pattern = rf"(?<![\w+]){re.escape(word)} ?[=:] ?([^;=]+?)(?=\.?$|[;.,] \S+ ?[=:]|;)"
        notes = (match[1] for note in table.notes if (match := re.search(pattern, note)))
        found[word] = next(notes, usual.get(folded(word), word))
    is_only_names = not shapes.are_figures(column.cells) and list(found) == list(found.values())
    return {} if is_only_names else found


def _is_thac0(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d\d?( ?\[[+-]?\d\d?\])?", text))


def _low_roll_die(column: SourceColumn) -> int | None:
    """The die of a column such as 1, 1-2, 1-3: a d6, unless its heading names another."""
    rolls = [_LOW_ROLL.fullmatch(text) for text in shapes.filled(column.cells)]
    highs = [int(roll[1] or 1) for roll in rolls if roll]
    named = _NAMED_DIE.search(folded(column.heading.title))
    sides = int(named[1]) if named else 6
    return sides if highs and all(rolls) and 1 < max(highs) <= sides else None


def _is_an_amount(column: SourceColumn) -> bool:
    """Old books also write a d4 as 1-4 and a d6 as 1-6, and no skill starts so high or is sure."""
    title, cells = folded(column.heading.title), shapes.filled(column.cells)
    is_high = cells[0][-1] in "456" or any(cell.endswith("6") for cell in cells)
    return (is_high and not _NAMED_DIE.search(title)) or bool(vocabulary.AMOUNT.search(title))


def _chances(column: SourceColumn) -> list[float] | None:
    """Each cell's chance, if all but the words are chances."""
    words = shapes.words(column.cells)
    cells = [cell for cell in as_chances(column)[1:] if cell not in words]
    ending = "%" if "%" in column.heading.title else ""
    read = [read_chance(text) or read_chance(text + ending) for text in shapes.filled(cells)]
    return [low / sides for low, sides in filter(None, read)] if all(read) else None


def _judge_chances(title: str, chances: list[float]) -> Interpretation:
    """A skill can fail at first, and does not get worse."""
    if chances[0] > 1:
        return Interpretation(doubt="it starts above 100%, so it is no chance")
    if vocabulary.NOT_A_SKILL.search(title) or chances[-1] < chances[0]:
        return Interpretation(doubt="it does not look like a chance of success", flags=("percent",))
    return Interpretation("chance")


def _judge_numbers(column: SourceColumn) -> Interpretation:
    title, numbers = folded(column.heading.title), shapes.numbers(column.cells)
    are_targets = shapes.are_targets(column.cells)
    if vocabulary.SAVE.search(title):
        if are_targets:
            return Interpretation("save")
        if numbers[0] < shapes.LOWEST_FIRST_SAVE:
            return Interpretation(doubt="these look like bonuses, and not numbers to roll against")
        return Interpretation(
            doubt="these are not the usual saves on a d20", flags=("save", "under")
        )
    is_numbered = column.heading.group and column.heading.name[0].isdigit()
    if (is_numbered and not are_targets) or max(numbers) < shapes.LOWEST_FIRST_SAVE:
        return Interpretation()
    flags = ("save",) if are_targets or numbers[-1] < numbers[0] else ("percent",)
    return Interpretation(doubt="bare numbers, which might be saves or percentages", flags=flags)


def _slip(cells: list[str]) -> str | None:
    odd = [
        (level, cell) for level, cell in enumerate(cells, 1) if bare(cell) and not read_chance(cell)
    ]
    for level, cell in odd:
        if vocabulary.DATE.fullmatch(bare(cell)):
            return f"level {level} reads “{cell}”, which looks like a date"
    if odd and any(read_chance(cell) or cell.endswith("%") for cell in cells):
        level, cell = odd[0]
        return f"level {level} reads “{cell}”, and a chance is a whole percentage or like 2-in-6"
    if all(re.fullmatch(r"[01][.,]\d+|[01]", cell) for cell in cells):
        return "if these are chances, write 0.25 as 25%"
    if all(map(_LOW_ROLL.fullmatch, shapes.filled(cells))):
        return "if these are chances, name the die in the heading, as in Listen (d8)"
    if all(re.fullmatch(r"\d+d\d+([+-]\d+)?", text) for text in shapes.filled(cells)):
        return "if these are hit dice, head them HD" if cells[0] != cells[-1] else None
    return None
