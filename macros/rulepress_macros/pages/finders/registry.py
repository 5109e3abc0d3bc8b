"""The finders, in the order that they run. Each may ask what earlier ones found."""

from collections.abc import Callable, Iterable

from rulepress_macros.pages.finders import (
    averages,
    dice_in_text,
    embeds,
    level_tables,
    links,
    queries,
    random_tables,
    scripts,
    sections,
)
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page

FINDERS: list[Callable[[Page, Findings], Iterable[object]]] = [
    sections.find,
    scripts.find,
    links.find,
    queries.find,
    embeds.find,
    level_tables.find,
    random_tables.find,
    dice_in_text.find,
    averages.find,
]
