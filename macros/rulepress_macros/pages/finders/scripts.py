"""Finds whatever in a page would run in the reader's browser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import Element

_FIX = "Pages run no scripts: remove it, or list the file under extra_javascript."


class Script(NamedTuple):
    element: Element
    attribute: str = ""
    """Where it is, unless it is the whole element."""


def find(page: Page, found: Findings) -> Iterator[Script | Diagnostic]:
    for element in page.elements if page.options.is_github_markdown else ():
        if element.tag == "script" and _is_the_authors("<script", page):
            yield Script(element)
            yield Diagnostic(element.line, "A script is left out.", _FIX)
            continue
        for name, value in element.attributes.items():
            if _runs(name, value) and _is_the_authors(name, page):
                yield Script(element, name)
                yield Diagnostic(element.line, f"The script in this {name} is left out.", _FIX)


def _is_the_authors(mark: str, page: Page) -> bool:
    """Another plugin may add scripts. An address could be anyone's, and so never runs."""
    return mark in ("href", "src") or mark in page.authored.lower()


def _runs(attribute: str, value: str) -> bool:
    if attribute.endswith(("href", "src", "action")) or attribute == "data":
        return re.sub(r"[\x00- ]", "", value).lower().startswith(("javascript:", "data:text/html"))
    return attribute.startswith("on") or attribute == "srcdoc"
