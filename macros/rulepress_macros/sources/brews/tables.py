"""A brew's tables as pipe tables, or as HTML where cells are merged."""

import re
from collections import Counter
from dataclasses import dataclass

from markdown_it import MarkdownIt

from rulepress_macros.sources import marks
from rulepress_macros.sources.editing.writing import html_cell, html_table, pipe_table

DIVIDER = re.compile(r"(?=.*\|)(?=.*-)(?:[-|: ]|\d+%)+")
_FLOAT = re.compile(f"{marks.FLOAT}(?!!)(.*?){marks.FLOAT_END}")
_INLINE = MarkdownIt("commonmark").enable("strikethrough")


@dataclass(eq=False)
class _Cell:
    text: str
    down: int = 1
    across: int = 1


_Rows = list[list[_Cell]]
"""A merged cell is at each of its places."""


def table(lines: list[str], *, merges: bool) -> list[str]:
    """Without `merges`, || is an empty cell and ^ is only text."""
    divider = next(index for index, line in enumerate(lines) if DIVIDER.fullmatch(line))
    sides = [re.sub(r"[-\d%]+", "--", one.strip()) or "--" for one in _texts(lines[divider])]
    head, body = _rows(lines[:divider], merges), _rows(lines[divider + 1 :], merges)
    width = max(len(row) for row in head + body)
    sides += ["--"] * (width - len(sides))
    for row in head + body:
        row += [_Cell("") for _ in range(width - len(row))]
    # Empty columns were only for spacing, unless they are all there is.
    used = [at for at in range(width) if any(row[at].text for row in head + body)] or [
        *range(width)
    ]
    head, body = ([[row[at] for at in used] for row in rows] for rows in (head, body))
    head, sides = _with_floating_header(head), [sides[at] for at in used]
    for cell in (cell for row in head for cell in row):
        cell.text = " ".join(cell.text.replace("<br>", " ").split())
    cells = [cell for row in head + body for cell in row]
    if len(head) > 1 or len(set(cells)) < len(cells):
        return [*html_table(_merged(head + body), len(head), _html)]
    return pipe_table([[cell.text for cell in row] for row in head + body], sides)


def _texts(line: str) -> list[str]:
    texts = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return texts if texts[-1] else texts[:-1]


def _rows(lines: list[str], merges: bool) -> _Rows:
    rows: _Rows = []
    for line in lines:
        row: list[_Cell] = []
        for at, typed in enumerate(_texts(line)):
            text = re.sub(r"^(?:&\w+sp;|\s)+|(?:&\w+sp;|\s)+$", "", typed)
            if merges and not typed and row and line.strip("| "):
                row.append(row[-1])
            elif merges and text.endswith("^") and rows and at < len(rows[-1]):
                row.append(rows[-1][at])
                row[-1].text = f"{row[-1].text} {text[:-1]}".strip()
            else:
                row.append(_Cell(text))
        rows.append(row)
    return rows


def _with_floating_header(head: _Rows) -> _Rows:
    """With no way to merge cells, authors place a label over their numbered columns."""
    row = head[0]
    at = next((at for at, cell in enumerate(row) if _FLOAT.search(cell.text)), None)
    if len(head) > 1 or at is None or not _FLOAT.sub("", row[at].text).strip()[:1].isdigit():
        return head
    label = _Cell(_FLOAT.findall(row[at].text)[0])
    row[at].text = _FLOAT.sub("", row[at].text, count=1).strip()
    return [[label if cell.text[:1].isdigit() else cell for cell in row], row]


def _merged(rows: _Rows) -> _Rows:
    """Each cell at its first place only, with its spans."""
    downs = Counter(cell for row in rows for cell in set(row))
    firsts: _Rows = []
    for row in rows:
        acrosses = Counter(cell for cell in row if cell in downs)
        for cell, across in acrosses.items():
            cell.down, cell.across = downs.pop(cell), across
        firsts.append([*acrosses])
    return firsts


def _html(cell: _Cell, tag: str) -> str:
    text = cell.text.replace("\\|", "|")
    if cell.across > 1:  # the dashes drew a line across its columns
        text = re.sub(r"^[-—–]+ *(\w.*?) *[-—–]+$", r"\1", text)
    return html_cell(tag, _INLINE.renderInline(text), cell.down, cell.across)
