"""Footnotes, however they were marked, as the e-book's notes that pandoc knows."""

import re

from bs4 import Tag

from rulepress_macros.pages.tree import HEADINGS
from rulepress_macros.sources.web.parsing import HOLDERS, block_of, is_empty, new, value, words
from rulepress_macros.sources.web.surroundings import kinds

NOTE = "rulepress-note"
_MARK = re.compile(r"[\[(]?(\d{1,4}|[ivxl]{1,6}|[*†‡§]+)[\])]?\.?")
_NOTES = {"doc-footnote", "doc-endnote", "doc-rearnote", "doc-note"}


def mark_notes(page: Tag, targets: dict[str, Tag]) -> None:
    """A note is declared as one, or is cited by a mere number and links back to it."""
    taken: dict[str, str] = {}
    for link in page.find_all("a", href=re.compile("^#.")):
        name = value(link, "href")[1:]
        if name not in taken:
            note = _note_of(link, targets) if link.parent else None
            if not note:
                continue
            taken[name] = f"{NOTE}-{len(taken) + 1}"
            _move(note, page, taken[name])
        mark = new("a", href=f"#{taken[name]}", **{"epub:type": "noteref"})
        link.replace_with(mark)
    # pandoc would drop in silence a note that nothing cites, or a mark without a note.
    for tag in page.find_all(True, {"epub:type": True}):
        if NOTE not in value(tag, "id") + value(tag, "href"):
            del tag["epub:type"]


def _note_of(link: Tag, targets: dict[str, Tag]) -> Tag | None:
    target = targets.get(value(link, "href")[1:])
    is_declared = "doc-noteref" in kinds(link)
    if not target or not (is_declared or _MARK.fullmatch(words(link))):
        return None
    note = target if target.name in HOLDERS else block_of(target)
    box = note.parent
    if note.name == "p" and box and _holds_only(box, note, target):
        note = box
    if note.name in ("html", "body", "td", *HEADINGS) or any(one is note for one in link.parents):
        return None
    near = [link, *link.find_all(True), link.parent, link.find_previous_sibling("a")]
    backs = [
        back
        for back in note.find_all("a", href=re.compile("^#."))
        if any(targets.get(value(back, "href")[1:]) is one for one in near if one)
        or "doc-backlink" in kinds(back)
    ]
    if not (is_declared or backs or kinds(note) & _NOTES):
        return None
    for back in backs:
        back.extract()
    return note


def _holds_only(box: Tag, paragraph: Tag, target: Tag) -> bool:
    """Whether the box is this one note, which may run to several paragraphs."""
    if box.name not in ("div", "li", "aside") or box.find(True, recursive=False) is not paragraph:
        return False
    anchors = (one for one in box.find_all("a", href=re.compile("^#.")) if one is not target)
    return not any(_MARK.fullmatch(words(one)) for one in anchors)


def _move(note: Tag, page: Tag, name: str) -> None:
    around = list(note.parents)[:3]
    moved = new("aside", id=name, **{"class": NOTE, "epub:type": "footnote"})
    moved.extend(list(note.extract().contents))
    # What held the notes may now hold only a rule and a heading.
    for holder in around:
        rest = "".join(words(one) for one in holder.find_all(HEADINGS, limit=1))
        if holder is page or holder.name in ("html", "body") or holder.find(("p", "li", "img")):
            break
        if is_empty(holder) or words(holder) == rest:
            holder.extract()
    page.append(moved)
