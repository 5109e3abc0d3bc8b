"""The kinds of source."""

from rulepress_macros.sources import (
    docsify,
    homebrewery,
    just_the_docs,
    markdown,
    mdx,
    pandoc_markdown,
    quarto,
    word,
)
from rulepress_macros.sources.source import Adapter, Reader

READERS: tuple[Reader, ...] = (
    # The first to know a file reads it.
    homebrewery.read,
    mdx.read,
    quarto.read,
    pandoc_markdown.read,
    markdown.read,
    word.read,
)
ADAPTERS: tuple[Adapter, ...] = (
    quarto.adapt,
    mdx.adapt,
    docsify.adapt,
    just_the_docs.adapt,
)
