"""An HTML table as a node, with the width that each column needs, so that none is ever clipped."""

from collections.abc import Callable
from typing import Any

from bs4 import Tag

# Widths are in ems of the table's type, and err on the wide side.
_PADDING = 0.7
_WIDEST_PAGE = 71.0  # the text block of an A4 booklet page, at the smallest table type
_LONGEST_WORD = 16


def table_node(table: Tag, reduce: Callable[[Tag], list[Any]]) -> dict[str, Any]:
    rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
    header_rows = sum(row.parent is not None and row.parent.name == "thead" for row in rows)
    hidden = len(rows[0].find_all(class_="screen-only", recursive=False)) if rows else 0
    cells: list[dict[str, Any]] = []
    taken: set[tuple[int, int]] = set()
    widths: dict[int, float] = {}
    prose: set[int] = set()
    for y, row in enumerate(rows):
        x = 0
        is_section = "rp-section" in row.get_attribute_list("class")
        for tag in row.find_all(["th", "td"], recursive=False):
            classes = tag.get_attribute_list("class")
            if "screen-only" in classes:
                continue
            while (x, y) in taken:
                x += 1
            across = _span(tag, "colspan") - hidden * is_section
            down = min(_span(tag, "rowspan"), len(rows) - y)
            taken |= {(x + right, y + below) for right in range(across) for below in range(down)}
            text = tag.get_text()
            align = _alignment(tag, classes, is_ours=table.has_attr("class"), is_section=is_section)
            if across == 1:
                widths[x] = max(widths.get(x, 0), _width(text))
                if align == "left" and (
                    len(text) > _LONGEST_WORD or (x == 0 and "rp-prose" in classes)
                ):
                    prose.add(x)
            cells.append(
                {
                    "x": x,
                    "y": y,
                    "across": across,
                    "down": down,
                    "align": align,
                    "section": is_section,
                    "children": reduce(tag),
                }
            )
            x += across
    columns = [
        widths.get(x, 1) + 4 * (x in prose)
        for x in range(max((x + 1 for x, _ in taken), default=1))
    ]
    caption = table.find("caption", recursive=False)
    shown = caption is not None and "screen-only" not in caption.get_attribute_list("class")
    return {
        "kind": "table",
        "caption": reduce(caption) if caption and shown else [],
        "header_rows": header_rows,
        "rows": len(rows),
        "parts": [_part(cells, chosen, columns, prose) for chosen in _split(columns)],
    }


def _span(tag: Tag, name: str) -> int:
    value = str(tag.get(name, "1"))
    return min(max(int(value), 1), 200) if value.isdecimal() else 1


def _width(text: str) -> float:
    # A short cell such as 19 [0] is kept on one line.
    word = text if len(text) <= 7 else max(text.split() or [""], key=len)
    return (
        _PADDING
        + 0.15 * sum(map(str.isupper, word[1:]))
        + sum(
            0.3 if letter in "iljtfr.,:;'’-()[]" else 0.8 if letter in "mwMW%" else 0.52
            for letter in word
        )
    )


def _alignment(tag: Tag, classes: list[str], *, is_ours: bool, is_section: bool) -> str:
    style = str(tag.get("style", ""))
    default = "center" if is_ours and not is_section and "rp-prose" not in classes else "left"
    return next(
        (side for side in ("left", "center", "right") if f"text-align: {side}" in style), default
    )


def _split(columns: list[float]) -> list[list[int]]:
    """Too wide for the page, a table is set in parts that each repeat its first column."""
    parts = [[0]]
    for x in range(1, len(columns)):
        if (
            len(parts[-1]) > 1
            and sum(columns[one] for one in parts[-1]) + columns[x] > _WIDEST_PAGE
        ):
            parts.append([0])
        parts[-1].append(x)
    return parts


def _part(
    cells: list[dict[str, Any]], chosen: list[int], columns: list[float], prose: set[int]
) -> dict[str, Any]:
    kept = []
    for cell in cells:
        covered = [at for at, x in enumerate(chosen) if cell["x"] <= x < cell["x"] + cell["across"]]
        if covered:
            kept.append(cell | {"x": covered[0], "across": len(covered)})
    return {
        "cells": kept,
        "widths": [columns[x] for x in chosen],
        "prose": [x in prose for x in chosen],
    }
