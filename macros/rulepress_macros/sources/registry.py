"""The kinds of source."""

from rulepress_macros.sources import (
    docsify,
    epub,
    homebrewery,
    just_the_docs,
    markdown,
    mdx,
    odt,
    pandoc_markdown,
    quarto,
    web_pages,
    word,
)
from rulepress_macros.sources.source import Adapter, Reader, Withholder

WITHHOLDERS: tuple[Withholder, ...] = (quarto.withheld, mdx.withheld)
READERS: tuple[Reader, ...] = (
    # The first to know a file reads it.
    quarto.read,
    homebrewery.read,
    mdx.read,
    pandoc_markdown.read,
    markdown.read,
    word.read,
    odt.read,
    epub.read,
    web_pages.read,
)
ADAPTERS: tuple[Adapter, ...] = (
    quarto.adapt,
    mdx.adapt,
    docsify.adapt,
    just_the_docs.adapt,
    web_pages.adapt,
)
