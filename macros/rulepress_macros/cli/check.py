"""`rulepress check`."""

import tempfile

import click


@click.command()
def check() -> None:
    """Report every problem in the rules, claims and pages, without writing anything.

    \b
    Example:
      rulepress check
    """
    from rulepress_macros.cli.running import build_site

    with tempfile.TemporaryDirectory() as scratch:
        build_site(site_dir=scratch, strict=True)
    click.echo("No problems found.\n\nNext: rulepress build --zip")
