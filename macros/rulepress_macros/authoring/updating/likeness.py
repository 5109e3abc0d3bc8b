"""Compares texts by their words, whatever their markup."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from itertools import pairwise
from typing import TypeVar

Name = TypeVar("Name", bound=Hashable)
Passage = tuple[str, ...]

RUN = 4
"""So many words in a row are taken to be the same passage."""
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\{[.#%:][^{}\n]*\}|\]\([^()\n]*\)|\[\^\w+\]")
_UNSPACED = "\u0e01-\u0eff\u3041-\u9fff"  # Thai, Lao, Japanese and Chinese go letter by letter
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[^\W_]")
_ALIKE, _CLEAR_LEAD, _COMMON = 0.5, 0.1, 10


def words(text: str) -> Passage:
    return tuple(_WORD.findall(html.unescape(_MARKUP.sub(" ", text)).casefold()))


def passages(text: str) -> set[Passage]:
    """Every run of words within a line, and each line that is too short for one."""
    lines = filter(None, map(words, text.split("\n")))
    return {line[at : at + RUN] for line in lines for at in range(max(1, len(line) - RUN + 1))}


def matches(old: Mapping[Name, str], new: Mapping[Name, str]) -> dict[Name, Name]:
    """For each old text, the new one that says the same, or clearly more of it than any other."""
    if not (old and new):
        return {}
    olds, news = _by_words(old), _by_words(new)
    found: dict[Name, Name] = {}
    for same in olds.keys() & news.keys():
        first, second = olds.pop(same), news.pop(same)
        if len(first) == len(second):
            found.update(zip(first, second, strict=True))
    forth, back = _likeliest(olds, news), _likeliest(news, olds)
    return found | {one: other for one, other in forth.items() if back.get(other) == one}


def _by_words(texts: Mapping[Name, str]) -> dict[Passage, list[Name]]:
    names = defaultdict(list)
    for name, text in texts.items():
        names[words(text)].append(name)
    return names


def _likeliest(
    texts: Mapping[Passage, list[Name]], others: Mapping[Passage, list[Name]]
) -> dict[Name, Name]:
    pairs = {name: {*pairwise(text)} for text, names in others.items() for name in names}
    holders = defaultdict(list)
    for name, held in pairs.items():
        for pair in held:
            holders[pair].append(name)
    found = {}
    for text, (name, *_) in texts.items():
        ours = {*pairwise(text)}
        # What every stat block says tells none apart, and would make this slow.
        telling = (holders[pair] for pair in sorted(ours) if len(holders[pair]) <= _COMMON)
        likely = Counter(one for names in telling for one in names).most_common(_COMMON)
        scores = {
            one: 2 * len(ours & pairs[one]) / (len(ours) + len(pairs[one])) for one, _ in likely
        }
        best, second, *_ = *sorted(scores.values(), reverse=True), 0, 0
        if best > _ALIKE and best - second >= _CLEAR_LEAD:
            found[name] = max(scores, key=scores.__getitem__)
    return found
