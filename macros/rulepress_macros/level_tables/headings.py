"""Finding a level table's header, and the names and groups of its columns."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

from rulepress_macros.level_tables import cells as shapes
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.vocabulary import folded
from rulepress_macros.level_tables.worksheet import distinct

_STANDING_ALONE = (
    vocabulary.LEVEL,
    vocabulary.XP,
    vocabulary.HIT_DICE,
    vocabulary.THAC0,
    vocabulary.TITLE,
    vocabulary.STATISTIC,
)


@dataclass(frozen=True)
class SourceHeading:
    name: str
    group: str | None = None
    has_two_rows: bool = False

    @property
    def title(self) -> str:
        return f"{self.group} {self.name}" if self.group else self.name


@dataclass(frozen=True)
class Header:
    first_row: int
    last_row: int
    level_column: int
    headings: list[SourceHeading]


def find_header(rows: list[list[str]]) -> Header | None:
    filled = [index for index, row in enumerate(rows) if any(row)]
    for position, index in enumerate(filled):
        row = rows[index]
        if len(distinct(row)) < 2:
            continue  # a title may mention levels, but it fills one cell
        names = [folded(cell) for cell in row]
        levels = [at for at, name in enumerate(names) if vocabulary.LEVEL.fullmatch(name)]
        if not levels:
            continue
        column = min(levels, key=lambda at: " " in names[at])
        below = filled[min(position + 1, len(filled) - 1)]
        if _is_second_row(rows[below], row, column):
            return Header(index, below, column, _under_groups(row, rows[below], rows[below + 1 :]))
        above = filled[max(position - 1, 0)]
        if above < index and _is_row_of_groups(rows[above], column, touches=above == index - 1):
            groups = [""] * (column + 1) + rows[above][column + 1 :]
            return Header(above, index, column, _under_groups(groups, row, rows[index + 1 :]))
        return Header(index, index, column, _numbered_groups([SourceHeading(cell) for cell in row]))
    return None


def _is_second_row(row: list[str], header: list[str], column: int) -> bool:
    """Under a grouped header, the Level cell is empty or merged with the one above."""
    return row != header and [*row[column:], ""][0] in ("", header[column])


def _is_row_of_groups(row: list[str], column: int, *, touches: bool) -> bool:
    """With a title in its corner or a gap below it, a row is known only by its usual words."""
    corner, groups = row[: column + 1], set(distinct(row)) - set(row[: column + 1])
    is_usual = any(
        pattern.search(folded(group))
        for group in groups
        for pattern in (vocabulary.SAVE, vocabulary.SPELLS)
    )
    return bool(groups) if touches and not any(corner) else is_usual


def _under_groups(upper: list[str], lower: list[str], body: list[list[str]]) -> list[SourceHeading]:
    """CSV saves a merged heading in its first cell only, and does not mark where it ends."""
    levels = [row for row in body if len(distinct(row)) > 1 and row not in (upper, lower)]
    columns = list(zip_longest(upper, lower, *levels, fillvalue=""))
    # If the upper row names the lone columns, every other name in the lower has a group.
    has_lone_columns = any(top and not bottom for top, bottom, *_ in columns)
    headings: list[SourceHeading] = []
    first: tuple[str, ...] = ()
    for column in columns:
        top, bottom = column[:2]
        if top:
            first = column if bottom and bottom != top else ()
        elif bottom and first and not (has_lone_columns or _continues(first, column)):
            first = ()
        if bottom and first:
            headings.append(SourceHeading(bottom, first[0], has_two_rows=True))
        else:
            headings.append(SourceHeading(top or bottom))
    sizes = Counter(heading.group for heading in headings)
    return [_joined(one) if one.group and sizes[one.group] == 1 else one for one in headings]


def _continues(first: tuple[str, ...], column: tuple[str, ...]) -> bool:
    """Whether a column is like the first of a group. Each is two headings, then its cells."""
    if _stands_alone(first[1]) or _stands_alone(column[1]):
        return False
    if first[1][0].isdigit() or column[1][0].isdigit():
        return first[1][0].isdigit() and column[1][0].isdigit()
    ours, theirs = list(first[2:]), list(column[2:])
    if vocabulary.SAVE.search(folded(first[0])) and shapes.are_targets(ours):
        return shapes.are_targets(theirs)
    return shapes.are_figures(ours) == shapes.are_figures(theirs)


def _stands_alone(name: str) -> bool:
    return any(pattern.fullmatch(folded(name)) for pattern in _STANDING_ALONE)


def _joined(heading: SourceHeading) -> SourceHeading:
    """A group of one is a heading on two lines: Hit over Dice, or a monster over its hit dice."""
    if _stands_alone(heading.name) and not _stands_alone(heading.title):
        return heading
    is_aside = heading.name[0].isdigit() and not heading.name.isdigit()
    name = f"{heading.group} ({heading.name})" if is_aside else heading.title
    return SourceHeading(name, has_two_rows=True)


def _numbered_groups(headings: list[SourceHeading]) -> list[SourceHeading]:
    """Spells 1, Spells 2… become 1, 2… under Spells."""

    def stem(heading: SourceHeading) -> str | None:
        match = re.fullmatch(r"(.*[^\W\d])[ _-]*\d+", heading.name)
        return match[1] if match else None

    grouped = []
    for group, run in groupby(headings, stem):
        members = list(run)
        if group and len(members) > 1:
            members = [
                replace(one, name=one.name[len(group) :].strip(" _-"), group=group)
                for one in members
            ]
        grouped += members
    return grouped
