"""The bar above a random table, and the buttons that roll one from elsewhere."""

from collections.abc import Sequence

from rulepress.mechanics.inputs import MOST_MODIFIER
from rulepress.random_tables.limits import MOST_AT_ONCE
from rulepress.random_tables.records import to_record
from rulepress.random_tables.table import RandomTable
from rulepress.text.numbers import typeset
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, checkbox, number_field, row

# Drawn when they are asked for, since a page may have dozens of tables.
_OPTIONS = element(
    "template",
    row(
        number_field("Modifier", "modifier", 0, -MOST_MODIFIER, MOST_MODIFIER),
        number_field("How many", "count", 1, 1, MOST_AT_ONCE),
        checkbox("Show chances", name="chances"),
        class_="rp-card",
    ),
)


def bar(tables: Sequence[RandomTable], shelf: str | None) -> Html:
    """`shelf` is the address of the book's tables, if these lead to another page's."""
    return element(
        "div",
        *(_controls(table, shelf, among_others=len(tables) > 1) for table in tables),
        class_="rp-table-bar rp-control screen-only",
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
    return element(
        "rp-table",
        row(
            roll_button(table),
            element("span", table.name.rpartition(": ")[2]) if among_others else "",
            _columns(table) if len(table.columns) > 1 else "",
            button("Show row", "show", hidden=True),
            button(
                "Options", "options", aria_expanded="false", aria_label=f"Options for {table.name}"
            ),
        ),
        _OPTIONS,
        element("p", class_="rp-note", role="status"),
        data_key=table.key,
        data_record=to_record(table),
        data_shelf=shelf,
    )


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
    return element("span", select, class_="rp-field")
