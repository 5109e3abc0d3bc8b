"""`rulepress dice`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from rulepress.text.numbers import counted

if TYPE_CHECKING:
    from rulepress_macros.pages.doubts import Question

_EXAMPLES = 3
_WHERE_TO_START = (
    "Dice in the text roll if mkdocs.yml has find_dice: true among Rulepress's options."
)


@click.command()
@click.option("--all", "every", is_flag=True, help="List every phrase, not a few of each form.")
@click.option("--json", "as_json", is_flag=True, help="Print every phrase as JSON.")
def dice(every: bool, as_json: bool) -> None:
    """List how the dice in the book's text are read, form by form, and those in doubt.

    \b
    Examples:
      rulepress dice
      rulepress dice --json
    """
    from rulepress_macros.cli.reading import read_book
    from rulepress_macros.pages.doubts import questions
    from rulepress_macros.pages.finders.dice_in_text import DiceInText

    index = read_book()
    rolling: list[dict[str, Any]] = []
    in_doubt: list[dict[str, Any]] = []
    for page, one in index.all(DiceInText):
        place = {"page": page.path, "line": one.line, "text": one.written}
        if doubt := one.phrase.doubt:
            in_doubt.append(place | {"why": doubt.what, "answers": doubt.answers})
        else:
            declared = (one.phrase.request or {}).get("phrase")
            form = declared or _form(one.written, one.phrase.notation)
            rolling.append(place | {"dice": one.phrase.notation, "title": one.title, "form": form})
    if as_json:
        click.echo(json.dumps({"dice": rolling, "in_doubt": in_doubt}, ensure_ascii=False))
        return
    for line in (*_forms(rolling, None if every else _EXAMPLES), *_asked(questions(index), every)):
        click.echo(line)
    click.echo(f"{counted(len(rolling), 'phrase')} to roll, {len(in_doubt)} in doubt.")
    if not (rolling or in_doubt):
        click.echo(_WHERE_TO_START)


def _forms(rolling: list[dict[str, Any]], most: int | None) -> Iterator[str]:
    forms = defaultdict(list)
    for one in rolling:
        forms[one["form"]].append(one)
    for form, alike in sorted(forms.items(), key=lambda pair: -len(pair[1])):
        yield f"{form}: {counted(len(alike), 'phrase')}"
        for one in alike[:most]:
            where = f"{one['page']}: line {one['line']}" if one["line"] else one["page"]
            yield f"  {where}: {one['text']} rolls {one['dice']} ({one['title']})"
        if most and alike[most:]:
            yield f"  and {len(alike) - most} more, which --all lists"
        yield ""


def _asked(asked: "list[Question]", every: bool) -> Iterator[str]:
    for question in asked:
        yield from question.lines()
        for page, one in question.places[1:] if every else ():
            yield (
                f"  Also in {page.path}: line {one.line}" if one.line else f"  Also in {page.path}"
            )
        yield ""


def _form(text: str, notation: str) -> str:
    written, meaning = (
        re.sub(r"[0-9]+(?:,[0-9]{3})*", "N", re.sub(r" ?([-+−]) ?", r"\1", one.lower()))
        for one in (text, notation)
    )
    return written if written == meaning else f"{written}, read as {meaning}"
