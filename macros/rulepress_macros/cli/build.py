"""`rulepress build`."""

import os
import shutil
from pathlib import Path

import click


@click.command()
@click.option("--zip", "zipped", is_flag=True, help="Also pack the site into one file.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def build(zipped: bool, strict: bool) -> None:
    """Write the finished site, with its PDFs, into the site folder.

    \b
    Examples:
      rulepress build
      rulepress build --zip
    """
    from rulepress_macros.cli.running import build_site

    site = build_site(strict=strict or None)
    result = Path(shutil.make_archive(str(site), "zip", site)) if zipped else site
    click.echo(f"Built {os.path.relpath(result)}.\n\nNext: upload it to any static host.")
