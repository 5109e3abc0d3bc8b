"""A document's text as HTML."""

import re
from html import escape, unescape
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from rulepress_macros.pages.reading.raw_html import TAG
from rulepress_macros.sources.marks import CONTENTS, TAB
from rulepress_macros.sources.numerals import number
from rulepress_macros.sources.opendocument.hidden import SHAPES
from rulepress_macros.sources.opendocument.numbering import Count
from rulepress_macros.sources.opendocument.styles import (
    OUTLINE,
    Styles,
    attributes,
    css,
    name_of,
)

_NO_TEXT = ("object", "title", "desc")
_SPACES = {"s": " ", "tab": TAB, "line-break": "<br>"}
_PLAIN = {"table-header-rows": "thead", "table-row": "tr", "list-header": "div"}
# A link to a heading or a table has its number and its kind: "#2.1.Combat|outline".
_PLACE = re.compile(r"(?<=^#)(?:\d+\.)+(?=.*\|outline$)|\|.*")
_HEADING = re.compile(r"Heading_20_(\d+)")


class Text:
    def __init__(self, body: Element, styles: Styles) -> None:
        self._styles = styles
        self._notes: list[str] = []
        self._boxes: list[str] = []
        self._lists: list[tuple[str, Count, bool]] = []
        """Those that are open: the style of each, and whether its numbers are written out."""
        self._in_cells = {*body.iterfind(".//{*}table-cell/{*}list")}
        self._counts = {OUTLINE: Count(styles)}
        self._labels: dict[Element, str] = {}
        """The numbers that are written out."""
        self.html = self._inside(body) + "".join(self._boxes + self._notes)

    def _inside(self, element: Element) -> str:
        parts = [escape(element.text or "")]
        for child in element:
            parts += (self._html(child), escape(child.tail or ""))
        return "".join(parts)

    def _html(self, element: Element) -> str:
        name, own = name_of(element), attributes(element)
        if name in SHAPES:
            return self._shape(element)
        match name:
            case "covered-table-cell":
                return ""
            case "table-of-content":
                return _tag("p", CONTENTS)
            case "p" | "h":
                return self._paragraph(element, own)
            case "span":
                style = self._styles.of("text", own.get("style-name", ""))
                return _tag("span", self._inside(element), style=css(style))
            case "a":
                href = own.get("href", "").removeprefix("../")
                if href[:1] == "#":
                    href = _PLACE.sub("", unquote(href))
                return _tag("a", self._inside(element), href=href)
            case "bookmark" | "bookmark-start" | "reference-mark" | "reference-mark-start":
                return _tag("a", "", id=own.get("name", ""))
            case "bookmark-ref" | "reference-ref":
                return _tag("a", self._inside(element), href="#" + own.get("ref-name", ""))
            case "note":
                return self._note(element)
            case "list":
                return self._list(element, own)
            case "list-item" if self._lists:
                return self._item(element, own)
            case "table":
                return _tag("table", self._inside(element), id=own.get("name", ""))
            case "table-cell":
                spans = {name: own.get(name, "") for name in ("rowspan", "colspan")}
                return _tag("td", self._inside(element), **spans)
        inside = _SPACES.get(name) or self._inside(element)
        return _tag(_PLAIN[name], inside) if name in _PLAIN else inside

    def _paragraph(self, element: Element, own: dict[str, str]) -> str:
        style = self._styles.of("paragraph", own.get("style-name", ""))
        names = [
            one.get("name", "") for one in self._styles.lineage("paragraph", style.get("name", ""))
        ]
        outer, self._boxes = self._boxes, []
        inside = self._inside(element)
        boxes, self._boxes = "".join(self._boxes), outer
        named = next((found[1] for found in map(_HEADING.fullmatch, names) if found), None)
        if named or name_of(element) == "h":
            level = min(max(number(own.get("outline-level", named), 1), 1), 6)
            words, label = unescape(TAG.sub("", inside)), self._label(element, style, level)
            numbered = f"{escape(label)} {inside}" if label and words.strip() else inside
            return _tag(f"h{level}", numbered, id=words) + boxes
        if label := escape(self._labels.get(element, "")):
            inside = f"{label} {inside}" if inside.strip() else label.strip(".)(")
        if "Preformatted_20_Text" in names:
            return _tag("pre", inside) + boxes
        kind = {"class": "title" if "Title" in names else ""}
        paragraph = _tag("p", inside, style=css(style), **kind)
        return (_tag("blockquote", paragraph) if "Quotations" in names else paragraph) + boxes

    def _label(self, heading: Element, style: dict[str, str], level: int) -> str:
        own = attributes(heading)
        is_outlined = name_of(heading) == "h" and style.get("list-style-name", OUTLINE) == OUTLINE
        if self._lists or not is_outlined or own.get("is-list-header") == "true":
            return self._labels.get(heading, "")
        self._counts[OUTLINE].next(OUTLINE, level, own.get("start-value"))
        return self._counts[OUTLINE].label(OUTLINE, level)

    def _shape(self, element: Element) -> str:
        """What floats beside a paragraph follows it."""
        anchoring = attributes(element).get("anchor-type")
        lists, self._lists = self._lists, []
        inside = "".join(self._html(one) for one in element if name_of(one) not in _NO_TEXT)
        self._lists = lists
        # A frame may hold one picture in several formats, of which the last is the commonest.
        if pictures := element.findall("{*}image"):
            address = attributes(pictures[-1]).get("href", "")
            label = element.findtext("{*}title") or element.findtext("{*}desc") or ""
            picture = f'<img src="{escape(address)}" alt="{escape(label)}">'
            if anchoring == "as-char" and not TAG.sub("", inside).strip():
                return picture
            inside = picture + inside
        if anchoring == "page":
            return _tag("div", inside)
        is_prose = TAG.sub("", inside).strip() and not re.search(f"<img|<table|{TAB}", inside)
        boxed = _tag("table", _tag("tr", _tag("td", inside)))
        self._boxes.append(boxed if is_prose else _tag("div", inside))
        return ""

    def _note(self, element: Element) -> str:
        inside, name = self._inside(element), f"note {len(self._notes)}"
        self._notes.append(_tag("aside", inside, id=name, role="doc-footnote"))
        return _tag("a", "*", href=f"#{name}", role="doc-noteref")

    def _list(self, element: Element, own: dict[str, str]) -> str:
        style, counts, _ = self._lists[-1] if self._lists else ("", Count(self._styles), False)
        style = own.get("style-name", style)
        if not self._lists:
            if own.get("continue-numbering") == "true" or "continue-list" in own:
                counts = self._counts.get(own.get("continue-list", style), counts)
            self._counts |= dict.fromkeys((style, own.get("id", style)), counts)
        if "start-value" in own and len(element):  # pandoc says it here, and not on the item
            element[0].attrib.setdefault("start-value", own["start-value"])
        level = self._styles.list_level(style, len(self._lists) + 1)
        kind, around = (
            level.get("num-format"),
            level.get("num-prefix", "") + level.get("num-suffix", ""),
        )
        # Markdown's lists cannot show 2.1, Step 3, a table's column of rolls, or headings.
        is_written_out = element.find(".//{*}h") is not None or bool(
            kind
            and (
                number(level.get("display-levels")) > 1
                or re.search(r"\w", around)
                or (element in self._in_cells and not "".join(element.itertext()).strip())
            )
        )
        self._lists.append((style, counts, is_written_out))
        inside = self._inside(element)
        self._lists.pop()
        return inside if is_written_out else _tag("ol" if kind else "ul", inside, type=kind or "")

    def _item(self, element: Element, own: dict[str, str]) -> str:
        """One that begins with a list only holds it, and has no number."""
        (style, counts, is_written_out), depth = self._lists[-1], len(self._lists)
        first = next((one for one in element if name_of(one) in ("p", "h", "list")), element)
        if name_of(first) == "list":
            return self._inside(element)
        count = counts.next(style, depth, own.get("start-value"))
        if not is_written_out:
            return _tag("li", self._inside(element), value=str(count))
        self._labels[first] = counts.label(style, depth)
        return self._inside(element)


def _tag(name: str, inside: str, /, **settings: str) -> str:
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in settings.items() if value)
    return f"<{name}{pairs}>{inside}</{name}>"
