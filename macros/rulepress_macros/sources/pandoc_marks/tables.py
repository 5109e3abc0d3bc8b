"""A table that was drawn in columns of text, and how it is written for the book."""

import re
import unicodedata
from dataclasses import dataclass

from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.sources.editing.writing import html_cell, html_table, pipe_table

_ITEM = re.compile(r"[-*+] +|(?P<number>\d+[.)] +)")
_MARKS = re.compile(r"[\\`*_~\[<>&=@{^]")


@dataclass
class Cell:
    text: str
    """Markdown, which may have several lines."""
    rows: int = 1
    columns: int = 1


@dataclass
class Table:
    rows: list[list[Cell]]
    header_rows: int
    rules: list[str]
    """For each column `--`, with the colons that align it."""

    def lines(self) -> list[str]:
        texts = [cell.text.strip() for row in self.rows for cell in row]
        if len(self.rows) == 1 and all(re.match(r"\d+[.)] .*\n", text) for text in texts):
            return re.sub(r"\n+", "\n", "\n".join(texts)).split("\n")  # one list, in columns
        is_merged = any(cell.rows * cell.columns > 1 for row in self.rows for cell in row)
        if is_merged or self.header_rows > 1:
            return "\n".join(html_table(self.rows, self.header_rows, _cell)).split("\n")
        rows = [[re.sub(r"(?<!\\)\|", r"\|", _line(c.text)) for c in row] for row in self.rows]
        header = rows.pop(0) if self.header_rows else [""] * len(self.rules)
        return pipe_table([header, *rows], self.rules)


def with_even_head(lines: list[str]) -> list[str]:
    """A pipe table whose header and rule are as wide as its rows, so that no cell is cut off."""
    header, rule, *rows = lines
    rule = rule.replace("+", "|")
    names, rules = _cells(header), _cells(rule)
    width = max([len(names), *(len(_cells(without_code(row).rstrip("| \t"))) for row in rows)])
    if len(names) == len(rules) == width:
        return [header, rule, *rows]
    lead = header.removesuffix(header.lstrip())
    head = ([*names, *[" "] * width], [*rules, *["--"] * width])
    return [*(f"{lead}|{'|'.join(cells[:width])}|" for cells in head), *rows]


def _cells(line: str) -> list[str]:
    return re.split(r"(?<!\\)\|", re.sub(r"^\||\|$", "", line.strip()))


def _cell(cell: Cell, tag: str) -> str:
    text = _line(cell.text)
    if _MARKS.search(text.replace("<br>", "")):  # Markdown is read only between empty lines
        text = f"\n\n{text}\n\n"
    return html_cell(tag, text, cell.rows, cell.columns)


def _line(text: str) -> str:
    """Paragraphs and items are parted by <br>."""
    lines = [line.strip() for line in text.strip().split("\n")]
    joined, gap, in_list = "", "", False
    for line in lines:
        if not line:
            gap = "<br>"
            continue
        item = _ITEM.match(line) if len(lines) > 1 and (gap != " " or in_list) else None
        if item:
            line, in_list = f"{item['number'] or '• '}{line[item.end() :]}", True
        elif heading := re.fullmatch(r"#{1,6} +(.+)", line):
            line = f"**{heading[1]}**"
        joined += ("<br>" if item and joined else gap) + line.removesuffix("\\").rstrip()
        gap = "<br>" if line.endswith("\\") else " "
    return joined


def places(line: str) -> list[str]:
    """What stands in each column of an editor. A wide character is followed by an empty one."""
    found: list[str] = []
    for character in line:
        if found and unicodedata.category(character) in ("Mn", "Me", "Cf"):
            found[-1] += character
        else:
            found += (
                [character, ""] if unicodedata.east_asian_width(character) in "WF" else character
            )
    return found
