"""A character's written background, measured against the pool's allowance."""

import re
from dataclasses import dataclass

from rulepress.mechanics.kinds.pool import Pool
from rulepress.text.numbers import counted

_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]*$")
_TITLE = re.compile(r"(Mr|Mrs|Ms|Dr|St|Mt|Fr|Sr|Lt|Capt|Sgt)\.")


@dataclass(frozen=True)
class Allowance:
    words: int
    most_words: int
    extra_sentences: int
    most_extra_sentences: int

    @property
    def fits(self) -> bool:
        return self.words <= self.most_words

    def __str__(self) -> str:
        text = f"{self.words} of {counted(self.most_words, 'word')}"
        if self.most_extra_sentences:
            most = counted(self.most_extra_sentences, "extra sentence")
            text += f", and {self.extra_sentences} of {most}"
        over = counted(self.words - self.most_words, "word")
        return f"{text}." if self.fits else f"{text}: {over} too many."


def allowance(pool: Pool, background: str, level: int) -> Allowance:
    """The last sentences, as many as the levels gained allow, lie outside the word limit."""
    lengths = [0]
    for word in background.split():
        lengths[-1] += 1
        if _SENTENCE_END.search(word) and not _TITLE.fullmatch(word):
            lengths.append(0)
    sentences = [length for length in lengths if length]
    most_extra = (level - 1) * pool.sentences_per_level
    extra = min(most_extra, len(sentences))
    words = sum(sentences[: len(sentences) - extra])
    return Allowance(words, pool.background_words or 0, extra, most_extra)
