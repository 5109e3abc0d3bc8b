"""Material's search box, given each page's words from its tree, and a worker of our own."""

import json
import re
from html import escape, unescape
from typing import Any

from material.plugins.search.plugin import SearchIndex
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress.text.words import language_of
from rulepress_macros.build.assets import BROWSER
from rulepress_macros.build.rendering import Rendering
from rulepress_macros.pages.search import passages

_WORKER = "assets/javascripts/workers/search."
_LUNR = "assets/javascripts/lunr/"
_SCRIPTS = ("words", "ranking", "excerpts", "worker")
# In Material a title counts a thousand times, so one word of it beats a whole phrase of a rule.
_WEIGHTS = {"title": {"boost": 10}, "tags": {"boost": 5}, "text": {"boost": 1}}
_SAMPLED_PASSAGES = 100


def configure(config: MkDocsConfig) -> None:
    """Settings for the search plugin, where the author has given none."""
    if search := config.plugins.get("material/search"):
        search.config["fields"] = search.config["fields"] or dict(_WEIGHTS)


def install(config: MkDocsConfig, files: Files, rendering: Rendering) -> None:
    """Called once the search plugin has made its index, and the theme has listed its files."""
    search: Any = config.plugins.get("material/search")
    if not search or not search.config["enabled"]:
        return
    search.search_index = _WordIndex(rendering, **search.config)
    for file in [*files]:
        if file.src_uri.startswith(_WORKER) and file.src_uri.endswith(".js"):
            file.content_string = _worker()
        elif file.src_uri.startswith((_WORKER, _LUNR)):
            files.remove(file)


def _worker() -> str:
    """Material starts it as a plain script, so the modules are joined into one."""
    paths = (BROWSER / "search" / f"{name}.js" for name in _SCRIPTS)
    modules = "".join(path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"(?m)^import .*\n|^export ", "", modules)


class _WordIndex(SearchIndex):  # type: ignore[misc]
    def __init__(self, rendering: Rendering, **config: Any) -> None:
        super().__init__(**config)
        self._rendering = rendering

    def add_entry_from_context(self, page: MkDocsPage) -> None:
        is_private = page.file.inclusion is InclusionLevel.DRAFT
        if is_private or (page.meta.get("search") or {}).get("exclude") or not page.content:
            return
        shown, first = self._rendering.shown(page), len(self.entries)
        entries = {one.anchor: one.entry.name for one in self._rendering.entries_on(page)}
        for passage in passages(shown.tree, entries):
            passage.title = passage.title or [escape(shown.title, quote=False)]
            self.create_entry_for_section(passage, (), page.url, page)
            # Not its aliases: no page shows them, and one may tell who a stranger really is.
            names = [entries.get(passage.id), None if passage.id else shown.title]
            if others := sorted({*filter(None, names)} - {self.entries[-1]["title"]}):
                self.entries[-1]["names"] = others
        if page.ancestors:  # tells two pages of one name apart
            sections = reversed([*page.ancestors])
            within = unescape(" / ".join(str(one.title) for one in sections))
            self.entries[first]["within"] = escape(within, quote=False)

    def generate_search_index(self, previous: SearchIndex | None) -> str:
        index = json.loads(super().generate_search_index(previous))
        sample = index["docs"][:: len(index["docs"]) // _SAMPLED_PASSAGES + 1]
        words = language_of(" ".join(one["text"] for one in sample))
        forms = words["endings"] | words["plurals"] | words["word_forms"]
        index["config"]["words"] = {
            "forms": [one.rpartition(">")[::2] for one in sorted(forms)],
            "spellings": [one.split(">") for one in sorted(words["spellings"])],
            "small": sorted(words["small_words"] | words["question_words"]),
        }
        return json.dumps(index, separators=(",", ":"), ensure_ascii=False)
