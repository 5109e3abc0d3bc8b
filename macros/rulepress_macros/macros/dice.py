"""Macros for any dice expression."""

from fractions import Fraction

from rulepress import odds
from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt
from rulepress.text.expressions import in_words
from rulepress.text.numbers import decimal, number_between, percent, typeset
from rulepress.views.lab import Chances, Totals, compare, study
from rulepress_macros.charts.distributions import odds_chart
from rulepress_macros.markup import as_text, element
from rulepress_macros.site import Site
from rulepress_macros.widgets import forms
from rulepress_macros.widgets.lab import lab
from rulepress_macros.widgets.table import table_html

__all__ = [
    "chance",
    "dice",
    "dice_box",
    "distribution_chart",
    "distribution_table",
    "mean",
    "odds_lab",
]

MOST_PLACES = 10


def shown(probability: Fraction, places: int, exact: bool) -> str:
    return as_text(
        str(probability)
        if exact
        else percent(probability, number_between("places", places, 0, MOST_PLACES))
    )


def dice(site: Site, expression: str) -> str:
    text = typeset(expression)
    request = {"action": "roll_dice", "dice": text}
    title = in_words(parse(expression))
    return element(
        "button",
        as_text(text),
        type="button",
        class_="rp-die",
        data_roll=request,
        aria_label=f"Roll {text}",
        title=title,
    )


def chance(site: Site, expression: str, places: int = 0, exact: bool = False) -> str:
    if (probability := odds(expression).probability) is None:
        raise RulepressError(f'{excerpt(expression)} has no comparison. Add one, as in "3d6>=11".')
    return shown(probability, places, exact)


def mean(site: Site, expression: str, places: int = 2) -> str:
    return decimal(odds(expression).mean, number_between("places", places, 0, MOST_PLACES))


def _compared(expressions: tuple[str, ...], view: str = "exactly") -> list[Chances | Totals]:
    return compare([study(expression) for expression in expressions], view)


def distribution_table(
    site: Site, *expressions: str, view: str = "exactly", exact: bool = False
) -> str:
    tables = (one.table(fractions=exact) for one in _compared(expressions, view))
    return site.block(*map(table_html, tables))


def distribution_chart(site: Site, *expressions: str, view: str = "exactly") -> str:
    return site.chart(*map(odds_chart, _compared(expressions, view)))


def dice_box(site: Site, expression: str = "") -> str:
    return site.block(forms.dice_form(site.book, expression))


def odds_lab(site: Site, *expressions: str) -> str:
    if expressions:
        _compared(expressions)  # a mistake should stop the build, not greet the reader
    return site.block(lab(expressions))
