"""Takes out whatever Word would not show a reader of the finished document."""

import re
from xml.etree.ElementTree import Element

from rulepress_macros.sources.docx.names import (
    CELL,
    MATH,
    OFF,
    PARAGRAPH,
    ROW,
    RUN,
    TABLE,
    TEXT,
    TEXT_BOX,
    VML,
    W,
    child,
    is_on,
    value,
    within,
)
from rulepress_macros.sources.docx.styles import HIDING, Styles

_RUNS = (RUN, f"{MATH}r")
_DELETED = {f"{W}del", f"{W}moveFrom"}
_SETTINGS = {W + name for name in ("pPr", "rPr", "tblPr", "tblGrid", "trPr", "tcPr", "sectPr")}
_NO_CONTENT = {f"{W}rPr", f"{W}fldChar"}
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_UNSEEN = re.compile(r"visibility\s*:\s*hidden|display\s*:\s*none", re.I)


class Hider:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._hides_all = any(is_on(value(styles.defaults, "rPr", name)) for name in HIDING)
        self.count = 0
        """Of the runs, rows and drawings taken out."""

    def clean(self, element: Element, is_hidden: bool = False) -> None:
        """`is_hidden` is whether a style hides the text here."""
        for part in [*element]:
            tag = part.tag
            if tag in _SETTINGS:
                continue
            if tag in _DELETED or (tag not in _RUNS and _is_hidden_shape(part)):
                self.count += 1
                element.remove(part)
            elif tag in _RUNS:
                self._run(part, is_hidden)
            elif tag == PARAGRAPH:
                self._paragraph(part, is_hidden)
            elif tag == TABLE:
                self._table(part, is_hidden)
            elif len(part):
                if tag == _ALTERNATIVES:
                    part[:] = [_chosen(part)]
                self.clean(part, is_hidden and tag != TEXT_BOX)

    def _paragraph(self, paragraph: Element, is_hidden: bool) -> None:
        is_hidden = is_hidden or self._styles.hides(self._styles.of_paragraph(paragraph))
        self.clean(paragraph, is_hidden)
        if self._hides(child(paragraph, "pPr", "rPr"), is_hidden):
            paragraph.set("ends-unseen", "")

    def _run(self, run: Element, is_hidden: bool) -> None:
        if self._hides(child(run, "rPr"), is_hidden):
            # Word hides the page numbers of every list of contents in this way.
            is_number = is_on(value(run, "rPr", "webHidden")) and not re.search(
                r"[^\W\d]", run.findtext(TEXT, "")
            )
            self.count += not is_number and any(part.tag not in _NO_CONTENT for part in run)
            run[:] = run.findall(f"{W}fldChar")  # or a field might never end
        else:
            self.clean(run)

    def _hides(self, settings: Element | None, is_hidden: bool) -> bool:
        """Two styles that both hide may undo each other in Word. Here they hide."""
        if settings is not None:
            if any(one.tag in _DELETED for one in settings) or is_on(value(settings, "webHidden")):
                return True
            if (stated := value(settings, "vanish")) is not None:
                return is_on(stated)
        style = self._styles.named("character", value(settings, "rStyle"))
        return is_hidden or self._hides_all or self._styles.hides(style)

    def _table(self, table: Element, is_hidden: bool) -> None:
        style = self._styles.of_table(table)
        is_hidden = is_hidden or self._styles.hides(style)
        regions = self._styles.hidden_regions(style)
        rows = within(table, ROW)
        for row in rows:
            before, cells = self.count, within(row, CELL)
            is_gone = any(is_on(value(row, "trPr", name)) for name in ("del", "hidden"))
            for cell in cells:
                if is_gone or child(cell, "tcPr", "cellDel") is not None:
                    self.count += 1
                    cell[:] = cell.findall(f"{W}tcPr")
                edges = row is rows[0], row is rows[-1], cell is cells[0], cell is cells[-1]
                self.clean(cell, is_hidden or bool(regions and regions - _outside(*edges)))
            starts_a_merge = any(value(cell, "tcPr", "vMerge") == "restart" for cell in cells)
            if self.count > before and not starts_a_merge and not _shows_anything(row):
                row.clear()
        for wrapper in [one for one in table.iter() if one.tag in _DELETED and len(one)]:
            wrapper.clear()


def _outside(top: bool, bottom: bool, left: bool, right: bool) -> set[str]:
    """The regions of a table's style that a cell is surely not in. Any cell may be in a band."""
    regions = {"firstRow": top, "lastRow": bottom, "firstCol": left, "lastCol": right}
    regions |= {"nwCell": top and left, "neCell": top and right}
    regions |= {"swCell": bottom and left, "seCell": bottom and right}
    return {name for name, is_within in regions.items() if not is_within}


def _shows_anything(row: Element) -> bool:
    parts = (part for run in row.iter() if run.tag in _RUNS for part in run)
    return any(part.tag not in _NO_CONTENT and not (part.text or "x").isspace() for part in parts)


def _is_hidden_shape(shape: Element) -> bool:
    if shape.tag.startswith(W):
        return False
    if shape.tag.startswith(VML):
        return bool(_UNSEEN.search(shape.get("style", "")))
    # A picture keeps these settings one step further in than other shapes do.
    inner = (one for part in shape if part.tag.endswith("}nvPicPr") for one in part)
    settings = (one for one in (*shape, *inner) if one.tag.endswith(("}docPr", "}cNvPr")))
    return any(one.get("hidden", "0") not in OFF for one in settings)


def _chosen(alternatives: Element) -> Element:
    """Word stores a drawing twice, the second time for older programs."""
    is_known = any(one.tag in (f"{W}drawing", *_RUNS) for one in alternatives[0].iter())
    return alternatives[0 if is_known else -1]
