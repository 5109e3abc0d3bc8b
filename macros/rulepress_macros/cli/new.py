"""`rulepress new`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a rulebook in a new folder. No file is ever overwritten.

    \b
    Example:
      rulepress new mybook
    """
    from rulepress_macros.authoring.new import new_rulebook

    new_rulebook(folder)
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(
        f"Started a rulebook in {folder}, with one example class.\n\nNext:\n"
        f"  cd {place}\n"
        "  rulepress add thief.csv   to bring in a class table of your own\n"
        "  rulepress serve           to see the site as you edit it"
    )
