"""The kinds of source."""

from rulepress_macros.sources import homebrewery, markdown
from rulepress_macros.sources.source import Adapter, Reader

READERS: tuple[Reader, ...] = (
    # The first to know a file reads it.
    homebrewery.read,
    markdown.read,
)
ADAPTERS: tuple[Adapter, ...] = ()
