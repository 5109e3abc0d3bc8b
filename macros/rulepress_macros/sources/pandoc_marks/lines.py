"""Where pandoc's blocks begin and end."""

import re
from collections.abc import Iterator

from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.sources.pandoc_marks.attributes import BRACES

_LEAD = r"(?P<lead>[ \t]*+(?:(?:[-*+]|\d+[.)]) ++)?)"
FENCE = re.compile(rf"{_LEAD}(?P<fence>`{{3,}}+(?!.*`[^\"']*$)|~{{3,}}+)\s*+(?P<info>(?:.*\S)?)\s*")
DIV = re.compile(rf"{_LEAD}:{{3,}}+\s*+(?P<info>(?:.*[^\s:])?)[\s:]*")
_HEADING = re.compile(
    rf"(?P<marks>#{{1,6}}) ++(?P<words>.*?)(?<!\s)(?:\s++#++)?"
    rf"(?:\s*+(?<![\])`])(?P<braces>{BRACES})(?:\s++#++)?)?\s*+"
)
_UNDERLINED = re.compile(r"(?![-*+#]+ |[-\s<>|:]|```).+\n(?:=+|-+) *")


def first_line(lines: list[str], start: int, pattern: str) -> int:
    return next((at for at in range(start, len(lines)) if re.match(pattern, lines[at])), len(lines))


def heading_at(lines: list[str], at: int) -> re.Match[str] | None:
    if is_underlined(lines, at):
        return _HEADING.fullmatch(f"{'#' if lines[at + 1][0] == '=' else '##'} {lines[at]}")
    return _HEADING.fullmatch(lines[at])


def is_underlined(lines: list[str], at: int) -> bool:
    is_first = at == 0 or not lines[at - 1].strip()
    return is_first and bool(_UNDERLINED.fullmatch("\n".join(lines[at : at + 2])))


def verbatim_end(lines: list[str], at: int) -> int | None:
    """The line after the code, comment or mathematics that begins here."""
    line = lines[at].strip()
    if fence := FENCE.fullmatch(lines[at]):
        end = first_line(lines, at + 1, rf"\s*{fence['fence']}[`~]*\s*$")
        if end == len(lines) and fence["info"].startswith("{"):
            return end
    elif re.search("<!--(?!.*-->)", without_code(line)):
        end = first_line(lines, at + 1, ".*-->")
    elif (tag := re.match(r"<(pre|script|style)\b", line)) and f"</{tag[1]}" not in line:
        end = first_line(lines, at + 1, f".*</{tag[1]}")
    elif line == "$$":
        end = first_line(lines, at + 1, r".*\$\$|\s*$")
    else:
        return None
    return end + 1 if end < len(lines) else None


def div_end(lines: list[str], start: int) -> int:
    depth, at = 0, start
    while at < len(lines):
        if fence := DIV.fullmatch(lines[at]):
            depth += 1 if fence["info"] else -1
            if not depth:
                return at
        at = verbatim_end(lines, at) or at + 1
    return len(lines)


def headings_from(lines: list[str], at: int) -> Iterator[tuple[int, re.Match[str]]]:
    """Those outside code and divs."""
    while at < len(lines):
        if heading := heading_at(lines, at):
            yield at, heading
        div = DIV.fullmatch(lines[at])
        at = div_end(lines, at) + 1 if div and div["info"] else verbatim_end(lines, at) or at + 1
