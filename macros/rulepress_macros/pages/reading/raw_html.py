"""HTML typed into a page: where it ends, and whether it would damage what is round it."""

import html
import re
from collections import Counter

from markdown_it.common.html_blocks import block_names

TAG = re.compile(
    r"<!--(?s:.*?)-->"
    r"""|<(?P<closing>/?)(?P<name>[A-Za-z][\w:-]*)(?P<rest>(?:[\s/](?:[^<>"']|"[^"]*"|'[^']*')*+)?)>"""
)
LEADS_OR_RUNS = re.compile(r"(?:href|src|srcdoc|action|data|[\s/\"']on\w+)\s*=", re.I)
PLACED = {"li", "ol", "script", "table", "tr", "ul"}
_CONTAINERS = {"article", "aside", "blockquote", "center", "details", "div", "figure", "section"}
_VOID = {
    "area",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "track",
    "wbr",
}
_INLINE = {"a", "b", "code", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u"}
_VERBATIM = re.compile(r"\A\s*<!|<(?:pre|script|style|textarea|svg|math|code)\b", re.I)
_MARKDOWN_LINE = re.compile(r"\n {0,3}\S")


def lines_before_markdown(block: str) -> int | None:
    """How many lines come before text that is in nothing but containers such as <div>."""
    depth, position = 0, 0
    if not TAG.match(block.lstrip()):
        return None
    for tag in TAG.finditer(f"{block}<end>"):
        if depth <= 0 and (text := _MARKDOWN_LINE.search(block, position, tag.start())):
            return block.count("\n", 0, text.end())
        name, position = (tag["name"] or "").lower(), tag.end()
        if name and name not in _CONTAINERS | _VOID and not tag["rest"].endswith("/"):
            depth = max(0, depth + (-1 if tag["closing"] else 1))
    return None


def is_verbatim(block: str) -> bool:
    """Whether the text in this HTML is something other than prose."""
    return bool(_VERBATIM.search(block))


class Tags:
    """Follows one page's tags, so that none swallows text or closes the theme's own elements."""

    def __init__(self, page: str) -> None:
        self._closed = {name.lower() for name in re.findall(r"</([\w:-]+)", page)}
        self._open: Counter[str] = Counter()

    def checked(self, markup: str, line: int) -> str:
        def check(tag: re.Match[str]) -> str:
            name = (tag["name"] or "").lower()
            if not name:
                return tag[0]
            if tag["closing"]:
                if name in _CONTAINERS and not self._open[name]:
                    return ""
                self._open[name] -= 1
                return tag[0]
            known = name in _VOID | _INLINE or name in block_names or tag["rest"].endswith("/")
            if not known and name not in self._closed:
                return html.escape(tag[0])  # a blank to fill in, such as <your name>
            self._open[name] += 1
            rest = re.sub(r"""\smarkdown(=("[^"]*"|'[^']*'|\w+))?(?=\s|$)""", "", tag["rest"])
            if name in PLACED or LEADS_OR_RUNS.search(rest):
                place = line + markup.count("\n", 0, tag.start())
                rest = f' data-line="{place}"{rest}'
            return f"<{tag['name']}{rest}>"

        return TAG.sub(check, markup)

    def missing_ends(self) -> str:
        return "".join(f"</{name}>" * self._open[name] for name in sorted(_CONTAINERS))
