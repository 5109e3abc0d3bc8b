"""Warnings with a page, a line and a fix. They fail `check` and `--strict`; a build goes on."""

import logging
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

from mkdocs.structure.files import File

from rulepress.diagnostics import Diagnostic

log = logging.getLogger("mkdocs.plugins.rulepress")


@dataclass(frozen=True)
class Finding:
    file: str
    line: int | None
    fault: str
    fix: str = ""

    def __str__(self) -> str:
        parts = (self.file, self.line and f"line {self.line}", f"{self.fault} {self.fix}".rstrip())
        return ": ".join(part for part in parts if part)

    def without_fix(self) -> str:
        return str(replace(self, fix=""))


def by_kind(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Faults are of one kind if they have one fix. Exact repeats are dropped."""
    kinds: dict[str, list[Finding]] = {}
    for finding in dict.fromkeys(findings):
        kinds.setdefault(finding.fix or finding.fault, []).append(finding)
    return list(kinds.values())


def warn(file: File, line: int | None, fault: str, fix: str = "") -> None:
    """`fault` and `fix` are whole sentences. `check` lists faults with the same fix together."""
    path = os.path.relpath(file.abs_src_path) if file.abs_src_path else file.src_uri
    log.warning(Finding(path, line, fault, fix))


def tell(diagnostic: Diagnostic) -> None:
    file = str(diagnostic.file or "")
    log.warning(Finding(file, diagnostic.line, diagnostic.what, diagnostic.fix))


def errors_among(problems: list[Diagnostic]) -> list[Diagnostic]:
    """The problems that stop a build. The others are warned of here."""
    for problem in problems:
        if problem.file and problem.warning:
            log.warning(
                Finding(os.path.relpath(problem.file), None, problem.place + ":", problem.advice)
            )
    return [problem for problem in problems if not problem.warning]
