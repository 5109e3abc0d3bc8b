"""Finds what a reader of the source saw and a reader of the book will not."""

import html
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from rulepress.errors import excerpt
from rulepress.text.numbers import counted
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.reading.raw_html import TAG
from rulepress_macros.sources.source import Gathered, Original, Part

_WORD = re.compile(r"[^\W_]+")
_QUOTED = 60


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


def missing(passages: Sequence[str], text: str) -> Iterator[int]:
    """The places of the passages that `text` lacks, in whole or in part.

    Only letters and figures count, since conversion changes quotes, hyphens and spaces.
    """
    present, wanted = _words(text), [_words(passage) for passage in passages]
    scarce = Counter(word for words in wanted for word in words) - Counter(present)
    letters, position = "".join(present), 0
    for place, words in enumerate(wanted):
        if scarce.keys().isdisjoint(words):
            continue
        # Most passages follow the one before, so a long book is not searched from its start.
        whole = "".join(words)
        if (found := letters.find(whole, position)) >= 0 or (found := letters.find(whole)) >= 0:
            position = found
        elif any(word in scarce and _is_gone(words, at, letters) for at, word in enumerate(words)):
            yield place


def _is_gone(words: list[str], at: int, letters: str) -> bool:
    """A footnote's mark may part a word from one of its neighbours, though not from both."""
    pairs = (words[start : start + 2] for start in (at - 1, at) if 0 <= start < len(words) - 1)
    return not any("".join(pair) in letters for pair in pairs)


def _compared(original: Original, pages: list[Page], menu: str) -> Iterator[str]:
    passages = [" ".join(one.split()) for one in original.passages if _WORD.search(one)]
    lost = [*missing(passages, " ".join([*map(_shown, pages), menu]))]
    for place, before in zip(lost, [-2, *lost], strict=False):
        passage = excerpt(passages[place], _QUOTED)
        if place == 0:
            yield f"{passage}, at the beginning."
        elif place == before + 1:
            yield f"{passage}, next."
        else:
            yield f"{passage}, after {excerpt(passages[place - 1], _QUOTED)}."
    shown = sum(element.tag in ("img", "svg") for page in pages for element in page.elements)
    if shown < original.pictures:
        yield f"{original.pictures - shown} of its {counted(original.pictures, 'picture')}."


def _shown(page: Page) -> str:
    """With what is struck out, which a reader sees though the search does not."""
    text = html.unescape(TAG.sub(" ", page.html))
    descriptions = (one.get("alt") for one in page.elements if one.tag == "img")
    return " ".join([page.title, text, *descriptions])


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _titles(items: Sequence[PurePosixPath | Part]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Part):
            yield from (item.title, *_titles(item.items))
