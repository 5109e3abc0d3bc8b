"""Material's search box, given each page's words from its tree.

A reference has a worker of our own. Any other book has Material's, which is lunr.
"""

import json
import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from material.plugins.search.plugin import SearchIndex
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress_macros.build.assets import BROWSER, VENDOR
from rulepress_macros.build.rendering import Rendering
from rulepress_macros.markup import element
from rulepress_macros.pages.search import passages

_WORKER = "assets/javascripts/workers/search."
_LUNR = "assets/javascripts/lunr/"
# In Material a title counts a thousand times, so one word of it beats a whole phrase of a rule.
_WEIGHTS = {"title": {"boost": 10}, "tags": {"boost": 5}, "text": {"boost": 1}}
_LUNR_WEIGHTS = {"title": {"boost": 1000}, "text": {"boost": 100}}
# Splitting before the d of 3d6 lets a search for d6 find it.
_LUNR_SEPARATOR = r"&[lg]t;|[\s\-−–—+,:;!?=≥≤<>\[\]()\"“”‘/·…]+|\.(?!\d)|(?<=\d)(?=d\d)"
_BOLD = re.compile("</?strong>")


class Search:
    def __init__(self, config: MkDocsConfig, diagnostics: Diagnostics, *, reference: bool) -> None:
        """Made before the search plugin fills in whatever the author has not set."""
        self._plugin: Any = config.plugins.get("material/search")
        self._reference = reference
        self._prints_tags = "material/tags" in config.plugins
        settings = self._plugin.config if self._plugin else {}
        # en tells nothing: MkDocs puts it in place of a language that lunr lacks, such as Polish.
        self.languages = [code for code in settings.get("lang") or () if code != "en"]
        weights = _WEIGHTS if reference else _LUNR_WEIGHTS
        settings["fields"] = settings.get("fields") or dict(weights)
        if not reference:
            settings["separator"] = settings.get("separator") or _LUNR_SEPARATOR
            return
        if settings.get("pipeline"):
            what = "The search's pipeline has no effect with reference: true."
            unused = Diagnostic(None, what, "Remove pipeline from the search plugin's settings.")
            diagnostics.extend([unused], Path(config.config_file_path))
        settings["pipeline"] = []  # or a second language's build would take the theme's as given

    def install(self, files: Files, rendering: Rendering) -> None:
        """Called once the search plugin has made its index, and the theme has listed its files."""
        if not self._plugin or not self._plugin.config["enabled"]:
            return
        index = _ReferenceIndex if self._reference else _LunrIndex
        self._plugin.search_index = index(rendering, self._prints_tags, **self._plugin.config)
        for file in [*files]:
            is_worker = file.src_uri.startswith(_WORKER) and file.src_uri.endswith(".js")
            if self._reference and is_worker:
                file.content_bytes = (VENDOR / "search" / "worker.js").read_bytes()
            elif self._reference and file.src_uri.startswith((_WORKER, _LUNR)):
                files.remove(file)
            elif is_worker and self._plugin.config["lang"] == ["en"]:
                preface = (BROWSER / "search" / "query.js").read_bytes()
                file.content_bytes = preface + file.content_bytes


class _WordIndex(SearchIndex):  # type: ignore[misc]
    def __init__(self, rendering: Rendering, prints_tags: bool, **config: Any) -> None:
        super().__init__(**config)
        self._rendering, self._prints_tags = rendering, prints_tags

    def add_entry_from_context(self, page: MkDocsPage) -> None:
        if page.content and not (page.meta.get("search") or {}).get("exclude"):
            sections = reversed([*page.ancestors])
            self._add(page, " / ".join(str(section.title) for section in sections))

    def _add(self, page: MkDocsPage, within: str) -> None:
        """`within` is the page's place in the menu, which tells two pages of one name apart."""
        raise NotImplementedError


class _LunrIndex(_WordIndex):
    def _add(self, page: MkDocsPage, within: str) -> None:
        first = len(self.entries)
        for passage in passages(self._rendering.shown(page).tree, {}):
            for words in (passage.title, passage.text):  # lunr would end a word at the tag
                words[:] = [_BOLD.sub("", one) for one in words]
            self.create_entry_for_section(passage, (), page.url, page)
        if within:  # as an attribute, it is shown but never matched
            self.entries[first]["title"] += element("span", data_within=within)


class _ReferenceIndex(_WordIndex):
    def _add(self, page: MkDocsPage, within: str) -> None:
        shown, first = self._rendering.shown(page), len(self.entries)
        entries = {one.anchor: one.entry.name for one in self._rendering.entries_on(page)}
        for passage in passages(shown.tree, entries):
            passage.title = passage.title or [escape(shown.title, quote=False)]
            self.create_entry_for_section(passage, (), page.url, page)
            if not self._prints_tags:  # those in front matter, which only the tags plugin shows
                self.entries[-1].pop("tags", None)
            # Not its aliases: no page shows them, and one may tell who a stranger really is.
            names = [entries.get(passage.id), None if passage.id else shown.title]
            if others := sorted({*filter(None, names)} - {self.entries[-1]["title"]}):
                self.entries[-1]["names"] = others
        if within:
            self.entries[first]["within"] = escape(unescape(within), quote=False)

    def generate_search_index(self, previous: SearchIndex | None) -> str:
        index = json.loads(super().generate_search_index(previous))
        words = self._rendering.language
        forms = words["endings"] | words["plurals"] | words["word_forms"]
        index["config"]["words"] = {
            "forms": [one.rpartition(">")[::2] for one in sorted(forms)],
            "spellings": [one.split(">") for one in sorted(words["spellings"])],
            "small": sorted(words["small_words"] | words["question_words"]),
        }
        return json.dumps(index, separators=(",", ":"), ensure_ascii=False)
