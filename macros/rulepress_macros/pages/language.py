"""The one language in which a reference's names are linked and its words are searched."""

from collections.abc import Iterable, Sequence

from rulepress.text.words import LANGUAGES, Words, language_of
from rulepress_macros.pages.page import Page

_PAGES_SAMPLED = 30
_SAMPLE = 2000  # characters from each


def book_language(pages: Iterable[Page], codes: Sequence[str]) -> Words:
    """English with those whose `codes` the author gave, or else with what the pages show."""
    if codes:
        given = (name for name, words in LANGUAGES.items() if words["codes"] & {*codes})
        return Words("english", *given)
    read = [page for page in pages if page.options.reference]
    sample = read[:: 1 + len(read) // _PAGES_SAMPLED]
    return language_of(" ".join(page.text[:_SAMPLE] for page in sample))
