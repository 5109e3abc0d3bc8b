"""What a reader makes of a run, given its font, its colour and what is behind it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rulepress_macros.sources.colours import WHITE, Colours, six_figures
from rulepress_macros.sources.docx.names import (
    CELL,
    MATH,
    PARAGRAPH,
    ROW,
    RUN,
    TABLE,
    TEXT,
    TEXT_BOX,
    VALUE,
    VML,
    W,
    child,
    is_on,
    parts_of,
)
from rulepress_macros.sources.docx.package import Package
from rulepress_macros.sources.docx.styles import Styles
from rulepress_macros.sources.signs import Signs

_SHADED = {TABLE: "tblPr", ROW: "tblPrEx", CELL: "tcPr"}
_EDGES = ("outline", "shadow", "emboss", "imprint")


class Looks:
    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self.colours, self.signs = Colours(), Signs()
        paper = child(package.document.root, "background")
        margins = (*package.parts("header"), *package.parts("footer"))
        self._paper: str | None = WHITE if paper is None else paper.get(f"{W}color", WHITE)
        if (paper is not None and len(paper)) or any(_floats(one.root) for one in margins):
            self._paper = None

    def settle(self, story: Element) -> None:
        """Takes out the words that cannot be seen, and gives signs their own characters."""
        for page in _pages(story):
            ground = None if any(map(_floats, page)) else self._paper
            for block in page:
                self._visit(block, ground, "")

    def _visit(self, element: Element, ground: str | None, style: str) -> None:
        if element.tag == PARAGRAPH:
            style = self._styles.of_paragraph(element)
            own = child(element, "pPr", "shd")
            ground = _over(self._styles.found(style, "pPr", "shd") if own is None else own, ground)
        elif element.tag == TABLE and self._styles.shades(self._styles.of_table(element)):
            ground = None
        elif element.tag == CELL or (element.tag in _SHADED and ground):
            ground = _over(child(element, _SHADED[element.tag], "shd"), ground)
        elif element.tag in (RUN, f"{MATH}r"):
            self._run(element, ground, style)
        for part in element:
            if len(part) and not part.tag.endswith("Pr"):
                self._visit(part, None if part.tag == TEXT_BOX else ground, style)

    def _run(self, run: Element, ground: str | None, style: str) -> None:
        own, setting = child(run, "rPr"), self._styles.run_setting
        fonts = self._styles.of_run(own, style, "rFonts")
        font = "" if fonts is None else fonts.get(f"{W}ascii", "")
        ink = setting(own, style, "color")
        for part in run:
            if part.tag == f"{W}sym":
                sign = _sign(part.get(f"{W}char", ""))
                part.tag, part.text = TEXT, self.signs.legible(sign, part.get(f"{W}font", ""))
            elif part.tag in (TEXT, f"{MATH}t"):
                part.text = self.signs.legible(part.text or "", font)
            else:
                continue
            if ink and self.colours.hide(part.text, ink, self._behind(own, style, ground)):
                part.text = " " * (part.text != part.text.strip())

    def _behind(self, own: Element | None, style: str, ground: str | None) -> str | None:
        setting = self._styles.run_setting
        if any(is_on(setting(own, style, name)) for name in _EDGES):
            return None
        if (highlight := setting(own, style, "highlight") or "none") != "none":
            return six_figures(highlight)
        return _over(self._styles.of_run(own, style, "shd"), ground)


def _sign(code: str) -> str:
    """Its number is in hexadecimal."""
    sign = chr(int(code, 16)) if re.fullmatch("[0-9a-fA-F]{2,4}", code) else "\0"
    return sign if sign > "\xff" and sign.isprintable() else chr(0xF000 + ord(sign) % 256)


def _over(shading: Element | None, ground: str | None) -> str | None:
    if shading is None or (pattern := shading.get(VALUE, "clear")) == "nil":
        return ground
    if pattern != "clear":
        return None
    return ground if (fill := shading.get(f"{W}fill", "auto")) == "auto" else fill


def _pages(story: Element) -> Iterator[list[Element]]:
    """Its blocks, parted wherever a page is known to end."""
    page: list[Element] = []
    for block in parts_of(story, PARAGRAPH, TABLE):
        page.append(block)
        breaks = any(one.get(f"{W}type") == "page" for one in block.iter(f"{W}br"))
        if breaks and not _floats(block) and next(block.iter(TEXT), None) is None:
            yield page
            page = []
    yield page


def _floats(element: Element) -> bool:
    """Whether it has a picture or a shape that text may lie on."""
    return any(
        one.tag.endswith("}wrapNone")
        or one.get("behindDoc") in ("1", "true")
        or (one.tag.startswith(VML) and "absolute" in one.get("style", ""))
        for one in element.iter()
    )
