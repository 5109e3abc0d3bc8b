"""HTML typed into a page: where it ends, and which of it is only words in angle brackets."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from markdown_it.common.html_blocks import block_names

from rulepress_macros.pages.parsing import is_self_closed
from rulepress_macros.pages.tree import VOID

NO_TAG = "rp-no-tag"  # holds raw HTML in the tree, and is not written out
DEEPEST_HTML = 100
_TAG = (
    r"<(?P<closing>/?)(?P<name>[A-Za-z][\w:-]*+)"
    r"""(?P<rest>(?:[\s/](?:[^<>"']|"[^"]*"|'[^']*')*+)?)>"""
)
TAG = re.compile(rf"<!--(?:(?s:.*?)-->|(?s:.*))|{_TAG}")
LEADS_OR_RUNS = re.compile(r"(?:href|src|srcdoc|action|data|[\s/\"']on\w+)\s*=", re.I)
PLACED = {"blockquote", "dd", "dt", "li", "ol", "script", "table", "tr", "ul"}
_CONTAINERS = {"article", "aside", "blockquote", "center", "details", "div", "figure", "section"}
_INLINE = {"b", "code", "em", "font", "i", "span", "strong", "sub", "sup", "u"}
_KNOWN = {*VOID, *_INLINE, *block_names, "a", "small"}
# HTML lets these go unclosed, and one is taken at its word within what it belongs to.
_PARTS = {
    **dict.fromkeys(("col", "colgroup", "tbody", "td", "tfoot", "th", "thead", "tr"), ("table",)),
    **dict.fromkeys(("dd", "dt"), ("dl",)),
    "caption": ("table",),
    "li": ("ol", "ul"),
    "summary": ("details",),
    "option": ("select", "datalist"),
    "title": ("svg",),
}
_PLAINLY_MARKUP = {*_INLINE, "blockquote", "br", "center", "div", "hr", "li", "p", "wbr"}
_NEVER_MARKUP = {"base", "plaintext", "title"}
_SWALLOWING = {"iframe", "noembed", "noframes", "noscript", "style", "template", "textarea", "xmp"}
_SWALLOWING |= {"audio", "canvas", "object", "script", "select", "video"}
_PIECE = re.compile(
    rf"(?P<whole><(?P<raw>(?i:script|style))\b[^<>]*>(?:(?!<(?P=raw)\b)(?s:.))*?</(?P=raw)\s*>)"
    rf"|<!--(?s:.*?)-->|<[!?](?!--)[^<>]*>|{_TAG}|(?P<stray><)"
)
_SWALLOWS = re.compile(rf"</?(?:{'|'.join(_SWALLOWING | _NEVER_MARKUP - VOID)})\b", re.I)
_VERBATIM = re.compile(r"\A\s*<!|<(?:pre|script|style|textarea|svg|math|code)\b", re.I)
_BLANK_AND_WORDS = re.compile(r"<(\w+)[\w ]*>[ ,.:;]+\w")
_MARKDOWN_LINE = re.compile(r"\n {0,3}\S")
_MARKDOWN_ATTRIBUTE = re.compile(r"""\smarkdown(=("[^"]*"|'[^']*'|\w+))?(?=\s|$)""")


def lines_before_markdown(block: str) -> int | None:
    """How many lines come before text that is in nothing but containers such as <div>."""
    depth, position = 0, 0
    if not TAG.match(block.lstrip()):
        return None
    for tag in TAG.finditer(f"{block}<end>"):
        if depth <= 0 and (text := _MARKDOWN_LINE.search(block, position, tag.start())):
            return block.count("\n", 0, text.end())
        name, position = (tag["name"] or "").lower(), tag.end()
        if name and name not in _CONTAINERS | VOID and not tag["rest"].endswith("/"):
            depth = max(0, depth + (-1 if tag["closing"] else 1))
    return None


def begins_a_sentence(text: str, position: int) -> bool:
    """As in “<title> of the lord”, which is a paragraph and no block of HTML."""
    blank = _BLANK_AND_WORDS.match(text, position)
    name = blank[1].lower() if blank else ""
    if not name or name in _PLAINLY_MARKUP:
        return False
    return name in _NEVER_MARKUP or name not in _PARTS.keys() | _closed_in(text)


@lru_cache(maxsize=1)
def _closed_in(text: str) -> set[str]:
    return {name.lower() for name in re.findall(r"</(\w+)", text)}


def is_verbatim(block: str) -> bool:
    """Whether the text in this HTML is something other than prose."""
    return bool(_VERBATIM.search(block))


def as_markup(text: str) -> str:
    """A title that may hold HTML, such that only what is well formed is taken for it."""
    tags = Tags([(text, None)])
    return tags.checked[0] + tags.missing_ends if "<" in text else text


def unswallowed(page: str) -> str:
    """For HTML that Python-Markdown made, which is left as it is unless a tag would cut it off."""
    marks = Counter(mark.lower() for mark in _SWALLOWS.findall(page))
    is_whole = all(marks[f"<{name}"] <= marks[f"</{name}"] for name in _SWALLOWING | _NEVER_MARKUP)
    return page if is_whole and page.rfind("<!--") <= page.rfind("-->") else as_markup(page)


def words_of(text: str) -> str:
    """Without its HTML, but with whatever only looks like a tag."""
    return " ".join(html.unescape(TAG.sub("", as_markup(text))).split())


class Tags:
    """One page's HTML, such that no tag swallows text or closes the theme's own elements."""

    def __init__(self, pieces: Sequence[tuple[str, int | None]]) -> None:
        """Each piece comes with its line, and in the page's order."""
        found = [[*_PIECE.finditer(markup)] for markup, _ in pieces]
        every = [tag for tags in found for tag in tags if tag["name"]]
        self._paired = set(_pairs(every))
        self._with_parts = {
            tag
            for tag, after in pairwise(every)
            if tag["name"].lower() in _PARTS.get(after["name"].lower(), ())
        }
        self._open: dict[str, int] = defaultdict(int)
        self._left_open: list[str] = []
        self.too_deep: int | None = None
        """The first line from which tags are left out for their depth."""
        self.checked = [
            self._piece(*piece, tags) for piece, tags in zip(pieces, found, strict=True)
        ]
        self.missing_ends = "".join(f"</{name}>" for name in reversed(self._left_open))

    def _piece(self, markup: str, line: int | None, tags: list[re.Match[str]]) -> str:
        parts, position, counted = [], 0, 0
        for tag in tags:
            line = None if line is None else line + markup.count("\n", counted, tag.start())
            parts += [markup[position : tag.start()], self._checked(tag, line)]
            position, counted = tag.end(), tag.start()
        return "".join([*parts, markup[position:]])

    def _checked(self, tag: re.Match[str], line: int | None) -> str:
        placed = "" if line is None else f' data-rp-line="{line}"'
        if tag["whole"]:
            return re.sub(r"(?i)(?<=^<script)", placed, tag[0])
        if not tag["name"]:
            return "&lt;" if tag["stray"] else tag[0]
        name, is_paired = tag["name"].lower(), tag in self._paired
        if not self._is_markup(tag, name):
            return html.escape(tag[0])  # a blank to fill in, such as <your name>
        if tag["closing"]:
            self._open[name] -= is_paired
            return tag[0] if is_paired or name in VOID else ""
        if is_paired:
            self._open[name] += 1
        elif not (name in VOID or name in _PARTS or name == "p" or tag[0].endswith("/>")):
            if len(self._left_open) >= DEEPEST_HTML:
                self.too_deep = line if self.too_deep is None else self.too_deep
                return ""
            self._left_open.append(name)
            self._open[name] += 1
        rest = _MARKDOWN_ATTRIBUTE.sub("", tag["rest"])
        return f"<{tag['name']}{placed * bool(name in PLACED or LEADS_OR_RUNS.search(rest))}{rest}>"

    def _is_markup(self, tag: re.Match[str], name: str) -> bool:
        if any(self._open[whole] for whole in _PARTS.get(name, ())):
            return True
        if name in _NEVER_MARKUP:
            return False
        if tag in self._paired or (tag["closing"] and name in _KNOWN):
            return True
        if tag["closing"] or name in _SWALLOWING:
            return False
        if tag[0].endswith("/>") or tag in self._with_parts or (name in _KNOWN and "=" in tag[0]):
            return True
        return name in _PLAINLY_MARKUP and not _MARKDOWN_ATTRIBUTE.sub("", tag["rest"]).strip()


def _pairs(tags: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """The opening and closing tags that match each other."""
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in tags:
        name = tag["name"].lower()
        if tag["closing"] and opened[name]:
            yield from (opened[name].pop(), tag)
        elif not (tag["closing"] or name in VOID or is_self_closed(tag["rest"])):
            opened[name].append(tag)
