"""The terms of the pages that an author names, and the first mention of each in a section."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import quote

from rulepress.diagnostics import Diagnostic
from rulepress.errors import suggestion
from rulepress.text.words import Words
from rulepress_macros.pages.anchors import heading_id, loose
from rulepress_macros.pages.finders.sections import Anchor, Section
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.linking.names import Mention, Names
from rulepress_macros.pages.outline import blocks
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import HEADINGS, Element

_AFTER_A_NAME = re.compile(r"\s+[(\[].*|[\s.:–—-]+$")


class Term(NamedTuple):
    name: str
    page: Page
    anchor: str
    element: Element
    """What prints its name. It is given the anchor when it is drawn."""
    definition: frozenset[Element]

    @property
    def address(self) -> str:
        return f"{self.page.url}#{quote(self.anchor)}"


class Terms:
    def __init__(
        self,
        places: Sequence[str],
        found: Mapping[Page, Findings],
        drafts: Set[str],
        language: Words,
    ) -> None:
        """Each of the `places` is a page, or with a # one section of it."""
        public = {page.path: page for page in found if page.path not in drafts}
        self.problems: list[Diagnostic] = []
        by_element: dict[Element, Term] = {}
        for place in places:
            path, _, heading = place.replace("\\", "/").partition("#")
            if not (page := public.get(path)):
                fix = f"Name it as it is within docs. {suggestion(path, public)}"
                self._warn(f"“{path}” is no public page, so it gives no terms.", fix)
            elif not page.options.reference:
                self._warn("Terms are linked only in a reference.", "Add reference: true.")
            elif own := [*_terms_of(page, found[page], loose(heading))]:
                by_element |= {term.element: term for term in own}
            else:
                fix = "Give each a heading or a bold lead-in, and check any heading after #."
                self._warn(f"“{place}” has no terms.", fix)
        self.all = [*by_element.values()]
        self.addresses = [(term.name, term.address) for term in self.all]
        self._names = Names(((term.name, term) for term in self.all), language)

    def within(self, text: str) -> Iterator[tuple[Mention[Term], Term]]:
        """Of namesakes, the one with a heading is meant. A short form such as AC needs capitals."""
        for mention in self._names.within(text):
            headed = [term for term in mention.things if term.element.tag in HEADINGS]
            term, *others = headed or mention.things
            if not others and (
                text.startswith(term.name, mention.start) or not _is_short_form(term)
            ):
                yield mention, term

    def _warn(self, what: str, fix: str) -> None:
        self.problems.append(Diagnostic("terms", what, fix.strip()))


def _is_short_form(term: Term) -> bool:
    return term.name.isupper() and len(term.name) <= len("STR")


def _terms_of(page: Page, found: Findings, heading: str) -> Iterator[Term]:
    def is_wanted(section: Section) -> bool:
        return not heading or any(
            heading in (loose(one.anchor), loose(one.heading)) for one in section.lineage()
        )

    every, taken = blocks(page, found), {one.name for one in found.of(Anchor)}
    title = next((one for one in page.elements if one.tag == "h1"), None)
    for element, section, *_ in every:
        if element.tag in HEADINGS:
            if element is title or not (section.outer and is_wanted(section.outer)):
                continue
            named = element
            definition = [one.element for one in every if section in one.section.lineage()]
        elif is_wanted(section) and (lead := _lead_of(element)):
            named, definition = lead, _defining(element)
        else:
            continue
        name = _AFTER_A_NAME.sub("", named.words())
        anchor = named.get("id") or f"term-{heading_id(name)}"
        while not named.get("id") and anchor in taken:
            anchor += "-"
        taken.add(anchor)
        yield Term(name, page, anchor, named, frozenset(definition))


def _lead_of(block: Element) -> Element | None:
    """What names a definition: a <dt>, the bold words that open it, or a row's first cell."""
    if block.tag == "dt":
        return block
    if block.tag == "tr":
        first, *others = block.elements("td", "th") or [block]
        return first if others and others[0].tag == "td" else None
    if block.tag not in ("p", "li"):
        return None
    opening = next((one for one in block.children if not isinstance(one, str) or one.strip()), None)
    if not isinstance(opening, Element):
        return None
    is_bold = opening.tag in ("strong", "b") or (opening.tag == "em" and opening.elements("strong"))
    return opening if is_bold else None


def _defining(block: Element) -> list[Element]:
    """The block, and those after it that belong to it."""
    siblings = block.parent.elements() if block.parent and block.tag in ("dt", "p") else [block]
    later = siblings[siblings.index(block) + 1 :]
    own = [block, *takewhile(lambda one: one.tag not in HEADINGS and not _lead_of(one), later)]
    return [*own, *(inner for one in own for inner in one.descendants())]
