"""What a page points at: other pages, pictures and charts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress.errors import excerpt
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import Element
from rulepress_macros.paper.manuscript import Manuscript, SiteFile
from rulepress_macros.paper.nodes import Link, Node, Picture
from rulepress_macros.paper.pictures import POINTS_IN_A_PIXEL, Pictures
from rulepress_macros.paper.source import MILLIMETRE

_LONGEST_ADDRESS = 2000
_UNITS = {
    "": POINTS_IN_A_PIXEL,
    "px": POINTS_IN_A_PIXEL,
    "pt": 1,
    "em": 10.5,
    "rem": 10.5,
    "mm": MILLIMETRE,
    "cm": 10 * MILLIMETRE,
    "in": 72,
}


def address_of(page: Page) -> str:
    return unquote(urljoin("/", page.url))


@dataclass
class References:
    page: Page
    manuscript: Manuscript
    files: Mapping[str, SiteFile]
    """By their addresses in the site."""
    pictures: Pictures
    diagnostics: Diagnostics
    _labels: set[str] = field(default_factory=set)

    def warn(self, element: Element, fault: str, fix: str) -> None:
        self.diagnostics.add(
            Diagnostic(element.line, f"In print: {fault}", fix, file=self.page.file)
        )

    def label_for(self, identifier: str = "") -> str:
        """A label that nothing else has. Links find it by the identifier, if that is new."""
        if not identifier or identifier in self._labels:
            identifier = f" {len(self._labels)}"
        self._labels.add(identifier)
        return f"{address_of(self.page)}#{identifier}"

    def _resolved(self, href: str) -> SplitResult | None:
        try:
            return urlsplit(urljoin(urljoin("/", self.page.url), href))
        except ValueError:
            return None

    def link(self, href: str, children: list[Node]) -> Link:
        if (target := self._resolved(href)) is None or len(href) > _LONGEST_ADDRESS:
            return Link((), None, children=children)
        if target.scheme or target.netloc:
            return Link((), urljoin("https:", href), children=children)
        path = unquote(target.path)
        site_url = self.manuscript.site_url
        url = urljoin(site_url, target.geturl().lstrip("/")) if site_url else None
        place = f"{path}#{unquote(target.fragment)}"
        if target.fragment and path == address_of(self.page):
            return Link((place,), None, children=children)  # the page's own start is no help
        return Link((place, path), url, children=children)

    def image(self, element: Element) -> list[Node]:
        source, alternative = element.get("src"), element.get("alt")
        if not source:
            return [alternative]  # the missing picture was reported as the page was read
        if source.endswith(("#only-dark", "#gh-dark-mode-only")):
            return []
        target, file = self._resolved(source), None
        if target and not (target.scheme or target.netloc):
            file = self.files.get(unquote(target.path).lstrip("/"))
        if file is None:
            fault = f"the picture {excerpt(source)} is not a file of this site."
            self.warn(element, fault, "Put it in the docs folder.")
        elif picture := self.pictures.from_file(file):
            return [
                _sized(replace(picture, alternative=alternative or picture.alternative), element)
            ]
        else:
            fault = f"the picture {excerpt(source)} cannot be printed."
            self.warn(element, fault, "Save it as PNG, JPEG or SVG.")
        return [f"[{alternative or excerpt(source)}]"]

    def chart(self, index: int) -> Picture:
        return self.pictures.from_chart(self.manuscript.charts[index])


def _sized(picture: Picture, element: Element) -> Picture:
    """At the width that the author gave, or else at the height."""
    declared = f"{element.get('style')};width:{element.get('width')};height:{element.get('height')}"
    for side, proportion in (("width", 1), ("height", picture.proportion)):
        length = re.search(rf"(?<![\w-]){side} *: *(\d*\.?\d+) *(%|[a-z]*)", declared.lower())
        if length is None or float(length[1]) == 0:
            continue
        if length[2] in _UNITS:
            return replace(picture, width=float(length[1]) * _UNITS[length[2]] / proportion)
        if length[2] == "%" and side == "width":
            return replace(picture, width=10_000, share=min(float(length[1]) / 100, 1))
    return picture
