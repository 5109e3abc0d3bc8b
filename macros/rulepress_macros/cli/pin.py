"""`rulepress pin`."""

import click


@click.command()
def pin() -> None:
    """Have GitHub Pages publish this book with the Rulepress that you have now.

    It puts a copy of Rulepress in the book's folder, and names it in requirements.txt with the
    version of each package that it needs.

    \b
    Example (after upgrading Rulepress):
      rulepress pin
    """
    from rulepress_macros.authoring.changes import Changes
    from rulepress_macros.authoring.project import find_config
    from rulepress_macros.authoring.requirements import plan_requirements

    changes = Changes()
    plan_requirements(changes, find_config().parent)
    summary = changes.summary()
    changes.apply()
    click.echo("\n".join(summary) or "The book has this copy of Rulepress already.")
