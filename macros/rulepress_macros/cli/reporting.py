"""What a build found, told in order: errors, warnings, notes and counts."""

import logging
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import click

from rulepress.diagnostics import Diagnostic, Diagnostics, Weight, by_kind
from rulepress.text.numbers import counted
from rulepress_macros.build.report import LEVELS, Step

_MOST_ALIKE = 3
_HEADINGS = {Weight.ERROR: "Errors:", Weight.WARNING: "Warnings:", Weight.NOTE: "Notes:"}
_MKDOCS_LINK = re.compile(
    r"Doc file '(?P<page>.+?)' contains (?P<fault>.*?'(?P<link>.+?)'.*)", re.S
)
_NOTEWORTHY = ("Doc file", "The following pages")


class Report(logging.Handler):
    """Collects our own diagnostics from the log, and makes one of each message of MkDocs's."""

    def __init__(self) -> None:
        super().__init__()
        self.docs = Path("docs")
        self.found = Diagnostics()

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.msg, Diagnostic):
            self.found.add(record.msg)
        elif isinstance(record.msg, Step):
            if sys.stderr.isatty():
                click.echo(record.msg, err=True)
        elif record.levelno > logging.INFO or record.getMessage().startswith(_NOTEWORTHY):
            weight = next(one for one, level in LEVELS.items() if record.levelno >= level)
            self.found.add(self._from_mkdocs(record.getMessage(), weight))

    def lines(self, *, every: bool = False) -> Iterator[str]:
        for weight, heading in _HEADINGS.items():
            if diagnostics := self.found.weighing(weight):
                yield from (heading, *grouped(diagnostics, every=every), "")

    def counts(self) -> str:
        errors, warnings = self.found.errors, self.found.warnings
        files = {one.file.resolve() for one in (*errors, *warnings) if one.file}
        total = counted(len(errors) + len(warnings), "problem")
        where = f" in {counted(len(files), 'file')}" if files else ""
        return (
            f"{total}{where}: {counted(len(errors), 'error')}, {counted(len(warnings), 'warning')}."
        )

    def _from_mkdocs(self, message: str, weight: Weight) -> Diagnostic:
        """It follows the links of a book without `markdown: github`, and gives no line."""
        link = _MKDOCS_LINK.fullmatch(message)
        if link is None:
            return Diagnostic(None, message, "", weight)
        path = self.docs / link["page"]
        lines = path.read_text("utf-8", "replace").split("\n") if path.is_file() else []
        line = next((at for at, text in enumerate(lines, 1) if link["link"] in text), None)
        return Diagnostic(line, f"It has {link['fault']}", "Correct these links.", weight, path)


def grouped(diagnostics: Iterable[Diagnostic], *, every: bool = False) -> Iterator[str]:
    """Those with one fix are told together, the rarest kind first. No line goes unnamed."""
    for alike in sorted(by_kind(diagnostics), key=len):
        if len(alike) == 1:
            yield f"  {alike[0]}"
            continue
        yield f"  {len(alike)} of one kind:"
        placed = sorted(alike, key=lambda one: (str(one.file), one.line or 0))
        for _, group in groupby(placed, key=lambda one: one.file):
            first, *rest = in_file = list(group)
            is_brief = every or len(in_file) <= _MOST_ALIKE or not all(one.line for one in rest)
            yield from (f"    {replace(one, fix='')}" for one in (in_file if is_brief else [first]))
            if not is_brief:
                lines = _ranges(one.line or 0 for one in rest)
                yield f"      and {len(rest)} more, at line {lines}"
        if alike[0].fix:
            yield f"    {alike[0].fix}"


def _ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else f"{span[0]}" for span in spans)
