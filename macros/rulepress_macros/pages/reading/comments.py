"""What an author hid within a page: Obsidian's, Liquid's and kramdown's comments, hidden HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.pages.tree import VOID

_LIQUID = re.compile(r"\{%-?\s*(?P<ends>end)?comment\s*-?%\}")
_ATTRIBUTES = r"""(?:[^<>"']|"[^"<]*"|'[^'<]*')"""
_HIDES = r"""hidden(?:[\s/>]|=(?!.?until-found))|style=["'][^"'<>]*display: *none"""
_OPENING = (
    r"(?P<percent>%%)|(?P<liquid>\{%-?\s*comment\s*-?%\})|(?P<kramdown>\{::comment\b[^}\n]*\})"
    r"|(?P<note>\{%-?\s*#)"
    rf"|<(?!svg)(?P<tag>[A-Za-z][\w-]*+)(?={_ATTRIBUTES}*?\s(?i:{_HIDES}))"
    rf"{_ATTRIBUTES}*+>"
)
_OPENING_OR_CODE = re.compile(f"(?P<code>{CODE})|{_OPENING}", re.M)
_ANY = re.compile(r"%%|\{%|\{::|\s(?i:hidden|style=)[^<>]*>")
_FENCED_PROSE = ("statblock", "ad-")


class Comment(NamedTuple):
    start: int
    end: int
    opening: str
    missing_end: str
    """What should have closed it, if it runs to the end of the text instead."""


def comments(text: str) -> Iterator[Comment]:
    position = 0 if _ANY.search(text) else len(text)
    while match := _OPENING_OR_CODE.search(text, position):
        position = match.end()
        if (match["language"] or "").strip().startswith(_FENCED_PROSE):
            start = match.end("language")
            for one in comments(text[start : text.rindex("\n", start, position)]):
                yield one._replace(start=start + one.start, end=start + one.end)
        elif match["ticks"] and _is_apostrophe(match):
            position = match.end("ticks")
        elif not match["code"] and not _is_a_blank(match):
            marks, closing = _closing(match)
            end = _end(marks, text, position) if closing else position
            position = end or len(text)
            yield Comment(match.start(), position, match[0], "" if end else closing)


def without_comments(text: str) -> str:
    """For a line of text, such as a title."""
    kept, position = [], 0
    for comment in comments(text):
        kept.append(text[position : comment.start].rstrip(" "))
        position = comment.end
    return "".join([*kept, text[position:]]).strip() if kept else text


def _is_apostrophe(span: re.Match[str]) -> bool:
    """As in “the reeve`s dog`s”, where a backtick stands against a word."""
    text, (start, end) = span.string, span.span()
    beside = text[max(0, start - 1) : start] + text[end : end + 1]
    return any(map(str.isalnum, beside)) and any(map(str.isalnum, span[0]))


def _is_a_blank(opening: re.Match[str]) -> bool:
    """Such as <a hidden door>."""
    words = set(opening[0].lower().strip("</>").split()[1:]) - {"hidden", "markdown"}
    return bool(opening["tag"] and words) and "=" not in opening[0]


def _closing(opening: re.Match[str]) -> tuple[re.Pattern[str], str]:
    """The marks that nest or end it, and how its end is written."""
    if opening["percent"]:
        return re.compile("(?P<ends>%%)"), "%%"
    if opening["note"]:
        return re.compile("(?P<ends>%})"), "%}"
    if opening["liquid"]:
        return _LIQUID, "{% endcomment %}"
    if opening["kramdown"]:
        closing = "" if opening[0].endswith("/}") else "{:/comment}"
        return re.compile(r"(?P<ends>\{:/(?:comment)?\})"), closing
    name = opening["tag"].lower()
    closing = "" if name in VOID else f"</{name}>"
    return re.compile(rf"<(?P<ends>/)?{name}(?:\s[^<>]*)?>", re.I), closing


def _end(marks: re.Pattern[str], text: str, position: int) -> int | None:
    depth = 1
    for mark in marks.finditer(text, position):
        depth += -1 if mark["ends"] else 1
        if depth == 0:
            return mark.end()
    return None
