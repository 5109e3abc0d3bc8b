"""All that paper is told of a site, as plain values."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.charts.values import Chart
from rulepress_macros.pages.page import Page

MenuItem: TypeAlias = "str | Section"
"""A page is given by its path."""


class Section(NamedTuple):
    title: str
    items: Sequence[MenuItem]


class SiteFile(NamedTuple):
    path: str
    address: str
    read: Callable[[], bytes]
    is_in_docs: bool = True


class Imprint(NamedTuple):
    title: str
    description: str = ""
    copyright: str = ""
    language: str = "en"


@dataclass(frozen=True)
class Manuscript:
    imprint: Imprint
    menu: Sequence[MenuItem]
    paths: Collection[str]
    """Of every public page, in the menu or not."""
    page: Callable[[str], Page]
    """It is asked only for what is printed."""
    files: Sequence[SiteFile]
    rulebook: Rulebook
    charts: Sequence[Chart]
    site_url: str | None
    settings_file: Path
    rules_folder: Path


def paths_in(menu: Iterable[MenuItem]) -> Iterator[str]:
    for item in menu:
        yield from paths_in(item.items) if isinstance(item, Section) else [item]
