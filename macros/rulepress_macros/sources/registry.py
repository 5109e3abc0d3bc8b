"""The kinds of source."""

from rulepress_macros.sources import docsify, homebrewery, just_the_docs, markdown, word
from rulepress_macros.sources.source import Adapter, Reader

READERS: tuple[Reader, ...] = (
    # The first to know a file reads it.
    homebrewery.read,
    markdown.read,
    word.read,
)
ADAPTERS: tuple[Adapter, ...] = (
    docsify.adapt,
    just_the_docs.adapt,
)
