"""A table holds the fields of one entry, or an entry in each row, or one in each column.

Where it could be more than one of those it is read as each, and a list takes the one that fits.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulepress_macros.pages.entries.shapes.bold_labels import bold_fields
from rulepress_macros.pages.entries.shapes.fields import (
    DESCRIPTION,
    GROUP,
    Labelled,
    is_a_label,
    is_a_name,
    labelled,
)
from rulepress_macros.pages.entries.shapes.lines import is_all, lines_of
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.tree import Element

_MOST_FIELDS = 30


class Part(NamedTuple):
    """A row, or a column, whose element is the whole table."""

    name: str
    element: Element
    fields: list[Labelled]


class Table:
    def __init__(self, element: Element) -> None:
        self._grid = grid = Grid(element)
        rows = [[*texts, *[""] * (grid.width - len(texts))] for texts in grid.texts()]
        filled = [at for at, texts in enumerate(rows) if any(texts)]
        self._rows = [rows[at] for at in filled]
        self._elements = [grid.rows[at] for at in filled]
        self._has_header = bool(filled) and _is_a_header(self._elements[0])

    def fields(self) -> list[Labelled]:
        """Scores beneath their labels, values beside theirs, or cells that hold both."""
        rows = self._rows
        if not rows or len(rows) > _MOST_FIELDS:
            return []
        if len(rows) == 2 and len(rows[0]) > 1 and self._are_scores():
            return _paired(rows[0], rows[1])
        if len(rows[0]) in (2, 4, 6) and self._are_pairs():
            body = rows[self._has_header and not _has_figure(rows[0][1]) :]
            return [field for row in body for field in _paired(row[::2], row[1::2])]
        lines = [line for cell in self._grid.by_element for line in lines_of(cell)]
        fields = [bold_fields(line) for line in lines]
        return [one for each in fields for one in each] if all(fields) else []

    def parts(self) -> Iterator[Part]:
        if len(self._rows) < 3 or len(self._rows[0]) < 2:
            return
        columns = [*zip(*self._rows, strict=True)]
        by_row = _misfits([row[1:] for row in self._rows[1:]])
        by_column = _misfits([column[1:] for column in columns[1:]])
        may_be_turned = self._has_header and len(columns) > 2 and _are_labels(columns[0][1:])
        if may_be_turned and (by_row < by_column or (by_row == by_column and not columns[0][0])):
            for name, *texts in columns[1:]:
                if is_a_name(name):
                    yield Part(name, self._grid.element, _paired(columns[0][1:], texts))
        if not (may_be_turned and by_row < by_column):
            yield from self._each_row()

    def _are_scores(self) -> bool:
        labels, texts = self._rows
        return _are_labels(labels) and (len(labels) > 2 or _has_figure(texts[0]))

    def _are_pairs(self) -> bool:
        body = self._rows[self._has_header :]
        labels = [label for row in body for label in row[::2] if label]
        return bool(labels) and _are_labels(labels)

    def _each_row(self) -> Iterator[Part]:
        body = [*zip(self._rows, self._elements, strict=True)][self._has_header :]
        width = range(len(self._rows[0]))
        named = (at for at in width if sum(is_a_name(row[at]) for row, _ in body) > 0.7 * len(body))
        if (at := next(named, None)) is None or at > 2:
            return
        labels = self._rows[0] if self._has_header else [""] * len(width)
        if labels[at] and labels.count(labels[at]) > 1:  # one long table, set in several columns
            return
        labels = [*labels[: at + 1], *(label or DESCRIPTION for label in labels[at + 1 :])]
        group: list[Labelled] = []
        marks: list[bool] = []
        for row, element in body:
            fields = _paired([*labels[:at], *labels[at + 1 :]], [*row[:at], *row[at + 1 :]])
            if len({*filter(None, row)}) == 1:
                group, marks = [labelled(GROUP, max(row))], []
            elif (
                fields
                and is_a_name(row[at])
                and row != self._rows[0][: len(row) * self._has_header]
            ):
                # Where a group's rows are set in by a mark, the first without one ends it.
                marks.append(bool(re.match(r"[^\w\s]+\s", row[at])))
                group = [] if marks[0] and not marks[-1] else group
                yield Part(row[at], element, fields + group)


def _is_a_header(row: Element) -> bool:
    cells = [cell for cell in row.elements() if cell.words()]
    return all(
        cell.tag == "th" or all(is_all(line, "bold") for line in lines_of(cell)) for cell in cells
    )


def _paired(labels: Sequence[str], texts: Sequence[str]) -> list[Labelled]:
    pairs = zip(labels, texts, strict=True)
    return [labelled(label, text) for label, text in pairs if label and text]


def _are_labels(texts: Sequence[str]) -> bool:
    return all(map(is_a_label, texts)) and len(set(texts)) == len(texts) <= _MOST_FIELDS


def _has_figure(text: str) -> bool:
    return bool(re.match(r"\W?\w?\d", text))


def _kind(text: str) -> tuple[bool, bool]:
    return _has_figure(text), bool(re.match(r"\d*[^\W\d]\d", text))


def _misfits(series: Sequence[Sequence[str]]) -> int:
    """How many are unlike their fellows: a field's values are all numbers, dice or words."""
    kinds = [Counter(_kind(text) for text in one if text.strip("-–—")) for one in series]
    return sum(one.total() - max(one.values(), default=0) for one in kinds)
