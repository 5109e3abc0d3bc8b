"""What a page points at: other pages, pictures and charts."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from rulepress.errors import excerpt
from rulepress_macros.charts.svg import paper_svg
from rulepress_macros.charts.values import Chart
from rulepress_macros.paper.typesetter import Typesetter


def address_of(page: Page) -> str:
    return unquote(urljoin("/", page.url))


@dataclass
class References:
    page: Page
    printed: set[str]
    """The addresses of the pages in the same document."""
    site_url: str | None
    files: dict[str, File]
    charts: list[Chart]
    typesetter: Typesetter
    warn: Callable[[str], None]
    pictures: dict[str, bytes]
    _labels: set[str] = field(default_factory=set)

    def label_for(self, identifier: str) -> str | None:
        if not identifier or identifier in self._labels:
            return None
        self._labels.add(identifier)
        return f"{address_of(self.page)}#{identifier}"

    def _resolved(self, href: str) -> str:
        return urljoin(urljoin("/", self.page.url), href)

    def link(self, href: str, children: list[Any]) -> list[Any]:
        target = urlsplit(self._resolved(href))
        if target.scheme:
            return [{"kind": "link", "url": href, "children": children}]
        if (path := unquote(target.path)) in self.printed:
            labels = [f"{path}#{unquote(target.fragment)}", path]
            return [{"kind": "reference", "labels": labels, "children": children}]
        if self.site_url:
            url = urljoin(self.site_url, target.geturl().lstrip("/"))
            return [{"kind": "link", "url": url, "children": children}]
        return children

    def image(self, source: str, alternative: str) -> list[Any]:
        if source.endswith(("#only-dark", "#gh-dark-mode-only")):
            return []
        target = urlsplit(self._resolved(source))
        file = (
            None
            if target.scheme or target.netloc
            else self.files.get(unquote(target.path).lstrip("/"))
        )
        if file is None:
            self.warn(
                f"The picture {excerpt(source)} is not a file of this site. "
                "Put it in the docs folder."
            )
        else:
            name = f"picture-{len(self.pictures)}{posixpath.splitext(file.src_uri)[1].lower()}"
            if self.typesetter.can_draw(name, file.content_bytes):
                self.pictures[name] = file.content_bytes
                return [{"kind": "image", "file": name, "alt": alternative or file.name}]
            self.warn(
                f"The picture {excerpt(source)} cannot be printed. Save it as PNG, JPEG or SVG."
            )
        return [f"[{alternative or source}]"]

    def chart(self, index: int) -> dict[str, Any]:
        name = f"chart-{index}.svg"
        self.pictures[name] = paper_svg(self.charts[index]).encode()
        return {"kind": "chart", "file": name, "alt": self.charts[index].description}
