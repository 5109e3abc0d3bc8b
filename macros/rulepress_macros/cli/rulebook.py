"""`rulepress add`, `remove` and `schema`: the commands that change an author's rules."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rulepress_macros.authoring.changes import Changes
    from rulepress_macros.authoring.project import Project

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Say what would change, and change nothing."
)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option("--name", help="The name of the class or page, if it is not the file's.")
@click.option("--to", metavar="CLASS", help="Put the table into this existing class.")
@click.option("--sheet", help="The sheet to read, or a page's table, by name or number.")
@click.option("--hit-die", metavar="DIE", help="The die that hit dice such as 1+1 mean.")
@click.option("--save", metavar="COLUMNS", multiple=True, help="Roll a d20, at or above these.")
@click.option("--under", metavar="COLUMNS", multiple=True, help="Roll a d20, at or under these.")
@click.option("--percent", metavar="COLUMNS", multiple=True, help="These are chances of success.")
@click.option("--text", metavar="COLUMNS", multiple=True, help="Show these as typed.")
@click.option("--dice", metavar="DICE", help="What --save, --under or a random table rolls.")
@click.option("--ability", metavar="NAME", help="For tasks: the ability that they belong to.")
@click.option("--attribute", metavar="NAME", help="For tasks: the attribute that they use.")
@click.option("--mechanic", metavar="NAME", help="For tasks: their roll, if the book has several.")
@click.option("--column", metavar="NAME", help="For tasks: the class's column that they modify.")
@click.option("--replace", is_flag=True, help="Let the table replace what you wrote by hand.")
@dry_run_option
def add(
    files: tuple[Path, ...],
    save: tuple[str, ...],
    under: tuple[str, ...],
    percent: tuple[str, ...],
    text: tuple[str, ...],
    dry_run: bool,
    **flags: Any,
) -> None:
    """Bring in a level table, a table of tasks or a random table.

    FILE is a workbook, CSV, Markdown, HTML or pasted text. Run this again after a correction: the
    table is updated, and what you wrote yourself is kept.

    \b
    Examples:
      rulepress add thief.csv
      rulepress add thief.csv --save "Death,Wands,Breath"
      rulepress add saves.xlsx --to thief
      rulepress add thief-tasks.csv --attribute dex
      rulepress add weather.csv
    """
    from rulepress_macros.authoring.add import plan_adding
    from rulepress_macros.authoring.add_options import AddOptions

    if len(files) > 1 and (flags["name"] or save or under or percent or text):
        raise click.UsageError("To name a class or its columns, add one file at a time.")
    options = AddOptions(
        kinds={"save": save, "under": under, "chance": percent, "text": text}, **flags
    )
    _change(lambda project, changes: plan_adding(project, changes, files, options), dry_run)


@click.command()
@click.argument("name")
@dry_run_option
def remove(name: str, dry_run: bool) -> None:
    """Take out a class with its page, or a random table that add brought in.

    Its place in the menu, its claims and its macros on other pages go too. A copy of each file
    that changes is kept in the folder .removed.

    \b
    Example:
      rulepress remove scout
    """
    from rulepress_macros.authoring.remove import plan_removal

    _change(lambda project, changes: plan_removal(project, changes, name), dry_run)


@click.command()
def schema() -> None:
    """Write the JSON Schemas that let an editor check rules files as you type.

    \b
    Example (after upgrading Rulepress):
      rulepress schema
    """
    from rulepress_macros.authoring.project import write_schemas
    from rulepress_macros.cli.running import open_project

    click.echo(f"Wrote the schemas to {write_schemas(open_project().rules)}.")


def _change(plan: Callable[["Project", "Changes"], list[str]], dry_run: bool) -> None:
    """Plans, checks that the rules would load, and only then writes and reports."""
    from rulepress_macros.authoring.changes import Changes
    from rulepress_macros.cli.running import open_project

    project, changes = open_project(), Changes()
    with project.locked():
        lines = plan(project, changes)
        old_problems = project.require_loadable(changes)
        if not dry_run:
            changes.apply()
    lines += changes.summary(dry_run=dry_run) or ["The book is up to date already."]
    if dry_run:
        lines.append("\nThis was a dry run, so nothing was changed.")
    elif old_problems:
        lines.append("\nNext: rulepress check, since the rules had other problems already")
    else:
        lines.append("\nNext: rulepress serve")
    click.echo("\n".join(lines))
