"""Warnings with a page, a line and a fix. They fail `check` and `--strict`; a build goes on."""

import logging
import os
from dataclasses import dataclass

from mkdocs.structure.files import File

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


def warn(file: File, line: int | None, fault: str, fix: str = "") -> None:
    """`fault` and `fix` are whole sentences. `check` lists faults with the same fix together."""
    path = os.path.relpath(file.abs_src_path) if file.abs_src_path else file.src_uri
    log.warning(Finding(path, line, fault, fix))
