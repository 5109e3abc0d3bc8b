"""A page's words apart from the comments that declare its tables, which outlive an update."""

import re
from collections.abc import Container, Sequence

from rulepress_macros.authoring.updating.likeness import matches

_DECLARATION = re.compile(r"[ \t>]*<!--(?:(?!-->).)*-->\s*")
_TABLE = re.compile(r"(?i)\s*(?:\||<table\b|\w[^|]*\|)")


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

    def carried(self, places: Sequence[int], text: str) -> tuple[str, bool]:
        """`text` with the gaps at `places`, and whether each declaration had a sure place in it."""
        if not places:
            return text, True
        other, firsts = Outline(text), {self.lines[at] for at in places if at < len(self.lines)}
        found = matches(self._blocks(firsts), other._blocks(firsts))
        found[len(self.lines)] = len(other.lines)
        for at in found.keys() & places:
            other.gaps[found[at]] = self.gaps[at]
        pairs = zip(other.gaps, other.lines, strict=False)
        lines = [one for gap, line in pairs for one in (*gap, line)]
        return "\n".join(
            [*lines, *other.gaps[-1]]
        ), found.keys() >= self.declarations.keys() & places

    def _blocks(self, firsts: Container[str]) -> dict[int, str]:
        """Tables often share a header, so each is known by all its rows."""
        lines = enumerate(self.lines)
        return {
            at: self._block(at) for at, line in lines if line in firsts or self._starts_block(at)
        }

    def _block(self, start: int) -> str:
        later = range(start + 1, len(self.lines))
        return "\n".join(self.lines[start : next(filter(self._starts_block, later), None)])

    def _starts_block(self, at: int) -> bool:
        return not at or self._is_parted(at) or self._starts_table(at)

    def _is_parted(self, at: int) -> bool:
        return not all(map(str.strip, self.gaps[at]))

    def _starts_table(self, at: int) -> bool:
        return bool(_TABLE.match(self.lines[at])) and not _TABLE.match(self.lines[at - 1])
