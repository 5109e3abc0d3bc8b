"""What a page points at: other pages, pictures and charts."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from bs4 import Tag
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from rulepress.errors import excerpt
from rulepress_macros.build import report
from rulepress_macros.charts.values import Chart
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
    site_url: str | None
    files: dict[str, File]
    """By their addresses in the site."""
    charts: list[Chart]
    pictures: Pictures
    _labels: set[str] = field(default_factory=set)

    def warn(self, fault: str, fix: str) -> None:
        report.warn(self.page.file, None, f"In print: {fault}", fix)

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
        url = urljoin(self.site_url, target.geturl().lstrip("/")) if self.site_url else None
        place = f"{path}#{unquote(target.fragment)}"
        if target.fragment and path == address_of(self.page):
            return Link((place,), None, children=children)  # the page's own start is no help
        return Link((place, path), url, children=children)

    def image(self, tag: Tag) -> list[Node]:
        source, alternative = str(tag.get("src", "")), str(tag.get("alt", ""))
        if not source:
            return [alternative]  # the missing picture was reported as the page was read
        if source.endswith(("#only-dark", "#gh-dark-mode-only")):
            return []
        target, file = self._resolved(source), None
        if target and not (target.scheme or target.netloc):
            file = self.files.get(unquote(target.path).lstrip("/"))
        if file is None:
            fault = f"the picture {excerpt(source)} is not a file of this site."
            self.warn(fault, "Put it in the docs folder.")
        elif picture := self.pictures.from_file(file):
            return [_sized(replace(picture, alternative=alternative or file.name), tag)]
        else:
            fault = f"the picture {excerpt(source)} cannot be printed."
            self.warn(fault, "Save it as PNG, JPEG or SVG.")
        return [f"[{alternative or excerpt(source)}]"]

    def chart(self, index: int) -> Picture:
        return self.pictures.from_chart(self.charts[index])


def _sized(picture: Picture, tag: Tag) -> Picture:
    """At the width that the author gave, or else at the height."""
    declared = f"{tag.get('style', '')};width:{tag.get('width')};height:{tag.get('height')}"
    for side, proportion in (("width", 1), ("height", picture.proportion)):
        length = re.search(rf"(?<![\w-]){side} *: *(\d*\.?\d+) *(%|[a-z]*)", declared.lower())
        if length is None or float(length[1]) == 0:
            continue
        if length[2] in _UNITS:
            return replace(picture, width=float(length[1]) * _UNITS[length[2]] / proportion)
        if length[2] == "%" and side == "width":
            return replace(picture, width=10_000, share=min(float(length[1]) / 100, 1))
    return picture
