"""Where a long text divides, and what each of its parts is called."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from rulepress_macros.pages.anchors import heading_id, loose
from rulepress_macros.sources.editing.structure import Heading, Structure

# In characters, of which a printed page has about 3,000.
SHORT, HUGE = 12_000, 60_000
_SLIGHT, _VAST = 600, 500_000
_FEW = 8
_MOST = 0.75  # a chapter that is this much of the book is, in effect, the book
_RECURS = 3  # a heading used this often, such as Actions, is a part of each entry
_LONGEST_NAME = 60
_NUMBER = re.compile(
    r"(?:[^\W\d]+ )?(?:\d+(?:\.\d+)*(?:[.:)]| [-–—]|(?= ))|(?:[IVXL]+|[A-Z])(?:[.:)]| [-–—])) +"
)
_LABEL = re.compile(r"(\w+) [\w-]+(?::| [-–—]) +")


@dataclass(eq=False)
class Chapter:
    heading: Heading | None
    """The whole text has its title here, if it has one."""
    start: int
    end: int
    inner: "list[Chapter]" = field(default_factory=list)
    path: PurePosixPath = field(default_factory=PurePosixPath)

    @property
    def title(self) -> str:
        return self.heading.words if self.heading else ""

    def walk(self) -> "Iterator[Chapter]":
        yield self
        for chapter in self.inner:
            yield from chapter.walk()


def divided(
    text: Structure, level: int | None, parts: Collection[str], stated: int, title: str
) -> Chapter:
    """At every heading down to `level`, or wherever seems best, which is within any of `parts`.

    Headings of the `stated` level are the author's own chapters, however short the text.
    """
    headings = [one for one in text.headings if one.stands_alone]
    is_titled = _begins_with_a_title(text, headings, title)
    whole = Chapter(headings[0] if is_titled else None, 0, len(text.lines))
    uses = Counter((one.level, one.words) for one in headings)

    def size(chapter: Chapter) -> int:
        return text.starts[chapter.end] - text.starts[chapter.start]

    def is_long(chapter: Chapter) -> bool:
        if chapter is whole and sum(one.level == stated for one in headings[is_titled:]) > 1:
            return True
        is_most = size(chapter) > _MOST * size(whole)
        return size(chapter) > (SHORT if chapter is whole else 2 * SHORT if is_most else HUGE)

    def is_worthwhile(chapters: list[Chapter]) -> bool:
        """A glossary, or a class and its features, reads best whole."""
        slight = sum(size(one) < _SLIGHT for one in chapters)
        is_vast = sum(map(size, chapters)) > _VAST
        return len(chapters) > 1 and (is_vast or slight <= max(_FEW, len(chapters) / 2))

    def divide(chapter: Chapter) -> None:
        within = [
            one
            for one in text.headings_in(range(chapter.start, chapter.end))
            if one.stands_alone
            and one is not chapter.heading
            and (level is not None or uses[one.level, one.words] < _RECURS)
        ]
        if level is not None:
            inner = _cut(chapter, [one for one in within if one.level <= level])
        elif is_long(chapter) or (chapter is not whole and loose(chapter.title) in parts):
            levels = sorted({one.level for one in within})
            tries = (_cut(chapter, [one for one in within if one.level <= at], at) for at in levels)
            inner = next(filter(is_worthwhile, tries), [])
        else:
            inner = []
        chapter.inner = inner
        for one in inner:
            divide(one)

    divide(whole)
    return whole


def _begins_with_a_title(text: Structure, headings: list[Heading], title: str) -> bool:
    """It is the book's own, outranks all the rest, or has nothing before its first equal."""
    if len(headings) < 2:
        return bool(headings)
    first, second = headings[:2]
    is_bare = (
        second.level == first.level and not "".join(text.lines[first.end : second.line]).strip()
    )
    is_named = first.words.casefold() == title.casefold()
    return is_named or is_bare or all(one.level > first.level for one in headings[1:])


def _cut(outer: Chapter, headings: list[Heading], level: int | None = None) -> list[Chapter]:
    """At `level` and above, or else at each heading that is under no other."""
    chosen: list[Heading] = []
    for heading in headings:
        if not chosen or heading.level <= (level or chosen[-1].level):
            chosen.append(heading)
    ends = [*(one.line for one in chosen[1:]), outer.end]
    return [Chapter(one, one.line, end) for one, end in zip(chosen, ends, strict=False)]


def name_pages(chapters: list[Chapter], folder: PurePosixPath, taken: set[str]) -> None:
    """`taken` has the addresses in use, and gains these."""
    labels = Counter(label[1] for one in chapters if (label := _LABEL.match(one.title)))

    def unnumbered(title: str) -> str:
        label = _LABEL.match(title)  # as in “Chapter One: Combat”
        number = label if label and labels[label[1]] > 1 else _NUMBER.match(title)
        return _name(title[number.end() :] if number else title)

    names = [unnumbered(one.title) for one in chapters]
    uses = Counter(names)
    for chapter, short in zip(chapters, names, strict=True):
        # The number is all that tells “Level 1 spells” from “Level 2 spells”.
        stem = (short if short and uses[short] == 1 else _name(chapter.title)) or "chapter"
        name, number = stem, 1
        while name in ("index", "readme") or str(folder / name).casefold() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(str(folder / name).casefold())
        chapter.path = folder / f"{name}.md"
        name_pages(chapter.inner, folder / name, taken)


def _name(title: str) -> str:
    return heading_id(re.sub(r"[_/–—]", " ", title))[:_LONGEST_NAME].strip("-")
