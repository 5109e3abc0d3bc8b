"""Homebrewery's variables, where they stand for text, a link or a picture."""

import re

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES

_NAME = r"\[(?!\^)([^\[\]\n]+)\]"
_DEFINITION = re.compile(
    rf"^[!$]?{_NAME}:(.*(?:\n(?![!$]?\[[^\[\]\n]+\]:|\\page|\}}\}} *$).*\S.*)*)"
    rf"|\${_NAME}\(((?:[^()\n]|\([^()\n]*\))+)\)",
    re.M,
)
_USE = re.compile(rf"(?<![\\\]])([!$]?)(?:{_NAME})?{_NAME}(?![(\[])")
_DEEPEST = 8


def filled(pages: list[str]) -> tuple[list[str], list[str]]:
    """With the names of the definitions that nothing uses, which may have been meant as text.

    A page has its own last value, else an earlier page's, else the last in the brew.
    """
    values = _defined("\n\n".join(pages)) | {"HB_pageNumber": ""}
    unused = {one[0].strip(): None for one in _DEFINITION.findall("\n\n".join(pages)) if one[0]}
    written, room = [], MOST_PAGE_BYTES

    def use(match: re.Match[str]) -> str:
        nonlocal room
        sign, label, name = match.groups()
        if (value := values.get(name.strip())) is None:
            return match[0]
        if (room := room - len(value)) < 0:
            raise RulepressError(
                "Its variables make too much text. See if one of them uses itself."
            )
        is_address = re.fullmatch(r"""\S+(?: +["'].*["'])?""", value)
        if sign != "$" and not is_address:
            return match[0]
        unused.pop(name.strip(), None)
        return value if sign == "$" else f"{sign}[{label or name}]({value})"

    for page in pages:
        values |= _defined(page)
        page = _DEFINITION.sub(lambda match: match[4] or "", page)
        for _ in range(_DEEPEST):
            page = _USE.sub(use, page)
        written.append(page)
    return written, [*unused]


def _defined(text: str) -> dict[str, str]:
    found = _DEFINITION.findall(text)
    return {
        (name or inline).strip(): (value or said).strip() for name, value, inline, said in found
    }
