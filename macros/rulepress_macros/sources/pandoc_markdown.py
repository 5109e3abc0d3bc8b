"""A .md file that has marks which only pandoc reads."""

import re

from rulepress.text.numbers import first_few
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.pandoc_marks.attributes import BRACES
from rulepress_macros.sources.pandoc_marks.blocks import Blocks
from rulepress_macros.sources.pandoc_marks.grid_tables import BORDER
from rulepress_macros.sources.pandoc_marks.inline import LAYOUT, RUNS, SPAN, plain_inline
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
_NOTE = re.compile(r"^\[\^([^\]\s]+)\]:.*(?:\n(?!\[\^|#).+|\n+(?: {4}|\t).*)*\n*", re.M)


def read(file: SourceFile) -> Converted | None:
    if file.ending not in PAGE_ENDINGS:
        return None
    front, body = parted(file.text)
    if not _is_pandocs(body):
        return None
    remarks: list[str] = []
    plain = plain_markdown(body, remarks, runs_code=False)
    return Converted(
        file.text if plain == body else front + plain, remarks=[*dict.fromkeys(remarks)]
    )


def plain_markdown(body: str, remarks: list[str], *, runs_code: bool) -> str:
    plain = plain_inline(Blocks(remarks).plain(_titled(body)), remarks, runs_code=runs_code)

    def still_cited(note: re.Match[str]) -> str:
        """A note goes with the hidden words that cited it."""
        mark = f"[^{note[1]}]"
        return "" if plain.count(mark) == 1 < body.count(mark) else note[0]

    if RUNS in remarks:  # on a line of its own, it was no part of a sentence
        plain = re.sub(r"(?<=\n\n)… *(?:\n\n+|\n?\Z)", "", plain)
    if commands := sorted({*re.findall(r"\\[a-z]{3,}(?=\{)", without_code(plain))}):
        remarks.append(f"This LaTeX is shown as typed, so write it out: {first_few(commands)}.")
    plain = _NOTE.sub(still_cited, plain)
    return body if plain == body else plain.rstrip("\n") + "\n" * body.endswith("\n")


def _is_pandocs(body: str) -> bool:
    if _TITLE_BLOCK.match(body):
        return True
    if not any(clue in body for clue in _CLUES):
        return False
    if _RAW_FENCE.search(body):
        return True
    if not (_SIGNS.search(body) or _COLUMNS.search(body)):
        return False
    # A map or a sheet may be drawn like a table, as code.
    prose = re.sub(r"(?s)<pre\b.*?</pre>", "", Structure(body).prose)
    lines = prose.split("\n")
    starts = (at for at in range(len(lines)) if lines[at] and not (at and lines[at - 1].strip()))
    return bool(_SIGNS.search(prose)) or any(simple_table(lines, at) for at in starts)


def _titled(body: str) -> str:
    if not (block := _TITLE_BLOCK.match(body)):
        return body
    title, *others = (" ".join(one.split()) for one in re.split(r"(?m)^%", block[0])[1:])
    lines = filter(None, [title and f"# {title}", *others])
    return "\n\n".join(lines) + "\n" + body[block.end() :]
