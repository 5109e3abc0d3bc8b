"""What merged cells mean in a random table, on a page and in a spreadsheet alike."""

from collections.abc import Mapping

from rulepress.random_tables.layouts import Rows
from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.table import Place


def unmerged(texts: Rows, origins: Mapping[Place, Place]) -> list[list[str]]:
    """A result serves every row that it spans, and a number takes every result beside it.

    `texts` has a merged cell's words at all its places. `origins` leads from the rest to its first.
    """
    rows = [list(row) for row in texts]
    for down, row in enumerate(rows if origins else ()):
        number_row = None
        for across, text in enumerate(row):
            top, left = origins.get((down, across), (down, across))
            is_number = bool(read_spans(text)) and (across < len(row) - 1 or number_row is None)
            if left != across:
                row[across] = ""
            elif top != down and is_number:
                is_a_result = 0 < across == len(row) - 1 and not read_spans(row[across - 1])
                row[across], number_row = (text if is_a_result else ""), top
            elif is_number:
                number_row = None
            elif number_row is not None:
                if top == down and text:
                    _append(rows[number_row], across, text)
                row[across] = ""
    return rows


def _append(row: list[str], across: int, text: str) -> None:
    row += [""] * (across + 1 - len(row))
    row[across] = f"{row[across]}; {text}" if row[across] else text
