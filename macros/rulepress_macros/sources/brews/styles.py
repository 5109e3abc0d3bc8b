"""Which parts of a brew its styles hide."""

import re

from rulepress_macros.pages.tree import Element
from rulepress_macros.sources.hiding.declarations import Style, declarations, hides, settled
from rulepress_macros.sources.hiding.selectors import Names, Sheet, names_of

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


def sheet_of(css: str) -> Sheet:
    """A brew may be printed, so what it hides in print is hidden too."""
    css = re.sub(r"(\.page|\.phb):nth-(?:child|of-type)\((\d+)\)", r"\1#p\2", css)
    return Sheet(re.sub(r"(?i)@media\b[^{};]*", "@media all", css))


def is_hidden(element: Element, sheet: Sheet) -> bool:
    return (
        "hidden" in element.attributes
        or (element.tag == "dialog" and "open" not in element.attributes)
        or hides(element.get("style"))
        or sheet.hides((lineage := _lineage(element))[0], lineage)
    )


def shown(markdown: str, parent: Element, sheet: Sheet) -> str:
    around = _lineage(parent)
    for tag, pattern in _TYPED.items():
        if sheet.hides(names_of(tag), around):
            markdown = re.sub(pattern, "", markdown, flags=re.M)
    return markdown


def style_of(element: Element) -> Style:
    return settled(declarations(element.get("style")))


def is_placed(element: Element) -> bool:
    return style_of(element).get("position") in ("absolute", "fixed")


def _lineage(element: Element) -> list[Names]:
    return [
        names_of(one.tag, one.classes, one.get("id"), one.attributes) for one in element.lineage()
    ]
