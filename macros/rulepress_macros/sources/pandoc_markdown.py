"""A .md file that has marks which only pandoc reads."""

import re
import textwrap

from rulepress.text.numbers import first_few
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.editing.omissions import Omissions, css_of
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.pandoc_marks.attributes import BRACES
from rulepress_macros.sources.pandoc_marks.blocks import Blocks
from rulepress_macros.sources.pandoc_marks.grid_tables import BORDER
from rulepress_macros.sources.pandoc_marks.inline import LAYOUT, SPAN, plain_inline, with_hiding
from rulepress_macros.sources.pandoc_marks.lists import with_examples_numbered
from rulepress_macros.sources.pandoc_marks.simple_tables import COLUMNS, simple_table
from rulepress_macros.sources.source import Converted, SourceFile

_TITLE_BLOCK = re.compile(r"(?=% )(?:%(?!%).*\n(?: +\S.*\n)*){1,3}(?=\s*\n|\Z)")
_RAW_FENCE = re.compile(r"\n```+ *\{=\w+\}")
# Plain text first: most pages have none of these, and need no closer look.
_CLUES = ("+-", "+:", "+=", "{", "\\", "- -", "-  ", "\n: ", "\nTable:")
_SIGNS = re.compile(
    rf"^(?:[ >]*+\+:?[-=]++:?{BORDER} *\n[ >]*\|| *+:{{3,}}+ *+{BRACES}|{LAYOUT} *$"
    r"|#.*\{(?:-|[^{}\n]*(?:\.unnumbered|\.unlisted| -))[^{}\n]*\} *$"
    r"|\|.*\n\n?(?:Table)?: .*$(?!\n+\|))"
    rf"|{SPAN}|\)\{{[^{{}}\n]*(?:width|height)=\"?[\d.]+(?:in|cm|mm|pt)\b",
    re.M,
)
_COLUMNS = re.compile(rf"^ *+{COLUMNS} *\n *\S", re.M)
_INDENTED_RULE = re.compile(r"^(?: {4}|\t)(?=.*\|)(?=.*--)[-|: \t]+$", re.M)
_NOTE = re.compile(r"^\[\^([^\]\s]+)\]:.*(?:\n(?!\[\^|#).+|\n+(?: {4}|\t).*)*\n*", re.M)


def read(file: SourceFile) -> Converted | None:
    if file.ending not in PAGE_ENDINGS:
        return None
    front, body = parted(file.text)
    if (at := _line_of_sign(body)) is None:
        return None
    line = front.count("\n") + at + 1
    remark = f"It was read as pandoc’s Markdown, because of the marks at line {line}."
    return plain_page(file, body, Omissions(css_of(file, front + body), [remark]))


def plain_page(file: SourceFile, body: str, omissions: Omissions) -> Converted:
    """`body` is what follows its front matter, with its includes."""
    runs_code, remarks = file.ending not in PAGE_ENDINGS, omissions.remarks
    shown = with_hiding(body, omissions)
    blocks = Blocks(omissions).plain(_titled(with_examples_numbered(shown)))
    plain = plain_inline(blocks, omissions, runs_code=runs_code, observes="```{ojs" in body)

    def still_cited(note: re.Match[str]) -> str:
        """A note goes with the hidden words that cited it."""
        mark = f"[^{note[1]}]"
        if not plain.count(mark) == 1 < body.count(mark):
            return note[0]
        omissions.leave_out(note[0])
        return ""

    if commands := sorted({*re.findall(r"\\[a-z]{3,}(?=\{)", without_code(plain))}):
        remarks.append(f"This LaTeX is shown as typed, so write it out: {first_few(commands)}.")
    if _INDENTED_RULE.search(plain) and any(
        one.type == "code_block" and _INDENTED_RULE.search(textwrap.indent(one.content, "    "))
        for one in Structure(plain).tokens
    ):
        remarks.append("An indented table is shown as code. Remove the spaces before its lines.")
    plain, (front, typed) = _NOTE.sub(still_cited, plain), parted(file.text)
    if plain != body:
        plain = plain.rstrip("\n") + "\n" * body.endswith("\n")
    return omissions.converted(file.text if plain == typed else front + plain, shown)


def _line_of_sign(body: str) -> int | None:
    """A first line alone that begins with % may be a chance, and no title."""
    if (title := _TITLE_BLOCK.match(body)) and "\n%" in title[0]:
        return 0
    if not any(clue in body for clue in _CLUES):
        return None
    if fence := _RAW_FENCE.search(body):
        return body.count("\n", 0, fence.end())
    if not (_SIGNS.search(body) or _COLUMNS.search(body)):
        return None
    # A map or a sheet may be drawn like a table, as code.
    prose = re.sub(r"(?s)<pre\b.*?</pre>", _blank, Structure(body).prose)
    lines = prose.split("\n")
    starts = (at for at in range(len(lines)) if lines[at] and not (at and lines[at - 1].strip()))
    if sign := _SIGNS.search(prose):
        return prose.count("\n", 0, sign.start())
    return next((at for at in starts if simple_table(lines, at)), None)


def _blank(lines: re.Match[str]) -> str:
    return "\n" * lines[0].count("\n")


def _titled(body: str) -> str:
    if not (block := _TITLE_BLOCK.match(body)):
        return body
    title, *others = (" ".join(one.split()) for one in re.split(r"(?m)^%", block[0])[1:])
    lines = filter(None, [title and f"# {title}", *others])
    return "\n\n".join(lines) + "\n" + body[block.end() :]
