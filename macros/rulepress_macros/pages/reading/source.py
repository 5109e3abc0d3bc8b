"""A page's text before any macro runs: its front matter, its comments and its braces."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading.code import CODE, outside_code
from rulepress_macros.pages.reading.comments import Comment, comments
from rulepress_macros.pages.reading.front_matter import FrontMatter

MOST_PAGE_BYTES = 2 * 1024 * 1024
# Characters that Unicode reserves for a program's own use.
_COMMENTED, _JOINED, _BRACE, WIKI_BAR = "\ufdd0\ufdd1\ufdd2\ufdd3"

_WIKILINK = r"\[\[[^\[\]\n]+\]\]"
# The tags that Liquid has and Jinja lacks, or writes otherwise.
_LIQUID = (
    r"\{%-?\s*(?:include(?:_relative)?\s+[\w./-]+\.(?:html|md|liquid|svg)|link|post_url|assign|"
    r"seo|(?:end)?(?:capture|highlight|unless|comment))\b.*?%\}"
    r"|\{\{-?\s*site\.\w.*?\}\}"
)
_TEMPLATE = r"\{%-?\s*[a-z].*?%\}|\{\{-?\s*(?:(?:site|page)\.\w|[<%]).*?\}\}"
_RAW = r"\{%-?\s*raw\s*-?%\}(?s:.*?)\{%-?\s*endraw\s*-?%\}"
_OPENING = re.compile(rf"{_RAW}|\{{(?=[{{%]|##)(?:\{{-?\s*(\w+)(?=\())?")
_CALL = r"\{\{-?\s*(?P<name>\w+)\(.*?\}\}"
# A line that a macro begins with “1.” goes on with its sentence, and starts no list.
_FIGURE_FIRST = r"^[ \t>]*\{\{-?\s*\w+\([^{}\n]*\}\}(?=[.)](?: |$))"


@dataclass
class Source:
    """Until `finished`, every change keeps the count of lines, so that mistakes can be placed."""

    text: str
    front_matter: FrontMatter
    first_line: int = 1
    faults: list[Diagnostic] = field(default_factory=list)

    @classmethod
    def read(cls, whole: str) -> "Source":
        whole = re.sub(r"\r\n?", "\n", whole)
        front = FrontMatter.read(whole)
        source = cls(whole[front.length :], front, 1 + whole.count("\n", 0, front.length))
        if front.broken_line:
            fix = 'Write name: value, with "quotes" if it holds a colon or begins with a symbol.'
            fault = "The front matter cannot be read, so its settings are ignored."
            source.faults.append(Diagnostic(front.broken_line, fault, fix))
        found = list(comments(source.text))
        for start, _, opening, missing_end in found:
            if missing_end:
                fix = f"End it with {missing_end}, or put it between backticks to show it."
                source._fault(start, f"This {opening} hides the rest of the page.", fix)
        source.text = _with_comments_hidden(source.text, found)
        return source

    @property
    def public_text(self) -> str:
        return self.finished(self.text)[0].replace(WIKI_BAR, "|")

    def keep_braces_from_macros(self, macros: Container[str]) -> None:
        """Liquid's tags, and braces in code that call no macro, stay as they were typed."""

        def opening(match: re.Match[str]) -> str:
            wanted = match[0].startswith("{%") or (match[1] and match[1] in macros)
            return match[0] if wanted else _BRACE + match[0][1:]

        def protected(match: re.Match[str]) -> str:
            if match["liquid"]:
                self._report_liquid(match)
            return _OPENING.sub(opening, match[0])

        if _OPENING.search(self.text):
            pattern = f"{_RAW}|{CODE}|(?P<liquid>{_LIQUID})"
            self.text = re.sub(pattern, protected, self.text, flags=re.M)
            self.text = outside_code(_FIGURE_FIRST, lambda call: f"{call[0]}\\", self.text)

    def report_idle_braces(self, macros: Container[str]) -> None:
        """For a page whose macros are off."""

        def report(match: re.Match[str]) -> str:
            if match["name"] is None:
                self._report_liquid(match)
            elif match["name"] in macros:
                fix = "To run this page’s macros, put render_macros: true in its front matter."
                self._fault(match.start(), f"{match['name']}(…) is shown as typed.", fix)
            return match[0]

        if "{" in self.text:
            outside_code(f"{_TEMPLATE}|{_CALL}", report, self.text)

    def finished(self, after_macros: str) -> tuple[str, tuple[int, ...]]:
        """The Markdown to read, and for each of its lines the line of the author's file."""
        text = after_macros.replace(_BRACE, "{")
        if "{%" in self.text:  # an included file has comments of its own
            text = _with_comments_hidden(text, comments(text))
        if "[[" in text:  # else the bar before a link's label would end a table's cell
            text = outside_code(_WIKILINK, lambda link: re.sub(r"\\?\|", WIKI_BAR, link[0]), text)
        lines: list[str] = []
        numbers = []
        for line, origin in zip(text.split("\n"), self._origins(after_macros), strict=True):
            if line.startswith(_JOINED) and lines:
                lines[-1] += line.removeprefix(_JOINED)
            else:
                lines.append(line)
                numbers.append(self.first_line + origin)
        # A line that held only a comment must not end the table or list that it is in.
        kept = [
            (line.replace(_COMMENTED, ""), number)
            for line, number in zip(lines, numbers, strict=True)
            if _COMMENTED not in line or line.strip(f" \t>{_COMMENTED}")
        ]
        return "\n".join(line for line, _ in kept), tuple(number for _, number in kept)

    def _origins(self, after_macros: str) -> list[int]:
        before, after = self.text.split("\n"), after_macros.split("\n")
        if "{%" not in self.text and len(before) - len(after) in (0, 1):  # Jinja trims the end
            return list(range(len(after)))
        return [
            min(start + step, max(start, end - 1))
            for _, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes()
            for step in range(last - first)
        ]

    def _report_liquid(self, tag: re.Match[str]) -> None:
        fix = "Other programs’ tags do not run here: remove it, or write out what it gave."
        self._fault(tag.start(), f"{tag[0]} is shown as typed.", fix)

    def _fault(self, position: int, fault: str, fix: str) -> None:
        line = self.first_line + self.text.count("\n", 0, position)
        self.faults.append(Diagnostic(line, fault, fix))


def _with_comments_hidden(text: str, found: Iterable[Comment]) -> str:
    kept, position = [], 0
    for start, end, *_ in found:
        kept += [text[position:start], _COMMENTED, f"\n{_JOINED}" * text.count("\n", start, end)]
        position = end
    return "".join([*kept, text[position:]])
