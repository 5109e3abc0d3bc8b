"""Macros for the mechanics in rulebook.toml."""

from collections.abc import Mapping

from rulepress.errors import Found, RulepressError, excerpt, find
from rulepress.views import mechanics as tables
from rulepress_macros.charts import subjects
from rulepress_macros.macros.dice import shown
from rulepress_macros.markup import as_text
from rulepress_macros.site import Site
from rulepress_macros.widgets import forms

__all__ = [
    "background_counter",
    "comparison_chart",
    "comparison_table",
    "criticals_table",
    "lookup_table",
    "mechanic_chance",
    "odds_chart",
    "odds_table",
    "pool_chart",
    "roller",
    "successes_table",
    "swap_effect",
]


def _particular(mechanic: str, offered: Mapping[str, Found], name: str, needs: str) -> Found:
    """A table or remark that only some mechanics have."""
    if name not in offered:
        raise RulepressError(f"{excerpt(mechanic)} will not do. Name a mechanic {needs}.")
    return offered[name]


def mechanic_chance(
    site: Site,
    mechanic: str,
    outcome: str | None = None,
    places: int = 0,
    exact: bool = False,
    alternative_dice: bool = False,
    **inputs: int,
) -> str:
    rule = site.book.mechanic(mechanic)
    check = site.book.stated_check(rule, inputs, ["alternative_dice"] * alternative_dice)
    return shown(check.chance(outcome), places, exact)


def swap_effect(site: Site, mechanic: str) -> str:
    """Where the alternative dice help and where they hurt, as a sentence."""
    remarks = site.book.mechanic(mechanic).remarks()
    return as_text(_particular(mechanic, remarks, "swap_effect", "that has alternative_dice"))


def odds_table(site: Site, mechanic: str) -> str:
    rule = site.book.mechanic(mechanic)
    return site.table(rule.odds_table(site.book.scale(rule)))


def criticals_table(site: Site, mechanic: str) -> str:
    offered = site.book.mechanic(mechanic).further_tables()
    return site.table(_particular(mechanic, offered, "criticals", "that has critical_success"))


def successes_table(site: Site, mechanic: str) -> str:
    offered = site.book.mechanic(mechanic).further_tables()
    return site.table(_particular(mechanic, offered, "successes", 'of kind "pool"'))


def odds_chart(site: Site, mechanic: str) -> str:
    return site.chart(subjects.outcomes(site.book, site.book.mechanic(mechanic)))


def pool_chart(site: Site, mechanic: str) -> str:
    return odds_chart(site, mechanic)


def lookup_table(site: Site, lookup: str) -> str:
    return site.table(tables.lookup(find("lookup", lookup, site.book.lookups)))


def comparison_table(site: Site) -> str:
    return site.table(tables.comparison(site.book))


def comparison_chart(site: Site) -> str:
    return site.chart(subjects.comparison(site.book) if tables.contenders(site.book) else None)


def roller(site: Site, mechanic: str, **inputs: int) -> str:
    return site.block(forms.mechanic_form(site.book, mechanic, inputs))


def background_counter(site: Site) -> str:
    return site.block(forms.background_form(site.book))
