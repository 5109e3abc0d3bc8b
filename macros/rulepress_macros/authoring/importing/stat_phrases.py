"""Phrases such as “STR save” that recur in a book, and the attributes that fill them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from rulepress.files.shapes import USUAL_ATTRIBUTES
from rulepress.prose.moves import ASIDE, STAT
from rulepress.text.words import language_of
from rulepress_macros.authoring.importing.notes import Notes
from rulepress_macros.pages.privacy import UNSHOWN
from rulepress_macros.pages.reading.code import without_code

USUAL_KEYS = {word.lower(): key for key, name in USUAL_ATTRIBUTES.items() for word in (key, name)}
_WORD = r"[^\W\d_]{2,}"
_FEWEST_WORDS, _FEWEST_USES, _MOST_WORDS = 2, 3, 12
_RAREST = 20  # a word that is this many times rarer than the commonest is no attribute


class Wording:
    """What readers will see of a book, as plain text."""

    def __init__(self, notes: Notes) -> None:
        self._pages = [page for page in notes.pages if not page.is_draft]

    @cached_property
    def text(self) -> str:
        return re.sub(r"[*_\[\]]", "", self._marked).replace("–", "-").replace("\xa0", " ")

    def count(self, words: str) -> int:
        return len(_whole(words).findall(self._lower))

    def lines_with(self, every: Iterable[str]) -> int:
        """How many lines, and so as a rule paragraphs, have all of those words."""
        lines = self._lower.splitlines()
        for words in every:
            lines = [one for one in lines if words.lower() in one and _whole(words).search(one)]
        return len(lines)

    def uses(self, phrase: str) -> Counter[str]:
        """Each word in the phrase's slot, as it is written."""
        spelled = re.escape(phrase).replace(r"\ \+", r" ?\+ ?").replace(r"\ N\ ", " [0-9]+ ")
        before, after = spelled.split(STAT)
        pattern = re.compile(rf"(?i)(?<![\w’'-]){before}({_WORD}){after and ASIDE}{after}\b")
        longest = max(re.findall(r"\w+", phrase.replace(STAT, "")), key=len)
        lines = (line for line in self.text.splitlines() if longest.lower() in line.lower())
        return Counter(word for line in lines for word in pattern.findall(line))

    def attributes_in(self, phrase: str) -> Counter[str]:
        """The few words in its slot that look like the names of attributes."""
        small = language_of(self.text)["small_words"]
        uses = Counter({w: n for w, n in self.uses(phrase).items() if w.lower() not in small})
        if f"+{STAT}" in phrase:  # the sign marks a name wherever it is: “+health or +spirit”
            found = _in_any_case(uses)
            found |= Counter({word: self.count(f"+{word}") for word in found})
        else:
            found = self._names(uses)
        commonest = max(found.values(), default=0)
        kept = {w: n for w, n in found.most_common(_MOST_WORDS) if n * _RAREST >= commonest}
        return Counter(kept)

    def is_spent(self, word: str, phrase: str) -> bool:
        """Whether the book takes from it, as in “-1 supply”, more often than it rolls with it."""
        losses = re.findall(rf"(?<!\S)[-−](?:[0-9]+ )?{re.escape(word.lower())}\b", self._lower)
        rolls = (count for one, count in self.uses(phrase).items() if one.lower() == word.lower())
        return len(losses) > sum(rolls)

    def _names(self, uses: Counter[str]) -> Counter[str]:
        """Any word can come before “save”, but a book writes all of its attributes one way."""
        kinds = (
            [word for word in uses if word.isupper()],
            [word for word in uses if word.istitle() and self._is_name(word)],
        )
        several = (kind for kind in kinds if len(kind) >= _FEWEST_WORDS)
        best = max(several, key=lambda kind: sum(uses[word] for word in kind), default=[])
        names = {word.lower() for word in best} or self._labels | {*map(str.lower, kinds[0])}
        return _in_any_case(Counter({w: n for w, n in uses.items() if w.lower() in names}))

    def _is_name(self, word: str) -> bool:
        return word.lower() in USUAL_KEYS or self._words[word] > self._words[word.lower()]

    @cached_property
    def _marked(self) -> str:
        texts = (without_code(page.source.public_text) for page in self._pages)
        return "\n\n".join(UNSHOWN.sub("", text) for text in texts)

    @cached_property
    def _lower(self) -> str:
        return self.text.lower()

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(re.findall(_WORD, self.text))

    @cached_property
    def _labels(self) -> set[str]:
        """Words that the book defines: those that are a heading, or begin a line in bold."""
        found = re.findall(rf"(?m)^(?:#+ ({_WORD})$|[-* ]*\*\*({_WORD})[:.]?\*\*)", self._marked)
        return {"".join(groups).lower() for groups in found} | USUAL_KEYS.keys()


def recurs(words: Counter[str]) -> bool:
    """Whether a phrase with these in its slot is a habit of the book's."""
    return len(words) >= _FEWEST_WORDS and words.total() >= _FEWEST_USES


def _in_any_case(uses: Counter[str]) -> Counter[str]:
    """Each word under its commonest spelling."""
    spellings: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for word, count in uses.most_common():
        merged[spellings.setdefault(word.lower(), word)] += count
    return merged


def _whole(words: str) -> re.Pattern[str]:
    """Matches them in small letters. A die is also met as 1d20."""
    return re.compile(rf"(?<!\w)1?{re.escape(words.lower())}(?!\w)")
