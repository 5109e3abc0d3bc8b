"""Markdown that needs no conversion."""

from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.source import Converted, SourceFile


def read(file: SourceFile) -> Converted | None:
    return Converted(file.text) if file.ending in PAGE_ENDINGS else None
