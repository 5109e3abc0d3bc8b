"""Drawing a chart with matplotlib, at a size that reads on a phone and in a printed column."""

import io
import warnings
from collections.abc import Sequence
from itertools import cycle
from math import ceil
from textwrap import shorten
from typing import Any

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from rulepress.text.numbers import MINUS
from rulepress_macros.charts.colours import PLACEHOLDERS
from rulepress_macros.charts.values import HEAT_BANDS, Chart

_INK, _PAPER, _RULE = (PLACEHOLDERS[name] for name in ("ink", "paper", "rule"))
# Sizes are in inches. Margins are fixed because measuring the labels would double the time.
_WIDTH, _PLOT_HEIGHT, _LEFT, _BELOW, _EDGE, _LEGEND_ROW = 4.0, 2.0, 0.62, 0.5, 0.1, 0.21
_LABEL_LINE = 0.26
_MOST_MARKERS = 40
_STYLE: Any = {
    "svg.fonttype": "none",
    "font.family": "STIXGeneral",  # bundled with matplotlib, and about as wide as the book face
    "font.size": 11,
    "text.parse_math": False,
    "text.color": _INK,
    "axes.edgecolor": _INK,
    "axes.labelcolor": _INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": _INK,
    "ytick.color": _INK,
    "grid.color": _RULE,
    "grid.linewidth": 0.5,
}


def draw(chart: Chart) -> str:
    names = HEAT_BANDS if chart.kind == "heat" else [series.name for series in chart.series]
    rows, columns = _legend_shape(names)
    extra_lines = max(str(label).count("\n") for label in chart.positions)
    below = _BELOW + _LEGEND_ROW * rows + _LABEL_LINE * extra_lines
    height = _PLOT_HEIGHT + below + _EDGE
    with rc_context(_STYLE | {"svg.hashsalt": chart.title}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser, not this font, draws the text
        figure = Figure(figsize=(_WIDTH, height))
        axes = figure.add_axes(
            (_LEFT / _WIDTH, below / height, 1 - (_LEFT + _EDGE) / _WIDTH, _PLOT_HEIGHT / height)
        )
        plot = {"heat": _heat, "stacks": _stacks}.get(chart.kind, _lines)
        handles = plot(axes, chart)
        axes.set_xlabel(chart.across)
        axes.set_ylabel(chart.up)
        axes.xaxis.set_label_coords(0.5, -0.14 - _LABEL_LINE * extra_lines / _PLOT_HEIGHT)
        axes.yaxis.set_label_coords(-0.135, 0.5)
        axes.set_title("", y=1)  # a fixed place spares matplotlib a pass over every label
        figure.legend(
            handles,
            [shorten(name, 56, placeholder="…") for name in names],
            loc="lower center",
            ncols=columns,
            frameon=False,
            borderaxespad=0,
            borderpad=0.1,
            columnspacing=1,
            handletextpad=0.5,
            labelspacing=0.3,
        )
        figure.patch.set_visible(False)
        axes.patch.set_visible(False)
        output = io.StringIO()
        FigureCanvasSVG(figure).print_svg(output, metadata={"Date": None})  # type: ignore[no-untyped-call]
    return output.getvalue()


def _legend_shape(names: Sequence[str]) -> tuple[int, int]:
    """As few rows as will hold the names, evenly filled."""
    longest = max(map(len, names))
    most_columns = 1 + sum(longest <= length for length in (8, 14, 22))
    rows = ceil(len(names) / most_columns)
    return rows, ceil(len(names) / rows)


def _ticks(axes: Axes, unit: str) -> None:
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}{unit}".replace("-", MINUS))
    axes.grid(axis="y")


def _lines(axes: Axes, chart: Chart) -> Sequence[Artist]:
    """Each line differs in dash and marker as well as colour."""
    colours = cycle(PLACEHOLDERS[f"series-{index}"] for index in range(1, 5))
    dashes = cycle(("-", "--", ":", "-.", (0, (6, 1.5))))
    handles: list[Artist] = []
    for series, colour, dash, marker in zip(
        chart.series, colours, dashes, cycle("os^Dx+v"), strict=False
    ):
        handles += axes.plot(
            chart.positions,
            series.values,
            color=colour,
            linestyle=dash,
            linewidth=1.3,
            marker=marker if len(chart.positions) <= _MOST_MARKERS else "",
            markersize=5.5 if marker in "x+" else 3.5,
            markerfacecolor=colour if len(handles) % 2 == 0 else _PAPER,
            drawstyle="steps-post" if chart.kind == "steps" else "default",
            clip_on=False,
        )
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=not chart.unit, steps=[1, 2, 2.5, 5, 10]))
    if chart.unit:
        peak = max(max(series.values) for series in chart.series)
        axes.set_ylim(0, 100 if peak > 60 else None)
    _ticks(axes, chart.unit)
    return handles


def _boxes(
    axes: Axes, boxes: list[tuple[float, float, float, float]], fill: ColorType, edge: str
) -> Artist:
    corners = [
        [(left, low), (right, low), (right, high), (left, high)] for left, right, low, high in boxes
    ]
    axes.add_collection(
        PolyCollection(corners, facecolors=[fill], edgecolors=edge, linewidths=0.4, clip_on=False),
        autolim=False,
    )
    return Patch(facecolor=fill, edgecolor=_INK, linewidth=0.4)


def _stacks(axes: Axes, chart: Chart) -> Sequence[Artist]:
    """Outcomes are stacked from the worst up, and the better each is, the stronger its colour."""
    tops = [0.0] * len(chart.positions)
    handles = []
    for rank, series in enumerate(chart.series):
        boxes = [
            (at - 0.38, at + 0.38, tops[at], tops[at] + value)
            for at, value in enumerate(series.values)
        ]
        strength = 0.9 * rank / max(1, len(chart.series) - 1)
        handles.append(_boxes(axes, boxes, (PLACEHOLDERS["series-1"], strength), _INK))
        tops = [box[3] for box in boxes]
    axes.set(xlim=(-0.6, len(tops) - 0.4), ylim=(0, 100), yticks=range(0, 101, 25))
    axes.set_xticks(range(len(tops)), map(str, chart.positions))
    _ticks(axes, chart.unit)
    axes.grid(visible=False)  # it would show through the paler outcomes
    return handles


def _heat(axes: Axes, chart: Chart) -> Sequence[Artist]:
    cells = [
        (band, (score - 0.5, score + 0.5, level - 0.5, level + 0.5))
        for level, series in enumerate(chart.series, 1)
        for score, band in enumerate(series.values, int(chart.positions[0]))
    ]
    axes.set(xlim=(cells[0][1][0], cells[-1][1][1]), ylim=(0.5, len(chart.series) + 0.5))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(9, integer=True, steps=[1, 2, 5, 10]))
    fills = [PLACEHOLDERS[f"heat-{shade}"] for shade in range(len(HEAT_BANDS))]
    return [
        _boxes(axes, [box for band, box in cells if band == shade], fill, _RULE)
        for shade, fill in enumerate(fills)
    ]
