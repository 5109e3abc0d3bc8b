"""Markdown that needs no conversion, and plain text."""

import re

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.code import outside_code
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.choosing import is_plain_text
from rulepress_macros.sources.editing.writing import pipe_table
from rulepress_macros.sources.source import Converted, SourceFile
from rulepress_macros.sources.typed_tables import REMARK, is_a_table

_ENDED_BY_HAND = r"^[^\W_][^|\n]*[^\s|](?=\n[^\W_])"
_TABBED = r"(?:^[^\W_][^\t\n]*+\t+\S.*\n?){2,}"
_INDENTED = (
    r"(?P<listed>^ {0,3}(?:[-*+]|\d+[.)]|!!!|\?\?\?\+?|===|\[\^\w+\]:) .*(?:\n++[ \t].*)*+)"
    r"""|(?:^(?: {4}|\t)[ \t]*+(?!\d+[.)] )["“\w].*\n?)+"""
)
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
        body, count = _with_tables(file.text[start:])
        body = outside_code(_INDENTED, _unindented, body)
        # Two spaces keep a new line, which Markdown would otherwise run on.
        body = outside_code(_ENDED_BY_HAND, lambda line: f"{line[0]}  ", body)
        remarks = [_AS_MARKDOWN] + [REMARK.format(count=count)] * bool(count)
        return Converted(file.text[:start] + body, remarks=remarks)
    return Converted(file.text) if is_plain else None


def _unindented(lines: re.Match[str]) -> str:
    """Indented prose would be shown as code. Columns, and what goes on with a list, stay."""
    is_laid_out = re.search(r"\S(?: {3}| *\t)|\|", lines[0])
    return lines[0] if lines["listed"] or is_laid_out else re.sub(r"(?m)^[ \t]+", "", lines[0])


def _with_tables(text: str) -> tuple[str, int]:
    count = 0

    def table(lines: re.Match[str]) -> str:
        nonlocal count
        typed = lines[0].replace("|", "\\|").splitlines()
        rows = [[cell.strip() for cell in re.split("\t+", line.strip())] for line in typed]
        if not is_a_table(rows):
            return lines[0]
        count += 1
        if re.fullmatch(r"[-–\d]+", rows[0][0]):  # a result, and no header
            rows.insert(0, [""] * len(rows[0]))
        return "\n".join(["", *pipe_table(rows, ["--"] * len(rows[0])), "", ""])

    return outside_code(_TABBED, table, text), count
