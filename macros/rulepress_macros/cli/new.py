"""`rulepress new`."""

from pathlib import Path

import click

from rulepress_macros.authoring.recipes import Recipe, listing, recipe_named, recipes

SPLITS = click.Choice(["auto", "none", *"123456"])


@click.command(epilog="\n".join(["\b", "Recipes:", *listing(recipes().values())]))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="SOURCE",
    type=click.Path(exists=True, path_type=Path),
    help="Make the book from this file, folder or .zip, which is left as it is.",
)
@click.option(
    "--recipe",
    "name",
    metavar="NAME",
    help="Start with one of the games or core rolls below, fitted to any pages of yours.",
)
@click.option(
    "--split",
    metavar="LEVEL|none|auto",
    type=SPLITS,
    default="auto",
    help="Start a page at each heading down to this level. By default, a long file is split, and "
    "so is a document with several Heading 1s.",
)
def new(folder: Path, source: Path | None, name: str | None, split: str) -> None:
    """Start a rulebook in a new folder, from what you have written or from an example.

    SOURCE may be Word (.docx, which Google Docs also downloads), .odt, .epub, HTML, Markdown,
    Quarto, MDX, Homebrewery or plain text. Some of these need the free program pandoc.
    No file is ever overwritten.

    \b
    Examples:
      rulepress new mybook --from "House rules.docx"
      rulepress new mybook --from my-notes
      rulepress new mybook --from my-notes --recipe vow
      rulepress new mybook
    """
    from rulepress_macros.authoring.new import new_rulebook

    recipe = None if name is None else recipe_named(name)
    if source:
        _import(folder, source, recipe, split)
    elif split != "auto":
        raise click.UsageError("--split needs --from, to name what is to be split.")
    elif recipe:
        new_rulebook(folder, recipe)
        click.echo(f"Started a rulebook in {folder}, with the recipe {recipe.name}.")
    else:
        new_rulebook(folder)
        click.echo(f"Started a rulebook in {folder}, with one example class.")
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"\nNext:\n  cd {place}\n  rulepress serve           to see the site as you edit it")
    if source:
        click.echo("  rulepress update          to bring in later changes to your source")
    else:
        click.echo("  rulepress add thief.csv   to bring in a class table of your own")


def _import(folder: Path, source: Path, recipe: Recipe | None, split: str) -> None:
    from rulepress_macros.authoring.importing.book import plan_book
    from rulepress_macros.authoring.importing.finishing import finish_book
    from rulepress_macros.build.report import Progress
    from rulepress_macros.cli.reading import read_planned
    from rulepress_macros.cli.reporting import Report
    from rulepress_macros.cli.running import listen

    report = Report()
    listen(report)
    changes, imported = plan_book(folder, source, Progress(), recipe, split)
    reading = read_planned(changes, folder, report)
    for line in finish_book(changes, folder, imported, reading, report.found):
        click.echo(line)
