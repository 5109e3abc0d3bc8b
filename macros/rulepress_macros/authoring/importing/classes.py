"""An import declares the level tables that are plainly a class's, and offers those that may be."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from rulepress.text.numbers import counted, first_few
from rulepress_macros.authoring.importing.class_guesses import guesses
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.pages.classes.table import ClassTable
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.conversion import EXTENSIONS, Converter
from rulepress_macros.pages.reading.source import Source

_CELL = re.compile(r"(?i)\||<t[dh]\b")
# Within a list or a quotation, or beside other words, a comment needs more than a line of its own.
_STARTS_A_TABLE = re.compile(r"\||<table\b|\w[^|]*\|", re.IGNORECASE)


def with_classes_declared(texts: Mapping[str, str], titles: Mapping[str, str]) -> dict[str, str]:
    """Each page's text, by its path. Only those that have a title here are looked at."""
    converter, pages = Converter(EXTENSIONS, {}, lambda *_: False), []  # nothing is published
    for path in (path for path in titles if _may_have_levels(texts[path])):
        source = Source.read(texts[path])
        markdown, numbers = source.finished(source.text)
        tree = parse(converter.convert(path, markdown, {}).html, numbers)
        pages.append(Page(path, "", titles[path], tree, Path(path)))
    declared = dict(texts)
    for guess in reversed([one for one in guesses(pages) if one.is_sure]):
        lines, at = declared[guess.page.path].split("\n"), guess.line - 1
        if _STARTS_A_TABLE.match(lines[at]):
            lines[at:at] = [*[""] * bool(at and lines[at - 1].strip()), str(guess.declaration), ""]
            declared[guess.page.path] = "\n".join(lines)
    return declared


def classes_made(index: Index) -> Iterator[str]:
    if names := [*dict.fromkeys(one.declaration.name for _, one in index.all(ClassTable))]:
        classes = "1 class" if len(names) == 1 else f"{len(names)} classes"
        yield f"Made {classes} from level tables, each with a comment above it: {first_few(names)}."


def classes_offered(index: Index) -> list[str]:
    pages = [page for page in index.pages.values() if page.path not in index.drafts]
    lines = [f"    {one.page.path}: line {one.line}: {one.declaration}" for one in guesses(pages)]
    offer = (
        f"  {counted(len(lines), 'level table')} may be a class’s. If so, check the comment shown "
        "and put it before that line."
    )
    return lines and [offer, *lines]


def _may_have_levels(text: str) -> bool:
    rows = filter(_CELL.search, text.split("\n"))
    return any(vocabulary.LEVEL.search(vocabulary.folded(row)) for row in rows)
