"""`rulepress odds` and `rulepress roll`."""

import json

import click

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import random_dice
from rulepress.text.expressions import in_words
from rulepress.text.numbers import chance_in_words, percent
from rulepress.text.rolls import sentences
from rulepress.views.lab import study, totals_of
from rulepress_macros.cli.tables import roll_on_table

_BAR_WIDTH = 40
_EXPRESSION = click.argument("words", metavar="EXPR", nargs=-1, required=True)
_MAY_START_WITH_MINUS = {"ignore_unknown_options": True}


@click.command(context_settings=_MAY_START_WITH_MINUS)
@_EXPRESSION
@click.option("--json", "as_json", is_flag=True, help="Print exact fractions as JSON.")
def odds(words: tuple[str, ...], as_json: bool) -> None:
    """Give the exact odds of a dice expression.

    \b
    Examples (the quotes keep > away from your shell):
      rulepress odds 4d6kh3
      rulepress odds "3d6+14>=20" --json
    """
    expression = parse(" ".join(words))
    exact, reading = Odds(expression), in_words(expression)
    if (chance := exact.probability) is not None:
        text = f"{reading}\nChance: {chance_in_words(chance)} (exactly {chance})."
        click.echo(
            json.dumps({"probability": str(chance), "reading": reading}) if as_json else text
        )
    elif as_json:
        ceiling = exact.ceiling
        totals = {
            f"{total}{' or more' * (total == ceiling)}": str(one)
            for total, one in exact.distribution.items()
        }
        click.echo(
            json.dumps({"distribution": totals, "mean": str(exact.mean), "reading": reading})
        )
    else:
        subject = study(expression.text)
        rows = totals_of([subject], "exactly")
        (chances,), width = rows.chances, max(map(len, rows.labels))
        peak = max(chances)
        click.echo("\n".join([reading, subject.figures, *rows.notes]))
        for label, one in zip(rows.labels, chances, strict=True):
            click.echo(
                (
                    f"{label:>{width}} {percent(one, 2):>7} {'#' * round(_BAR_WIDTH * one / peak)}"
                ).rstrip()
            )


@click.command(context_settings=_MAY_START_WITH_MINUS)
@click.argument("words", metavar="[EXPR]", nargs=-1)
@click.option("--table", metavar="NAME", help="Roll on one of this book's random tables.")
def roll(words: tuple[str, ...], table: str | None) -> None:
    """Roll a dice expression, or a random table, and show the working.

    \b
    Examples:
      rulepress roll 3d6x10
      rulepress roll "2d20kh1+5>=15"
      rulepress roll --table Weather
    """
    if table is not None:
        roll_on_table(" ".join([table, *words]))  # a name needs no quotes
        return
    if not words:
        raise click.UsageError("Give dice, such as 2d6, or --table and a table's name.")
    expression = parse(" ".join(words))
    click.echo(f"{in_words(expression)}\n{sentences(roll_expression(expression, random_dice))}")
