"""`rulepress build`."""

import tempfile
from pathlib import Path

import click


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
    from rulepress.text.numbers import first_few
    from rulepress_macros.authoring.site_folder import install
    from rulepress_macros.cli.running import load_site, plugin_of, project_of, run_build

    config = load_site(strict=strict or None)
    project = project_of(config)
    archive = Path(f"{project.site}.zip") if zipped else None
    with project.locked(), tempfile.TemporaryDirectory() as scratch:
        config.site_dir = scratch
        built = run_build(config)
        plugin_of(config).withheld.remove_from(project.site)
        kept = install(built, project.site, archive)
    if kept:
        click.echo(f"Kept your own files in {project.site}: {first_few(kept)}.")
    click.echo(f"Built {archive or project.site}.\n\nNext: upload it to any static host.")
