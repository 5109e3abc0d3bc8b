"""`rulepress serve`."""

import errno

import click

from rulepress.errors import RulepressError


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Where to listen.  [default: 8000]")
def serve(port: int | None) -> None:
    """Show the site on this computer, and refresh it whenever you save a file.

    \b
    Examples:
      rulepress serve
      rulepress serve --port 8080
    """
    from rulepress_macros.cli.preview import serve_site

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
