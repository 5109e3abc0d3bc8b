"""`rulepress new`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Make the book from a folder of Markdown, which is left as it is.",
)
def new(folder: Path, source: Path | None) -> None:
    """Start a rulebook in a new folder. No file is ever overwritten.

    \b
    Examples:
      rulepress new mybook --from my-notes
      rulepress new mybook
    """
    from rulepress_macros.authoring.new import new_rulebook

    if source:
        from rulepress_macros.authoring.importing.book import import_book

        import_book(folder, source)
        return
    new_rulebook(folder)
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(
        f"Started a rulebook in {folder}, with one example class.\n\nNext:\n"
        f"  cd {place}\n"
        "  rulepress add thief.csv   to bring in a class table of your own\n"
        "  rulepress serve           to see the site as you edit it"
    )
