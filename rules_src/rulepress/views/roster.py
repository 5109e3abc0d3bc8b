"""A whole party on one page, for the GM."""

from collections.abc import Sequence

from rulepress.characters.attempts import attempts, grouped
from rulepress.characters.character import Character
from rulepress.characters.summary import derived_values
from rulepress.mechanics.check import NO_NUMBER
from rulepress.mechanics.situation import NO_OPTIONS, Options
from rulepress.rules.classes.columns import bare
from rulepress.rules.sheet.fields import Note, Tick
from rulepress.text.numbers import typeset
from rulepress.views.assumptions import assumptions
from rulepress.views.sheets import entries
from rulepress.views.table import Heading, Row, Table

Column = dict[tuple[str, str], str]
"""One character's cells, by section and by row."""


def roster(party: Sequence[Character], options: Options = NO_OPTIONS) -> Table:
    """A column for each character. Whatever has the same name shares a row, in any class."""
    columns = [_standing(member) | _as_typed(member) | _rolls(member, options) for member in party]
    sections: dict[str, dict[str, list[str]]] = {}
    for section, label in (place for column in columns for place in column):
        cells = [column.get((section, label), "–") for column in columns]
        sections.setdefault(section, {})[label] = cells
    rows = []
    for section, lines in sections.items():
        rows += [Row((section,))] if section else []
        rows += [Row((label, *cells)) for label, cells in lines.items()]
    headings = (Heading("Character", prose=True), *(Heading(member.title) for member in party))
    notes = ("Each roll gives the number needed, or the chance.", *assumptions(party, options))
    return Table("", headings, tuple(rows), notes)


def _standing(member: Character) -> Column:
    """What a GM looks up. Scores show in the rolls, and wounds would be stale by the next fight."""
    lines = [("Class", member.rules.name)] if member.class_key else []
    written = entries(member)
    for key, line in written.items():
        rule = member.fields.get(key)
        is_unticked = isinstance(rule, Tick) and not member.values[key]
        is_passing = key == "xp" or f"max_{key}" in written or is_unticked
        if not (is_passing or key in member.scores or isinstance(rule, Note)):
            lines.append(line)
    lines += derived_values(member).values()
    return {("", label): text for label, text in lines}


def _as_typed(member: Character) -> Column:
    """The level table's columns that are not rolled here, which a GM may roll all the same."""
    return {
        (column.group or "", column.name): column.cell(member.level)
        for column in member.rules.columns.values()
        if column.kind == "text" and bare(column.cell(member.level))
    }


def _rolls(member: Character, options: Options) -> Column:
    column: Column = {}
    for group, found in grouped(attempts(member, options)):
        for item in found.values():
            check = item.check
            cell = check.in_brief() if check.needs_in_full == NO_NUMBER else check.needs_in_full
            dice = f" ({typeset(check.dice)})" if check.dice else ""
            if item.task and item.ability and item.ability.tasks:
                column[group + dice, item.name] = cell
            else:
                column[group, item.name + dice] = cell
    return column
