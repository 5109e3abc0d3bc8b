"""The words that reading a book needs, from one file for each language. Build time only.

languages/english.toml says what each list is for, and how a phrase is written.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

NAME = "\0"
"""What a phrase's … matches. Put it in place of the name that is looked for."""

_WORD = re.compile(r"\b[^\W\d_]+\b")
_FEWEST_SMALL_WORDS = 3
_FILES: dict[str, dict[str, list[str]]] = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("languages").glob("*.toml"))
}


class Words:
    """Those of one language, or of several together."""

    def __init__(self, *languages: str) -> None:
        self._languages = languages
        self._lists = {
            key: frozenset(one for name in languages for one in _FILES[name].get(key, ()))
            for key in _FILES["english"]
        }

    def __getitem__(self, key: str) -> frozenset[str]:
        """A list as it is written."""
        return self._lists[key]

    def in_order(self, key: str) -> list[str]:
        """A list whose order matters, one language after another."""
        return [one for name in self._languages for one in _FILES[name].get(key, ())]

    def pattern(self, *keys: str, number: str = "[0-9]+", space: str = " ") -> str:
        """Matches any phrase in those lists. The caller says where words begin and end."""
        phrases = _longest_first({phrase for key in keys for phrase in self[key]})
        return f"(?:{'|'.join(_phrase(one, number, space) for one in phrases) or '(?!)'})"

    def finder(self, *keys: str) -> re.Pattern[str]:
        """Finds any of those phrases as whole words, in either letter case."""
        return re.compile(rf"\b{self.pattern(*keys)}(?!\w)", re.IGNORECASE)

    def value(self, word: str, *keys: str) -> int:
        """A numeral's value, or the place among `keys`, from 1, of the list that has the word."""
        places = (place for place, key in enumerate(keys, 1) if word.lower() in self[key])
        return next(places, 0) or int(word)


NUMBERS = ("one", "two", "three", "four", "five")
LANGUAGES = {name: Words(name) for name in _FILES}
ANY_LANGUAGE = Words(*_FILES)


@lru_cache(maxsize=8)
def language_of(text: str) -> Words:
    """English, which translations keep for HP and the like, with any language that outweighs it."""
    counts = Counter(_WORD.findall(text.lower()))
    found = {name: words["small_words"] & counts.keys() for name, words in LANGUAGES.items()}
    rivals = (name for name in found if len(found[name] - found["english"]) >= _FEWEST_SMALL_WORDS)
    weights = {name: sum(counts[word] for word in found[name]) for name in ("english", *rivals)}
    return _with_english(max(weights, key=weights.__getitem__))


@cache
def _with_english(language: str) -> Words:
    return Words("english", language)


def _longest_first(phrases: Iterable[str]) -> list[str]:
    return sorted(phrases, key=lambda phrase: (-len(phrase), phrase))


def _phrase(phrase: str, number: str, space: str) -> str:
    pattern, has_begun = "", False
    for word in phrase.split():
        choices = "|".join(map(re.escape, _longest_first(word.strip("[]").split("/"))))
        for sign, meaning in ((r"\*", r"\w*"), (r"\#", number), ("…", NAME), ("'", "['’]")):
            choices = choices.replace(sign, meaning)
        choices = f"(?:{choices})" if "/" in word else choices
        if has_begun:
            pattern += f"(?:{space}{choices})?" if word[0] == "[" else f"{space}{choices}"
        else:
            pattern += f"(?:{choices}{space})?" if word[0] == "[" else choices
            has_begun = word[0] != "["
    return pattern
