"""`rulepress lists`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from rulepress.entries.entry import Field
from rulepress.text.numbers import counted, first_few

if TYPE_CHECKING:
    from rulepress_macros.pages.entries.found import EntryList

_WHERE_TO_START = "Entries are found if mkdocs.yml has reference: true among Rulepress's options."


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every entry and its fields as JSON.")
def lists(as_json: bool) -> None:
    """Show the book's lists of monsters, spells and the like, and others that it could have.

    \b
    Examples:
      rulepress lists
      rulepress lists --json
    """
    from rulepress_macros.authoring.list_offers import declaration_lines, offers
    from rulepress_macros.cli.reading import read_book

    index = read_book()
    declared = [*index.lists.by_key.values()]
    if as_json:
        click.echo(json.dumps({"lists": [*map(_as_json, declared)]}, ensure_ascii=False))
        return
    for listed in declared:
        click.echo("\n".join([*_described(listed), ""]))
    offered = offers(index)
    for key, listed in offered.by_key.items():
        lines = [
            *_described(listed),
            "  It is not declared. To have it, put this at the end of rules/rulebook.toml:",
            *(f"    {line}" for line in declaration_lines(key, offered.declared[key])),
            f'  Then put {{{{ entry_list("{key}") }}}} on a page.',
        ]
        click.echo("\n".join([*lines, ""]))
    click.echo(f"{counted(len(declared), 'list')} declared, {len(offered.by_key)} more found.")
    if not any(page.options.reference for page in index.pages.values()):
        click.echo(_WHERE_TO_START)


def _described(listed: "EntryList") -> Iterator[str]:
    from rulepress_macros.pages.entries.members import labels_of
    from rulepress_macros.pages.entries.unprinted import withheld_labels

    yield f"{listed.name} ({listed.key}): {counted(len(listed.entries), 'entry', 'entries')}"
    others = [label for label in labels_of(listed.entries).values() if label not in listed.columns]
    withheld = withheld_labels(listed.entries)
    for heading, names, most in (
        ("Entries", [one.entry.name for one in listed.entries], 5),
        ("Columns", listed.columns, 20),
        ("Filters", listed.filters, 20),
        ("Other fields", others, 20),
        ("Front matter, unpublished until columns or filters name it", withheld, 20),
    ):
        if names:
            yield f"  {heading}: {first_few(names, most)}"


def _as_json(listed: "EntryList") -> dict[str, Any]:
    entries = [
        {
            "name": one.entry.name,
            "page": one.page,
            "anchor": one.anchor,
            "fields": {label: _field_json(field) for label, field in one.entry.fields.items()},
        }
        for one in listed.entries
    ]
    about = {"name": listed.name, "key": listed.key}
    return about | {"columns": listed.columns, "filters": listed.filters, "entries": entries}


def _field_json(field: Field) -> dict[str, Any]:
    exact = field.number
    number = None if exact is None else int(exact) if exact.denominator == 1 else float(exact)
    return {"text": field.text, "number": number, "values": field.values}
