"""What a page holds that cannot be drawn as its author meant."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading import brew_marks, queries, stat_blocks
from rulepress_macros.pages.reading.raw_html import is_verbatim
from rulepress_macros.pages.reading.syntax import DEEPEST

GRID = re.compile(r"^\+(?:[-=:]+\+)+ *$", re.M)
_PROGRAMS = {"base", "chart", "dataview", "dataviewjs", "leaflet", "math", "mermaid", "query"}
_PROGRAMS |= {"encounter", "statblock", "tasks"}
_IN_TEXT = (
    (brew_marks.MARKUP, brew_marks.WHAT, brew_marks.FIX),
    (
        GRID,
        "A grid table is shown as plain text.",
        "Rewrite it with | between cells and one |--|--| line under the header.",
    ),
    (
        re.compile(r"^(?=.*\|)(?=.*--)[-|: ]+$|^\|.*\| *\n\|.*\| *$", re.M),
        "This table is shown as plain text.",
        "Put an empty line above it, and under its header a |--|--| line with as many cells.",
    ),
    (
        re.compile(r"^\$\$"),
        "Mathematics between $$ signs is shown as typed.",
        "Write it in words or as a picture.",
    ),
    (
        re.compile(r"^/// ?\w", re.M),
        "This /// block is shown as typed.",
        "Write it as a callout, which begins: > [!note]",
    ),
)
_COMMENT_IN_COMMENT = re.compile(r"\A\s*<!--(?:(?!-->).)*?<!--", re.S)
_MARKDOWN_BLOCK = re.compile(r"^ *(?:#{1,6} |\|.*\|$|- )", re.M)


def find(tokens: Sequence[Token], lines: Sequence[str], *, reference: bool) -> Iterator[Diagnostic]:
    """Lines are counted from 0."""
    columns = 0
    for index, token in enumerate(tokens):
        line = token.map[0] if token.map else 0
        if token.level == DEEPEST - 1 and token.nesting > 0:
            fix = f"Keep lists and quotes under {DEEPEST // 2} deep."
            yield Diagnostic(line, "What is nested here is left out.", fix)
        if token.type == "paragraph_open":
            yield from _in_text(tokens[index + 1].content, line)
        elif token.type == "thead_open":
            columns = len(cells_of(lines[line + 1]))
        elif token.type == "tr_open" and any(extra := cells_of(lines[line])[columns:]):
            fix = "Add a column to the header, or write \\| for a bar inside a cell."
            yield Diagnostic(
                line, f"“{' | '.join(extra)}” is past the last column, so is left out.", fix
            )
        elif token.type == "fence" and token.info == "metadata" and "renderer:" in token.content:
            yield Diagnostic(line, brew_marks.WHAT, brew_marks.FIX)
        elif token.type == "fence" and _is_program(token, reference=reference):
            fix = "Write out what it gave, or put a picture in its place."
            yield Diagnostic(line, f"A {token.info.strip()} block is shown as code.", fix)
        elif token.type == "html_block" and not is_verbatim(token.content):
            yield from _in_html(token.content, line)
        elif token.type == "html_block" and _COMMENT_IN_COMMENT.search(token.content):
            fix = "End it with -->, or write \\<!-- to show it."
            yield Diagnostic(
                line, "This <!-- hides everything up to the end of the next comment.", fix
            )


def _is_program(fence: Token, *, reference: bool) -> bool:
    if reference and fence.info.strip() == "statblock":
        return False  # its own reader tells what is wrong with it
    if reference and queries.is_understood(fence):
        return False
    language = fence.info.strip().lower()
    known = language in _PROGRAMS or language.startswith("ad-")
    return known and not stat_blocks.paragraphs(fence)


def _in_html(block: str, line: int) -> Iterator[Diagnostic]:
    if inside := _MARKDOWN_BLOCK.search(block):
        line += block.count("\n", 0, inside.start())
        fix = "Put an empty line above it, and do not indent it."
        yield Diagnostic(line, "Markdown inside this HTML is shown as typed.", fix)


def _in_text(paragraph: str, line: int) -> Iterator[Diagnostic]:
    for pattern, fault, fix in _IN_TEXT:
        if match := pattern.search(paragraph):
            yield Diagnostic(line + paragraph.count("\n", 0, match.start()), fault, fix)
            return


def cells_of(row: str) -> list[str]:
    row = row.lstrip(" >").rstrip().removeprefix("|")
    cells = [cell.strip() for cell in escapedSplit(row)]
    return cells if cells[-1] else cells[:-1]
