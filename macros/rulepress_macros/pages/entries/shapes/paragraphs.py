"""Tries each shape on each line of a paragraph."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulepress.entries.entry import Field
from rulepress_macros.pages.entries.shapes.bold_labels import bold_fields
from rulepress_macros.pages.entries.shapes.fields import KIND, Labelled, is_a_name, labelled
from rulepress_macros.pages.entries.shapes.figure_lines import figures_in
from rulepress_macros.pages.entries.shapes.lines import Line, Piece, is_all, words_of
from rulepress_macros.pages.entries.shapes.plain_labels import plain_fields
from rulepress_macros.pages.entries.shapes.tags import tags_in

_LONGEST_LINE, _LONGEST_ITALIC_LINE = 2000, 160


class Name(NamedTuple):
    """Bold words on a line of their own, or before a row of figures."""

    text: str
    figures: str = ""
    """The rest of its line."""


def read_paragraph(lines: list[Line], is_first: bool) -> list[Labelled | Name]:
    """`is_first` if no prose stands between it and its name. The last field may be empty."""
    read: list[Labelled | Name] = []
    goes_on = False
    for line in _with_whole_traits(lines):
        last = read[-1] if read else None
        if items := [*_read_line(line, is_first or isinstance(last, Name))]:
            read += items
            goes_on = True
        elif goes_on and isinstance(last, Labelled) and (text := _continued(last, words_of(line))):
            read[-1] = labelled(last.label, text)
        else:
            goes_on = False
        is_first = is_first and bool(items)
    return read


def is_a_subtitle(text: str) -> bool:
    return len(text) <= _LONGEST_ITALIC_LINE and len(text.split()) <= 14 and text[-1:] not in ".!?:"


def _with_whole_traits(lines: list[Line]) -> list[Line]:
    """The first line of a trait that was wrapped would pass for a short field."""
    whole: list[Line] = []
    for line in lines:
        opening = whole[-1][0] if whole else line[0]
        if whole and opening.style == "bold" and opening.text.endswith(".") and not line[0].style:
            whole[-1] = [*whole[-1], Piece(" ", ""), *line]
        else:
            whole.append(line)
    return whole


def _read_line(line: Line, is_first: bool) -> Iterator[Labelled | Name]:
    yield from tags_in(line)
    line = [piece for piece in line if piece.style != "tag"]
    if not (text := words_of(line)) or len(text) > _LONGEST_LINE:
        return
    name = line[0].text.strip(" :.,") if line[0].style == "bold" else ""
    after = words_of(line[1:]).lstrip(" :.,–—-")
    is_one_bold = sum(piece.style == "bold" for piece in line) == 1
    figures = figures_in(_unwrapped(after)) if is_one_bold and is_a_name(name) else []
    # “Saves Dex +7, Con +10, Wis +6” is one field.
    if sum(one.field.text[0].isdigit() for one in figures) > 2:
        yield Name(name, after)
        yield from figures
    elif fields := bold_fields(line) or _unmarked(text):
        yield from fields
    elif is_all(line, "bold") and is_a_name(name):
        yield Name(name)
    elif is_first and is_all(line, "italic") and len(text) <= _LONGEST_ITALIC_LINE:
        yield Labelled(KIND, Field(text))


def _unmarked(text: str) -> list[Labelled]:
    plain, figures = plain_fields(text), figures_in(text)
    return figures if len(figures) > len(plain) + 1 or not plain else plain


def _unwrapped(text: str) -> str:
    return text.rstrip(".")[1:-1] if re.fullmatch(r"\(.*\)\.?", text) else text


def _continued(field: Labelled, line: str) -> str:
    """Its text with the next line, if that is an item of it or was only wrapped."""
    text = field.field.text
    if line.startswith(("- ", "* ", "• ")):
        return f"{text}; {line[2:]}" if text else line[2:]
    return f"{text} {line}" if not text or text.endswith(",") or line[:1].islower() else ""
