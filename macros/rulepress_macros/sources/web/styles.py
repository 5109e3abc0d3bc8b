"""What a page's style rules say of each element: whether it shows, and how its letters look."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import soupsieve
from bs4 import Tag

from rulepress_macros.sources.web.parsing import value

Style = dict[str, str]
Sheets = Callable[[str, str], tuple[str, str] | None]
"""From an address and the path of the file that has it, to a sheet's path and text."""

_WANTED = re.compile(
    r"display|visibility|opacity|font(-(weight|style|size))?|text-decoration(-line)?"
    r"|vertical-align|mso-(hide|element|list)|position|left|top|clip(-path)?|text-indent"
    r"|overflow|(max-)?height|content-visibility|color|background-clip"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|\]\]>", re.S)
_PIECE = re.compile(r"""((?:"[^"\n]*"|'[^'\n]*'|\([^(){}]*\)|[^{};])*+)([{};]|\Z)""")
_IMPORT = re.compile(r"""@import\s*(?:url\()?\s*["']?([^"')\s]+)["']?\s*\)?(.*)""", re.I | re.S)
_SELECTOR = re.compile(r"(?:\([^()]*\)|\[[^\]]*\]|[^,])+")
_ARGUMENT = re.compile(r"\([^()]*\)|\[[^\]]*\]")
_PSEUDO_ELEMENT = re.compile(r"::|:(before|after|first-l)")
_OTHER_MEDIA = re.compile(r"^\s*(only\s+)?(print|speech|amzn)|max-width|width\s*<|: *dark", re.I)
_NAME = re.compile(r"[.#]?[\w-]+")


@dataclass(frozen=True)
class _Rule:
    weight: tuple[int, int, int, int]
    selector: str
    style: Style


@dataclass
class Styles:
    sheets: Sheets
    unread: list[str] = field(default_factory=list)
    """The addresses of the sheets that were not to be had."""
    _rules: dict[str, list[_Rule]] = field(default_factory=lambda: defaultdict(list))
    """By a class, id or tag that an element must have to match."""
    _count: int = 0
    _seen: set[str] = field(default_factory=set)

    def take_from(self, page: Tag, path: str) -> None:
        for tag in page.find_all(("style", "link")):
            if not _is_for_screens(value(tag, "media")):
                continue
            if tag.name == "style":
                self._take(tag.get_text(), path)
            elif value(tag, "rel").lower() == "stylesheet":
                self._follow(value(tag, "href"), path)

    def of(self, tag: Tag) -> Style:
        keys = ["", tag.name, "#" + value(tag, "id")]
        keys += ("." + name for name in value(tag, "class").split())
        rules = [
            rule
            for key in keys
            for rule in self._rules.get(key, ())
            if rule.selector == key or _matches(rule.selector, tag)
        ]
        styles = [rule.style for rule in sorted(rules, key=lambda rule: rule.weight)]
        styles.append(_declarations(value(tag, "style")))
        pairs = [pair for style in styles for pair in style.items()]
        pairs.sort(key=lambda pair: "!" in pair[1])
        return {name: setting.partition("!")[0].strip() for name, setting in pairs}

    def _follow(self, address: str, path: str) -> None:
        sheet = self.sheets(address, path)
        if not sheet:
            self.unread.append(address)
        elif sheet[0] not in self._seen:
            self._seen.add(sheet[0])
            self._take(sheet[1], sheet[0])

    def _take(self, css: str, path: str) -> None:
        for selectors, text in _statements(css):
            if not selectors and (imported := _IMPORT.match(text)):
                if _is_for_screens(imported[2]):
                    self._follow(imported[1], path)
            elif style := _declarations(text):
                for selector in selectors:
                    self._add(selector, style)

    def _add(self, selector: str, style: Style) -> None:
        if _PSEUDO_ELEMENT.search(selector):
            return
        bare = _ARGUMENT.sub("", selector)
        last = re.split(r"[\s>+~]", bare)[-1].partition(":")[0]
        key = "" if "\\" in bare or "|" in bare else ["", *_NAME.findall(last)][-1]
        classes = len(re.findall(r"[.\[]|:(?!not)", selector))
        tags = len(re.findall(r"(?:^|[\s>+~])\w", bare))
        self._count += 1
        rule = _Rule((selector.count("#"), classes, tags, self._count), selector, style)
        self._rules[key if key.startswith((".", "#")) else key.lower()].append(rule)


def _statements(css: str) -> Iterator[tuple[list[str], str]]:
    """Each declaration that holds on a wide screen, with its selectors."""
    around: list[list[str] | None] = [[]]
    for piece in _PIECE.finditer(_COMMENT.sub("", css)):
        text, outer = piece[1].strip(), around[-1]
        if piece[2] == "{":
            around.append(None if outer is None else _within(text, outer))
            continue
        if text and outer is not None:
            yield outer, text
        if piece[2] == "}" and len(around) > 1:
            around.pop()


def _within(opening: str, outer: list[str]) -> list[str] | None:
    if opening.lower().startswith("@media"):
        return outer if _is_for_screens(opening[6:]) else None
    if opening.startswith("@"):
        return outer if opening.startswith(("@layer", "@supports", "@container")) else None
    own = [one.strip() for one in _SELECTOR.findall(opening)]
    nested = [
        one.replace("&", parent) if "&" in one else f"{parent} {one}"
        for parent in outer
        for one in own
    ]
    return nested or own


def _is_for_screens(media: str) -> bool:
    return not all(map(_OTHER_MEDIA.search, media.split(",")))


def _declarations(text: str) -> Style:
    plain = _COMMENT.sub("", text).lower().replace("-webkit-", "")
    pairs = (one.partition(":") for one in plain.split(";"))
    return {
        name.strip(): rest.strip() for name, _, rest in pairs if _WANTED.fullmatch(name.strip())
    }


def _matches(selector: str, tag: Tag) -> bool:
    # A browser, too, passes over a selector that it does not know.
    with suppress(soupsieve.SelectorSyntaxError, NotImplementedError):
        return soupsieve.match(selector.replace("epub|", r"epub\:"), tag)
    return False
