"""Marks the blocks of an entry that is written in plain Markdown, so that it is set as one.

They gain only classes, line breaks and bold labels. Every word, heading and id stays where it was.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile

from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.shapes.fields import KIND
from rulepress_macros.pages.entries.shapes.lines import lines_of
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.rendering.field_lines import with_bold, with_breaks
from rulepress_macros.pages.tree import HEADINGS, Element, Node

_LISTS = ("ul", "ol")
_LINES = ("p", "li")
_TEXT = ("p", "dl", "hr", *_LISTS)
_FEWEST_SCORES, _MOST_SCORES, _LONGEST_SCORE = 3, 9, 12


def promote_name(page: Page, entries: Sequence[FoundEntry], edits: Edits) -> None:
    """Over a page that opens with `### Wolf`, the theme would put the title Wolf again."""
    if any(one.shape == "page" for one in entries):
        first, *others = [one for one in page.elements if one.tag in HEADINGS] or [page.tree]
        is_title = first in page.tree.elements()[:1] and loose(first.words()) == loose(page.title)
        if is_title and all(one.tag != "h1" for one in others):
            edits.retag(first, "h1")


def break_fields(entries: Iterable[FoundEntry], edits: Edits) -> None:
    """A lone monster is in no list and gets no panel, but its fields too keep their lines."""
    for entry in entries:
        for figure in entry.figures:
            labels = _labels_in(entry, figure) if figure.tag in _LINES else []
            if len(labels) > 1 and "\n" in figure.text() and not edits.is_replaced(figure):
                edits.replace(figure, partial(_set_lines, labels, False))


def mark_stat_blocks(entries: Sequence[FoundEntry], edits: Edits) -> None:
    labels: dict[Element, list[str]] = defaultdict(list)  # a paragraph may hold several entries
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
        for figure in (one for one in entry.figures if one.tag in _LINES):
            labels[figure] += _labels_in(entry, figure)
            for item in (one for one in figure.lineage() if one.tag == "li" and one is not figure):
                if (opening := item.words(inline=True)).endswith(":"):
                    labels[item] = labels[item] or [opening.rstrip(" :")]
        if parent.tag == "details" or "admonition" in parent.classes:
            _add(edits, parent, "rp-stat-box")
        else:
            panel = _mark_panel(entry, blocks, *places[blocks[0]], starts, edits)
            labels |= {one: labels[one] for one in panel if one.tag == "p"}
    for paragraph, names in labels.items():
        edits.replace(paragraph, partial(_set_lines, names, True))


def _mark_panel(
    entry: FoundEntry,
    figures: list[Element],
    siblings: list[Element],
    first: int,
    starts: set[Element],
    edits: Edits,
) -> list[Element]:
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
    runs = _runs(rest, figures, edits)
    panel = max(runs, key=lambda run: sum(one is not kind for one in run), default=[])
    scores = [one for one in panel if _are_scores(one)]
    after = rest[rest.index(panel[-1]) + 1 :] if panel else []
    if scores:  # a creature's traits and actions are part of its block
        panel += _traits(after)
    elif any(one.tag == "table" for one in panel):
        panel += takewhile(_is_named, after)
        # Of the traits under a table, the short ones were read as fields.
        traits = [one for one in panel if _is_named(one) and one.words().endswith(".")]
        figures = [one for one in figures if one not in traits]
    elif panel and panel[-1] is not kind:
        panel += [one for one in after[:1] if one.tag in _LISTS]
    if panel == [kind]:
        panel = []
    if title and title is siblings[first - 1] and siblings[first] in (*panel, kind):
        _add(edits, title, "rp-stat-title")
    if kind and kind not in panel:
        _add(edits, kind, "rp-stat-kind")
    for one, following in zip(panel, [*panel[1:], None], strict=False):
        is_line = one in figures and one is not kind and one.tag != "table"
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
        classes = ["rp-stat", *(name for name, has_it in roles.items() if has_it)]
        if one.tag == "table" and one not in scores:
            _embolden_cells(_labels_in(entry, one), one, edits)
            edits.replace(one, partial(_wrapped, [*classes, "rp-stat-table"]))
        else:
            _add(edits, one, *classes)
    return panel


def _runs(blocks: list[Element], figures: list[Element], edits: Edits) -> list[list[Element]]:
    """Figures that follow one another, with the rules between them and the lists that they open."""
    runs: list[list[Element]] = [[]]
    for one in blocks:
        opens_it = runs[-1] and one.tag in _LISTS and runs[-1][-1].words().endswith(":")
        is_a_figure = one in figures and (one.tag in _TEXT or _are_scores(one))
        if one.tag == "table" and not (is_a_figure or one.classes or edits.is_replaced(one)):
            # One column is a label over its values.
            is_a_figure = one in figures or (bool(runs[-1]) and Grid(one).width == 1)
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
        if _is_named(one) or (one.tag in _LISTS and end == count - 1):
            end = count
    return text[:end]


def _is_named(block: Element) -> bool:
    return block.tag == "p" and any(line[0].style == "bold" for line in lines_of(block)[:1])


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


def _labels_in(entry: FoundEntry, figure: Element) -> list[str]:
    return [label for label, one in entry.printed_in.items() if one is figure and label != KIND]


def _set_lines(labels: list[str], is_bold: bool, paragraph: Element) -> list[Node]:
    paragraph = with_breaks(labels, paragraph)
    return [with_bold(labels, paragraph) if is_bold else paragraph]


def _embolden_cells(labels: list[str], table: Element, edits: Edits) -> None:
    """A label that has no value is known by its column."""
    cells = Grid(table).by_element
    named = {cell for cell in cells if cell.words().strip(" :") in labels}
    columns = Counter(cells[one].column for one in named)
    for cell in filter(Element.words, cells):
        if cell in named or columns[cells[cell].column] > 1 or (not labels and cell.tag == "th"):
            edits.replace(cell, lambda one: [with_bold([one.words().strip(" :")], one)])


def _wrapped(classes: Sequence[str], table: Element) -> list[Node]:
    """The theme lets a table scroll only if it has no class."""
    return [Element("div", {"class": " ".join(classes)}, [table])]


def _add(edits: Edits, element: Element, *classes: str) -> None:
    edits.set(element, "class", " ".join((*element.classes, *classes)))
