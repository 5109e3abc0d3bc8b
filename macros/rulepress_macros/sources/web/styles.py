"""What a page's style rules say of each element: whether it shows, and how its letters look."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import soupsieve
from bs4 import Tag

from rulepress_macros.sources.hiding.declarations import Style, declarations, settled
from rulepress_macros.sources.hiding.sheets import is_for_screens, rules
from rulepress_macros.sources.web.parsing import value

Sheets = Callable[[str, str], tuple[str, str] | None]
"""From an address and the path of the file that has it, to a sheet's path and text."""

_ARGUMENT = re.compile(r"\([^()]*\)|\[[^\]]*\]")
_NAME = re.compile(r"[.#]?[\w-]+")


@dataclass(frozen=True)
class _Rule:
    weight: tuple[int, int, int, int]
    selector: str
    declarations: list[tuple[str, str]]


@dataclass
class Cascade:
    sheets: Sheets
    unread: list[str] = field(default_factory=list)
    """The addresses of the sheets that were not to be had."""
    _rules: dict[str, list[_Rule]] = field(default_factory=lambda: defaultdict(list))
    """By a class, id or tag that an element must have to match."""
    _count: int = 0
    _seen: set[str] = field(default_factory=set)

    def take_from(self, page: Tag, path: str) -> None:
        for tag in page.find_all(("style", "link")):
            if not is_for_screens(value(tag, "media")):
                continue
            if tag.name == "style":
                self._take(tag.get_text(), path)
            elif value(tag, "rel").lower() == "stylesheet":
                self._follow(value(tag, "href"), path)

    def of(self, tag: Tag) -> Style:
        keys = ["", tag.name, "#" + value(tag, "id")]
        keys += ("." + name for name in value(tag, "class").split())
        matched = [
            rule
            for key in keys
            for rule in self._rules.get(key, ())
            if rule.selector == key or _matches(rule.selector, tag)
        ]
        matched.sort(key=lambda rule: rule.weight)
        pairs = [pair for rule in matched for pair in rule.declarations]
        return settled(pairs + declarations(value(tag, "style")))

    def _follow(self, address: str, path: str) -> None:
        sheet = self.sheets(address, path)
        if not sheet:
            self.unread.append(address)
        elif sheet[0] not in self._seen:
            self._seen.add(sheet[0])
            self._take(sheet[1], sheet[0])

    def _take(self, css: str, path: str) -> None:
        for rule in rules(css):
            if isinstance(rule, str):
                self._follow(rule, path)
            else:
                for selector in rule.selectors:
                    self._add(selector, rule.declarations)

    def _add(self, selector: str, pairs: list[tuple[str, str]]) -> None:
        bare = _ARGUMENT.sub("", selector)
        last = re.split(r"[\s>+~]", bare)[-1].partition(":")[0]
        key = "" if "\\" in bare or "|" in bare else ["", *_NAME.findall(last)][-1]
        classes = len(re.findall(r"[.\[]|:(?!not)", selector))
        tags = len(re.findall(r"(?:^|[\s>+~])\w", bare))
        self._count += 1
        rule = _Rule((selector.count("#"), classes, tags, self._count), selector, pairs)
        self._rules[key if key.startswith((".", "#")) else key.lower()].append(rule)


def _matches(selector: str, tag: Tag) -> bool:
    # A browser, too, passes over a selector that it does not know.
    with suppress(soupsieve.SelectorSyntaxError, NotImplementedError):
        return soupsieve.match(selector.replace("epub|", r"epub\:"), tag)
    return False
