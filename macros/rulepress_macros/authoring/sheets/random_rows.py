"""A random table within a grid. The rules module judges it, as it will on the page."""

from dataclasses import dataclass, replace

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt
from rulepress.random_tables.doubts import NO_DICE
from rulepress.random_tables.merged_cells import unmerged
from rulepress.random_tables.reading import Reading, read_table
from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.surroundings import Setting, dice_in_label, is_for_something_else
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.worksheet import DATE_ADVICE, Worksheet, distinct


@dataclass(frozen=True)
class RandomRows:
    grid: Worksheet
    skipped: list[str]
    rows: list[list[str]]
    """The header, which may be blank, and then the body."""
    places: list[int]
    """The grid's row for each of those."""
    margin: int
    notes: list[str]
    readings: list[Reading]

    def place(self, row: int, column: int) -> str:
        return self.grid.place(self.places[row], column + self.margin)


def find_random_rows(grid: Worksheet, title: str, dice: str | None) -> RandomRows | None:
    """`title` is the file's, which may name the dice, as may a line above the table."""
    grid = replace(grid, rows=unmerged(grid.rows, grid.origins))
    filled = [index for index, row in enumerate(grid.rows) if any(row)]
    wide = [index for index in filled if len(distinct(grid.rows[index])) > 1]
    numbered = [index for index in wide if read_spans(distinct(grid.rows[index])[0])]
    if numbered:
        above = [index for index in wide if index < numbered[0]]
        with_dice = [index for index in above if names_dice_first(grid.rows[index])]
        first = (with_dice or above or numbered[:1])[-1]
        last = max(wide[-1], *(at for at in filled if read_spans(distinct(grid.rows[at])[0])))
        has_header = first != numbered[0] or all(map(read_spans, distinct(grid.rows[first])))
    elif filled:
        first, last, has_header = filled[0], filled[-1], True
        if dice or not wide:  # a bare list, which must be as long as its dice
            dice = dice or next(iter(dice_in_label(distinct(grid.rows[first])[0], {})), None)
            spare_rows = len(filled) - len(Odds(parse(dice)).distribution) if dice else None
            has_header = spare_rows != 0
            dice = dice if spare_rows in (0, 1) else None
    else:
        return None
    header = grid.rows[first]
    places = [
        at for at in filled if at == first or (first < at <= last and grid.rows[at] != header)
    ]
    margin = min(grid.rows[at].index(distinct(grid.rows[at])[0]) for at in places)
    rows = [grid.rows[at][margin:] for at in places]
    if not has_header:
        rows, places = [[""] * len(rows[0]), *rows], [first, *places]
    skipped = grid.lines(0, first)
    setting = Setting(title, tuple(reversed(skipped)), declared=dice or "", careful=True)
    readings = read_table(rows, setting, {})
    found = RandomRows(grid, skipped, rows, places, margin, grid.lines(last + 1), readings)
    return found if readings or names_dice_first(header) else None


def names_dice_first(headings: list[str]) -> bool:
    first = [*distinct(headings), ""][0]
    return bool(dice_in_label(first, {})) and not is_for_something_else(first)


def checked(found: RandomRows) -> RandomRows:
    for row, cells in enumerate(found.rows):
        for column, cell in enumerate(cells):
            found.grid.cell(found.places[row], column + found.margin)
            where = f"{found.place(row, column)} reads {excerpt(cell)}"
            if column == 0 and vocabulary.DATE.fullmatch(cell.lower()):
                raise RulepressError(f"{where}: perhaps {DATE_ADVICE}")
            if column >= len(found.rows[0]):
                raise RulepressError(
                    f'{where} but has no heading. If a result has a comma, put it in "quotes".'
                )
    if len(found.rows) == 1:
        raise RulepressError("There are no results under the header. Add a row for each.")
    if not found.readings:
        raise RulepressError(
            f"The rows under {excerpt(found.rows[0][0])} do not fit those dice. Begin each with "
            "its total or range, as in 3 or 3-5, or list exactly one result for each total."
        )
    if all(reading.likely for reading in found.readings):
        if (doubt := found.readings[0].doubt) != NO_DICE:
            raise RulepressError(f"This table cannot roll. {doubt} To say its dice, give --dice.")
        raise RulepressError(
            "This looks like a random table, but names no dice. Put them above the numbers, or "
            f"give --dice {found.readings[0].table.dice}. In a level table, head them Level."
        )
    return found
