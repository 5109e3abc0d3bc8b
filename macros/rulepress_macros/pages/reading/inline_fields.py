"""Dataview's `Price:: 12`, `[Price:: 12]` and `(Price:: 12)`, as a bold label and its value."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from markdown_it.token import Token

# A field may run over several tokens, so it is looked for in a text in which each is one sign.
_OPENS, _CLOSES, _WHOLE = "\x01", "\x02", "\x03"
_NAME = r"[^\W\d][\w'’/-]*+(?: [\w'’/-]++){0,3}"
_LABEL = rf"(?:\x01(?P<marked>{_NAME}) ?(?:\x02 ?::|::\x02)|(?P<plain>{_NAME}) ?::(?=[\s\d]|$)) *"
_WITHIN = r"(?:[^][()\n]|\([^()\n]*+\)|\[[^][\n]*+\])*+"
_ON_A_LINE = rf"(?m)^{_LABEL}"
_IN_BRACKETS = rf"[\[(]{_LABEL}(?P<value>{_WITHIN})[\])]"
_STRESS = ("strong", "em")


def with_inline_fields(tokens: Sequence[Token]) -> list[Token]:
    """`a::b`, with no space, is left as it was typed."""
    parts = [part for token in tokens for part in _parts(token)]
    signs = "".join(map(_sign, parts))
    read: list[list[Token | str]] = [[part] for part in parts]

    def relabel(field: re.Match[str], end: int) -> None:
        name = field["marked"] or field["plain"]
        read[field.start() : end] = [[] for _ in range(field.start(), end)]
        read[field.start()] = [_tag("strong", 1), f"{name}:", _tag("strong", -1), " "]

    for field in re.finditer(_ON_A_LINE, signs):
        relabel(field, field.end())
        for place in (field.start() - 1, signs.find("\n", field.end())):
            if place >= 0:
                read[place] = [Token("hardbreak", "br", 0)]
    for field in re.finditer(_IN_BRACKETS, signs):
        if field["value"].count(_OPENS) == field["value"].count(_CLOSES):
            relabel(field, field.start("value"))
            read[field.start()].insert(0, _tag("span", 1, **{"class": "rp-inline-field"}))
            read[field.end() - 1] = [_tag("span", -1)]
    return [*_joined([part for each in read for part in each])]


def _parts(token: Token) -> Sequence[Token | str]:
    return token.content if token.type == "text" else [token]


def _sign(part: Token | str) -> str:
    if isinstance(part, str):
        return part
    if part.type in ("softbreak", "hardbreak"):
        return "\n"
    if part.tag in _STRESS:
        return _OPENS if part.nesting > 0 else _CLOSES
    return _WHOLE


def _tag(name: str, nesting: Literal[-1, 1], **attributes: str) -> Token:
    return Token(name, name, nesting, attrs={**attributes})


def _joined(parts: list[Token | str]) -> Iterator[Token]:
    for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
        if is_text:
            yield Token("text", "", 0, content="".join(map(str, run)))
        else:
            yield from (one for one in run if isinstance(one, Token))
