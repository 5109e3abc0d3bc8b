"""A page's text before any macro runs: its front matter, its comments and its braces."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

import yaml

MOST_PAGE_BYTES = 2 * 1024 * 1024
# Characters that Unicode reserves for a program's own use.
_COMMENTED, _JOINED, _BRACE, WIKI_BAR = "\ufdd0\ufdd1\ufdd2\ufdd3"

FRONT_MATTER = re.compile(r"\A\s*?^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.M | re.S)
_CODE = (
    r"^(?:[ \t>]|[-*+] |\d+[.)] )*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)"
    r"(?s:.*?)^[ \t>]*(?P=fence)[`~]*[ \t]*$"
    r"|(?<![`\\])(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
)
_COMMENT = r"%%(?s:.*?)(?P<end>%%|\Z)"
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


def outside_code(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    """Like `re.sub`, but code is left as typed."""

    def replacement(match: re.Match[str]) -> str:
        return match[0] if match["code"] else change(match)

    return re.sub(f"(?P<code>{_CODE})|{pattern}", replacement, text, flags=re.M)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Raises YAMLError. Text between two rules that is no list of settings stays in the page."""
    match = FRONT_MATTER.match(text)
    if not match or not re.match(r"(\s*#.*\n)*\s*(\Z|[^\n:|]+:\s)", match[1]):
        return {}, text
    try:
        settings = yaml.load(match[1], getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}
    except ValueError as error:  # a date that does not exist
        raise yaml.YAMLError(error) from None
    return (settings, text[match.end() :]) if isinstance(settings, dict) else ({}, text)


@dataclass
class Source:
    """Until `finished`, every change keeps the count of lines, so that mistakes can be placed."""

    text: str
    settings: dict[str, Any] = field(default_factory=dict)
    first_line: int = 1
    faults: list[tuple[int, str, str]] = field(default_factory=list)

    @classmethod
    def read(cls, whole: str) -> "Source":
        whole = re.sub(r"\r\n?", "\n", whole)
        try:
            settings, text = split_front_matter(whole)
            source = cls(text, settings)
        except yaml.YAMLError as error:
            source = cls(FRONT_MATTER.sub("", whole))
            mark = getattr(error, "problem_mark", None)
            fix = 'Put "quotes" round any value that holds a colon or begins with a symbol.'
            line = mark.line + 2 if mark else 1
            source.faults.append((line, "The front matter cannot be read, so is ignored.", fix))
        source.first_line += whole.count("\n") - source.text.count("\n")
        if "%%" in source.text:
            source.text = outside_code(_COMMENT, source._hidden, source.text)
        return source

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
            pattern = f"{_RAW}|{_CODE}|(?P<liquid>{_LIQUID})"
            self.text = re.sub(pattern, protected, self.text, flags=re.M)

    def report_idle_braces(self, macros: Container[str]) -> None:
        """For a page whose macros are off."""

        def report(match: re.Match[str]) -> str:
            if match["name"] is None:
                self._report_liquid(match)
            elif match["name"] in macros:
                fix = "To run this page’s macros, put render_macros: true in its front matter."
                self._fault(match, f"{match['name']}(…) is shown as typed.", fix)
            return match[0]

        if "{" in self.text:
            outside_code(f"{_TEMPLATE}|{_CALL}", report, self.text)

    def finished(self, after_macros: str) -> tuple[str, tuple[int, ...]]:
        """The Markdown to read, and for each of its lines the line of the author's file."""
        text = after_macros.replace(_BRACE, "{")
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

    def _hidden(self, comment: re.Match[str]) -> str:
        if not comment["end"]:
            fix = "End the comment with %%, or write %\\% to show the two signs."
            self._fault(comment, "This %% hides the rest of the page.", fix)
        return _COMMENTED + f"\n{_JOINED}" * comment[0].count("\n")

    def _report_liquid(self, tag: re.Match[str]) -> None:
        fix = "Other programs’ tags do not run here: remove it, or write out what it gave."
        self._fault(tag, f"{tag[0]} is shown as typed.", fix)

    def _fault(self, match: re.Match[str], fault: str, fix: str) -> None:
        line = self.first_line + match.string.count("\n", 0, match.start())
        self.faults.append((line, fault, fix))
