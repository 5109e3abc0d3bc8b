"""Pandoc's and Quarto's blocks: divs, code, headings, tables and their captions."""

import re
import textwrap
from dataclasses import dataclass

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.omissions import RUNS, Omissions
from rulepress_macros.sources.pandoc_marks.attributes import BRACES, Attributes
from rulepress_macros.sources.pandoc_marks.divs import boxed
from rulepress_macros.sources.pandoc_marks.grid_tables import BORDER, grid_table
from rulepress_macros.sources.pandoc_marks.inline import HIDDEN, LAYOUT, RAW
from rulepress_macros.sources.pandoc_marks.lines import (
    DIV,
    FENCE,
    div_end,
    first_line,
    heading_at,
    headings_from,
    is_underlined,
    verbatim_end,
)
from rulepress_macros.sources.pandoc_marks.lists import lettered_list, verse
from rulepress_macros.sources.pandoc_marks.simple_tables import COLUMNS, simple_table
from rulepress_macros.sources.pandoc_marks.tables import with_even_head

DEEPEST = 40
_CAPTION = re.compile(rf"(?:[Tt]able)?:(?!:) *(?P<words>.*?) *(?P<braces>(?<![\])]){BRACES})?")
_PIPE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|:+ ]+")
_COMMAND = r"\\[A-Za-z]{2,}+\*?(?:\[[^\]]*\]|\{(?:[^{}]|\{[^{}]*\})*+\})*+"
_LATEX = re.compile(rf"(?!.*\\(?:text|emph))(?:\s*{_COMMAND})++\s*")
_ASKEW = "The table at “{words}” is left as typed, since its lines do not meet. Line them up."

Step = tuple[list[str], int] | None
"""The lines that take a block's place, and the line after the block."""


@dataclass
class Blocks:
    omissions: Omissions
    depth: int = 0

    def plain(self, text: str) -> str:
        if self.depth > DEEPEST:
            raise RulepressError(f"Its blocks are nested over {DEEPEST} deep. End each with :::.")
        lines, written, at = text.split("\n"), list[str](), 0
        readers = (self._verbatim, self._div, self._quotation, self._heading, self._latex)
        others = (self._settings, self._table, verse, lettered_list)
        while at < len(lines):
            steps = (read(lines, at) for read in (*readers, *others))
            new, after = next(filter(None, steps), ([lines[at]], at + 1))
            is_apart = not written or not written[-1].strip()
            if is_apart and new[:1] == [""] and new != lines[at:after]:
                new = new[1:]
            written += new
            if new != lines[at:after] and not (written and written[-1].strip()):
                while after < len(lines) - 1 and not lines[after].strip():
                    after += 1  # what went leaves no gap
            at = after
        return "\n".join(written)

    def _inner(self, text: str) -> str:
        return Blocks(self.omissions, self.depth + 1).plain(text)

    def _left_out(self, lines: list[str], at: int, end: int, remark: str) -> Step:
        self.omissions.leave_out("\n".join(lines[at:end]), remark)
        return [""], end

    def _verbatim(self, lines: list[str], at: int) -> Step:
        if (end := verbatim_end(lines, at)) is None:
            return None
        fence = FENCE.fullmatch(lines[at])
        if not fence or not (info := fence["info"]).endswith("}"):
            return lines[at:end], end
        attributes = Attributes.read(info)
        if attributes.hides(self.omissions, "pre"):
            return self._left_out(lines, at, end, HIDDEN)
        if re.match(r"\{\s*=html", info):  # a reader saw its words, so they are missed
            self.omissions.remarks.append(RAW)
            return [""], end
        if re.match(r"\{\s*[=A-Za-z]", info):
            return self._left_out(lines, at, end, RAW if "{=" in info else RUNS)
        language = next(iter(attributes.classes), "")
        return [f"{fence['lead']}{fence['fence']}{language}", *lines[at + 1 : end]], end

    def _div(self, lines: list[str], at: int) -> Step:
        if not (opening := DIV.fullmatch(lines[at])):
            return None
        if not (info := opening["info"]):
            return [""], at + 1
        end, start = div_end(lines, at), at + 1
        if "{" in info and "}" not in info:  # its attributes run on
            start = min(first_line(lines, at, ".*}") + 1, end)
            info = " ".join([info, *lines[at + 1 : start]])
        word, title = ("", "") if "{" in info else info.partition(" ")[::2]
        attributes = Attributes.read(word or info)
        if end == len(lines):
            self.omissions.remarks.append(
                "A ::: block is never closed, so it runs to the end of the page."
            )
        if attributes.hides(self.omissions, "div"):
            return self._left_out(lines, at, end + 1, HIDDEN)
        body = self._inner(textwrap.dedent("\n".join(lines[start:end]))).strip("\n")
        lead = opening["lead"]
        first, *others = boxed(attributes, title, body).split("\n")
        indented = (line and re.sub(r"\S", " ", lead) + line for line in others)
        return ["", lead + first, *indented, ""], end + 1

    def _quotation(self, lines: list[str], at: int) -> Step:
        if not (mark := re.match(r" *>", lines[at])):
            return None
        end = first_line(lines, at, f"(?!{mark[0]})")
        inside = "\n".join(line[mark.end() :].removeprefix(" ") for line in lines[at:end])
        if (plain := self._inner(inside)) == inside:
            return lines[at:end], end
        return [f"{mark[0]} {line}".rstrip() for line in plain.strip("\n").split("\n")], end

    def _heading(self, lines: list[str], at: int) -> Step:
        heading, end = heading_at(lines, at), at + 1 + is_underlined(lines, at)
        # Within a div, it may become the title of a callout or a tab.
        if not (heading and (heading["braces"] or (self.depth and end > at + 1))):
            return None
        attributes, marks = Attributes.read(heading["braces"] or ""), heading["marks"]
        if attributes.hides(self.omissions, "section"):  # its classes are its whole section's
            later = (one for one, found in headings_from(lines, end) if found["marks"] <= marks)
            return self._left_out(lines, at, next(later, len(lines)), HIDDEN)
        return [f"{marks} {heading['words']} {attributes.anchor}".strip()], end

    def _latex(self, lines: list[str], at: int) -> Step:
        if not _LATEX.fullmatch(lines[at]):
            return None
        end = at + 1
        # Other environments, such as columns, only lay out the words within them.
        if drawn := re.match(r"\s*\\begin(\{(?:tab|longtab|tikz|figure)\w*\*?\})", lines[at]):
            closing = first_line(lines, at, rf".*\\end{re.escape(drawn[1])}")
            end = closing + 1 if closing < len(lines) else end
            if "tikz" in drawn[1]:  # a drawing's code has no words to be missed
                self.omissions.leave_out("\n".join(lines[at:end]))
        if re.sub(LAYOUT, "", lines[at]).strip():
            self.omissions.remarks.append(RAW)
        return [], end

    def _settings(self, lines: list[str], at: int) -> Step:
        """Pandoc takes front matter anywhere in a page, and shows none of it."""
        if lines[at].rstrip() != "---" or (at and lines[at - 1].strip()):
            return None
        end = first_line(lines, at + 1, r"(?:---|\.\.\.)\s*$") + 1
        typed = "\n".join(lines[at:end])
        if not (re.match(r"--- *\n[a-z][\w-]*:", typed) and FrontMatter.read(typed).settings):
            return None
        return self._left_out(lines, at, end, "Settings below the top of the page are left out.")

    def _table(self, lines: list[str], at: int) -> Step:
        caption, start = _caption(lines, at) if at == 0 or not lines[at - 1].strip() else (None, at)
        start = first_line(lines, start, r"\s*\S") if caption else at
        if start == len(lines) or not (found := self._rows(lines, start)):
            return None
        rows, end = found
        if not caption:
            caption, after = _caption(lines, first_line(lines, end, r"\s*\S"))
            end = after if caption else end
        if not caption and rows == lines[at:end]:
            return rows, end
        words, braces = (caption["words"], caption["braces"] or "") if caption else ("", "")
        if (attributes := Attributes.read(braces)).hides(self.omissions, "table"):
            return self._left_out(lines, at, end, HIDDEN)
        # A bold line names the table under it.
        lead = rows[0].removesuffix(rows[0].lstrip())
        title = f"{lead}**{words.replace('**', '')}**{attributes.anchor}"
        return ["", *([title, ""] if words else []), *rows, ""], end

    def _rows(self, lines: list[str], at: int) -> Step:
        line = lines[at]
        lead = line[: len(line) - len(line.lstrip())]
        if not line.strip():
            return None
        if re.fullmatch(BORDER, line.strip()):
            end = first_line(lines, at, r"(?!\s*[+|])")
            if not (table := grid_table([one.strip() for one in lines[at:end]])):
                top = lines[min(at + 1, end - 1)].replace("|", " ")
                self.omissions.remarks.append(_ASKEW.format(words=" ".join(top.split()[:6])))
                return lines[at:end], end
            for cell in (cell for row in table.rows for cell in row):
                cell.text = self._inner(cell.text)
            return [one and lead + one for one in table.lines()], end
        if "|" in line and at + 1 < len(lines) and _PIPE_RULE.fullmatch(lines[at + 1]):
            end = first_line(lines, at, r"(?!.*\|)")
            return with_even_head(lines[at:end]), end
        if (at == 0 or not lines[at - 1].strip()) and (found := simple_table(lines, at)):
            return found[0].lines(), found[1]
        if re.fullmatch(COLUMNS, line.strip()) and at and lines[at - 1].strip():
            self.omissions.remarks.append(_ASKEW.format(words=" ".join(lines[at - 1].split()[:6])))
        return None


def _caption(lines: list[str], at: int) -> tuple[re.Match[str] | None, int]:
    if at == len(lines) or not _CAPTION.match(lines[at].strip()):
        return None, at
    end = first_line(lines, at + 1, r"\s*(?:$|[+|]|:::)")
    return _CAPTION.fullmatch(" ".join(" ".join(lines[at:end]).split())), end
