"""A page's words apart from the comments that declare its tables, which outlive an update."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

_DECLARATION = re.compile(r"(?i)[ \t>]*<!--\s*(?:roll ?:|class ?:|erratum\b)(?:(?!-->).)*-->\s*")
_TABLE = re.compile(r"(?i)\s*(?:\||<table\b|\w[^|]*\|)")
_ALIKE, _CLEAR_LEAD = 0.6, 0.1


class Outline:
    """The lines that hold words, and before each the gap of blank lines and declarations."""

    def __init__(self, text: str) -> None:
        self.lines: list[str] = []
        self.gaps: list[list[str]] = [[]]
        for line in re.split(r"\r\n?|\n", text):
            if not line.strip() or _DECLARATION.fullmatch(line):
                self.gaps[-1].append(line)
            else:
                self.lines.append(line)
                self.gaps.append([])

    @property
    def words(self) -> str:
        """The same with or without declarations, and the blank lines that they need."""
        return "\n".join(
            f"\n{line}" if at and self._is_parted(at) and not self._starts_table(at) else line
            for at, line in enumerate(self.lines)
        )

    @property
    def declarations(self) -> dict[int, list[str]]:
        """By the number of the line that they stand before."""
        found = ([line.strip() for line in gap if line.strip()] for gap in self.gaps)
        return {at: comments for at, comments in enumerate(found) if comments}

    def differing_from(self, declarations: Mapping[int, list[str]]) -> list[int]:
        own = self.declarations
        return [at for at in sorted({*own, *declarations}) if own.get(at) != declarations.get(at)]

    def carried(self, places: Iterable[int], text: str) -> tuple[str, list[int]]:
        """`text` with the gaps at `places`, and those that have no sure place in it."""
        other, lost = Outline(text), []
        for at in places:
            if (place := self._place_in(other, at)) is not None:
                other.gaps[place] = self.gaps[at]
            elif at in self.declarations:
                lost.append(at)
        pairs = zip(other.gaps, other.lines, strict=False)
        lines = [one for gap, line in pairs for one in (*gap, line)]
        return "\n".join([*lines, *other.gaps[-1]]), lost

    def _place_in(self, other: "Outline", at: int) -> int | None:
        """Tables often share a header, so each is known by all its rows."""
        if at >= len(self.lines):
            return len(other.lines)
        ours, theirs, block = self._blocks(), other._blocks(), self._block(at)
        twins = [place for place, line in enumerate(self.lines) if line == self.lines[at]]
        twins = [place for place in twins if self._block(place) == block]
        same = [place for place, line in enumerate(other.lines) if line == self.lines[at]]
        if same := [place for place in same if other._block(place) == block]:
            return same[twins.index(at)] if len(same) == len(twins) else None
        # Of the blocks that changed, each must be the other's likeliest.
        known = set(ours.values()) & set(theirs.values())
        place = _likeliest(block, {at: one for at, one in theirs.items() if one not in known})
        changed = {at: one for at, one in ours.items() if one not in known}
        return place if place is not None and _likeliest(theirs[place], changed) == at else None

    def _blocks(self) -> dict[int, str]:
        starts = range(len(self.lines))
        return {at: self._block(at) for at in starts if self.gaps[at] or self._starts_block(at)}

    def _block(self, start: int) -> str:
        later = range(start + 1, len(self.lines))
        return "\n".join(self.lines[start : next(filter(self._starts_block, later), None)])

    def _starts_block(self, at: int) -> bool:
        return not at or self._is_parted(at) or self._starts_table(at)

    def _is_parted(self, at: int) -> bool:
        return not all(map(str.strip, self.gaps[at]))

    def _starts_table(self, at: int) -> bool:
        return bool(_TABLE.match(self.lines[at])) and not _TABLE.match(self.lines[at - 1])


def _likeliest(block: str, others: Mapping[int, str]) -> int | None:
    words = re.findall(r"\w+", block)
    likeness = {
        at: SequenceMatcher(None, words, re.findall(r"\w+", other), autojunk=False).ratio()
        for at, other in others.items()
    }
    best, second, *_ = *sorted(likeness.values(), reverse=True), 0, 0
    if best < _ALIKE or best - second < _CLEAR_LEAD:
        return None
    return max(likeness, key=likeness.__getitem__)
