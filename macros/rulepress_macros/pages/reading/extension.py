"""Puts markdown-it in the place of Python-Markdown's parser, and keeps its other extensions.

Heading ids, attribute lists, footnotes, tabs and highlighting thus work as in any MkDocs site.
"""

import re
from collections.abc import Mapping
from typing import Any, cast
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import InlineProcessor

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading.blocks import Blocks
from rulepress_macros.pages.reading.embeds import IsKeptFrom
from rulepress_macros.pages.reading.inline import append_text
from rulepress_macros.pages.reading.inline_patterns import WhereNeeded
from rulepress_macros.pages.reading.raw_html import NO_TAG
from rulepress_macros.pages.reading.source import WIKI_BAR

_NOTE, _PUNCTUATION = r"\[\^", r"""['"<>]|--|\.\.\."""
_FENCES = "fenced_code_block"
_REPLACED = ("fenced_raw_block", "html_block")
_READ_ALREADY = (
    "autolink automail backtick em_strong em_strong2 entity escape html image_link image_reference "
    "linebreak link not_strong reference short_image_ref short_reference"
)


class GitHubMarkdown(Extension):
    """`properties` and `is_private` are for the next page, and `faults` are of the last one."""

    is_private: IsKeptFrom

    def __init__(self, *, reference: bool) -> None:
        super().__init__()
        self.reference = reference
        self.properties: Mapping[str, Any] = {}
        self.faults: list[Diagnostic] = []
        self.has_title = False

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.parser.blockprocessors.register(_WholePage(md, self), "github", 1000)
        md.postprocessors.register(_Unwrap(md), "github", 0)
        md.preprocessors.register(_Idle(md.preprocessors[_FENCES]), _FENCES, 25)
        for name in _REPLACED:
            md.preprocessors.deregister(name, strict=False)
        for name in _READ_ALREADY.split():
            md.inlinePatterns.deregister(name, strict=False)
        only_notes = len(md.inlinePatterns) == ("footnote" in md.inlinePatterns)
        for name, priority, signs in (
            ("inline", 20, _NOTE if only_notes else ""),
            ("smarty", 6, _PUNCTUATION),
        ):
            if name in md.treeprocessors:
                processor = cast(InlineProcessor, md.treeprocessors[name])
                md.treeprocessors.register(WhereNeeded(processor, signs), name, priority)


class _Idle(Preprocessor):
    """We hand the reader of fences one at a time, but it looks itself up here for its settings."""

    def __init__(self, reader: Preprocessor) -> None:
        self._reader = reader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reader, name)

    def run(self, lines: list[str]) -> list[str]:
        return lines


class _Unwrap(Postprocessor):
    def run(self, text: str) -> str:
        return re.sub(f"</?{NO_TAG}[^>]*>", "", text).replace(WIKI_BAR, "|")


class _WholePage(BlockProcessor):
    def __init__(self, markdown: Markdown, extension: GitHubMarkdown) -> None:
        super().__init__(markdown.parser)
        self._extension = extension
        self._fences = markdown.preprocessors[_FENCES]
        self._bodies: dict[str, Element] = {}

    def test(self, parent: Element, block: str) -> bool:
        return True

    def run(self, parent: Element, blocks: list[str]) -> None:
        text = "\n\n".join(blocks)
        blocks.clear()
        if (body := self._bodies.get(text.strip())) is not None:
            append_text(parent, body.text or "")
            parent.extend(body)
            return
        reader = self._extension
        page = Blocks(
            self.parser.md,
            self._fences,
            text,
            reader.properties,
            reader.is_private,
            reference=reader.reference,
        )
        self._bodies, reader.faults = page.bodies, page.faults
        page.write_into(parent)
        reader.has_title = len(parent) > 0 and parent[0].tag == "h1"
