"""A paragraph as lines of pieces, each of which is bold, italic, a tag or plain."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rulepress_macros.pages.tree import Element, text_of

_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic"}


class Piece(NamedTuple):
    text: str
    style: str
    """Bold outweighs italic."""


Line = list[Piece]


def lines_of(paragraph: Element) -> list[Line]:
    lines: list[Line] = [[]]
    for text, style in _pieces(paragraph, ""):
        first, *others = text.split("\n")
        lines[-1].append(Piece(first, style))
        lines += [[Piece(other, style)] for other in others]
    return [joined for line in lines if (joined := _joined(line))]


def words_of(line: Line) -> str:
    return " ".join("".join(piece.text for piece in line).split())


def is_all(line: Line, style: str) -> bool:
    """Punctuation may have slipped outside the marks."""
    return line[0].style == style and all(
        one.style == style or not one.text.strip(" .,:") for one in line
    )


def _joined(line: Line) -> Line:
    runs = groupby((one for one in line if one.text), key=lambda piece: piece.style)
    pieces = [Piece("".join(one.text for one in run), style) for style, run in runs]
    return pieces[1:] if pieces and pieces[0].text.isspace() else pieces


def _pieces(element: Element, style: str) -> Iterator[Piece]:
    for node in element.children:
        if not isinstance(node, Element):
            yield Piece(text_of(node), style)
        elif node.tag == "br":
            yield Piece("\n", style)
        elif "rp-inline-field" in node.classes:
            continue  # it is read by itself
        elif "rp-tag" in node.classes:
            yield Piece(node.get("data-tag") + " ", "tag")
        elif node.is_inline and not node.is_unread and node.tag != "sup":
            yield from _pieces(node, style if style == "bold" else _STYLES.get(node.tag, style))
