"""Material's search, given each page's words from its tree."""

from pathlib import Path
from typing import Any

from material.plugins.search.plugin import SearchIndex
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress_macros.build.rendering import Shown
from rulepress_macros.markup import element
from rulepress_macros.pages.search import passages

_QUERY_SCRIPT = Path(__file__).parent.parent / "browser" / "search" / "query.js"
_WORKER = "assets/javascripts/workers/search."
# Splitting before the d of 3d6 lets a search for d6 find it.
_SEPARATOR = r"&[lg]t;|[\s\-−–—+,:;!?=≥≤<>\[\]()\"“”‘/·…]+|\.(?!\d)|(?<=\d)(?=d\d)"
# In Material a title counts a thousand times, so one word of it beats a whole phrase of a rule.
_WEIGHTS = {"title": {"boost": 1000}, "text": {"boost": 100}}


def configure(config: MkDocsConfig) -> None:
    """Settings for the search plugin, where the author has given none."""
    if search := config.plugins.get("material/search"):
        search.config["separator"] = search.config["separator"] or _SEPARATOR
        search.config["fields"] = search.config["fields"] or dict(_WEIGHTS)


def install(config: MkDocsConfig, files: Files, shown: Shown) -> None:
    """Called once the search plugin has made its index, and the theme has listed its files."""
    search: Any = config.plugins.get("material/search")
    if not search or not search.config["enabled"]:
        return
    search.search_index = _WordIndex(shown, **search.config)
    if search.config["lang"] != ["en"]:
        return
    for file in files:
        if file.src_uri.startswith(_WORKER) and file.src_uri.endswith(".js"):
            file.content_bytes = _QUERY_SCRIPT.read_bytes() + file.content_bytes


class _WordIndex(SearchIndex):  # type: ignore[misc]
    def __init__(self, shown: Shown, **config: Any) -> None:
        super().__init__(**config)
        self._shown = shown

    def add_entry_from_context(self, page: MkDocsPage) -> None:
        if (page.meta.get("search") or {}).get("exclude") or not page.content:
            return
        first = len(self.entries)
        for passage in passages(self._shown(page).tree):
            self.create_entry_for_section(passage, (), page.url, page)
        if page.ancestors:
            # Tells two pages of one name apart. As an attribute, it is shown but never matched.
            within = " / ".join(str(section.title) for section in reversed([*page.ancestors]))
            self.entries[first]["title"] += element("span", data_within=within)
