"""Finds the tables and lists of a page that are rolled on, and the slips in them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

from rulepress.diagnostics import Diagnostic
from rulepress.errors import RulepressError
from rulepress.prose.forms import Forms
from rulepress.random_tables.doubts import NO_DICE
from rulepress.random_tables.reading import Reading, read_list, read_table
from rulepress.random_tables.results import tables_named
from rulepress.random_tables.surroundings import Setting
from rulepress.random_tables.table import Cell, RandomTable
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.finders.sections import Anchor
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.labels import table_name
from rulepress_macros.pages.outline import Block, blocks, is_left_alone
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.errata import checked, errata, needless
from rulepress_macros.pages.tables.found import (
    FoundTable,
    LikelyTable,
    PrintedTable,
    TableReference,
    TableTarget,
)
from rulepress_macros.pages.tables.lines import RowLines
from rulepress_macros.pages.tables.naming import distinct_names, link_targets
from rulepress_macros.pages.tables.rollers import aimed_at, as_rolled_by, blanks_in, is_roller
from rulepress_macros.pages.tree import Element


def find(page: Page, found: Findings) -> Iterator[object]:
    if not (page.options.tables or "<!--" in page.tree.source):
        return
    printed: list[tuple[Block, Grid, list[Reading]]] = []
    rollers = [*filter(is_roller, found.of(Link))]
    for block in blocks(page, found):
        yield from _misplaced_comment(block)
        declared = block.declared or ""
        is_wanted = (page.options.tables or declared) and declared.lower() != "no"
        if is_wanted and block.element.tag in ("table", "ol", "ul"):
            grid = Grid(block.element)
            try:
                if readings := _rolled(page, block, grid, aimed_at(block.element, rollers)):
                    printed.append((block, grid, readings))
            except RulepressError as error:
                yield Diagnostic(block.element.line, "This table cannot roll.", str(error))
    names = distinct_names([(one[0], one[2]) for one in printed], page.options.forms)
    lines, keys = RowLines(page.authored), []
    for (block, grid, readings), own_names in zip(printed, names, strict=True):
        named = [
            replace(reading, table=replace(reading.table, name=name))
            for reading, name in zip(readings, own_names, strict=True)
        ]
        row_lines = lines.of(grid)
        # Rows that do not fit their dice are meant, once errata record every slip.
        named = [
            replace(one, doubt="") if one.instead and not _slips(one, block, row_lines) else one
            for one in named
        ]
        for one in named:
            if one.likely:
                offered = replace(one.table, dice=one.instead or one.table.dice)
                yield LikelyTable(offered, page.path, row_lines[0], one.doubt)
            if one.likely and one.instead:
                yield from _slips(one, block, row_lines)
        if rolling := [reading for reading in named if not reading.likely]:
            table = _printed(page, found, block, grid, rolling, row_lines)
            keys.append((block, table.tables[0].table.key))
            yield from (table, Anchor(table.tables[0].anchor))
            yield from needless(errata(block.comments), rolling, table.tables[0])
            yield from (slip for one in table.tables for slip in one.slips)
    yield from (TableTarget(*pair) for pair in link_targets(keys).items())


def _misplaced_comment(block: Block) -> Iterator[Diagnostic]:
    declared, line = block.declared, block.element.line
    if declared is None or declared.lower() == "no":
        return
    if block.element.tag not in ("table", "ol", "ul"):
        what = f"<!-- roll: {declared} --> has no table or list straight after it."
        yield Diagnostic(line, what, "Move it to the line before one.")
    elif not declared:
        fix = "Write <!-- roll: 2d6 --> or <!-- roll: no -->."
        yield Diagnostic(line, "This comment names no dice.", fix)


def _rolled(page: Page, block: Block, grid: Grid, rollers: list[Link]) -> list[Reading]:
    """A roller takes any item of a list that names no dice, each as likely as the next."""
    setting, forms = block.setting(page), page.options.forms
    readings = _readings(grid, setting, forms)
    is_silent = all(one.doubt == NO_DICE and not one.table.rows for one in readings)
    if rollers and setting.careful and grid.is_list and is_silent and len(grid.rows) > 1:
        readings = _readings(grid, replace(setting, declared=f"d{len(grid.rows)}"), forms)
    return [replace(one, table=as_rolled_by(rollers, one.table)) for one in readings]


def _slips(reading: Reading, block: Block, lines: list[int | None]) -> tuple[Diagnostic, ...]:
    return checked(reading, errata(block.comments), lambda place: lines[place[0]])[0]


def _readings(grid: Grid, setting: Setting, forms: Forms) -> list[Reading]:
    if not grid.is_list:
        return read_table(grid.results, setting, forms)
    start = grid.element.get("start")
    first = (int(start) if start.isdecimal() else 1) if grid.element.tag == "ol" else None
    return read_list([text for (text,) in grid.results], first, setting, forms)


def _printed(
    page: Page,
    found: Findings,
    block: Block,
    grid: Grid,
    readings: list[Reading],
    lines: list[int | None],
) -> PrintedTable:
    name = table_name(block, page.options.forms) if readings[1:] else readings[0].table.name
    stem = f"roll-{heading_id(name)}".rstrip("-")
    taken = set(found.of(Anchor))
    choices = chain([stem], (f"{stem}-{number}" for number in count(2)))
    anchor = next(one for one in choices if Anchor(one) not in taken)
    tables = []
    for number, reading in enumerate(readings, 1):
        key = f"{page.path}#{anchor}" + (f"/{number}" if number > 1 else "")
        slips, notes = checked(reading, errata(block.comments), lambda place: lines[place[0]])
        tables.append(
            FoundTable(
                replace(_as_browsers_count(reading.table, grid), key=key),
                page.path,
                grid.element.line or lines[0],
                grid.element,
                anchor,
                name,
                tuple(_references(reading.table, grid)),
                slips,
                notes,
                reading.inferred,
            )
        )
    numbers = {one.header_row for one in readings if one.header_row is not None}
    headers = [] if grid.is_list else [grid.rows[number] for number in numbers]
    letters = "".join(one.letters for one in readings)
    return PrintedTable(grid.element, tables, headers, next(iter(block.before), None), letters)


def _as_browsers_count(table: RandomTable, grid: Grid) -> RandomTable:
    def placed(cell: Cell) -> Cell:
        place = grid.position(cell.place)
        return cell if place == cell.place else replace(cell, place=place)

    rows = (
        replace(row, place=grid.position(row.place), cells=tuple(map(placed, row.cells)))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))


def _references(table: RandomTable, grid: Grid) -> Iterator[TableReference]:
    for cell in (cell for row in table.rows for cell in row.cells):
        links = tuple(
            Link(run.node, "href")
            for run in grid.at(cell.place).runs()
            if isinstance(run.node, Element) and run.node.tag == "a"
            if not any(map(is_left_alone, run.node.lineage()))
        )
        if (names := tables_named(cell.text)) or links:
            blanks = tuple(blanks_in(grid.at(cell.place), cell.text))
            yield TableReference(grid.position(cell.place), links, tuple(names), blanks)
