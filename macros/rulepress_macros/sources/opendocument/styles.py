"""A document's styles, with what each inherits."""

from collections.abc import Iterable
from functools import cache
from xml.etree.ElementTree import Element

from rulepress_macros.sources.numerals import number

OUTLINE = "Outline"
"""The style of list that numbers the headings."""
_CSS = ("font-weight", "font-style", "font-size")


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    """Without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


class Styles:
    def __init__(self, roots: Iterable[Element]) -> None:
        self._own: dict[tuple[str, str], dict[str, str]] = {}
        self.of = cache(self._of)
        self._lists: dict[tuple[str, int], dict[str, str]] = {}
        self.has_backdrop = False
        """Whether its pages have a colour, a picture or a shape."""
        for root in roots:
            sheets = root.iterfind(".//{*}page-layout-properties")
            drawn = (one for part in root.iterfind("{*}master-styles") for one in part.iter())
            self.has_backdrop |= any(
                _ground(one) not in (None, "transparent", "#ffffff")
                for one in (*sheets, *root.iterfind(".//{*}drawing-page-properties"))
            ) or any("anchor-type" in attributes(one) for one in drawn)
            for style in (*root.iterfind("*/{*}default-style"), *root.iterfind("*/{*}style")):
                own = attributes(style)
                for properties in style:
                    if name_of(properties) == "text-properties":
                        own |= attributes(properties)
                    elif (ground := _ground(properties)) is not None:
                        own["ground"] = ground
                    if wrap := attributes(properties).get("wrap"):
                        own["wrap"] = wrap
                self._own[own.get("family", ""), own.get("name", "")] = own
            for style in (*root.iterfind("*/{*}list-style"), *root.iterfind("*/{*}outline-style")):
                for level, settings in enumerate(map(attributes, style), 1):
                    depth = number(settings.get("level"), level)
                    self._lists[attributes(style).get("name", OUTLINE), depth] = settings

    def lineage(self, family: str, name: str) -> list[dict[str, str]]:
        """The style, then those that it is based on, then the default, which has no name."""
        found: dict[str, dict[str, str]] = {}
        while name not in found and (own := self._own.get((family, name))):
            found[name], name = own, own.get("parent-style-name", "")
        return [*found.values(), self._own.get((family, ""), {})]

    def _of(self, family: str, name: str) -> dict[str, str]:
        return {key: one for own in self.lineage(family, name)[::-1] for key, one in own.items()}

    def list_level(self, name: str, depth: int) -> dict[str, str]:
        return self._lists.get((name, depth), {})


def _ground(properties: Element) -> str | None:
    """Empty for a picture or a pattern, and None if they do not say."""
    own = attributes(properties)
    if own.get("fill", "none") != "none":
        return own.get("fill-color", "") if own["fill"] == "solid" else ""
    has_picture = any(one.attrib for one in properties.iterfind("{*}background-image"))
    return "" if has_picture else own.get("background-color")


def css(settings: dict[str, str]) -> str:
    rules = {name: settings[name] for name in _CSS if name in settings}
    if settings.get("text-line-through-style", "none") != "none":
        rules["text-decoration"] = "line-through"
    shift = settings.get("text-position", "0").partition(" ")[0]
    if shift.strip("0%"):
        rules["vertical-align"] = "sub" if shift.startswith(("sub", "-")) else "super"
    return ";".join(f"{name}:{value}" for name, value in rules.items())
