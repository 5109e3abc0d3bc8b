"""Finds the phrases that a book ties to its mechanics, such as "roll +edge" and "STR save"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulepress.prose.phrase import Phrase, first_of_each
from rulepress.text.words import ANY_LANGUAGE

STAT, TARGET = "STAT", "N"
# A name in brackets, as in "Wisdom (Perception) check". A number there might change the roll.
ASIDE = r"(?:\s*\((?:[^\W\d_]|[\s'’,/-]){1,40}\))?"
_PIECE = re.compile(r"\w+|\S")
_SIGNS = {"-": "[-−–]", "−": "[-−–]", "'": "['’]", "’": "['’]"}
_OR = rf"(?:,?\s+{ANY_LANGUAGE.pattern('either')}\s+|\s*/\s*)"
_WHICHEVER = re.compile(
    rf"(?i),?\s*(\()?{ANY_LANGUAGE.pattern('whichever')}\s+(?:\w+\s+){{0,2}}?"
    rf"(?:{ANY_LANGUAGE.pattern('highest')}|(?P<lowest>{ANY_LANGUAGE.pattern('lowest')}))\b(?(1)\))"
)
# A number that words follow may be conditional, as in "+1 if you share a bond".
_BONUS = re.compile(
    rf"(?i)\s*(?:(\()|,?\s*(?={ANY_LANGUAGE.pattern('then', 'add')}\s))?"
    rf"(?:(?:{ANY_LANGUAGE.pattern('then')}\s+)?{ANY_LANGUAGE.pattern('add')}\s+)?"
    r"(?P<amount>(?:\+\s?|[-−])[0-9]{1,2})(?(1)\)|(?=[.;:)](?![0-9])|\s*$))"
)
_OR_SOMETHING_ELSE = re.compile(
    rf"(?i){_OR}\+[^.;:]{{1,40}}?{_WHICHEVER.pattern.removeprefix('(?i)')}"
)
_AFTER_A_NUMBER = re.compile(r"[0-9]\s$")


class Wording(NamedTuple):
    written: str
    """As the rules file has it."""
    notation: str
    """With STAT where the phrase names a value."""


@dataclass(frozen=True)
class Moves:
    """What reading a page needs to know of the rules."""

    wordings: tuple[Wording, ...] = ()
    stats: tuple[tuple[str, str], ...] = ()
    """Each spelling of a character's value, in small letters, with its key."""


def pieces(written: str) -> list[str]:
    """A phrase's words and signs."""
    return _PIECE.findall(written)


def is_move(phrase: Phrase) -> bool:
    return (phrase.request or {}).get("action") == "roll_move"


def move_phrases(text: str, moves: Moves) -> list[Phrase]:
    return first_of_each(one for reader in _readers(moves) for one in reader.phrases(text))


@lru_cache(maxsize=4)
def _readers(moves: Moves) -> list["_Reader"]:
    return [_Reader(wording, moves.stats) for wording in moves.wordings]


class _Reader:
    def __init__(self, wording: Wording, stats: tuple[tuple[str, str], ...]) -> None:
        self._wording = wording
        parts = pieces(wording.written)
        longest_first = sorted(stats, key=lambda one: -len(one[0]))
        self._keys = [key for _, key in longest_first]
        names = [r"\s+".join(map(re.escape, name.split())) for name, _ in longest_first]
        self._is_sum = STAT in parts[1:] and parts[parts.index(STAT) - 1] == "+"
        if self._is_sum:  # the sign comes again with each choice: +heart or +iron
            del parts[parts.index(STAT) - 1]
        sign = r"\+\s*" if self._is_sum else r"\b"
        aside = ASIDE if STAT in parts[:-1] else ""
        stat = rf"{sign}(?:{'|'.join(names) or '(?!)'})\b{aside}"
        self._stat = re.compile(rf"(?i){sign}(?:{'|'.join(f'({one})' for one in names)})\b{aside}")
        blanks = {
            STAT: rf"(?P<stats>{stat}(?:(?:,\s*{stat}){{0,8}}{_OR}{stat}){{0,8}})",
            TARGET: r"(?<![0-9])(?P<target>[0-9]{1,3})\b",
        }
        self._pattern = re.compile(
            r"\s*".join(blanks.get(one) or _literal(one) for one in parts), re.IGNORECASE
        )

    def phrases(self, text: str) -> Iterator[Phrase]:
        for match in self._pattern.finditer(text):
            if "stats" in self._pattern.groupindex:
                yield from self._with_stats(text, match)
            else:
                yield self._phrase(match, match.start(), match.end(), match[0], [])

    def _with_stats(self, text: str, match: re.Match[str]) -> Iterator[Phrase]:
        """A button for each of several values, unless the text says which of them counts."""
        (start, end), (first, last) = match.span(), match.span("stats")
        found = list(self._stat.finditer(text, first, last))
        if start == first and found[1:] and _AFTER_A_NUMBER.search(text[:start][-2:]):
            del found[0]  # lose 2 STR and WIL save
            start = found[0].start()
        if _OR_SOMETHING_ELSE.match(text, end):
            return  # +heart or +your companion's health, whichever is higher
        keys = [self._keys[(one.lastindex or 0) - 1] for one in found]
        which = _WHICHEVER.match(text, end) if found[1:] else None
        end = which.end() if which else end
        bonus = _BONUS.match(text, end) if self._is_sum else None
        amount = int(re.sub(r"\s", "", bonus["amount"]).replace("−", "-")) if bonus else 0
        end = bonus.end() if bonus else end
        if which:  # those words stay outside the button, which cannot flow from line to line
            written, lowest = text[start:end], bool(which["lowest"])
            yield self._phrase(match, start, match.end(), written, keys, amount, lowest=lowest)
            return
        for one, key in zip(found, keys, strict=True):
            written = text[match.start() : first] + one[0] + text[last:end]
            left = start if one is found[0] else one.start()
            right = end if one is found[-1] else one.end()
            yield self._phrase(match, left, right, written, [key], amount)

    def _phrase(
        self,
        match: re.Match[str],
        start: int,
        end: int,
        written: str,
        stats: list[str],
        bonus: int = 0,
        *,
        lowest: bool = False,
    ) -> Phrase:
        request: dict[str, object] = {
            "action": "roll_move",
            "phrase": self._wording.written,
            "written": " ".join(written.split()),
            "stats": stats,
        }
        request |= {"bonus": bonus} if bonus else {}
        request |= {"lowest": True} if lowest else {}
        if target := match.groupdict().get("target"):
            request["target"] = int(target)
        score = f"{'min' if lowest else 'max'}({','.join(stats)})" if stats[1:] else "".join(stats)
        notation = self._wording.notation.replace(STAT, score) + (f"{bonus:+}" if bonus else "")
        return Phrase(start, end, notation, request)


def _literal(piece: str) -> str:
    if piece[0].isalpha():
        return rf"\b{re.escape(piece)}{ANY_LANGUAGE.pattern('endings')}?\b"
    return rf"\b{piece}\b" if piece[0].isdigit() else _SIGNS.get(piece) or re.escape(piece)
