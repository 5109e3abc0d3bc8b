"""`rulepress check`, `serve` and `build`."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

import click

from rulepress.errors import RulepressError


@click.command()
def check() -> None:
    """Report every problem in the rules, claims and pages, without writing anything.

    \b
    Example:
      rulepress check
    """
    from rulepress_macros.cli.builds import build_site

    with tempfile.TemporaryDirectory() as scratch:
        build_site(site_dir=scratch, strict=True)
    click.echo("No problems found.\n\nNext: rulepress build --zip")


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Where to listen.  [default: 8000]")
def serve(port: int | None) -> None:
    """Show the site on this computer, and refresh it whenever you save a file.

    \b
    Examples:
      rulepress serve
      rulepress serve --port 8080
    """
    from rulepress_macros.cli.builds import serve_site

    click.echo(
        "Open the address below in a browser. "
        "Press Ctrl+C to stop.\nWhen you are ready to publish: rulepress build --zip\n"
    )
    try:
        serve_site(port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise RulepressError(
            "That port is in use. Stop the other server, or add --port 8080."
        ) from None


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
    from rulepress_macros.cli.builds import build_site

    site = build_site(strict=strict or None)
    result = Path(shutil.make_archive(str(site), "zip", site)) if zipped else site
    click.echo(f"Built {os.path.relpath(result)}.\n\nNext: upload it to any static host.")
