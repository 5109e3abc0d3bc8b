"""Charts of any dice expression."""

import re
from textwrap import fill

from rulepress.text.numbers import listed, percent
from rulepress.views.lab import Chances, Totals
from rulepress_macros.charts.values import Chart, Series

_LETTERS_UNDER_BARS = 44


def odds_chart(shown: Chances | Totals) -> Chart:
    return _chances(shown) if isinstance(shown, Chances) else _totals(shown)


def _chances(shown: Chances) -> Chart:
    pairs = zip(shown.names, shown.chances, strict=True)
    description = " ".join(f"{name}: {percent(chance)}." for name, chance in pairs)
    names = tuple(_wrapped(name, _LETTERS_UNDER_BARS // len(shown.names)) for name in shown.names)
    series = (
        Series("Succeeds", tuple(float(chance * 100) for chance in shown.chances)),
        Series("Fails", tuple(float(100 - chance * 100) for chance in shown.chances)),
    )
    return Chart("stacks", shown.title, description, "Roll", "Chance", names, series)


def _wrapped(name: str, width: int) -> str:
    """In lines that break between the parts of an expression."""
    if len(name) <= width:
        return name
    return fill(re.sub(r"(?<=,)(?![0-9]{3})|(?<=[^\s])(?=[≥≤<>=])", " ", name), width)


def _totals(shown: Totals) -> Chart:
    series, facts = [], []
    for name, chances in zip(shown.names, shown.chances, strict=True):
        series.append(Series(name, tuple(float(chance * 100) for chance in chances)))
        rows = [row for row in zip(shown.labels, chances, strict=True) if row[1]]
        label, peak = max(rows, key=lambda row: row[1])
        facts.append(
            f"{name} runs from {rows[0][0]} to {rows[-1][0]}, "
            f"and peaks at {percent(peak, 1)} for {label}."
        )
    title = f"{listed(shown.names, 'against')}: {shown.title.lower()}"
    positions = tuple(shown.starts)
    return Chart("lines", title, " ".join(facts), "Total", "Chance", positions, tuple(series))
