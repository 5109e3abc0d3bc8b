"""A stat block as nodes, whether it was a fence, a callout or a run of marked Markdown."""

from collections.abc import Callable, Iterator
from itertools import groupby

from rulepress_macros.pages import tree
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.tree import Element
from rulepress_macros.paper.nodes import Block, Group, Node, Scores, Span

Reduce = Callable[[Element], list[Node]]
"""Gives the nodes within an element."""

_STYLES = {
    "rp-stat-block": "stats",
    "rp-stat-name": "stat-name",
    "rp-stat-heading": "stat-heading",
    "rp-stat-kind": "stat-line",
    "rp-stat-line": "stat-line",
}


def gathered(content: list[Element | str]) -> list[Element | str]:
    """Each run of marked blocks, in an element of its own."""
    found: list[Element | str] = []
    run: Element | None = None
    for node in content:
        classes = node.classes if isinstance(node, Element) else []
        if "rp-stat-first" in classes:
            found.append(run := Element("div", {"class": "rp-stat-block"}))
        (run.children if run else found).append(node)
        run = None if "rp-stat-last" in classes else run
    return found


def stat_nodes(element: Element, reduce: Reduce) -> list[Node] | None:
    """None for what is no part of a stat block, or is set as it would be elsewhere."""
    classes = element.classes
    if "rp-stat-fields" in classes:
        return [*_fields(element, reduce), *_rule_under(element)]
    if "rp-stat-scores" in classes:
        labels, values = ([one.element for one in row] for row in Grid(element).cells)
        return [_scores(labels, values, reduce)] if len(labels) == len(values) else None
    if "rp-stat-label" in classes:
        return [Span("bold", children=[Span("emph", children=reduce(element))])]
    if "rp-stat-box" in classes:
        return [Block("stats", children=reduce(_with_name(element)))]
    style = next((_STYLES[name] for name in classes if name in _STYLES), None)
    is_text = element.tag in ("p", "div")
    if not (style and is_text):
        return None
    return [Block(style, children=reduce(element)), *_rule_under(element)]


def _rule_under(element: Element) -> list[Node]:
    return [Block("stat-rule")] if "rp-stat-ruled" in element.classes else []


def _with_name(callout: Element) -> Element:
    def named(node: tree.Node) -> tree.Node:
        if isinstance(node, Element) and (
            node.tag == "summary" or "admonition-title" in node.classes
        ):
            return Element("p", {"class": "rp-stat-name"}, node.children)
        return node

    return Element("div", children=[*map(named, callout.children)])


def _fields(fields: Element, reduce: Reduce) -> Iterator[Node]:
    for form, group in groupby(fields.elements(), lambda row: row.get("class")):
        rows = [*group]
        labels, values = (
            [one for row in rows for one in row.elements(tag)] for tag in ("dt", "dd")
        )
        if form == "rp-stat-score":
            yield _scores(labels, values, reduce)
        elif form == "rp-stat-kind":
            words = [node for value in values for node in (", ", *reduce(value))][1:]
            yield Block("stat-line", children=[Span("emph", children=words)])
        else:
            for label, value in zip(labels, values, strict=True):
                bold = Span("bold", children=reduce(label))
                yield Block("stat-line", children=[bold, " ", *reduce(value)])


def _scores(labels: list[Element], values: list[Element], reduce: Reduce) -> Scores:
    return Scores(children=[Group(children=reduce(one)) for one in (*labels, *values)])
