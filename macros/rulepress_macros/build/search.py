"""Material's search, taught to read tables and summaries as words and to pass over controls."""

from pathlib import Path
from typing import Any

from material.plugins.search.plugin import Parser, SearchIndex, void
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from rulepress_macros.markup import element

_QUERY_SCRIPT = Path(__file__).parent.parent / "browser" / "search" / "query.js"
_WORKER = "assets/javascripts/workers/search."
# Splitting before the d of 3d6 lets a search for d6 find it.
_SEPARATOR = r"&[lg]t;|[\s\-−–—+,:;!?=≥≤<>\[\]()\"“”‘/·…]+|\.(?!\d)|(?<=\d)(?=d\d)"
# In Material a title counts a thousand times, so one word of it beats a whole phrase of a rule.
_WEIGHTS = {"title": {"boost": 1000}, "text": {"boost": 100}}

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_CONTROLS = {"button", "select", "textarea", "output", "svg"}
_CONTROL_CLASSES = {"rp-control", "rp-unseen"}
_OPENS_LINE = {"tr", "dt", "caption", "figcaption"}
_CLOSES_LINE = {"tr", "dl", "caption", "figcaption"}
_JOINTS = {"td": " · ", "th": " · ", "dd": ": "}
_BREAKS = {"br", "div", "blockquote", "summary", "label", "small"}


def configure(config: MkDocsConfig) -> None:
    """Settings for the search plugin, where the author has given none."""
    if search := config.plugins.get("material/search"):
        search.config["separator"] = search.config["separator"] or _SEPARATOR
        search.config["fields"] = search.config["fields"] or dict(_WEIGHTS)


def install(config: MkDocsConfig, files: Files) -> None:
    """Called once the search plugin has made its index, and the theme has listed its files."""
    search: Any = config.plugins.get("material/search")
    if not search or not search.config["enabled"]:
        return
    search.search_index = _WordIndex(**search.config)
    if search.config["lang"] != ["en"]:
        return
    for file in files:
        if file.src_uri.startswith(_WORKER) and file.src_uri.endswith(".js"):
            file.content_bytes = _QUERY_SCRIPT.read_bytes() + file.content_bytes


def _is_control(tag: str, attributes: dict[str, str | None]) -> bool:
    classes = set((attributes.get("class") or "").split())
    if tag in _HEADINGS or "rp-die" in classes:
        return False
    return (
        tag in _CONTROLS
        or "data-search-exclude" in attributes
        or bool(classes & _CONTROL_CLASSES)
        or (tag in _JOINTS and "screen-only" in classes)
    )


class _WordParser(Parser):  # type: ignore[misc]
    """Each row or definition is a paragraph, so that an excerpt shows just the one that matched."""

    def __init__(self) -> None:
        super().__init__()
        self._ignored: list[str] = []
        """The control being passed over, and each element of the same name open within it."""
        self._line: list[str] | None = None
        """The text of the section in which a line is open."""
        self._joint = ""
        self._line_has_words = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._ignored:
            if tag in self._ignored:
                self._ignored.append(tag)
            return
        if tag not in void and _is_control(tag, dict(attrs)):
            self._ignored.append(tag)
            return
        super().handle_starttag(tag, attrs)
        if tag in _OPENS_LINE:
            self._close_line()
            self._line, self._line_has_words = self.section.text, False
            self.section.text.append("<p>")
        elif tag in _JOINTS and self._line_has_words:
            self._joint = _JOINTS[tag]
        elif tag in _BREAKS:
            super().handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._ignored:
            if tag in self._ignored:
                self._ignored.pop()
            return
        super().handle_endtag(tag)
        if tag in _CLOSES_LINE:
            self._close_line()
        elif tag in _BREAKS:
            super().handle_data(" ")

    def handle_data(self, data: str) -> None:
        if self._ignored:
            return
        if self._line is not None and not data.isspace():
            if self._joint and self._line[-1].isspace():
                self._line.pop()
            data, self._joint, self._line_has_words = self._joint + data, "", True
        super().handle_data(data)

    def _close_line(self) -> None:
        if self._line is not None:
            self._line.append("</p>")
        self._line, self._joint, self._line_has_words = None, "", False


class _WordIndex(SearchIndex):  # type: ignore[misc]
    def add_entry_from_context(self, page: Page) -> None:
        if (page.meta.get("search") or {}).get("exclude"):
            return
        parser = _WordParser()
        parser.feed(page.content or "")
        parser.close()
        first = len(self.entries)
        for section in parser.data:
            if not section.is_excluded():
                self.create_entry_for_section(section, page.toc, page.url, page)
        if page.ancestors and self.entries[first:]:
            # Tells two pages of one name apart. As an attribute, it is shown but never matched.
            within = " / ".join(str(section.title) for section in reversed([*page.ancestors]))
            self.entries[first]["title"] += element("span", data_within=within)
