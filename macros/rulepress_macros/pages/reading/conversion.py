"""Markdown to HTML, remembered so that `serve` converts only what was edited.

Macros run before this and links are followed after it, so neither can be stale.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markdown import Markdown

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.reading.embeds import IsKeptFrom
from rulepress_macros.pages.reading.extension import GitHubMarkdown

EXTENSIONS = (
    *("admonition", "attr_list", "def_list", "footnotes", "md_in_html", "pymdownx.details"),
    *("pymdownx.superfences", "pymdownx.tabbed", "sane_lists", "smarty"),
)
# Any other extension might read another file, as snippets do, or keep something of the last page.
_SELF_CONTAINED = {*EXTENSIONS, "abbr", "fenced_code", "nl2br", "tables", "toc"}


class Converted(NamedTuple):
    html: str
    headings: list[Any]
    """As the toc extension lists them."""
    title: str
    """The heading that the page begins with, as HTML."""
    faults: Sequence[Diagnostic]
    """At lines that count from 0."""
    privacy: Mapping[tuple[str, str, bool], bool]
    """Whether each thing that it embeds was private. If that changes, it is converted again."""


_remembered: dict[str, tuple[object, Converted]] = {}


class Converter:
    def __init__(
        self,
        extensions: Sequence[Any],
        settings: Mapping[str, Any],
        is_kept_from: IsKeptFrom,
        *,
        reference: bool = True,
    ) -> None:
        self._extensions, self._is_kept_from = extensions, is_kept_from
        self._settings = {**settings, "toc": {"slugify": heading_id, **settings.get("toc", {})}}
        if reference:  # a note that is typed where it is cited has no definition to go by
            notes = {"USE_DEFINITION_ORDER": False, **settings.get("footnotes", {})}
            self._settings["footnotes"] = notes
        self._is_self_contained = _SELF_CONTAINED.issuperset(extensions)
        self._signature = repr((extensions, settings, reference))
        self._reader = GitHubMarkdown(reference=reference)
        self._markdown: Markdown | None = None

    def convert(self, path: str, text: str, properties: Mapping[str, Any]) -> Converted:
        inputs = text, properties, self._signature
        known, converted = _remembered.get(path, (None, None))
        if converted and known == inputs and self._is_as_private(converted):
            return converted
        privacy: dict[tuple[str, str, bool], bool] = {}

        def is_private(home: str, target: str, wiki: bool) -> bool:
            question = home or path, target, wiki
            return privacy.setdefault(question, self._is_kept_from(*question))

        reader = self._reader
        reader.is_private = is_private
        if self._markdown is None or not self._is_self_contained:
            extensions = [*self._extensions, reader]
            self._markdown = Markdown(extensions=extensions, extension_configs=self._settings)
        reader.properties, reader.faults, reader.has_title = properties, [], False
        # Python-Markdown skips a blank page, whose front matter may yet be a stat block.
        html = self._markdown.reset().convert(text if text.strip() else "[blank]: #")
        headings = getattr(self._markdown, "toc_tokens", [])
        title = headings[0]["name"] if reader.has_title and headings else ""
        converted = Converted(html, headings, title, reader.faults, privacy)
        if self._is_self_contained:
            _remembered[path] = inputs, converted
        return converted

    def _is_as_private(self, converted: Converted) -> bool:
        return all(self._is_kept_from(*asked) == was for asked, was in converted.privacy.items())
