"""What a class's table gains: marks for the reader's row, buttons in its cells, and the panel."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from rulepress.characters import creation
from rulepress.characters.character import Character, sample_character
from rulepress.diagnostics import Diagnostic, Diagnostics, Weight
from rulepress.errors import RulepressError
from rulepress.rules.rulebook import Rulebook
from rulepress.views.levels import cells_by_level
from rulepress.views.table import Cell
from rulepress_macros.level_tables.vocabulary import folded
from rulepress_macros.markup import Html, element
from rulepress_macros.pages.classes.joining import PageClass
from rulepress_macros.pages.classes.table import ClassTable
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tables.catalogue import Catalogue
from rulepress_macros.pages.tree import Element, Node
from rulepress_macros.widgets.panel import character_panel, whose_note


def panel_with_tables(sample: Character, tables: Catalogue, shelf: Callable[[], str]) -> Html:
    """It knows the random tables that a character is made from."""
    keys = {name: tables.find(name).table.key for name in creation.table_names(sample)}
    return character_panel(sample, **({"data_tables": keys, "data_shelf": shelf()} if keys else {}))


@dataclass(frozen=True)
class ClassDrawing:
    book: Rulebook
    classes: Sequence[PageClass]
    panels: Set[tuple[str, str]]
    """The page and class of each panel that the author has placed."""
    diagnostics: Diagnostics

    def draw(self, page: Page, edits: Edits, tables: Catalogue, shelf: Callable[[], str]) -> None:
        additions: dict[Element, list[Node]] = {}
        for one in self.classes:
            if not (here := [table for table, home in one.tables.items() if home is page]):
                continue
            for table in here:
                _mark_levels(one, table, edits)
                _add_buttons(one, table, edits)
            sample = sample_character(self.book, one.key)
            is_placed = any(key == one.key for _, key in self.panels)
            if not is_placed and here[0] is next(iter(one.tables)):
                try:
                    panel = parse(panel_with_tables(sample, tables, shelf)).children
                    additions.setdefault(_above_panel(here[0]), []).extend(panel)
                except RulepressError as error:
                    fault = Diagnostic(here[0].line, str(error), "", Weight.ERROR, page.file)
                    self.diagnostics.add(fault)
            elif (page.path, one.key) not in self.panels:
                additions[here[-1].block.element] = parse(whose_note(sample)).children
        for place, nodes in additions.items():
            edits.replace(place, partial(_followed_by, nodes))


def _followed_by(nodes: list[Node], edited: Element) -> list[Node]:
    return [edited, *nodes]


def _above_panel(table: ClassTable) -> Element:
    """The class's own heading, or else the table's, or else the table."""
    headed = [one for one in table.block.section.lineage() if one.level]
    own = [one for one in headed if folded(table.declaration.name) in folded(one.heading)]
    return next((one.element for one in (*own[::-1], *headed)), table.block.element)


def _mark_levels(owner: PageClass, table: ClassTable, edits: Edits) -> None:
    rows = table.levels.rows
    for _, band in groupby(sorted(filter(None, rows)), rows.get):
        first, *rest = band
        last = max([first, *rest])
        if last == table.levels.highest_level:
            last = owner.rules.highest_level
        for one in table.elements_of(first):
            for name, value in {"class": owner.key, "from": first, "to": last}.items():
                edits.set(one, f"data-{name}", str(value))


def _add_buttons(owner: PageClass, table: ClassTable, edits: Edits) -> None:
    """A cell that serves several levels rolls for the first of them."""
    for place, cell in dict(reversed([*_rolls(owner, table)])).items():
        edits.set(place, "class", " ".join([*place.classes, "rp-level-roll"]))
        edits.replace(place, partial(_with_button, cell))


def _rolls(owner: PageClass, table: ClassTable) -> Iterator[tuple[Element, Cell]]:
    cells = cells_by_level(owner.key, owner.rules)
    sources = [one.source for one in table.columns]
    columns = [*zip(owner.column_keys[table], sources, strict=True)]
    for key, source in columns + ([("hit_dice", table.hit_dice)] if table.hit_dice else []):
        for level in sorted(table.levels.rows):
            cell, place = cells[key][level], table.cell(level, source)
            if place and isinstance(cell, Cell) and cell.roll:
                yield place, cell


def _with_button(cell: Cell, edited: Element) -> list[Node]:
    """A link, such as a footnote's, cannot be within a button, so it follows."""
    links = [
        one for one in edited.elements() if any(it.tag == "a" for it in (one, *one.descendants()))
    ]
    words = [one for one in edited.children if one not in links]
    has_words = Element("", children=words).words()
    button = element("button", type="button", class_="rp-die", data_roll=cell.roll)
    attributes = {**parse(button).elements()[0].attributes, "aria-label": cell.roll_name}
    children = [Element("button", attributes, words if has_words else ["Roll"]), *links]
    return [Element(edited.tag, edited.attributes, [*children], edited.parent, edited.line)]
