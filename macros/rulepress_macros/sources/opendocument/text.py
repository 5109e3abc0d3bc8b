"""A document's text as HTML, without what it hides."""

import re
from html import escape, unescape
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from rulepress_macros.pages.reading.raw_html import TAG
from rulepress_macros.sources.opendocument.styles import (
    Styles,
    attributes,
    css,
    is_hidden,
    name_of,
)
from rulepress_macros.sources.opendocument.tabbed import TAB
from rulepress_macros.sources.pandoc.contents import CONTENTS_MARK
from rulepress_macros.sources.web.parsing import number

MOST_REPEATS = 100
_PRIVATE = {"annotation", "deletion", "hidden-text"}
_INDEXES = {"table-of-content", "alphabetical-index", "illustration-index", "table-index"}
_UNSEEN = {
    *("forms", "script", "note-citation", "number", "title", "desc", "change-info", "ruby-text"),
    *("binary-data", "event-listeners", "enhanced-geometry", "index-title-template"),
}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "g"}
_SPACES = {"s": " ", "tab": TAB, "line-break": "<br>"}
_PLAIN = {"table-header-rows": "thead", "table-row": "tr", "list-header": "div"}
_HEADING = re.compile(r"Heading_20_(\d+)")


class Text:
    def __init__(self, body: Element, styles: Styles) -> None:
        self._styles = styles
        self.hides = self.had_index = False
        self._notes: list[str] = []
        self._boxes: list[str] = []
        self._lists: list[tuple[str, dict[int, int]]] = []
        """The style of each list that is open, with the last number at each depth."""
        self._counts: dict[str, dict[int, int]] = {}
        self._hiding = self._is_deleting = False
        self._deletions = {
            attributes(region).get("id")
            for region in body.iterfind(".//{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        self.html = self._inside(body) + "".join(self._boxes + self._notes)

    def _inside(self, element: Element) -> str:
        parts = [self._words(element.text)]
        for child in element:
            parts += (self._html(child), self._words(child.tail))
        return "".join(parts)

    def _words(self, text: str | None) -> str:
        if text and (self._hiding or self._is_deleting):
            self.hides |= not text.isspace()
            return ""
        return escape(text or "")

    def _html(self, element: Element) -> str:
        name, own = name_of(element), attributes(element)
        if name in _PRIVATE or is_hidden(own):
            self.hides = True
            return ""
        if name in _UNSEEN or name in _INDEXES:
            self.had_index |= name in _INDEXES - {"table-of-content"}
            return _tag("p", CONTENTS_MARK) if name == "table-of-content" else ""
        if name in _SHAPES:
            return self._shape(element)
        match name:
            case "p" | "h":
                return self._paragraph(element, own)
            case "span":
                style = self._styles.of("text", own.get("style-name", ""))
                return _tag("span", self._styled(element, style), style=css(style))
            case "a":
                # A link to a heading or a table ends in its kind: "#Combat|outline".
                href = own.get("href", "")
                href = unquote(href).partition("|")[0] if href[:1] == "#" else href
                inside = self._styled(element, self._styles.of("text", own.get("style-name", "")))
                return _tag("a", inside, href=href.removeprefix("../"))
            case "bookmark" | "bookmark-start" | "reference-mark" | "reference-mark-start":
                return _tag("a", "", id=own.get("name", ""))
            case "bookmark-ref" | "reference-ref":
                return _tag("a", self._inside(element), href="#" + own.get("ref-name", ""))
            case "change-start" | "change-end" if own.get("change-id") in self._deletions:
                self._is_deleting = name == "change-start"
                return ""
            case "note":
                return self._note(element)
            case "list":
                return self._list(element, own)
            case "list-item" if self._lists:
                return self._item(element, own)
            case "table":
                return _tag("table", self._inside(element), id=own.get("name", ""))
            case "table-cell":
                spans = {"colspan": "number-columns-spanned", "rowspan": "number-rows-spanned"}
                merged = {key: own.get(source, "") for key, source in spans.items()}
                cell = _tag("td", self._inside(element), **merged)
                return cell * min(number(own.get("number-columns-repeated")), MOST_REPEATS)
            case "covered-table-cell":
                return ""
            case "table-row" if own.get("visibility", "visible") != "visible":
                self.hides = True
                return ""
        inside = _SPACES.get(name) or self._inside(element)
        return _tag(_PLAIN[name], inside) if name in _PLAIN else inside

    def _styled(self, element: Element, style: dict[str, str]) -> str:
        outer = self._hiding
        self._hiding = is_hidden(style) if "display" in style else outer
        inside = self._inside(element)
        self._hiding = outer
        return inside

    def _paragraph(self, element: Element, own: dict[str, str]) -> str:
        if element.find(".//{*}hidden-paragraph") is not None:
            self.hides = True
            return ""
        style = self._styles.of("paragraph", own.get("style-name", ""))
        names = [
            one.get("name", "") for one in self._styles.lineage("paragraph", style.get("name", ""))
        ]
        outer, self._boxes = self._boxes, []
        inside = self._styled(element, style)
        boxes, self._boxes = "".join(self._boxes), outer
        named = next((found[1] for found in map(_HEADING.fullmatch, names) if found), None)
        if named or name_of(element) == "h":
            level = min(max(number(own.get("outline-level", named)), 1), 6)
            return _tag(f"h{level}", inside, id=unescape(TAG.sub("", inside))) + boxes
        if "Preformatted_20_Text" in names:
            return _tag("pre", inside) + boxes
        kind = {"class": "title" if "Title" in names else ""}
        paragraph = _tag("p", inside, style=css(style), **kind)
        return (_tag("blockquote", paragraph) if "Quotations" in names else paragraph) + boxes

    def _shape(self, element: Element) -> str:
        """What floats beside a paragraph follows it."""
        if self._hiding or self._is_deleting:
            self.hides = True
            return ""
        anchoring = attributes(element).get("anchor-type")
        # A frame may hold one picture in several formats, of which the last is the commonest.
        if pictures := element.findall("{*}image"):
            address = attributes(pictures[-1]).get("href", "")
            label = element.findtext("{*}title") or element.findtext("{*}desc") or ""
            inside = f'<img src="{escape(address)}" alt="{escape(label)}">'
            if anchoring == "as-char":
                return inside
        else:
            lists, self._lists = self._lists, []
            inside = "".join(self._html(one) for one in element if name_of(one) != "object")
            self._lists = lists
        if anchoring == "page":
            return _tag("div", inside)
        self._boxes.append(_tag("div", inside))
        return ""

    def _note(self, element: Element) -> str:
        if self._hiding or self._is_deleting:
            self.hides = True
            return ""
        inside, name = self._inside(element), f"note {len(self._notes)}"
        self._notes.append(_tag("aside", inside, id=name, role="doc-footnote"))
        return _tag("a", "*", href=f"#{name}", role="doc-noteref")

    def _list(self, element: Element, own: dict[str, str]) -> str:
        style, counts = self._lists[-1] if self._lists else ("", {})
        style = own.get("style-name", style)
        if not self._lists:
            if own.get("continue-numbering") == "true" or "continue-list" in own:
                counts = self._counts.get(own.get("continue-list", style), {})
            self._counts |= dict.fromkeys((style, own.get("id", style)), counts)
        self._lists.append((style, counts))
        kind = self._styles.list_level(style, len(self._lists)).get("num-format")
        inside = self._inside(element)
        self._lists.pop()
        if element.find(".//{*}h") is not None:  # numbered headings are stored as lists
            return re.sub(r"</?li\b[^>]*>", "", inside)
        return _tag("ol", inside, type=kind) if kind else _tag("ul", inside)

    def _item(self, element: Element, own: dict[str, str]) -> str:
        """One that begins with a list only holds it, and has no number."""
        (style, counts), depth = self._lists[-1], len(self._lists)
        if name_of(next(iter(element), element)) == "list":
            return self._inside(element)
        first = number(self._styles.list_level(style, depth).get("start-value"))
        count = counts[depth] = number(own.get("start-value"), counts.get(depth, first - 1) + 1)
        for deeper in [one for one in counts if one > depth]:
            del counts[deeper]
        return _tag("li", self._inside(element), value=str(count))


def _tag(name: str, inside: str, /, **settings: str) -> str:
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in settings.items() if value)
    return f"<{name}{pairs}>{inside}</{name}>"
