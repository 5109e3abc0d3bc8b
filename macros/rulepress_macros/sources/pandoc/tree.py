"""Pandoc's JSON tree, whose nodes have a kind, "t", and most of them contents, "c"."""

from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]
PARAGRAPHS = ("Para", "Plain")
SPACES = ("Space", "SoftBreak", "LineBreak")
CALLOUT = "rulepress-callout"
_LEAVES = {"Str", *SPACES}


def node(kind: str, contents: Any) -> Node:
    return {"t": kind, "c": contents}


def text(words: str) -> Node:
    return node("Str", words)


def callout(kind: str, title: list[Node], blocks: list[Node], fold: str = "") -> Node:
    """`title` is inlines, and `fold` is + or - for one that opens and shuts."""
    attributes = ["", [CALLOUT], [["kind", kind], ["fold", fold]]]
    return node("Div", [attributes, [node("Plain", title), *blocks]])


def walk(value: Any) -> Iterator[Node]:
    """In reading order, without words and spaces. A node may be changed once it is given."""
    waiting = [value]
    while waiting:
        one = waiting.pop()
        if type(one) is list:
            waiting += reversed(one)
        elif type(one) is dict and one.get("t") not in _LEAVES:
            if "t" in one:
                yield one
            waiting.append(one.get("c"))


def holds(value: Any, *kinds: str) -> bool:
    return any(one["t"] in kinds for one in walk(value))


def words(value: Any) -> str:
    """Without footnotes, or the descriptions of pictures."""
    return " ".join("".join(_pieces(value)).split())


def _pieces(value: Any) -> Iterator[str]:
    if type(value) is list:
        for one in value:
            yield from _pieces(one)
    elif type(value) is dict:
        kind = value.get("t")
        if kind in ("Str", "MetaString"):
            yield value["c"]
        elif kind in ("Code", "CodeBlock", "Math"):
            yield value["c"][1]
        elif kind not in ("Note", "Image"):
            yield from _pieces(value.get("c"))
            if kind in SPACES or kind in PARAGRAPHS:
                yield " "


def is_bold(inlines: list[Node]) -> bool:
    """Whether all its letters and digits are."""
    return any(map(str.isalnum, words(inlines))) and all(map(_is_bold, inlines))


def _is_bold(inline: Node) -> bool:
    if inline["t"] in ("Emph", "Underline", "SmallCaps"):
        return all(map(_is_bold, inline["c"]))
    if inline["t"] in ("Span", "Link"):
        return all(map(_is_bold, inline["c"][1]))
    return inline["t"] == "Strong" or not any(map(str.isalnum, words(inline)))


def without_bold(value: Any) -> None:
    for one in walk(value):
        if one["t"] == "Strong":
            one.update(node("Span", [["", [], []], one["c"]]))
