"""A chart as SVG whose colours are CSS variables, so one picture serves light, dark and paper."""

import re
from functools import lru_cache

from rulepress_macros.charts.ahead import Drawings
from rulepress_macros.charts.colours import PAPER_COLOURS, PLACEHOLDERS
from rulepress_macros.charts.values import Chart

_DRAWINGS = Drawings()
draw_ahead = _DRAWINGS.begin


@lru_cache(maxsize=1024)
def screen_svg(chart: Chart) -> str:
    svg = _DRAWINGS.take(chart)
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<(metadata|style).*?</\1>", "", svg, flags=re.DOTALL)
    svg = re.sub(r"<[^>]+>", _tidy_tag, svg)
    return re.sub(r">\s+<", "><", svg)


def paper_svg(chart: Chart) -> str:
    """typst drops lines that are coloured with var()."""
    svg = re.sub(
        r"var\(--rp-([\w-]+)\)",
        lambda match: PAPER_COLOURS.get(match[1], match[0]),
        screen_svg(chart),
    )
    return svg.replace("<svg", '<svg font-family="Libertinus Serif"', 1)


def _tidy_tag(match: re.Match[str]) -> str:
    """Only tags are touched, never the text of a label."""
    tag = " ".join(match[0].split())
    tag = re.sub(r'^<g id="[^"]*"', "<g", tag)  # these repeat from chart to chart
    tag = re.sub(r"font-family: [^;\"]*;? ?", "", tag)
    tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    if "#0a0b" in tag:
        for name, placeholder in PLACEHOLDERS.items():
            tag = tag.replace(placeholder, f"var(--rp-{name})")
    return tag
