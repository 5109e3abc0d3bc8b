"""A definition list, which is also what a `statblock` fence is drawn as."""

from collections.abc import Iterator

from rulepress_macros.pages.entries.shapes.fields import Labelled, is_a_label, listed
from rulepress_macros.pages.tree import Element


def definitions_in(element: Element) -> Iterator[Labelled]:
    terms: list[tuple[str, list[str]]] = []
    for part in element.descendants():
        if part.tag == "dt":
            terms.append((part.words(), []))
        elif part.tag == "dd" and terms:
            terms[-1][1].append(part.words())
    return (listed(term.strip(" :"), texts) for term, texts in terms if texts and is_a_label(term))
