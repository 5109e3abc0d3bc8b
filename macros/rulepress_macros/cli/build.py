"""`rulepress build`."""

import tempfile
from pathlib import Path

import click

_MOST_NAMED = 8


@click.command()
@click.option("--zip", "zipped", is_flag=True, help="Also pack the site into one file.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def build(zipped: bool, strict: bool) -> None:
    """Write the finished site, with its PDFs, into the site folder.

    A failed build leaves the folder as it was, and files that you put there are kept.

    \b
    Examples:
      rulepress build
      rulepress build --zip
    """
    from rulepress.text.numbers import listed
    from rulepress_macros.authoring.output import install
    from rulepress_macros.cli.running import build_site, open_project

    project = open_project()
    archive = Path(f"{project.site}.zip") if zipped else None
    with project.locked(), tempfile.TemporaryDirectory() as scratch:
        built = build_site(site_dir=scratch, strict=strict or None)
        kept = install(built, project.site, archive)
    if kept:
        more = [f"{len(kept) - _MOST_NAMED} more"] if len(kept) > _MOST_NAMED else []
        click.echo(f"Kept your own files in {project.site}: {listed(kept[:_MOST_NAMED] + more)}.")
    click.echo(f"Built {archive or project.site}.\n\nNext: upload it to any static host.")
