"""The bar above a random table, and the buttons that roll one from elsewhere."""

from collections.abc import Sequence
from functools import lru_cache

from rulepress.mechanics.inputs import MOST_MODIFIER
from rulepress.random_tables.limits import MOST_AT_ONCE
from rulepress.random_tables.records import to_record
from rulepress.random_tables.table import RandomTable
from rulepress.text.numbers import typeset
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, checkbox, number_field, row

_A_SCREENFUL = 12  # lines of a phone
_LINE = 40  # characters


def bar(tables: Sequence[RandomTable], shelf: str | None) -> Html:
    """`shelf` is the address of the book's tables, if these lead to another page's."""
    lines = sum(1 + len(one.text) // _LINE for one in tables[0].rows)
    long = " rp-long" if lines > _A_SCREENFUL else ""
    return element(
        "div",
        *(_controls(table, shelf, among_others=len(tables) > 1) for table in tables),
        class_=f"rp-table-bar{long} rp-control screen-only",
        data_search_exclude=True,
    )


def roll_button(table: RandomTable, *words: str, **attributes: object) -> Html:
    dice = typeset(table.dice)
    defaults = {"class_": "rp-button rp-roll", "aria_label": f"Roll {dice} on {table.name}"}
    return element(
        "button",
        *words or [f"Roll {dice}"],
        type="button",
        data_roll_table=table.key,
        **defaults | attributes,
    )


def _controls(table: RandomTable, shelf: str | None, *, among_others: bool) -> Html:
    columns = _columns(table) if len(table.columns) > 1 else ""
    # Unheaded columns are nearly always a name and its description, which belong together.
    to_hand = all(table.columns)
    return element(
        "rp-table",
        row(
            roll_button(table),
            element("span", table.name.rpartition(": ")[2]) if among_others else "",
            _modifier("") if table.needs_modifier else "",
            columns if to_hand else "",
            button("Show", "show", hidden=True, aria_label="Show the row that came up"),
            button(
                "Options", "options", aria_expanded="false", aria_label=f"Options for {table.name}"
            ),
        ),
        _options("" if table.needs_modifier else _modifier(0), "" if to_hand else columns),
        element("p", class_="rp-note", role="status"),
        data_key=table.key,
        data_record=to_record(table),
        data_shelf=shelf,
    )


@lru_cache(maxsize=2)
def _modifier(value: int | str) -> Html:
    return number_field("Modifier", "modifier", value, -MOST_MODIFIER, MOST_MODIFIER)


@lru_cache(maxsize=1)  # most tables have the same
def _options(modifier: str, columns: str) -> Html:
    """A template, since a page may have dozens of tables and most are never adjusted."""
    fields = row(
        modifier,
        number_field("How many", "count", 1, 1, MOST_AT_ONCE),
        checkbox("Show chances", name="chances"),
        columns,
        class_="rp-card",
    )
    return element("template", fields)


def _columns(table: RandomTable) -> Html:
    choices = {"row": "Whole row", "each": "Each column"}
    choices |= {
        str(index): heading or f"Column {index + 1}" for index, heading in enumerate(table.columns)
    }
    chosen = "each" if table.by_column else "row"
    options = (
        element("option", text, value=value, selected=value == chosen)
        for value, text in choices.items()
    )
    select = element("select", *options, name="columns", aria_label=f"Columns of {table.name}")
    return element("span", select, class_="rp-field rp-field-columns")
