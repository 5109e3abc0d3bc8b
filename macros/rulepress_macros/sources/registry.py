"""The kinds of source."""

from rulepress_macros.sources import markdown
from rulepress_macros.sources.source import Adapter, Reader

READERS: tuple[Reader, ...] = (
    # The first to know a file reads it.
    markdown.read,
)
ADAPTERS: tuple[Adapter, ...] = ()
