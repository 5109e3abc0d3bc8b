"""Finds what a reader of the source saw and a reader of the book will not."""

import html
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import PurePosixPath

from rulepress.errors import excerpt
from rulepress.text.numbers import counted
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.reading.raw_html import TAG
from rulepress_macros.sources.source import Gathered, Original, Part

_WORD = re.compile(r"([-+]?\d+)|([^\W\d_]+)")
_DASH = re.compile("[\u2010-\u2015\u2212]")
# These may begin or end within a number. A footnote's mark has an id.
_INLINE = re.compile(r"</?(?:a|b|del|em|i|mark|s|strong|sub|u)(?:\s[^<>]*)?>|</?sup>")
_QUOTED, _NEAR, _FEW = 60, 5000, 5


def losses(book: Gathered, pages: Mapping[PurePosixPath, Page]) -> Iterator[str]:
    """`pages` are by their paths in `book`. A file with a private page is not compared."""
    made: dict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
    for path, file in book.origins.items():
        made[file] += [path] * (path in book.pages)
    menu = " ".join([book.title, *_titles(book.order)])
    for file, original in book.originals.items():
        if made[file] and all(path in pages for path in made[file]):
            own = [pages[path] for path in made[file]]
            # A long file's headings may have become the menu's.
            beside = menu if len(own) > 1 else book.title
            yield from (f"{file}: {loss}" for loss in _compared(original, own, beside))


def missing(passages: Sequence[str], text: str) -> list[int]:
    """The places of the passages that `text` lacks, in whole or in part.

    Only letters and signed numbers count, since conversion changes quotes, hyphens and spaces.
    """
    present, wanted = _words(text), [_words(passage) for passage in passages]
    scarce = Counter(word for words in wanted for word in words) - Counter(present)
    unclaimed, lost = bytearray("".join(present).encode()), []
    wholes = ["".join(words).encode() for words in wanted]
    starts = [0, *accumulate(map(len, wholes))]
    doubtful = (place for place, words in enumerate(wanted) if not scarce.keys().isdisjoint(words))
    # The longest claim theirs first, since a short passage may also be a part of a long one.
    for place in sorted(doubtful, key=lambda one: -len(wholes[one])):
        words, whole = wanted[place], wholes[place]
        found = unclaimed.find(whole, max(0, starts[place] - _NEAR))
        if found >= 0 or (found := unclaimed.find(whole)) >= 0:
            unclaimed[found : found + len(whole)] = bytes(len(whole))
        elif any(one in scarce and _is_gone(words, at, unclaimed) for at, one in enumerate(words)):
            lost.append(place)
    return sorted(lost)


def _is_gone(words: list[str], at: int, letters: bytearray) -> bool:
    """A footnote's mark may part a word from one of its neighbours, though not from both."""
    pairs = (words[start : start + 2] for start in (at - 1, at) if 0 <= start < len(words) - 1)
    return not any("".join(pair).encode() in letters for pair in pairs)


def _compared(original: Original, pages: list[Page], menu: str) -> Iterator[str]:
    passages = [" ".join(one.split()) for one in original.passages if _WORD.search(one)]
    runs: list[list[int]] = []
    for place in missing(passages, " ".join([*map(_shown, pages), menu])):
        if not runs or place > runs[-1][-1] + _FEW:
            runs.append([])
        runs[-1].append(place)
    for run in runs:
        yield from _told(run, passages)
    shown = sum(element.tag in ("img", "svg") for page in pages for element in page.elements)
    if shown < original.pictures:
        yield f"The book shows {shown:,} of its {counted(original.pictures, 'picture')}."


def _told(run: list[int], passages: list[str]) -> Iterator[str]:
    """Many that were lost together are one loss."""
    if len(run) > _FEW:
        first, last = (excerpt(passages[at], _QUOTED) for at in (run[0], run[-1]))
        yield f"Some or all of {len(run):,} passages are missing, from {first} to {last}."
        return
    for place in run:
        passage, before = (excerpt(passages[at], _QUOTED) for at in (place, place - 1))
        if place:
            yield f"Some or all of {passage} is missing. It follows {before}."
        else:
            yield f"Some or all of {passage} is missing. It comes first."


def _shown(page: Page) -> str:
    """With what is struck out, which a reader sees though the search does not."""
    text = html.unescape(TAG.sub(" ", _INLINE.sub("", page.html)))
    descriptions = (one.get("alt") for one in page.elements if one.tag == "img")
    return " ".join([page.title, text, *descriptions])


def _words(text: str) -> list[str]:
    """A number is bracketed, so that it is not found within another."""
    plain = _DASH.sub("-", unicodedata.normalize("NFKC", text).casefold())
    return [word or f"({number})" for number, word in _WORD.findall(plain)]


def _titles(items: Sequence[PurePosixPath | Part]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Part):
            yield from (item.title, *_titles(item.items))
