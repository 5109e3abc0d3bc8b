"""Takes out whatever LibreOffice would not show a reader of the finished document."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulepress_macros.sources.colours import WHITE, Colours
from rulepress_macros.sources.opendocument.styles import Styles, attributes, name_of
from rulepress_macros.sources.opendocument.tables import settle_table
from rulepress_macros.sources.signs import Signs

SHAPES = {"frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "g"}
INDEXES = {"alphabetical-index", "illustration-index", "table-index"}
_PRIVATE = {"annotation", "deletion", "hidden-text"}
_UNSEEN = {
    *("forms", "script", "note-citation", "number", "change-info", "ruby-text", "binary-data"),
    *("event-listeners", "enhanced-geometry", "table-of-content", *INDEXES),
}
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_GAPS = ("s", "tab", "line-break")


class _Look(NamedTuple):
    ground: str | None
    ink: str = ""
    font: str = ""
    is_hidden: bool = False


class Hider:
    def __init__(self, body: Element, styles: Styles) -> None:
        self._styles = styles
        self.colours, self.signs = Colours(), Signs()
        self.count, self._is_deleting = 0, False
        self._deletions = {
            attributes(region).get("id")
            for region in body.iterfind(".//{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        shapes = (attributes(one) for one in body.iter() if name_of(one) in SHAPES)
        is_overlaid = styles.has_backdrop or any(
            own.get("anchor-type") != "as-char"
            and styles.of("graphic", own.get("style-name", "")).get("wrap") == "run-through"
            for own in shapes
        )
        self._paper = None if is_overlaid else WHITE
        self._clean(body, _Look(self._paper))

    def _clean(self, element: Element, look: _Look) -> None:
        element.text = self._shown(element.text, look)
        for part in element:
            name, own, tail = name_of(part), attributes(part), part.tail
            if self._is_secret(part, own, look):
                self._take(part)
            elif name in _UNSEEN:
                part.clear()
            elif name in ("change-start", "change-end") and own.get("change-id") in self._deletions:
                self._is_deleting = name == "change-start"
            elif name in ("title", "desc") and name_of(element) not in _FAMILIES:
                part.text = part.text if name_of(element) in SHAPES else ""
            else:
                if name == "table":
                    self.count += settle_table(part)
                before = self.count
                self._clean(part, self._look(name, own, look))
                if name == "table-row" and self.count > before and _is_blank(part):
                    self._take(part)
            part.tail = self._shown(tail, look)

    def _take(self, element: Element) -> None:
        self.count += 1
        element.clear()
        element.tag = "hidden"

    def _is_secret(self, element: Element, own: dict[str, str], look: _Look) -> bool:
        name = name_of(element)
        if name in ("p", "h") and element.find(".//{*}hidden-paragraph") is not None:
            return True
        is_tied = name in (*SHAPES, "note") and (look.is_hidden or self._is_deleting)
        return name in _PRIVATE or _hides(own) or is_tied

    def _look(self, name: str, own: dict[str, str], outer: _Look) -> _Look:
        if name in (*SHAPES, "note"):
            return _Look(self._paper if name == "note" else None)
        style = self._styles.of(_FAMILIES.get(name, name), own.get("style-name", ""))
        ground = outer.ground
        for fill in (style.get(key, "transparent") for key in ("ground", "background-color")):
            ground = ground if fill == "transparent" else fill or None
        is_automatic = style.get("use-window-font-color") == "true"
        return _Look(
            ground,
            "" if is_automatic else style.get("color", outer.ink),
            style.get("font-name", outer.font),
            _hides(style) if "display" in style and name in _FAMILIES else outer.is_hidden,
        )

    def _shown(self, text: str | None, look: _Look) -> str:
        if not text:
            return ""
        if look.is_hidden or self._is_deleting:
            self.count += not text.isspace()
            return ""
        if self.colours.hide(text, look.ink, look.ground):
            return " " * (text != text.strip())
        return self.signs.legible(text, look.font)


def _hides(settings: dict[str, str]) -> bool:
    """What is hidden on some condition is taken to be hidden."""
    return settings.get("display") in ("none", "condition")


def _is_blank(row: Element) -> bool:
    is_merged = any(cell.get("rowspan") != "1" for cell in row)
    return not (is_merged or "".join(row.itertext()).strip() or row.findall(".//{*}image"))


def passages(body: Element) -> Iterator[str]:
    lines = (_words(one) for one in body.iter() if name_of(one) in ("p", "h"))
    return filter(None, (" ".join(line.split()) for line in lines))


def _words(element: Element) -> str:
    """A note's paragraphs, and a text box's, are their own."""
    if name_of(element) in (*_GAPS, *SHAPES, "note"):
        return " "
    return (element.text or "") + "".join(_words(part) + (part.tail or "") for part in element)
