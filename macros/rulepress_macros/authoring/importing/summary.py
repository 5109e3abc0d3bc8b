"""The short report that ends an import."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulepress.diagnostics import Diagnostic, by_kind
from rulepress.text.numbers import counted, first_few, number
from rulepress_macros.authoring.importing.classes import classes_made, classes_offered
from rulepress_macros.authoring.importing.left_behind import LeftBehind
from rulepress_macros.authoring.importing.notes import Notes
from rulepress_macros.authoring.importing.tables_in_doubt import tables_in_doubt
from rulepress_macros.authoring.report import few
from rulepress_macros.pages.doubts import questions
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.reading.comments import comments

_MOST_ASKED, _MOST_NAMED = 2, 3


class Imported(NamedTuple):
    notes: Notes
    concluded: list[str]
    """What the import wrote into the book's rules."""
    advice: list[str]
    """What it would not guess."""


def summary(
    imported: Imported, index: Index, findings: Sequence[Diagnostic], left_behind: LeftBehind
) -> Iterator[str]:
    notes, asked = imported.notes, questions(index)
    found, count = index.tables, sum(not one.phrase.doubt for _, one in index.all(DiceInText))
    pages, pictures = counted(len(notes.pages), "page"), counted(len(notes.pictures), "picture")
    others = f", and {counted(len(notes.attachments), 'linked file')}" if notes.attachments else ""
    if notes.book.originals:
        yield f"Converted it to {pages} and {pictures}{others}."
    else:
        yield f"Copied {pages} and {pictures}{others}."
    dice = "1 die" if count == 1 else f"{number(count)} dice"
    if count or found.by_key:
        yield f"Found {counted(len(found.by_key), 'random table')} and {dice} to roll."
    else:
        yield "Nothing in it rolls yet. Dice such as 2d6 do, and so do tables that name their dice."
    yield from imported.concluded
    yield from classes_made(index)
    advice = [*imported.advice, *classes_offered(index)]
    if drafts := [str(page.origin) for page in notes.pages if page.is_draft]:
        names = first_few([*dict.fromkeys(drafts)], _MOST_NAMED)
        yield f"Kept {counted(len(drafts), 'private page')} unpublished: {names}."
    if drafts or any(any(comments(page.text)) for page in notes.pages):
        yield (
            "The book’s folder holds your private pages and comments, so do not make it public, "
            "as a public GitHub repository would. Publish only the site that `rulepress build` "
            "writes: the manual’s “Publishing” says how."
        )
    yield from left_behind.in_brief()
    if findings or found.likely or asked or advice:
        yield "\nNeeds attention:"
    yield from advice
    yield from (f"  {line}" for question in asked[:_MOST_ASKED] for line in question.lines())
    if asked[_MOST_ASKED:]:
        count = sum(len(question.places) for question in asked[_MOST_ASKED:])
        yield f"  `rulepress dice` lists {counted(count, 'more phrase')} in doubt."
    examples = [
        f"  {replace(first, fix='')}" + (f" ({len(rest)} more like it)" if rest else "")
        for first, *rest in sorted(_subjects(findings), key=len, reverse=True)
    ]
    yield from few(examples)
    if findings:
        yield f"  `rulepress check` lists {counted(len(set(findings)), 'problem')}, with fixes."
    yield from tables_in_doubt(found.likely, findings)


def _subjects(findings: Sequence[Diagnostic]) -> list[list[Diagnostic]]:
    """Kinds of fault, where all those of one table, which begin with its name, are one."""
    merged: dict[tuple[object, str], list[Diagnostic]] = {}
    for kind in by_kind(findings):
        name = re.match(r"“.*?”", kind[0].what)
        merged.setdefault((kind[0].file, name[0] if name else str(kind[0])), []).extend(kind)
    return list(merged.values())
