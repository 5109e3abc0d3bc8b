"""What one build knows, shared by the plugin and the macros."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rulepress.diagnostics import Diagnostics
from rulepress.rules.rulebook import Rulebook
from rulepress.views.table import Table
from rulepress_macros.charts.svg import screen_svg
from rulepress_macros.charts.values import Chart
from rulepress_macros.markup import element, joined
from rulepress_macros.pages.rendering.renderer import Renderer
from rulepress_macros.widgets.table import table_html

_BLOCK = re.compile(r'(<p(?: data-rp-line="\d+")?>)?<div data-block="(\d+)"></div>(?(1)</p>)')
_CHART = re.compile(r'(<div class="rp-picture" data-chart="(\d+)"[^>]*>)')


class OpenPage(NamedTuple):
    """The page whose macros are running."""

    path: str
    file: Path
    lines_of_front_matter: int


@dataclass
class Site:
    book: Rulebook
    diagnostics: Diagnostics
    charts: list[Chart] = field(default_factory=list)
    later: list[Callable[[], str]] = field(default_factory=list)
    """Blocks that are drawn when the index is whole."""
    last_checks: list[Callable[[], str]] = field(default_factory=list)
    """Run when every page has been drawn."""
    panels: set[tuple[str, str]] = field(default_factory=set)
    """The page and class of each character panel that a macro has placed."""
    page: OpenPage = field(init=False)
    renderer: Renderer = field(init=False)
    _blocks: list[str] = field(default_factory=list)

    def block(self, *html: str) -> str:
        """A marker that stands for HTML until Markdown has run.

        Markdown would otherwise reread the text of a table that sits in a note, a tab or a list.
        """
        self._blocks.append(joined(html))
        return element("div", data_block=len(self._blocks) - 1)

    def table(self, table: Table) -> str:
        return self.block(table_html(table))

    def chart(self, *charts: Chart | None) -> str:
        figures = [self._figure(chart) for chart in charts if chart]
        return self.block(*figures) if figures else ""

    def _figure(self, chart: Chart) -> str:
        self.charts.append(chart)
        picture = element(
            "div",
            class_="rp-picture",
            data_chart=len(self.charts) - 1,
            role="img",
            aria_label=chart.description,
        )
        return element("figure", element("figcaption", chart.title), picture, class_="rp-chart")

    def with_blocks(self, html: str) -> str:
        return _BLOCK.sub(lambda match: self._blocks[int(match[2])], html)

    def with_pictures(self, html: str) -> str:
        """Done last, so that the search index and the booklet need not wade through SVG."""
        return _CHART.sub(lambda match: match[1] + screen_svg(self.charts[int(match[2])]), html)
