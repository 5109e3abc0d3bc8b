"""Makes a table of lines that are set in columns with the Tab key."""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from rulepress_macros.sources.docx.names import (
    BOOKMARK,
    CELL,
    MATH,
    PARAGRAPH,
    ROW,
    RUN,
    TABLE,
    TEXT,
    TEXT_BOX,
    W,
    child,
    parts_of,
)
from rulepress_macros.sources.docx.styles import Styles
from rulepress_macros.sources.typed_tables import is_a_table

_TAB = f"{W}tab"
_Line = list[Element]
"""A paragraph for each of its columns."""


def tabulate(story: Element, styles: Styles) -> int:
    """Gives how many it made."""
    made = 0
    for holder in [*story.iter(f"{W}body"), *story.iter(TEXT_BOX)]:
        lines = [(block, _columns(block, styles)) for block in holder]
        holder[:] = []
        for is_set, group in groupby(lines, lambda line: len(line[1]) > 1):
            blocks, rows = zip(*group, strict=True)
            if is_set and is_a_table([[*map(_words, row)] for row in rows]):
                made += 1
                table = SubElement(holder, TABLE)
                for row in rows:
                    SubElement(table, ROW).extend(map(_cell, row))
            else:
                holder.extend(blocks)
    return made


def _columns(block: Element, styles: Styles) -> _Line:
    """Several tabs in a row are one, since they only reach the next column."""
    if block.tag != PARAGRAPH or next(block.iter(_TAB), None) is None:
        return []
    if child(block, "pPr", "numPr") is not None or styles.heading_level(block) is not None:
        return []
    columns = [Element(PARAGRAPH)]
    for piece in _pieces(block):
        if piece is not None:
            columns[-1].append(piece)
        elif _shows(columns[-1]):
            columns.append(Element(PARAGRAPH))
    if len(columns) > 1 and not _shows(columns[-1]):
        rest = columns.pop()
        columns[-1].extend(rest)
    for column in columns:
        column[:0] = block.findall(f"{W}pPr")
    return columns


def _pieces(paragraph: Element) -> Iterator[Element | None]:
    """None for a tab."""
    for part in parts_of(paragraph, RUN, BOOKMARK, f"{MATH}oMath"):
        if part.tag != RUN:
            yield part
            continue
        for inner in (one for one in part if one.tag != f"{W}rPr"):
            run = Element(RUN, part.attrib)
            run[:] = [*part.findall(f"{W}rPr"), inner]
            yield None if inner.tag == _TAB else run


def _shows(column: Element) -> bool:
    return bool(_words(column)) or any(
        one.tag in (f"{W}drawing", f"{W}pict", f"{MATH}oMath") for one in column.iter()
    )


def _words(column: Element) -> str:
    return "".join(one.text or "" for one in column.iter(TEXT)).strip()


def _cell(paragraph: Element) -> Element:
    cell = Element(CELL)
    cell.append(paragraph)
    return cell
