"""Hit dice by level, and what a new level adds."""

import re
from dataclasses import dataclass, field

from rulepress.dice.roll import Die, Roll, Term, summed
from rulepress.dice.sources import DiceSource
from rulepress.rules.bounds import LEVEL, NOT_NEGATIVE, SMALL
from rulepress.text.numbers import DASHES, signed, typeset

FOOTNOTE_MARKS = "*†‡ "
_LINE = re.compile(r"([0-9]{1,3})?(?:d([0-9]{1,3}))?([+-][0-9]{1,4})?")


@dataclass(frozen=True)
class Line:
    count: int
    sides: int
    modifier: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{f'{self.modifier:+}' if self.modifier else ''}"


def read_line(cell: int | str, die: str | None = None) -> Line | None:
    """Read 2d6-2 or 9d4+2*, and 1+1 once the die is named. Anything else is only text."""
    text = "".join(str(cell).lower().translate(DASHES).strip(FOOTNOTE_MARKS).split())
    match = _LINE.fullmatch(text)
    if match is None or not (match[1] or match[2]):
        return None
    named = read_line(die) if die else None
    count, sides = int(match[1] or 1), int(match[2] or (named.sides if named else 0))
    return Line(count, sides, int(match[3] or 0)) if count and sides else None


@dataclass(frozen=True)
class HitDice:
    """Give either `each_level` or `values`."""

    each_level: str | None = None
    """The dice that each level adds, such as "1d6-1"."""
    until_level: int | None = field(default=None, metadata=LEVEL)
    """The last level that adds `each_level`."""
    values: tuple[int | str, ...] = ()
    """The whole line at each level, as a table prints it."""
    die: str | None = None
    """The die that a line such as "1+1" means, such as "d6"."""
    then_add: int = field(default=0, metadata=NOT_NEGATIVE)
    """Hit points that each level adds after `until_level`, or after `values` ends."""
    minimum: int = field(default=1, metadata=SMALL)
    """The lowest possible total."""
    attribute: str | None = None
    """An attribute whose score, through `lookup`, is added to each die."""
    lookup: str | None = None
    least_per_die: int | None = field(default=None, metadata=SMALL)
    """The least that a die gives once the attribute has been added."""

    def roll(self, line: Line, each: Term | None, source: DiceSource) -> Roll:
        """`each` is what the character's attribute adds to every die."""
        faces = source(line.count, line.sides) if line.count else []
        terms: list[Term] = [("", line.modifier)] if line.modifier else []
        if each and faces:
            label, value = each
            least = self.least_per_die
            gains = (value if least is None else max(value, least - face) for face in faces)
            terms.append((label, sum(gains)))
        dice = tuple(Die(line.sides, face) for face in faces)
        return summed(f"{line.count}d{line.sides}", dice, sum(faces), tuple(terms))

    @property
    def last_rolled_level(self) -> int | None:
        return len(self.values) or self.until_level

    def line(self, level: int) -> Line | None:
        """The whole roll for a character made at this level."""
        rolled = min(level, self.last_rolled_level or level)
        cell, times = (
            (self.values[rolled - 1], 1) if self.values else (self.each_level or "", rolled)
        )
        if (base := read_line(cell, self.die)) is None:
            return None
        flat = (level - rolled) * self.then_add
        return Line(base.count * times, base.sides, base.modifier * times + flat)

    def cell(self, level: int) -> str:
        """What the class's table prints at this level."""
        past = level - (self.last_rolled_level or level)
        if past > 0:
            return f"{signed(past * self.then_add)} hp"
        text = str(self.values[level - 1] if self.values else self.line(level))
        return typeset(text) if self.line(level) else text

    def gain(self, level: int) -> Line | None:
        """What reaching this level adds; None where the two lines do not differ by a roll."""
        old, new = self.line(level - 1), self.line(level)
        if old is None or new is None or old.sides != new.sides or new.count < old.count:
            return None
        return Line(new.count - old.count, new.sides, new.modifier - old.modifier)
