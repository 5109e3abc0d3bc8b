"""Diagnostics and progress go out through MkDocs's log, so that `--strict` and `--quiet` hold."""

import logging
import time

from rulepress.diagnostics import Diagnostic, Weight

log = logging.getLogger("mkdocs.plugins.rulepress")

LEVELS = {Weight.ERROR: logging.ERROR, Weight.WARNING: logging.WARNING, Weight.NOTE: logging.INFO}
_SECONDS_BETWEEN_STEPS = 2


def tell(diagnostic: Diagnostic) -> None:
    """The record holds the diagnostic itself, which our own commands take back whole."""
    log.log(LEVELS[diagnostic.weight], diagnostic)


class Step(str):
    """What a long command is doing now."""


class Progress:
    """Silent until the work has lasted a while."""

    def __init__(self) -> None:
        self._next = time.monotonic() + _SECONDS_BETWEEN_STEPS

    def __call__(self, step: str) -> None:
        if time.monotonic() > self._next:
            log.info(Step(f"{step}…"))
            self._next = time.monotonic() + _SECONDS_BETWEEN_STEPS
