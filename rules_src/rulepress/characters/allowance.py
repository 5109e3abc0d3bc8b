"""A note, measured against the words and sentences that the rules allow it."""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rulepress.errors import RulepressError
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.definition import classless, definition
from rulepress.rules.sheet.fields import Note
from rulepress.text.numbers import counted

_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]*$")
_ABBREVIATION = re.compile(
    r"[\"'“‘(]*(Mrs?|Ms|Dr|St|Mt|Fr|Br|Sr|Jr|Lt|Cpl|Capt|Sgt|Maj|Col|Gen|Adm|Gov|Prof|Rev|Hon"
    r"|cf|vs|approx|[A-HJ-Z]|[A-Za-z](\.[A-Za-z])+)\."
)
_MAY_RUN_ON = re.compile(r"(\betc\.|…|\.\.\.|[\"'”’)])$", re.IGNORECASE)
"""After these, only a capital letter begins a new sentence."""
_BETWEEN_WORDS = re.compile(r"\s+|—|--+")


@dataclass(frozen=True)
class Allowance:
    words: int
    most_words: int
    extra_sentences: int
    most_extra_sentences: int

    @property
    def fits(self) -> bool:
        return self.words <= self.most_words and self.extra_sentences <= self.most_extra_sentences

    def __str__(self) -> str:
        text = f"{self.words} of {counted(self.most_words, 'word')}"
        if self.most_extra_sentences:
            most = counted(self.most_extra_sentences, "extra sentence")
            text += f", and {self.extra_sentences} of {most}"
        if self.fits:
            return f"{text}."
        if self.words > self.most_words:
            return f"{text}: {counted(self.words - self.most_words, 'word')} too many."
        surplus = self.extra_sentences - self.most_extra_sentences
        return f"{text}: {counted(surplus, 'sentence')} too many."


def counted_note(book: Rulebook) -> Note:
    """The first note whose words the rules count."""
    for rules in (classless(book), *book.classes.values()):
        for rule in definition(book, rules).values():
            if isinstance(rule, Note) and rule.words:
                return rule
    raise RulepressError(
        "No note has words, and no pool has background_words. Add one to rulebook.toml."
    )


def allowance(note: Note, text: str, level: int) -> Allowance:
    """Sentences count as words until one would pass the limit; from there each is an extra."""
    most_words = note.words or 0
    most_extra = max(level - 1, 0) * note.sentences_per_level
    lengths = _sentence_lengths(text)
    if not most_extra:
        return Allowance(sum(lengths), most_words, 0, 0)
    fitting = sum(total <= most_words for total in accumulate(lengths))
    within = lengths[: max(fitting, 1)]  # the first sentence is never an extra one
    return Allowance(sum(within), most_words, len(lengths) - len(within), most_extra)


def _sentence_lengths(text: str) -> list[int]:
    lengths = [0]
    for word, following in pairwise([*filter(None, _BETWEEN_WORDS.split(text)), ""]):
        lengths[-1] += any(map(str.isalnum, word))
        if _ends_sentence(word, following):
            lengths.append(0)
    return [length for length in lengths if length]


def _ends_sentence(word: str, following: str) -> bool:
    if not _SENTENCE_END.search(word) or _ABBREVIATION.fullmatch(word):
        return False
    return not _MAY_RUN_ON.search(word) or next(filter(str.isalnum, following), "").isupper()
