"""`rulepress tables`, and `rulepress roll --table`."""

import json
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from rulepress.dice.sources import random_dice
from rulepress.errors import RulepressError
from rulepress.random_tables.doubts import NO_DICE
from rulepress.random_tables.draws import draw
from rulepress.text.draws import account
from rulepress.text.numbers import counted

if TYPE_CHECKING:
    from rulepress_macros.pages.tables.catalogue import Catalogue
    from rulepress_macros.pages.tables.found import FoundTable, LikelyTable

_HOW_TO_SETTLE = (
    "Put the comment shown on the line before each, or <!-- roll: no --> if it is not one."
)
_WHERE_TO_START = (
    "A table rolls if it names its dice, as in | d6 | Weather |. New books look for such "
    "tables, and others need find_tables: true among Rulepress's options in mkdocs.yml."
)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every row and its chance as JSON.")
def tables(as_json: bool) -> None:
    """List the book's random tables, their problems, and any that are in doubt.

    \b
    Examples:
      rulepress tables
      rulepress tables --json
    """
    catalogue = _catalogue()
    if not as_json:
        click.echo("\n".join(_listing(catalogue)))
        return
    described = {
        "tables": [_described(found) for found in catalogue.by_key.values()],
        "likely": [
            _where(found) | {"declare": found.declaration, "doubt": found.doubt}
            for found in catalogue.likely
        ],
    }
    click.echo(json.dumps(described, ensure_ascii=False))


def roll_on_table(name: str) -> None:
    catalogue = _catalogue()
    table = catalogue.find(name).table
    if table.needs_modifier:
        raise RulepressError(
            f"“{table.name}” adds something to its {table.dice}. Roll the whole sum, as in "
            f"`rulepress roll {table.dice}+2`, and read its row; or roll on its page."
        )
    click.echo("\n".join(account(table, draw(table, random_dice, catalogue.get)).lines()))


def _catalogue() -> "Catalogue":
    from rulepress_macros.cli.reading import read_book

    return read_book().tables


def _where(found: "FoundTable | LikelyTable") -> dict[str, Any]:
    return {"page": found.page, "line": found.line, "name": found.table.name}


def _described(found: "FoundTable") -> dict[str, Any]:
    table = found.table
    rows = [
        {"low": span.low, "high": span.high, "chance": str(chance), "result": row.text}
        for span, row, chance in table.ranges()
    ]
    return _where(found) | {
        "dice": table.dice,
        "problems": [str(slip) for slip in found.slips],
        "inferred": found.inferred,
        "errata": found.errata,
        "columns": table.columns,
        "rows": rows,
    }


def _line(line: int | None) -> str:
    return f"line {line}: " if line else ""


def _declaration(found: "FoundTable") -> str:
    return f"<!-- roll: {found.table.dice} -->"


def _offer(found: "LikelyTable") -> str:
    return f"  {found.page}: {_line(found.line)}{found.table.name}: {found.declaration}"


def _listing(catalogue: "Catalogue") -> list[str]:
    lines = []
    for page, group in groupby(catalogue.by_key.values(), lambda found: found.page):
        lines.append(page)
        for found in group:
            table = found.table
            rows = counted(len(table.rows), "row")
            lines.append(f"  {_line(found.line)}{table.name} ({table.dice}, {rows})")
            lines += [f"    Problem: {slip}" for slip in found.slips]
            if found.inferred:
                lines.append(
                    f"    It names no dice. To confirm these, put {_declaration(found)} before it."
                )
            lines += [f"    Erratum: {note}" for note in found.errata]
    if unnamed := [found for found in catalogue.likely if found.doubt == NO_DICE]:
        lines += ["", "These look like random tables, but name no dice, so they do not roll."]
        lines += [_HOW_TO_SETTLE, *map(_offer, unnamed)]
    if unclear := [found for found in catalogue.likely if found.doubt != NO_DICE]:
        lines += ["", "These are in doubt, so they do not roll.", _HOW_TO_SETTLE]
        lines += [line for found in unclear for line in (_offer(found), f"    {found.doubt}")]
    problems = sum(len(found.slips) for found in catalogue.by_key.values())
    counts = f"{counted(len(catalogue.by_key), 'random table')}, {counted(problems, 'problem')}."
    return [*lines, "", counts] if lines else [counts, _WHERE_TO_START]
