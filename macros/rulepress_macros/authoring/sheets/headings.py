"""Finding a level table's header, and the names and groups of its columns."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

_LEVEL = re.compile(r"((?!spell)\w+ )?(level|lvl|lv|lev|niveau|nivel|stufe|livello)s?")


@dataclass(frozen=True)
class Heading:
    name: str
    group: str | None = None

    @property
    def title(self) -> str:
        return f"{self.group} {self.name}" if self.group else self.name


@dataclass(frozen=True)
class Header:
    first_row: int
    last_row: int
    level_column: int
    headings: list[Heading]


def folded(text: str) -> str:
    """Words in small letters, without accents or punctuation."""
    letters = (
        one
        for one in unicodedata.normalize("NFKD", text.casefold())
        if not unicodedata.combining(one)
    )
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def find_header(rows: list[list[str]]) -> Header | None:
    for index, row in enumerate(rows):
        names = [folded(cell) for cell in row]
        levels = [at for at, name in enumerate(names) if _LEVEL.fullmatch(name)]
        if not levels or len(set(filter(None, row))) < 2:
            continue  # a title may mention levels, but it fills one cell
        column = min(levels, key=lambda at: " " in names[at])
        above, below = (rows[at] if 0 <= at < len(rows) else [] for at in (index - 1, index + 1))
        if _is_second_row(below, row, column):
            return Header(index, index + 1, column, _under_groups(row, below, spread=True))
        if any(above) and not any(above[: column + 1]):
            return Header(index - 1, index, column, _under_groups(above, row, spread=False))
        return Header(index, index, column, _numbered_groups([Heading(cell) for cell in row]))
    return None


def _is_second_row(row: list[str], header: list[str], column: int) -> bool:
    """Under a grouped header, the Level cell is empty or merged with the one above."""
    return any(row) and row != header and [*row[column:], ""][0] in ("", header[column])


def _under_groups(upper: list[str], lower: list[str], *, spread: bool) -> list[Heading]:
    """CSV saves a merged header in its first cell only, so it is spread over the blanks after it.

    Where the lower row names every column, nothing marks a group's end, and only numbered
    columns are taken to continue it.
    """
    headings: list[Heading] = []
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        continues = headings and not top and bottom and (spread or bottom[0].isdigit())
        group = headings[-1].group if continues else top
        headings.append(
            Heading(bottom, group or None) if bottom and bottom != top else Heading(top)
        )
    return headings


def _numbered_groups(headings: list[Heading]) -> list[Heading]:
    """Spells 1, Spells 2… become 1, 2… under Spells."""

    def stem(heading: Heading) -> str | None:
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
