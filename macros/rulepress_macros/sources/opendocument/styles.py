"""A document's styles, with what each inherits."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from rulepress_macros.sources.web.parsing import number

_CSS = ("font-weight", "font-style", "font-size")


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    """Without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


class Styles:
    def __init__(self, roots: Iterable[Element]) -> None:
        self._own: dict[tuple[str, str], dict[str, str]] = {}
        self._lists: dict[tuple[str, int], dict[str, str]] = {}
        for root in roots:
            for style in (*root.iterfind("*/{*}default-style"), *root.iterfind("*/{*}style")):
                own = attributes(style)
                for properties in style.iterfind("{*}text-properties"):
                    own |= attributes(properties)
                self._own[own.get("family", ""), own.get("name", "")] = own
            for style in root.iterfind("*/{*}list-style"):
                for level, settings in enumerate(map(attributes, style), 1):
                    depth = number(settings.get("level"), level)
                    self._lists[attributes(style).get("name", ""), depth] = settings

    def lineage(self, family: str, name: str) -> list[dict[str, str]]:
        """The style, then those that it is based on, then the default, which has no name."""
        found: dict[str, dict[str, str]] = {}
        while name not in found and (own := self._own.get((family, name))):
            found[name], name = own, own.get("parent-style-name", "")
        return [*found.values(), self._own.get((family, ""), {})]

    def of(self, family: str, name: str) -> dict[str, str]:
        return {key: one for own in self.lineage(family, name)[::-1] for key, one in own.items()}

    def list_level(self, name: str, depth: int) -> dict[str, str]:
        return self._lists.get((name, depth), {})


def is_hidden(settings: dict[str, str]) -> bool:
    """What is hidden on some condition is taken to be hidden."""
    return settings.get("display") in ("none", "condition")


def css(settings: dict[str, str]) -> str:
    rules = {name: settings[name] for name in _CSS if name in settings}
    if settings.get("text-line-through-style", "none") != "none":
        rules["text-decoration"] = "line-through"
    shift = settings.get("text-position", "0").partition(" ")[0]
    if shift.strip("0%"):
        rules["vertical-align"] = "sub" if shift.startswith(("sub", "-")) else "super"
    return ";".join(f"{name}:{value}" for name, value in rules.items())
