"""`rulepress add` and `schema`: the commands that change an author's rules."""

from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="The class's name, if it is not the file's.")
@click.option("--to", metavar="CLASS", help="Put the table into this existing class.")
@click.option("--sheet", help="The sheet to read, in a workbook with several tables.")
@click.option("--hit-die", metavar="DIE", help="The die that hit dice such as 1+1 mean.")
@click.option("--save", metavar="COLUMNS", multiple=True, help="Roll a d20, at or above these.")
@click.option("--percent", metavar="COLUMNS", multiple=True, help="These are percentages.")
@click.option("--text", metavar="COLUMNS", multiple=True, help="Show these as typed.")
def add(
    file: Path,
    name: str | None,
    to: str | None,
    sheet: str | None,
    hit_die: str | None,
    save: tuple[str, ...],
    percent: tuple[str, ...],
    text: tuple[str, ...],
) -> None:
    """Turn a level table (.csv or .xlsx) into a class and its page.

    Run it again after a correction: the table is updated, and your prose is kept.

    \b
    Examples:
      rulepress add thief.csv
      rulepress add thief.csv --save "Death,Wands,Breath"
      rulepress add saves.xlsx --to thief
    """
    from rulepress.files import load_rulebook
    from rulepress_macros.authoring.add import Wishes, add_class
    from rulepress_macros.cli.running import open_project

    project = open_project()
    wishes = Wishes(name, to, sheet, hit_die, {"save": save, "chance": percent, "text": text})
    click.echo("\n".join(add_class(project, file, wishes)))
    load_rulebook(project.rules)
    click.echo("\nNext: rulepress serve")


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
