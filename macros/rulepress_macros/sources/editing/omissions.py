"""What a reader of Markdown's dialects leaves out on purpose, and the rest, to be compared."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.sources.editing.including import within
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.hiding.declarations import hides
from rulepress_macros.sources.hiding.selectors import Sheet, names_of, styles_in
from rulepress_macros.sources.marks import MASK
from rulepress_macros.sources.source import Converted, Original, SourceFile

RUNS = "Code is never run, so it is left out with whatever it would have shown."
_SHEET = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.s?css\b")
_PICTURE = re.compile(r"!\[(?:[^\[\]]|\[[^\[\]]*\])*+\]\(|<img\s")
# The marks that are spelled with letters or figures, which no reader sees.
_SYNTAX = re.compile(
    r"""<(script|style|svg)\b(?s:.*?)(?:</\1>|\Z) | </?[A-Za-z](?:="[^"\n]*"|[^<>])*+> | \{[^{}]*\}
    | <!--(?s:.*?)(?:-->|\Z) | \\(?:(?:sub)*section|chapter|caption|text\w\w|emph)\*?\{
    | \\@?[A-Za-z]++\*?(?:\[[^\[\]]*\]|\{(?:[^{}]|\{[^{}]*\})*+\}|\([\w:.-]+\))*+
    | \]\((?:[^()]|\([^()]*\))*+\) | \]\[[^\[\]]*\] | \[[!^][^\[\]\s]+\] | \[\[[^\[\]]*\]\]
    | @[\w:-]+ | :[\w+-]+:(?!\w)
    | ^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ ]++)*+
      (?:(?:`{3}|~{3}|:{3}|!{3}|\?{3}|\[(?!\^)[^\[\]\n]+\]:).* | (?:[Tt]able:|\[[xX]\])?)""",
    re.X | re.M,
)
_SHIFTED = re.compile(r"([\^~])([\w+-]+)\1|</?su[bp]>")  # it stays a part of its word
_PARTING = re.compile(rf"(?:[\n\t|\[\]`{MASK}]|  ) *+(?:\d+[.)](?!\S))?")  # a cell may hold a list


@dataclass
class Omissions:
    css: str = ""
    remarks: list[str] = field(default_factory=list)
    _texts: list[str] = field(default_factory=list)

    def leave_out(self, text: str, remark: str = "") -> None:
        """`text` is as it was typed. It will not be missed."""
        self._texts.append(text)
        self.remarks += filter(None, [remark])

    def hides(self, tag: str, classes: Sequence[str], name: str, style: str) -> bool:
        is_ruled = (classes or name) and _sheet(self.css).hides(names_of(tag, classes, name))
        return bool(is_ruled) or hides(style, classes)

    def converted(self, markdown: str, typed: str) -> Converted:
        """Its original is read from `typed`, less only what was left out on purpose."""
        (seen, pictures), (unseen, gone) = _seen([typed]), _seen(self._texts)
        spare, passages = Counter(unseen), []
        for passage in seen:
            spare[passage] -= 1
            passages += [passage] * (spare[passage] < 0)
        original = Original(passages, pictures - gone)
        return Converted(markdown, remarks=[*dict.fromkeys(self.remarks)], original=original)


def css_of(file: SourceFile, text: str, settings: str = "") -> str:
    """That of a page's `<style>` elements, and of the sheets that it or its settings name."""
    names = dict.fromkeys(_SHEET.findall(f"{settings}\n{text}"))
    paths = dict.fromkeys(within(base, name) for name in names for base in file.path.parents)
    sheets = (file.folder.text_of(path) for path in paths if path in file.folder)
    return "\n".join([*sheets, styles_in(text).replace("{`", "").replace("`}", "")])


_sheet = lru_cache(maxsize=4)(Sheet)


def _seen(texts: Iterable[str]) -> tuple[list[str], int]:
    """Passages and pictures. A passage ends wherever something may be cut out of a line."""
    passages, pictures = [], 0
    for text in (Structure(one).shown for one in texts):
        pictures += len(_PICTURE.findall(without_code(text)))
        pieces = _PARTING.split(_SYNTAX.sub("\n", _SHIFTED.sub(r"\2", text)))
        passages += [html.unescape(re.sub(r"[*\\]+", " ", one)).strip("#} ") for one in pieces]
    return [*filter(None, passages)], pictures
