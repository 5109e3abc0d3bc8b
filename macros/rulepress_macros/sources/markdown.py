"""Markdown that needs no conversion, and plain text."""

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.code import outside_code
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.choosing import is_plain_text
from rulepress_macros.sources.source import Converted, SourceFile

_ENDED_BY_HAND = r"^[^\W_][^|\n]*[^\s|](?=\n[^\W_])"
_AS_MARKDOWN = (
    "It was read as Markdown, in which signs such as *, # and < have a meaning, "
    "and what follows %% or <!-- is a comment. Check its page."
)


def read(file: SourceFile) -> Converted | None:
    is_plain = is_plain_text(file) or file.ending in PAGE_ENDINGS
    if is_plain and file.folder.only and not file.text.strip():
        raise RulepressError("It has no text.")
    if is_plain_text(file):
        start = FrontMatter.read(file.text).length
        # Two spaces keep a new line, which Markdown would otherwise run on.
        body = outside_code(_ENDED_BY_HAND, lambda line: f"{line[0]}  ", file.text[start:])
        return Converted(file.text[:start] + body, remarks=[_AS_MARKDOWN])
    return Converted(file.text) if is_plain else None
