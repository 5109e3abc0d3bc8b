"""The rules of a style sheet that hold on a laptop's screen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulepress.errors import RulepressError
from rulepress_macros.sources.hiding.declarations import COMMENT, declarations, points

MOST_SELECTOR_LETTERS = 100_000
"""For one rule, since nesting multiplies its selectors."""
_SCREEN_POINTS = 1080
_PIECE = re.compile(r"""((?:"[^"\n]*"|'[^'\n]*'|\([^(){}]*\)|[^{};])*+)([{};]|\Z)""")
_IMPORT = re.compile(r"""@import\s*(?:url\()?\s*["']?([^"')\s]+)["']?\s*\)?(.*)""", re.I | re.S)
_SELECTOR = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,])+")
_ORNAMENT = re.compile(r"::|:(before|after|first-l)", re.I)
_OTHER_MEDIA = re.compile(r"^\s*(only\s+)?(print|speech|amzn)|: *dark")
_WIDTH = re.compile(r"(?:(min|max)-(?:device-)?width\s*:|width\s*([<>])=?)\s*([\w.]+)")
_VARIABLE = re.compile(r"(?<![\w-])(--[\w-]++)\s*:\s*([\w#.%-]{1,40})\s*[;}!]")


class Rule(NamedTuple):
    selectors: list[str]
    declarations: list[tuple[str, str]]


def rules(css: str) -> Iterator[Rule | str]:
    """In their order, with the address of each sheet that is imported."""
    css = COMMENT.sub("", css)
    variables = dict(_VARIABLE.findall(css))
    css = re.sub(r"var\((--[\w-]+)[^()]*\)", lambda use: variables.get(use[1], use[0]), css)
    around: list[list[str] | None] = [[]]
    pairs: list[tuple[str, str]] = []
    for text, end in _PIECE.findall(css):
        text, outer = text.strip(), around[-1]
        if imported := _IMPORT.match(text):
            yield from [imported[1]] * is_for_screens(imported[2])
        elif end != "{":
            pairs += declarations(text)
        if end == ";":
            continue
        if outer and pairs:
            yield Rule([one for one in outer if not _ORNAMENT.search(one)], pairs)
        pairs = []
        if end == "{":
            around.append(None if outer is None else _within(text, outer))
        elif len(around) > 1:
            around.pop()


def is_for_screens(media: str) -> bool:
    return any(
        not _OTHER_MEDIA.search(query)
        and all(
            ((points(width) or 0) <= _SCREEN_POINTS) == (bound == "min" or sign == ">")
            for bound, sign, width in _WIDTH.findall(query)
        )
        for query in media.lower().split(",")
    )


def _within(opening: str, outer: list[str]) -> list[str] | None:
    if opening.lower().startswith("@media"):
        return outer if is_for_screens(opening[6:]) else None
    if opening.startswith("@"):
        return outer if opening.startswith(("@layer", "@supports", "@container")) else None
    own = [one.strip() for one in _SELECTOR.findall(opening)]
    letters = sum(map(len, outer)) * (len(own) + opening.count("&")) + len(outer) * len(opening)
    if letters > MOST_SELECTOR_LETTERS:
        raise RulepressError(
            f"A nested style rule is over the limit of {MOST_SELECTOR_LETTERS:,} letters of "
            "selectors, and may say what is hidden. Nest it less deeply."
        )
    nested = [
        one.replace("&", parent) if "&" in one else f"{parent} {one}"
        for parent in outer
        for one in own
    ]
    return nested or own
