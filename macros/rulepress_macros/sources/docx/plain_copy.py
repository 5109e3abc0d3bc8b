"""The copy that pandoc is given: written anew, so that it holds nothing but what was chosen.

Styles, numbers and links are worked out here, since each version of pandoc misses some of them.
"""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, register_namespace, tostring
from xml.sax.saxutils import escape, quoteattr

from rulepress_macros.sources import marks
from rulepress_macros.sources.docx import wrapping
from rulepress_macros.sources.docx.drawings import WORD_ART, Gallery, pieces
from rulepress_macros.sources.docx.fields import CONTENTS, LINK
from rulepress_macros.sources.docx.names import (
    BOOKMARK,
    MATH,
    NOTES,
    PARAGRAPH,
    RUN,
    TABLE,
    TEXT,
    TEXT_BOX,
    W,
    child,
    is_on,
    parts_of,
)
from rulepress_macros.sources.docx.numbering import Item, Numbering
from rulepress_macros.sources.docx.story import CHARACTERS, Story
from rulepress_macros.sources.docx.tables import boxed, plain_table
from rulepress_macros.sources.pandoc.headings import LARGE, size_mark
from rulepress_macros.sources.pandoc.tree import Node

_STRESSES = {"b": "<w:b/>", "i": "<w:i/>", "strike": "<w:strike/>", "dstrike": "<w:strike/>"}
_KINDS = {
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations"), "Quote"),
    **dict.fromkeys(("source code", "html preformatted", "preformatted text"), "Source Code"),
}
register_namespace("m", MATH[1:-1])  # pandoc goes by the prefix


class PlainCopy:
    def __init__(self, story: Story, numbering: Numbering, gallery: Gallery) -> None:
        self._story, self._numbering, self._gallery = story, numbering, gallery
        self._styles, self._relations = story.styles, story.body.relations
        self._levels = story.heading_levels
        self._ranks = sorted(set(self._levels.values()))
        links = (run.get(LINK, "") for root in story.roots for run in root.iter(RUN))
        # A bookmark's own name is no part of the text.
        self._places = {
            link[1:].lower(): f"place-{position}"
            for position, link in enumerate(
                dict.fromkeys(one for one in links if one[:1] == "#"), 1
            )
        }
        self._bookmarks = ""
        self._addresses: dict[str, int] = {}
        self._lists: list[Item] = []
        self._open: dict[int, tuple[int, Item]] = {}
        """The list at each depth, and its last item."""
        self.images: dict[str, Node] = {}
        """By the address of the link that stands for each."""

    def content(self) -> bytes:
        body, notes = self._blocks(self._story.body.root, is_top=True), {}
        for mark, note in self._story.notes.items():
            self._relations = note.relations
            notes[id(mark)] = self._blocks(note.root)
        return wrapping.document(body, notes, self._lists, self._addresses)

    def _blocks(self, holder: Element, in_rows: bool = False, is_top: bool = False) -> str:
        self._open = {}
        written = []
        for block in parts_of(holder, PARAGRAPH, TABLE, BOOKMARK):
            if block.tag == PARAGRAPH:
                boxes: list[Element] = []
                written.append(self._paragraph(block, boxes, in_rows, is_top))
                inner = filter(None, (self._blocks(box) for box in boxes))
                written += map(boxed, inner) if is_top else inner
            elif block.tag == TABLE:
                written.append(plain_table(block, self._blocks))
            else:
                self._mark(block)
        self._open = {}
        return "".join(written)

    def _paragraph(
        self, paragraph: Element, boxes: list[Element], in_rows: bool, is_top: bool
    ) -> str:
        style, level = self._styles.of_paragraph(paragraph), self._levels.get(paragraph)
        kind = next((_KINDS[name] for name in self._styles.names(style) if name in _KINDS), "")
        if level is not None:
            kind = f"heading {min(self._ranks.index(level) + 1, 6)}"
        runs = "".join(self._runs(paragraph, "" if kind else style, boxes))
        is_gone = not runs and "ends-unseen" in paragraph.attrib
        item = None if is_gone else self._numbering.next_item(paragraph)
        before = f"<w:p>{_run(marks.CONTENTS)}</w:p>" * (CONTENTS in paragraph.attrib)
        settings = f'<w:pStyle w:val="{kind}"/>' * bool(kind)
        if item and item.kind != "bullet" and in_rows and not runs:
            runs, item = _run(item.label.strip(".)(")), None  # a table's column of rolls
        if not runs:
            return before
        if item and level is None and item.suits_a_list:
            settings = self._listed(item)
        else:
            self._open = {}
            if item and item.kind != "bullet":
                runs = _run(f"{item.label} ") + runs
            if is_top and len(self._levels) < 2 and not kind:
                size = self._story.relative_size(paragraph)
                runs = _run(size_mark(size)) * (size >= LARGE) + runs
        bookmarks, self._bookmarks = self._bookmarks, ""
        return f"{before}<w:p><w:pPr>{settings}</w:pPr>{bookmarks}{runs}</w:p>"

    def _listed(self, item: Item) -> str:
        """Each unbroken run of items is a list of its own, which says where it starts."""
        position, last = self._open.get(item.depth, (0, None))
        is_next = last and (item.kind == "bullet" or item.number == last.number + 1)
        if not (last and last.kind == item.kind and is_next):
            self._lists.append(item)
            position = len(self._lists)
        self._open = {depth: one for depth, one in self._open.items() if depth < item.depth}
        self._open[item.depth] = position, item
        return f'<w:numPr><w:ilvl w:val="{item.depth}"/><w:numId w:val="{position}"/></w:numPr>'

    def _mark(self, bookmark: Element) -> None:
        if name := self._places.get(bookmark.get(f"{W}name", "").lower()):
            self._bookmarks += f'<w:bookmarkStart w:id="{id(bookmark)}" w:name="{name}"/>'

    def _runs(self, paragraph: Element, style: str, boxes: list[Element]) -> Iterator[str]:
        parts = parts_of(paragraph, RUN, BOOKMARK, f"{MATH}oMath")
        spans = (span for part in parts for span in self._spans(part, style, boxes))
        for link, linked in groupby(spans, lambda span: span[0]):
            runs = "".join(run for _, run in linked)
            if link.startswith("#"):
                target = f'w:anchor="{self._places[link[1:].lower()]}"'
            elif link:
                target = f'r:id="link{self._addresses.setdefault(link, len(self._addresses))}"'
            yield f"<w:hyperlink {target}>{runs}</w:hyperlink>" if link else runs

    def _spans(self, run: Element, style: str, boxes: list[Element]) -> Iterator[tuple[str, str]]:
        """Runs, each after the address that it leads to."""
        if run.tag == BOOKMARK:
            self._mark(run)
        elif run.tag != RUN:
            yield "", tostring(run, encoding="unicode")
        else:
            link, settings = run.get(LINK, ""), self._stress(child(run, "rPr"), style)
            for part in parts_of(run, *_IN_A_RUN):
                if part.tag in _DRAWINGS:
                    yield from self._drawn(part, boxes)
                elif part in self._story.notes:
                    yield "", f'<w:r><w:footnoteReference w:id="{id(part)}"/></w:r>'
                elif written := _text(part):
                    yield link, f"<w:r>{settings}{written}</w:r>"

    def _stress(self, own: Element | None, style: str) -> str:
        setting = self._styles.run_setting
        stresses = "".join(
            mark for name, mark in _STRESSES.items() if is_on(setting(own, style, name))
        )
        if height := setting(own, style, "vertAlign"):
            stresses += f"<w:vertAlign w:val={quoteattr(height)}/>"
        return f"<w:rPr>{stresses}</w:rPr>" * bool(stresses)

    def _drawn(self, drawing: Element, boxes: list[Element]) -> Iterator[tuple[str, str]]:
        for piece, holder in pieces(drawing):
            if piece.tag == TEXT_BOX:
                boxes.append(piece)
            elif piece.tag == WORD_ART:
                yield "", _run(f"{piece.get('string', '')} ")
            elif image := self._gallery.image(piece, holder, drawing, self._relations):
                self.images[address := f"picture:{len(self.images)}"] = image
                yield address, _run("picture")


_DRAWINGS = (f"{W}drawing", f"{W}pict", f"{W}object")
_IN_A_RUN = (TEXT, *CHARACTERS, *_DRAWINGS, *NOTES)


def _text(part: Element) -> str:
    if part.tag in (f"{W}br", f"{W}cr") and part.get(f"{W}type") not in ("page", "column"):
        return "<w:br/>"
    words = part.text if part.tag == TEXT else CHARACTERS.get(part.tag)
    return f'<w:t xml:space="preserve">{escape(words)}</w:t>' if words else ""


def _run(words: str) -> str:
    return f'<w:r><w:t xml:space="preserve">{escape(words)}</w:t></w:r>'
