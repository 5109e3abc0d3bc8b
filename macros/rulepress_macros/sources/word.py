"""A .docx file, as Word, Google Docs and LibreOffice save it."""

from collections.abc import Iterator
from dataclasses import replace

from rulepress.errors import RulepressError
from rulepress_macros.sources import typed_tables
from rulepress_macros.sources.docx.drawings import Gallery, pieces
from rulepress_macros.sources.docx.names import DRAWING, MATH, TEXT, W
from rulepress_macros.sources.docx.numbering import Numbering
from rulepress_macros.sources.docx.package import Package
from rulepress_macros.sources.docx.plain_copy import PlainCopy
from rulepress_macros.sources.docx.story import Story
from rulepress_macros.sources.pandoc.conversion import converted
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.pandoc.program import parsed
from rulepress_macros.sources.pandoc.tree import walk
from rulepress_macros.sources.source import Converted, SourceFile
from rulepress_macros.sources.web.showing import HIDDEN


def read(file: SourceFile) -> Converted | None:
    if file.ending != ".docx":
        return None
    if file.path.name.startswith("~$"):
        raise RulepressError("Word keeps this file while a document is open. It has no text.")
    package = Package(file.on_disk)
    gallery = Gallery(package)
    story = Story(package)
    copy = PlainCopy(story, Numbering(package.root("numbering"), story.styles), gallery)
    blocks = parsed(copy.content(), "docx")["blocks"]
    for one in walk(blocks) if copy.images else ():
        if one["t"] == "Link":
            one.update(copy.images.get(one["c"][2][0], {}))
    pictures = Pictures(file.path, gallery.contents.get)
    remarks = [*_remarks(package, story, gallery)]
    page = converted(blocks, pictures, original=story.original(), remarks=remarks)
    levels = [*story.heading_levels.values()]
    return replace(page, levels=sorted({*levels})) if levels[1:] else page


def _remarks(package: Package, story: Story, gallery: Gallery) -> Iterator[str]:
    def count(tag: str) -> int:
        return sum(1 for root in story.roots for _ in root.iter(tag))

    if story.had_secrets or count(f"{W}commentReference"):
        yield HIDDEN
    yield from story.looks.colours.remarks()
    yield from story.looks.signs.remarks()
    if story.tabbed_tables:
        yield typed_tables.REMARK.format(count=story.tabbed_tables)
    margins = (*package.parts("header"), *package.parts("footer"))
    if any(
        any(map(str.isalpha, one.text or "")) for part in margins for one in part.root.iter(TEXT)
    ):
        yield "The headers and footers of its pages are left out."
    drawn = (one for root in story.roots for one in root.iter(f"{DRAWING}graphicData"))
    if shapes := sum(next(pieces(one), None) is None for one in drawn):
        yield (
            f"Charts, diagrams and shapes are left out ({shapes} in all). "
            "Put in a picture of any that readers need."
        )
    if gallery.missing:
        yield (
            f"Pictures that are not stored in it are left out ({gallery.missing} in all). "
            "Put them in again, and not as links to files."
        )
    if count(f"{W}altChunk") or count(f"{W}subDoc"):
        yield "Other documents that are set within it are left out. Paste their text into it."
    if count(f"{MATH}oMath"):
        yield "Its equations are shown as code. Write them as ordinary text."
