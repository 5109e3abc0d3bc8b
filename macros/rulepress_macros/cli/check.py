"""`rulepress check`."""

import tempfile

import click

from rulepress.errors import RulepressError


@click.command()
@click.option("--all", "every", is_flag=True, help="Give each repeat a line of its own.")
def check(every: bool) -> None:
    """Report every problem in the rules, claims, pages and tables, without writing anything.

    Errors stop a build. Warnings, such as a dead link, stop only this and `build --strict`.

    \b
    Example:
      rulepress check
    """
    from rulepress_macros.cli.reporting import Report
    from rulepress_macros.cli.running import build_site

    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            build_site(report, site_dir=scratch, strict=False)
        except (RulepressError, click.exceptions.Exit):
            if not report.found.errors:
                raise
    for line in report.lines(every=every):
        click.echo(line)
    if report.found.errors or report.found.warnings:
        click.echo(report.counts())
        raise click.exceptions.Exit(1)
    click.echo("No problems found.\n\nNext: rulepress build --zip")
