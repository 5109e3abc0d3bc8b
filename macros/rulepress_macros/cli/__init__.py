"""The `rulepress` command. Each subcommand imports its heavy parts itself, to start quickly."""

import io
import sys
from typing import Any

import click

from rulepress.errors import RulepressError
from rulepress_macros.cli import (
    build,
    check,
    dice,
    lists,
    new,
    odds_and_roll,
    pin,
    rulebook,
    serve,
    tables,
    update,
)


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        # Windows would otherwise pick a code page that lacks the minus sign.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(context)
        except RulepressError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            subject = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{subject}{error.strerror or error}.") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulepress", prog_name="rulepress")
def main() -> None:
    """Make a rules website with exact odds, dice that roll, and PDFs.

    \b
    Examples:
      rulepress new mybook
      cd mybook
      rulepress add thief.csv
      rulepress serve
      rulepress odds "3d6+10>=20"

    The exit code is 0 for success, 1 for a problem in your files or dice, and 2 for a mistyped
    command.
    """


for command in (
    new.new,
    update.update,
    rulebook.add,
    rulebook.remove,
    rulebook.schema,
    check.check,
    serve.serve,
    build.build,
    pin.pin,
    odds_and_roll.odds,
    odds_and_roll.roll,
    tables.tables,
    dice.dice,
    lists.lists,
):
    main.add_command(command)
