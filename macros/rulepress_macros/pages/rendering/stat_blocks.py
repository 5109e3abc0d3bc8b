"""Marks the blocks of an entry that is written in plain Markdown, so that it is set as one.

They gain only classes and bold labels. Every word, heading and id stays where it was.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.shapes.fields import KIND
from rulepress_macros.pages.entries.shapes.lines import lines_of
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tree import HEADINGS, Element, Node

_LISTS = ("ul", "ol")
_TEXT = ("p", "dl", "hr", *_LISTS)
_FEWEST_SCORES, _MOST_SCORES, _LONGEST_SCORE = 3, 9, 12


def mark_stat_blocks(entries: Sequence[FoundEntry], edits: Edits) -> None:
    starts = {one.element for one in entries}
    places: dict[Element, tuple[list[Element], int]] = {}
    for entry in entries:
        holders = (holder for figure in entry.figures for holder in figure.lineage())
        if not entry.figures or any("rp-stat-block" in one.classes for one in holders):
            continue
        blocks = _blocks_of(entry.figures)
        if not blocks or (parent := blocks[0].parent) is None:
            continue
        if blocks[0] not in places:  # once for a page, however many entries it has
            siblings = parent.elements()
            places |= {one: (siblings, at) for at, one in enumerate(siblings)}
        _embolden_labels(entry, edits)
        if parent.tag == "details" or "admonition" in parent.classes:
            _add(edits, parent, "rp-stat-box")
        else:
            _mark_panel(entry, blocks, *places[blocks[0]], starts, edits)


def _mark_panel(
    entry: FoundEntry,
    figures: list[Element],
    siblings: list[Element],
    first: int,
    starts: set[Element],
    edits: Edits,
) -> None:
    title = next(
        (siblings[at] for at in range(first, -1, -1) if siblings[at].tag in HEADINGS), None
    )

    def belongs(one: Element) -> bool:
        is_over = one.tag in HEADINGS and title is not None and one.tag <= title.tag
        return not is_over and (one is entry.element or one not in starts)

    rest = [*takewhile(belongs, (siblings[at] for at in range(first, len(siblings))))]
    kind = entry.printed_in.get(KIND)
    if kind and [*entry.printed_in.values()].count(kind) > 1:
        kind = None  # it has other lines too
    panel = max(
        _runs(rest, figures), key=lambda run: sum(one is not kind for one in run), default=[]
    )
    scores = [one for one in panel if _are_scores(one)]
    after = rest[rest.index(panel[-1]) + 1 :] if panel else []
    if scores:  # a creature's traits and actions are part of its block
        panel += _traits(after)
    elif panel and panel[-1] is not kind:
        panel += [one for one in after[:1] if one.tag in _LISTS]
    if panel == [kind]:
        panel = []
    if title and title is siblings[first - 1] and siblings[first] in (*panel, kind):
        _add(edits, title, "rp-stat-title")
    if kind and kind not in panel:
        _add(edits, kind, "rp-stat-kind")
    for one, following in zip(panel, [*panel[1:], None], strict=False):
        is_line = one in figures and one is not kind and one not in scores
        roles = {
            "rp-stat-first": one is panel[0],
            "rp-stat-last": one is panel[-1],
            "rp-stat-kind": one is kind,
            "rp-stat-scores": one in scores,
            "rp-stat-line": is_line,
            "rp-stat-ruled": is_line
            and following
            and following.tag == "p"
            and following not in figures,
        }
        _add(edits, one, "rp-stat", *(name for name, has_it in roles.items() if has_it))


def _runs(blocks: list[Element], figures: list[Element]) -> list[list[Element]]:
    """Figures that follow one another, with the rules between them and the lists that they open."""
    runs: list[list[Element]] = [[]]
    for one in blocks:
        opens_it = runs[-1] and one.tag in _LISTS and runs[-1][-1].words().endswith(":")
        is_a_figure = one in figures and (one.tag in _TEXT or _are_scores(one))
        if is_a_figure or opens_it or (one.tag == "hr" and runs[-1]):
            runs[-1].append(one)
        elif runs[-1]:
            runs.append([])
    return [run[:-1] if run[-1].tag == "hr" else run for run in runs if run]


def _traits(blocks: Iterable[Element]) -> list[Element]:
    """Up to the last paragraph that opens in bold, and its list. What follows is description."""
    text = [*takewhile(lambda one: one.tag in (*_TEXT, *HEADINGS), blocks)]
    end = 0
    for count, one in enumerate(text, 1):
        is_named = one.tag == "p" and any(line[0].style == "bold" for line in lines_of(one)[:1])
        if is_named or (one.tag in _LISTS and end == count - 1):
            end = count
    return text[:end]


def _are_scores(element: Element) -> bool:
    if element.tag != "table" or element.classes:
        return False
    rows = Grid(element).texts()
    return (
        len(rows) == 2
        and _FEWEST_SCORES <= len(rows[0]) <= _MOST_SCORES
        and all(len(text) <= _LONGEST_SCORE for row in rows for text in row)
    )


def _blocks_of(figures: Sequence[Element]) -> list[Element]:
    """A list counts as one, and only if most of its items are figures."""
    counts: Counter[Element] = Counter()
    for figure in figures:
        counts[[figure, *(one for one in figure.lineage() if one.tag in _LISTS)][-1]] += 1
    return [one for one, count in counts.items() if 2 * count > len(one.elements("li"))]


def _embolden_labels(entry: FoundEntry, edits: Edits) -> None:
    for figure in entry.figures:
        labels = [label for label, one in entry.printed_in.items() if one is figure]
        if figure.tag in ("p", "li") and labels != [KIND]:
            bold = {one.words().strip(" :.") for one in figure.elements("strong", "b")}
            if plain := [label for label in labels if label not in bold]:
                edits.replace(figure, partial(_with_bold, plain))


def _with_bold(labels: list[str], paragraph: Element) -> list[Node]:
    """Each where it first stands as a word, with its colon."""
    children = paragraph.children
    for label in labels:
        pattern = re.compile(rf"(?<![^\W\d]){re.escape(label)}(?![^\W\d]):?")
        for at, node in enumerate(children):
            if isinstance(node, str) and (match := pattern.search(node)):
                bold = Element("b", children=[match[0]])
                before, after = node[: match.start()], node[match.end() :]
                children = [*children[:at], before, bold, after, *children[at + 1 :]]
                break
    return [replace(paragraph, children=children, source="")]


def _add(edits: Edits, element: Element, *classes: str) -> None:
    edits.set(element, "class", " ".join((*element.classes, *classes)))
