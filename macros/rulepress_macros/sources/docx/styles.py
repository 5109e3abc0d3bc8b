"""What a style says, by itself or through those that it is based on."""

import re
from collections.abc import Iterable
from functools import cache
from xml.etree.ElementTree import Element

from rulepress_macros.sources.docx.names import OFF, W, child, is_on, value
from rulepress_macros.sources.numerals import number

HIDING = ("vanish", "webHidden")
TITLE = 0
_BODY_TEXT = 9


class Styles:
    def __init__(self, root: Element) -> None:
        styles = root.findall(f"{W}style")
        self._styles = {one.get(f"{W}styleId", ""): one for one in styles}
        self._usual = {
            one.get(f"{W}type"): one.get(f"{W}styleId", "")
            for one in styles
            if one.get(f"{W}default", "0") not in OFF
        }
        self.defaults = child(root, "docDefaults", "rPrDefault")
        # These are asked for each run.
        self.found, self.names, self.shades = (
            cache(self._found),
            cache(self._names),
            cache(self._shades),
        )
        self.hides, self._level = cache(self._hides), cache(self._level_of)

    def named(self, kind: str, name: str | None) -> str:
        """Where no style of a kind is named, or one that is not there, the usual one applies."""
        return name if name is not None and name in self._styles else self._usual.get(kind, "")

    def of_paragraph(self, paragraph: Element) -> str:
        return self.named("paragraph", value(paragraph, "pPr", "pStyle"))

    def of_table(self, table: Element) -> str:
        return self.named("table", value(table, "tblPr", "tblStyle"))

    def heading_level(self, paragraph: Element) -> int | None:
        stated = value(paragraph, "pPr", "outlineLvl")
        level = self._level(value(paragraph, "pPr", "pStyle") or "")
        return level if stated is None or level == TITLE else _outline_level(stated)

    def setting(self, style: str, *path: str) -> str | None:
        return value(self.found(style, *path))

    def run_setting(self, run: Element | None, paragraph_style: str, name: str) -> str | None:
        return value(self.of_run(run, paragraph_style, name))

    def of_run(self, run: Element | None, paragraph_style: str, name: str) -> Element | None:
        """`run` is a run's own settings."""
        found = child(run, name)
        if found is None and (style := value(run, "rStyle")):
            found = self.found(style, "rPr", name)
        return self.found(paragraph_style, "rPr", name) if found is None else found

    def hidden_regions(self, table_style: str) -> set[str]:
        """Such as firstRow."""
        regions = (one for style in self._line(table_style) for one in style.iter(f"{W}tblStylePr"))
        return {
            one.get(f"{W}type", "")
            for one in regions
            if any(is_on(value(one, "rPr", name)) for name in HIDING)
        }

    def _line(self, name: str) -> Iterable[Element]:
        line: dict[str, Element] = {}
        while name in self._styles and name not in line:
            line[name] = self._styles[name]
            name = value(line[name], "basedOn") or ""
        return line.values()

    def _found(self, style: str, *path: str) -> Element | None:
        settings = (child(one, *path) for one in self._line(style))
        return next((one for one in settings if one is not None), None)

    def _shades(self, style: str) -> bool:
        return any(one.find(f".//{W}shd") is not None for one in self._line(style))

    def _names(self, style: str) -> list[str]:
        """Word stores the names of its own styles in English, whatever it shows."""
        return [(value(one, "name") or "").lower() for one in self._line(style)]

    def _hides(self, style: str) -> bool:
        return any(is_on(self.setting(style, "rPr", name)) for name in HIDING)

    def _level_of(self, style: str) -> int | None:
        for one in self._line(style) or [Element("style")]:
            name = (value(one, "name") or style).lower()
            if name in ("title", "subtitle"):
                return TITLE if name == "title" else None
            if heading := re.fullmatch(r"heading ?([1-9])", name):
                return int(heading[1])
            if (stated := value(one, "pPr", "outlineLvl")) is not None:
                return _outline_level(stated)
        return None


def _outline_level(stated: str) -> int | None:
    level = number(stated, _BODY_TEXT)
    return level + 1 if level < _BODY_TEXT else None
