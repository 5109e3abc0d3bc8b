"""What a build found, gathered so that it can be told in order: errors, warnings, counts."""

import logging
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

from rulepress.text.numbers import counted
from rulepress_macros.build.report import Finding, by_kind

_MOST_ALIKE = 3
_LISTED = re.compile(r"\d+ problems? to fix:\n")
_PLACED = re.compile(r"(?P<file>[^:\n]+\.\w+): (?:line (?P<line>\d+): )?(?P<fault>.*)", re.S)
_MKDOCS_LINK = re.compile(
    r"Doc file '(?P<page>.+?)' contains (?P<fault>.*?'(?P<link>.+?)'.*)", re.S
)
_NOTEWORTHY = ("Doc file", "The following pages", "Withheld")


class Report(logging.Handler):
    """Notes are what MkDocs mentions in passing. They fail nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.docs = Path("docs")
        self.errors: list[Finding] = []
        self.warnings: list[Finding] = []
        self.notes: list[Finding] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.ERROR:
            listed = _LISTED.match(message)
            parts = message[listed.end() :].split("\n  ") if listed else [message]
            self.errors += [self._finding(part.strip()) for part in parts]
        elif record.levelno == logging.WARNING:
            ours = isinstance(record.msg, Finding)
            self.warnings.append(record.msg if ours else self._finding(message))  # type: ignore[arg-type]
        elif message.startswith(_NOTEWORTHY):
            self.notes.append(self._finding(message))
        elif message.endswith("…") and sys.stderr.isatty():
            click.echo(message, err=True)

    def lines(self, *, every: bool = False) -> Iterator[str]:
        sections = (("Errors", self.errors), ("Warnings", self.warnings), ("Notes", self.notes))
        for heading, findings in sections:
            if findings:
                yield f"{heading}:"
                yield from grouped(findings, every=every)
                yield ""

    def counts(self) -> str:
        findings = {*self.errors, *self.warnings}
        files = {finding.file for finding in findings if finding.file}
        errors, warnings = len(set(self.errors)), len(set(self.warnings))
        total = counted(errors + warnings, "problem")
        where = f" in {counted(len(files), 'file')}" if files else ""
        return f"{total}{where}: {counted(errors, 'error')}, {counted(warnings, 'warning')}."

    def _finding(self, message: str) -> Finding:
        """From the words of MkDocs, or of a problem in the rules."""
        if link := _MKDOCS_LINK.fullmatch(message):
            path = self.docs / link["page"]
            lines = path.read_text("utf-8", "replace").split("\n") if path.is_file() else []
            line = next((at for at, text in enumerate(lines, 1) if link["link"] in text), None)
            return Finding(str(path), line, f"It has {link['fault']}", "Correct these links.")
        if placed := _PLACED.fullmatch(message):
            return Finding(placed["file"], int(placed["line"] or 0) or None, placed["fault"])
        return Finding("", None, message)


def grouped(findings: Sequence[Finding], *, every: bool = False) -> Iterator[str]:
    """Faults with one fix are told together, the rarest kind first. No line goes unnamed."""
    for alike in sorted(by_kind(findings), key=len):
        if len(alike) == 1:
            yield f"  {alike[0]}"
            continue
        yield f"  {len(alike)} of one kind:"
        placed = sorted(alike, key=lambda one: (one.file, one.line or 0))
        for _, group in groupby(placed, key=lambda one: one.file):
            first, *rest = in_file = list(group)
            shown = in_file if every or len(in_file) <= _MOST_ALIKE else [first]
            yield from (f"    {one.without_fix()}" for one in shown)
            if len(shown) < len(in_file):
                lines = _ranges(one.line for one in rest if one.line)
                yield f"      and {len(rest)} more{lines and f', at line {lines}'}"
        if alike[0].fix:
            yield f"    {alike[0].fix}"


def _ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else f"{span[0]}" for span in spans)
