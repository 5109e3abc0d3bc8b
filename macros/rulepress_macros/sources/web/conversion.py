"""From HTML to a page of Markdown."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from html import escape

from bs4 import Tag
from bs4.element import NavigableString

from rulepress.errors import RulepressError
from rulepress_macros.pages.tree import HEADINGS, VOID
from rulepress_macros.sources.marks import CONTENTS
from rulepress_macros.sources.pandoc.conversion import converted
from rulepress_macros.sources.pandoc.headings import LARGE, LONGEST_HEADING, size_mark
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.pandoc.program import parsed
from rulepress_macros.sources.pandoc.tree import CALLOUT, Node
from rulepress_macros.sources.source import Converted, Original
from rulepress_macros.sources.web.links import mend_links, place_anchors, targets_in
from rulepress_macros.sources.web.lists import mend_lists
from rulepress_macros.sources.web.notes import mark_notes
from rulepress_macros.sources.web.parsing import (
    BLOCKS,
    HOLDERS,
    block_of,
    is_empty,
    new,
    value,
    words,
)
from rulepress_macros.sources.web.showing import show
from rulepress_macros.sources.web.styles import Cascade, Sheets
from rulepress_macros.sources.web.surroundings import drop_comments, drop_marks
from rulepress_macros.sources.web.tables import mend_tables

_EMBEDDED = ("iframe", "frame", "video", "audio", "object", "embed", "canvas", "svg", "math")
_HAD_EMBEDDED = (
    "Frames, recordings, formulas and drawings were left out ({count} in all). "
    "Add a link or a picture for any that matter."
)
# All that pandoc is shown. It gives a meaning of its own to many other tags and classes.
_KEPT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*HEADINGS, "p", "ul", "li", "dl", "dt", "dd", "blockquote", "hr", "br"), ()),
    **dict.fromkeys(("pre", "code", "q", "caption", "thead", "tbody", "tr"), ()),
    **dict.fromkeys(("td", "th"), ("colspan", "rowspan")),
    **dict.fromkeys(("span", "table"), ("id",)),
    "a": ("href", "epub:type"),
    "aside": ("id", "epub:type"),
    "img": ("src", "alt", "width"),
    "ol": ("start", "type"),
}
_SEAM = re.compile(r"</(em|strong|s|sub|sup)><\1>")
_PADDING = re.compile(r"^\xa0|\xa0$|\s{2,}")


def visible(page: Tag, path: str = "", sheets: Sheets = lambda *_: None) -> list[str]:
    """Leaves what a reader would see, and gives the remarks."""
    styles = Cascade(sheets)
    styles.take_from(page, path)
    remarks = show(page, styles) + drop_comments(page)
    drop_marks(page)
    mend_links(page)
    for drawing in page.find_all("svg"):
        if inner := drawing.find("image"):
            drawing.name = "img"
            drawing.attrs = {"src": value(inner, "xlink:href") or value(inner, "href")}
            drawing.clear()
    for formula in page.find_all("math"):
        typed = formula.find("annotation")
        if text := value(formula, "alttext") or (typed and words(typed)):
            formula.name, formula.string = "code", text
    for box in page.find_all("textarea"):
        box.name = "pre"
    for picture in page.find_all("img", attrs={"data-src": True}):
        if value(picture, "src")[:5] in ("", "data:"):  # a stand-in, until a script has run
            picture["src"] = picture["data-src"]
    return remarks


def as_page(
    page: Tag,
    pictures: Pictures,
    remarks: list[str],
    kept_anchors: Collection[str] | None = None,
    original: Original | None = None,
) -> Converted:
    """Of what is `visible`. One with `kept_anchors` is a page of a site."""
    if embedded := [one.extract() for one in page.find_all(_EMBEDDED)]:
        remarks = [*remarks, _HAD_EMBEDDED.format(count=len(embedded))]
    if is_empty(page):
        raise RulepressError("It shows no text or picture of its own, so it gives no page.")
    mark_notes(page, targets_in(page))
    mend_lists(page)
    levels = _raise_title(page)
    original = original or Original([*_passages(page)], len(page.find_all("img", src=bool)))
    mend_tables(page)
    _fold_details(page)
    place_anchors(page, kept_anchors or ())
    headings = len(page.find_all(HEADINGS))
    is_typeset = kept_anchors is None or not headings
    if is_typeset and headings < 2:
        _mark_sizes(page)
    html, seams = "".join(_written(page)), 1
    while seams:
        html, seams = _SEAM.subn("", html)
    tree = parsed(html.encode(errors="replace"), "html+epub_html_exts-auto_identifiers")
    blocks = [*_unboxed(tree["blocks"])]
    if blocks and blocks[-1]["t"] == "HorizontalRule":  # it stood above the footnotes
        blocks.pop()
    done = converted(
        blocks,
        pictures,
        original=original,
        remarks=[*dict.fromkeys(remarks)],
        is_typeset=is_typeset,
        kept_anchors=kept_anchors,
    )
    return replace(done, levels=levels)


def _unboxed(blocks: list[Node]) -> Iterator[Node]:
    for block in blocks:
        is_box = block["t"] == "Div" and CALLOUT not in block["c"][0][1]
        yield from _unboxed(block["c"][1]) if is_box else [block]


def _fold_details(page: Tag) -> None:
    """One that is shut stays shut, as a callout, unless its summary is a heading of the page."""
    for box in page.find_all("details", open=False):
        title = box.find("summary", recursive=False) or new("summary")
        if not title.find(HEADINGS):
            box.insert(0, title)
            title.name, title.string = "p", words(title) or "Details"
            box.name, box.attrs = "section", {"class": CALLOUT}


def _raise_title(page: Tag) -> Sequence[int]:
    """A word processor's title is a paragraph, above headings that begin at the first level."""
    first = next((one for one in page.find_all(("p", *HEADINGS)) if words(one)), None)
    if not first or not {"title", "MsoTitle"} & set(value(first, "class").split()):
        return range(1, 7) if page.find_all("h1")[1:] else ()
    others = [one for one in page.find_all(HEADINGS) if one is not first]
    if is_crowded := any(one.name == "h1" for one in others):
        for heading in others:
            heading.name = f"h{min(int(heading.name[1]) + 1, 6)}"
    first.name = "h1"
    return range(6) if is_crowded else ()


def _passages(page: Tag) -> Iterator[str]:
    pieces: dict[int, list[str]] = {}
    for one in page.descendants:
        if isinstance(one, NavigableString):
            pieces.setdefault(id(block_of(one)), []).append(one)
        elif isinstance(one, Tag) and (one.name == "br" or one.name in HOLDERS):
            pieces.setdefault(id(block_of(one)), []).append(" ")
    passages = (" ".join("".join(one).split()) for one in pieces.values())
    return (one for one in passages if one not in ("", CONTENTS))


def _mark_sizes(page: Tag) -> None:
    letters: Counter[float] = Counter()
    for run in page.find_all("font"):
        letters[float(value(run, "size"))] += len(words(run))
    usual = max(letters, key=letters.__getitem__, default=0)
    for line in page.find_all(("p", "div", "center")):
        if line.find(BLOCKS) or len(words(line)) > LONGEST_HEADING:
            continue
        runs = [run for run in line.find_all("font") if words(run)]
        least = min((float(value(run, "size")) for run in runs), default=0)
        if usual and least >= usual * LARGE:
            runs[-1].append(size_mark(least / usual))


def _written(tag: Tag, is_code: bool = False) -> Iterator[str]:
    name = "code" if tag.name in ("kbd", "samp", "tt") else tag.name
    names = [name] if name in _KEPT else ["div"] * (name in BLOCKS)
    if name == "font":
        names = value(tag, "marks").split()
    elif name == "pre" and not tag.find("code"):  # pandoc 3 would take it for prose
        names = ["pre", "code"]
    elif name in ("a", "span", "aside") and not any(map(tag.get, _KEPT[name][:1])):
        names = ["div"] * (name in BLOCKS)
    elif name in ("a", "span") and tag.find(BLOCKS):  # pandoc would lose its blocks' edges
        names = []
    elif name in ("p", "li", *HEADINGS) and is_empty(tag) and not tag.find(("span", "a")):
        return
    is_code |= name == "pre"
    pairs = (f' {key}="{escape(value(tag, key))}"' for key in _KEPT.get(name, ()) if tag.get(key))
    is_folded = value(tag, "class") == CALLOUT
    attributes = f' class="{CALLOUT}" kind="note" fold="-"' if is_folded else "".join(pairs)
    yield from (f"<{one}{attributes}>" for one in names)
    for child in tag.children:
        if isinstance(child, Tag):
            yield from _written(child, is_code)
        else:
            yield escape(str(child) if is_code else _PADDING.sub(" ", str(child)), quote=False)
    yield from (f"</{one}>" for one in reversed(names) if one not in VOID)
