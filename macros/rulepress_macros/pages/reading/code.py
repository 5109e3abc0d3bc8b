"""Which stretches of Markdown are code, for what must be done before it is parsed.

Where parsers might disagree it is not code, since a comment there would be published.
"""

import re
from collections.abc import Callable

# A fence in a quotation or a list ends with it, so each line must begin as the first did.
_FENCE = (
    r"^(?:(?P<lead>[ \t]*+>[ \t>]*+|[ \t]{2,}+)| ?)(?P<item>(?:[-*+] |\d+[.)] )++)?"
    r"(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?P<language>.*)\n"
    r"(?:(?:(?(lead)(?P=lead))(?(item) ).*|[ \t>]*)\n){0,2000}?"
    r"[ \t>]*(?P=fence)[`~]*[ \t]*$"
)
_SPAN = r"(?<![`\\])(?P<ticks>`++)(?:(?!(?P=ticks)(?!`))(?:`++|[^`\n]++))++(?P=ticks)"
CODE = f"{_FENCE}|{_SPAN}"


def outside_code(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    """Like `re.sub`, but code is left as typed."""

    def replacement(match: re.Match[str]) -> str:
        return match[0] if match["code"] else change(match)

    return re.sub(f"(?P<code>{CODE})|{pattern}", replacement, text, flags=re.M)


def without_code(text: str) -> str:
    return re.sub(CODE, "", text, flags=re.M)
