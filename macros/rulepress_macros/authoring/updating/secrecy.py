"""What a source has come to hide, and the mark that keeps an edited page off the site meanwhile."""

import hashlib
import re
from collections.abc import Container, Iterator
from difflib import SequenceMatcher

from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading.comments import comments
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.reading.source import Source

PRIVATE = "draft: true"
WITHHELD = f"{PRIVATE} # `rulepress update` says why, and takes this line out again"
_WITHHELD = re.compile(rf"\A---\n{re.escape(WITHHELD)}\n---\n|^{re.escape(WITHHELD)}\n", re.M)
_RUN = 4
"""So many words in a row are taken to be the same passage."""


def marked(page: str, mark: str) -> str:
    if private_mark(page):
        return page
    if FrontMatter.read(page).length:
        return re.sub(r"---[ \t]*\n", lambda rule: f"{rule[0]}{mark}\n", page, count=1)
    return f"---\n{mark}\n---\n{page}"


def unmarked(page: str) -> str:
    return _WITHHELD.sub("", page, count=1)


def sentence_digests(page: str) -> list[str]:
    return [*dict.fromkeys(map(_digest, _sentences(page)))]


def runs_in(text: str) -> set[str]:
    words = _words(text)
    return {" ".join(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)}


def hidden_in(page: str) -> list[str]:
    return [page] if private_mark(page) else [page[one.start : one.end] for one in comments(page)]


def shows_hidden(copy: str, page: str, secrets: Container[str]) -> bool:
    """Whether the book's `copy` shows what the source's `page` keeps in a comment, or what has
    left it and is among the `secrets`, which are the runs of all that the source hides."""
    shown, allowed = (Source.read(text).public_text for text in (copy, page))
    if any(run in secrets for run in runs_in(shown) - runs_in(allowed)):
        return True
    shown, allowed = (f" {' '.join(_words(text))} " for text in (shown, allowed))
    # A comment may be shorter than a run.
    bare = (re.sub(r"<[^<>]*>|\{[%:][^{}]*\}", " ", one) for one in hidden_in(page))
    passages = (f" {' '.join(words)} " for one in bare if (words := _words(one)))
    return any(shown.count(passage) > allowed.count(passage) for passage in passages)


def shows_withdrawn(copy: str, page: str, gone: Container[str]) -> bool:
    """Whether `copy` shows imported words that have left `page` with none in their place.

    A converted document drops what it hides, so hidden words look just like deleted ones. `gone`
    has the digests of the sentences that the source no longer has anywhere.
    """
    words, is_gone = [], []
    for sentence in _sentences(copy):
        words += sentence
        is_gone += [_digest(sentence) in gone] * len(sentence)
    if not any(is_gone):
        return False
    steps = SequenceMatcher(None, words, [word for one in _sentences(page) for word in one])
    return any(
        sum(is_gone[start:end]) >= (1 if step == "delete" else last - first + _RUN)
        for step, start, end, first, last in steps.get_opcodes()
        if step != "equal"
    )


def _sentences(page: str) -> Iterator[list[str]]:
    return filter(None, map(_words, re.split(r"[.!?。]\s|\n", Source.read(page).public_text)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _digest(words: list[str]) -> str:
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]
