"""Macros for the mechanics in rulebook.toml."""

from itertools import groupby
from typing import TypeVar

from rulepress.errors import RulepressError, excerpt, find
from rulepress.mechanics.check import Options
from rulepress.mechanics.inputs import read_inputs
from rulepress.mechanics.kinds.pool import Pool, PoolCheck
from rulepress.mechanics.kinds.target import TargetRoll
from rulepress.text.numbers import listed, number, typeset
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
    "mechanic_chance",
    "odds_table",
    "pool_chart",
    "roller",
    "successes_table",
    "swap_effect",
]

Kind = TypeVar("Kind", Pool, TargetRoll)


def _of_kind(site: Site, key: str, kind: type[Kind], needs: str | None = None) -> Kind:
    rule = site.book.mechanic(key)
    if not isinstance(rule, kind):
        raise RulepressError(
            f"{excerpt(key)} will not do. "
            f'Name a mechanic of kind "{"pool" if kind is Pool else "target"}".'
        )
    if needs and getattr(rule, needs) is None:
        raise RulepressError(f"{excerpt(key)} has no {needs}. Add it to rulebook.toml.")
    return rule


def mechanic_chance(
    site: Site,
    mechanic: str,
    outcome: str = "success",
    places: int = 0,
    exact: bool = False,
    alternative_dice: bool = False,
    **inputs: int,
) -> str:
    rule = site.book.mechanic(mechanic)
    values = read_inputs(rule.inputs(site.book.scores), inputs)
    check = rule.check(values, Options(alternative_dice=alternative_dice, criticals=True))
    if isinstance(check, PoolCheck) and not check.announced:
        raise RulepressError(f"Give a difficulty: {listed(check.pool.difficulties, 'or')}.")
    return shown(find("outcome", outcome, check.outcomes()), places, exact)


def swap_effect(site: Site, mechanic: str) -> str:
    """Where the alternative dice help and where they hurt, as a sentence."""
    rule = _of_kind(site, mechanic, TargetRoll, "alternative_dice")

    def effect(added: int) -> str:
        own, other = (check.odds() for check in tables.variants(rule, added))
        return "helps" if other > own else "hurts" if other < own else "changes nothing"

    clauses = []
    for verb, run in groupby(tables.amounts(rule), effect):
        first, *rest = run
        clauses.append(
            f"{verb} "
            + (f"from {number(first)} to {number(rest[-1])}" if rest else f"at {number(first)}")
        )
    # At the very top both sets of dice are certain, which is not worth a clause.
    clauses = clauses[:-1] if len(clauses) > 1 and verb == "changes nothing" else clauses
    dice = typeset(rule.alternative_dice or "")
    return as_text(f"Sum the score, bonus and modifiers: {dice} {listed(clauses)}.")


def odds_table(site: Site, mechanic: str) -> str:
    return site.table(tables.success(site.book, site.book.mechanic(mechanic)))


def criticals_table(site: Site, mechanic: str) -> str:
    rule = _of_kind(site, mechanic, TargetRoll)
    if not rule.has_criticals:
        raise RulepressError(
            f"{excerpt(mechanic)} has no criticals. Add critical_success to rulebook.toml."
        )
    return site.table(tables.criticals(rule))


def successes_table(site: Site, mechanic: str) -> str:
    return site.table(tables.successes(_of_kind(site, mechanic, Pool)))


def pool_chart(site: Site, mechanic: str) -> str:
    return site.chart(subjects.pool_outcomes(_of_kind(site, mechanic, Pool)))


def comparison_table(site: Site) -> str:
    return site.table(tables.comparison(site.book))


def comparison_chart(site: Site) -> str:
    return site.chart(subjects.comparison(site.book) if site.book.mechanics else None)


def roller(site: Site, mechanic: str, **inputs: int) -> str:
    return site.block(forms.mechanic_form(site.book, mechanic, inputs))


def background_counter(site: Site) -> str:
    if site.book.background_rule is None:
        raise RulepressError("No pool has background_words. Add it to rulebook.toml.")
    return site.block(forms.background_form(site.book))
