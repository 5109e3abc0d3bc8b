"""Obsidian's `#tags`, which follow a space and hold something besides digits."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from rulepress_macros.pages.reading.syntax import ATTRIBUTES

# The # in `{ #name }` gives an id. The marks are those of accents and of India's scripts.
_TAG = rf"{ATTRIBUTES.pattern}|(?<!\S)#(?P<tag>\w[\w/\u0300-\u036f\u0900-\u0963\u0966-\u0e4e-]*+)"
_LINKS_AND_CODE = r"(?i)<(/?)(?:a|code|kbd|samp)[\s>]"
_BREAKS = ("softbreak", "hardbreak")


def with_tags(tokens: Sequence[Token]) -> Iterator[Token]:
    """Each becomes a token of its own, whose `info` is its name."""
    within = 0
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if token.tag == "a":
            within += token.nesting
        elif token.type == "html_inline" and (tag := re.match(_LINKS_AND_CODE, token.content)):
            within += -1 if tag[1] else 1
        if token.type == "text" and "#" in token.content and within <= 0:
            yield from _split(token.content, before, after)
        else:
            yield token


def _split(text: str, before: Token | None, after: Token | None) -> Iterator[Token]:
    may_begin = before is None or before.type in _BREAKS or before.nesting > 0
    tags = [
        match
        for match in re.finditer(_TAG, text)
        if re.search(r"[^\W\d]", match["tag"] or "") and (match.start() or may_begin)
    ]
    is_a_line = all(one is None or one.type in _BREAKS for one in (before, after))
    stand_alone = is_a_line and text.split() == [match[0] for match in tags]
    position = 0
    for match in tags:
        name = match["tag"].rstrip("/-")
        # Among other words the sign may mean “number”, as in “#AT 2”, and so it stays.
        words = name.replace("_", " ") if stand_alone else f"#{name}"
        yield Token("text", "", 0, content=text[position : match.start()])
        yield Token("tag", "", 0, content=words, info=name)
        position = match.start("tag") + len(name)
    yield Token("text", "", 0, content=text[position:])
