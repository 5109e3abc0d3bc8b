"""Finds the level tables that a comment gives to a class."""

from collections.abc import Iterator

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.errors import RulepressError
from rulepress_macros.pages.classes.declaration import declared_in, read_declaration
from rulepress_macros.pages.classes.table import ClassTable, has_levels, read_class_table
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.outline import blocks
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.lines import RowLines


def find(page: Page, found: Findings) -> Iterator[ClassTable | Diagnostic]:
    lines = RowLines(page.authored)
    for block in blocks(page, found) if "<!--" in page.tree.source else ():
        if (text := declared_in(block.comments)) is None:
            continue
        element = block.element
        if has_levels(element):
            try:
                table = read_class_table(read_declaration(text), block, lines)
            except RulepressError as error:
                line = element.line or lines.of(Grid(element))[0]
                weight = Weight.ERROR if page.options.careful else Weight.NOTE
                yield Diagnostic(line, str(error), "", weight)
            else:
                yield table
                yield from _doubts(table)
        elif page.options.careful:  # other programs have such comments too
            yield Diagnostic(
                element.line,
                f"<!-- class:{text} --> has no level table straight after it.",
                "Move it to the line before a table that has a heading called Level.",
            )


def _doubts(table: ClassTable) -> Iterator[Diagnostic]:
    if table.completed != table.declaration:
        what = f"Some numbers of {table.declaration.name} do not roll, as their dice are in doubt."
        fix = f"Write {table.completed} if that is right, or name the columns after “text:”."
        yield Diagnostic(table.line, what, fix, Weight.NOTE)
