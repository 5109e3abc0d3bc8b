"""A document's text and notes, once nothing is left in them but what a reader would see."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from xml.etree.ElementTree import Element

from rulepress_macros.sources.docx.drawings import PICTURE_TAGS, WORD_ART
from rulepress_macros.sources.docx.fields import CONTENTS, settle_fields
from rulepress_macros.sources.docx.hidden import Hider
from rulepress_macros.sources.docx.looks import Looks
from rulepress_macros.sources.docx.names import NOTES, PARAGRAPH, RUN, TEXT, W, child, value
from rulepress_macros.sources.docx.package import Package, Part
from rulepress_macros.sources.docx.styles import TITLE, Styles
from rulepress_macros.sources.docx.tabs import tabulate
from rulepress_macros.sources.numerals import number
from rulepress_macros.sources.source import Original

CHARACTERS = {f"{W}noBreakHyphen": "-"} | {W + name: " " for name in ("tab", "ptab", "br", "cr")}
_CONTENTS_HEADINGS = {"toc heading", "contents heading"}
_LONGEST_HEADING = 200
_SIZE_OF_A_TITLE = 1.5
_USUAL_SIZE = 20  # in half points, where nothing states one


class Story:
    def __init__(self, package: Package) -> None:
        self.styles = Styles(package.root("styles"))
        self._hider, self.looks = Hider(self.styles), Looks(package, self.styles)
        self.body = self._cleaned(package.document)
        self.tabbed_tables = tabulate(self.body.root, self.styles)
        stored = {
            (tag, note.get(f"{W}id")): Part(note, part.relations)
            for tag, kind in NOTES.items()
            for part in package.parts(f"{kind}s")
            for note in part.root
        }
        cited = (one for one in self.body.root.iter() if one.tag in NOTES)
        self.notes = {
            one: self._cleaned(stored.pop(key))
            for one in cited
            if (key := (one.tag, one.get(f"{W}id"))) in stored
        }
        """By the mark that cites each."""
        self.roots = [part.root for part in (self.body, *self.notes.values())]

    @property
    def had_secrets(self) -> bool:
        return bool(self._hider.count)

    @cached_property
    def passages(self) -> dict[Element, str]:
        paragraphs = (one for root in self.roots for one in root.iter(PARAGRAPH))
        return {one: words for one in paragraphs if (words := _words(one).strip())}

    def original(self) -> Original:
        parts = [one for root in self.roots for one in root.iter()]
        art = [words for one in parts if one.tag == WORD_ART and (words := one.get("string"))]
        return Original(
            [*self.passages.values(), *art], sum(one.tag in PICTURE_TAGS for one in parts)
        )

    @cached_property
    def heading_levels(self) -> dict[Element, int]:
        """A cover's title often has no style, though the headings after it have."""
        short = [one for one, words in self.passages.items() if len(words) <= _LONGEST_HEADING]
        levels = {one: at for one in short if (at := self.styles.heading_level(one)) is not None}
        if len(levels) > 1 and TITLE not in levels.values():
            first, second, *_ = self.passages
            if first is short[0] and first not in levels:
                size = self.relative_size(first)
                is_whole = second in levels or self.relative_size(second) < size
                levels |= {first: TITLE} if is_whole and size >= _SIZE_OF_A_TITLE else {}
        return levels

    def relative_size(self, paragraph: Element) -> float:
        """Of its smallest words."""
        return min(self._sizes(paragraph), default=0) / self._usual_size

    @cached_property
    def _usual_size(self) -> int:
        sizes = sum(map(self._sizes, self.passages), Counter[int]())
        return max(sizes, key=sizes.__getitem__, default=_USUAL_SIZE)

    def _sizes(self, paragraph: Element) -> Counter[int]:
        """How many letters it has of each."""
        style, sizes = self.styles.of_paragraph(paragraph), Counter[int]()
        usual = value(self.styles.defaults, "rPr", "sz")
        for run in paragraph.iter(RUN):
            size = self.styles.run_setting(child(run, "rPr"), style, "sz") or usual
            sizes[number(size) or _USUAL_SIZE] += len(run.findtext(TEXT, "").strip())
        return +sizes

    def _cleaned(self, part: Part) -> Part:
        self._hider.clean(part.root)
        settle_fields(part.root, part.relations)
        self.looks.settle(part.root)
        for paragraph, following in pairwise([*part.root.iter(PARAGRAPH)]):
            frame = child(paragraph, "pPr", "framePr")
            names = self.styles.names(self.styles.of_paragraph(paragraph))
            if frame is not None and frame.get(f"{W}dropCap") in ("drop", "margin"):
                following[:0] = paragraph.findall(RUN)
                paragraph.clear()
            elif CONTENTS in following.attrib and _CONTENTS_HEADINGS.intersection(names):
                paragraph.clear()
        return part


def _words(element: Element) -> str:
    """A text box's paragraphs are their own."""
    return "".join(
        (part.text or "") if part.tag == TEXT else CHARACTERS.get(part.tag) or _words(part)
        for part in element
        if part.tag != PARAGRAPH and not part.tag.endswith("Pr")
    )
