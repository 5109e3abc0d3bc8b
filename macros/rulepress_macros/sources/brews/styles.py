"""Which parts of a brew its styles hide."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulepress_macros.pages.tree import Element

_HIDES = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*0(?:\.0+)?(?![.\d])|color\s*:\s*transparent)",
    re.I,
)
_PAINTS_LETTERS = re.compile(r"background-clip|text-stroke", re.I)
_ORNAMENT = re.compile(r"::|:(?:after|before|first-l|empty)")
# What Markdown would have made these elements of.
_TYPED = {
    **{f"h{level}": rf"^[ >]*#{{{level}}}(?!#).*" for level in range(1, 7)},
    **dict.fromkeys(("ul", "li"), r"^[ >]*[-*+] .*(?:\n(?!#).+)*"),
    **dict.fromkeys(("table", "tr", "td"), r"^.*\|.*"),
    "ol": r"^[ >]*\d+\. .*(?:\n(?!#).+)*",
    "blockquote": r"^ *>.*(?:\n(?!#).+)*",
    "p": r"^(?![#|]|[-*+] ).+",
    "img": r"!\[[^\[\]]*\]\([^()]*\)",
    "a": r"(?<!!)\[[^\[\]]*\]\([^()]*\)",
    "del": r"~~.+?~~",
    "strong": r"\*\*.+?\*\*",
    "em": r"(?<!\*)\*[^*\n]+\*(?!\*)",
}


class _Step(NamedTuple):
    tag: str
    names: frozenset[str]
    """Such as .note and #p3, or .has-title for an attribute."""

    def fits(self, element: Element) -> bool:
        names = {f"#{element.get('id')}", *(f".{name}" for name in element.classes)}
        names |= {f".has-{name}" for name in element.attributes}
        return self.tag in ("", element.tag) and self.names <= {name.lower() for name in names}


class Styles:
    """A condition that is not understood is taken to hold, so that more is hidden and not less."""

    def __init__(self, sheet: str) -> None:
        self._selectors = list(_hiding_selectors(sheet))

    def hide(self, element: Element) -> bool:
        return (
            "hidden" in element.attributes
            or _hides(element.get("style"))
            or any(last.fits(element) and _within(element, rest) for *rest, last in self._selectors)
        )

    def shown(self, markdown: str, parent: Element) -> str:
        for *rest, last in self._selectors:
            if last.tag in _TYPED and not last.names and _within(parent, rest):
                markdown = re.sub(_TYPED[last.tag], "", markdown, flags=re.M)
        return markdown


def _hides(declarations: str) -> bool:
    if _PAINTS_LETTERS.search(declarations):
        declarations = declarations.replace("transparent", "")
    return bool(_HIDES.search(declarations))


def _within(element: Element, steps: list[_Step]) -> bool:
    return all(any(map(step.fits, element.lineage())) for step in steps if step.names)


def _hiding_selectors(sheet: str) -> Iterator[list[_Step]]:
    around: list[str] = []
    sheet = re.sub(r"/\*.*?(?:\*/|\Z)", "", sheet, flags=re.S).lower()
    for text, end in re.findall(r"([^{};]*)([{};]|\Z)", sheet.replace("}", ";}")):
        if end == "{":
            around.append(text.strip())
        elif end == "}":
            around = around[:-1]
        elif around and _hides(text) and "@keyframes" not in "".join(around):
            if "transparent" in text and _PAINTS_LETTERS.search(sheet):
                continue
            *outer, own = [one for one in around if not one.startswith("@")] or [""]
            parent = " ".join(one for one in outer if "," not in one)
            for one in own.split(","):
                selector = one.replace("&", parent) if "&" in one else f"{parent} {one}"
                if not _ORNAMENT.search(selector) and (steps := _steps(selector)):
                    yield steps


def _steps(selector: str) -> list[_Step]:
    selector = re.sub(r"(\.page|\.phb):nth-(?:child|of-type)\((\d+)\)", r"\1#p\2", selector)
    selector = re.sub(r"\[class\W?=\W?([\w-]+)\W?\]", r".\1", selector)
    selector = re.sub(r"\[([\w-]+)[^\[\]]*\]", r".has-\1", selector)
    selector = re.sub(r":[\w-]+(?:\([^()]*\))?", "", selector)
    selector = re.sub(r"[^\s>+~]+\s*[+~]", " ", selector)
    return [
        _Step(re.split(r"\W", part)[0], frozenset(re.findall(r"[.#][\w-]+", part)))
        for part in re.findall(r"[^\s>]+", selector)
    ]
