"""kramdown's attribute lists where MkDocs misses them: after HTML, and several in a row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown_it.token import Token

from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.raw_html import TAG
from rulepress_macros.pages.reading.syntax import ATTRIBUTES
from rulepress_macros.pages.tree import VOID, Element


def give_attributes(tokens: Sequence[Token]) -> None:
    opened: dict[str, list[Token]] = {}
    for token, following in pairwise(tokens):
        owner = _opening_of(token, opened) if token.type == "html_inline" else None
        is_span = token.nesting < 0 or token.type in ("code_inline", "image", "wikilink")
        if following.type != "text" or not (owner or is_span):
            continue
        lists, text = [], following.content
        while match := ATTRIBUTES.match(text):
            lists.append(match[1])
            text = text[match.end() :]
        if lists and owner:
            owner.content, following.content = _with(owner.content, " ".join(lists)), text
        elif lists:
            following.content = f"{{: {' '.join(lists)} }}{text}"


def _opening_of(token: Token, opened: dict[str, list[Token]]) -> Token | None:
    """If this tag ends an element, the one that began it."""
    tag = TAG.match(token.content)
    if not tag or not (name := (tag["name"] or "").lower()):
        return None
    if tag["closing"]:
        return opened[name].pop() if opened.get(name) else None
    if name in VOID:
        return token
    opened.setdefault(name, []).append(token)
    return None


def _with(opening: str, typed: str) -> str:
    for element in parse(opening).elements():
        attributes = dict(element.attributes)
        for name, value in get_attrs_and_remainder(typed)[0]:
            if name == ".":
                attributes["class"] = f"{attributes.get('class', '')} {value}".strip()
            elif re.fullmatch(r"[\w:-]+", name):
                attributes[name] = value or ""
        return Element(element.tag, attributes).html().removesuffix(f"</{element.tag}>")
    return opening
