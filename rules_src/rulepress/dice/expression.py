"""A dice expression as a tree of values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Condition:
    """The totals that succeed: `low` to `high` inclusive, where None is no bound."""

    low: int | None = None
    high: int | None = None
    strict: bool = False
    """Written as “more than” or “less than”. It changes the wording, not the bounds."""
    parts: tuple["Condition", ...] = ()
    """The runs that succeed, if there are gaps between the bounds, as in “1, 3 or 5”."""

    def holds(self, total: int) -> bool:
        if self.parts:
            return any(part.holds(total) for part in self.parts)
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    def plus(self, amount: int) -> "Condition":
        low, high = (None if end is None else end + amount for end in (self.low, self.high))
        return Condition(low, high, self.strict, tuple(part.plus(amount) for part in self.parts))

    def margin(self, total: int) -> int | None:
        """How far a total is past a one-sided bound; negative when it falls short."""
        if self.high is None:
            return None if self.low is None else total - self.low
        return self.high - total if self.low is None else None


@dataclass(frozen=True)
class Reroll:
    faces: frozenset[int]
    once: bool
    """The second roll stands; otherwise the die is rolled until it shows another face."""


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    counting: Condition | None = None
    reroll: Reroll | None = None

    def weights(self) -> list[int]:
        """In how many ways one die ends on each face, from 1 up."""
        if self.reroll is None:
            return [1] * self.sides
        again, faces = self.reroll.faces, range(1, self.sides + 1)
        if self.reroll.once:
            return [len(again) + (0 if face in again else self.sides) for face in faces]
        return [0 if face in again else 1 for face in faces]


@dataclass(frozen=True)
class Digits:
    """d66 or d666: one six-sided die for each digit."""

    count: int


@dataclass(frozen=True)
class Fudge:
    """Dice that show −1, 0 or +1."""

    count: int


@dataclass(frozen=True)
class Arithmetic:
    operator: Literal["+", "-", "*", "/"]
    left: "Node"
    right: "Node"

    def apply(self, left: int, right: int) -> int:
        if self.operator == "+":
            return left + right
        if self.operator == "-":
            return left - right
        return left * right if self.operator == "*" else left // right


@dataclass(frozen=True)
class Choice:
    """The sum of the highest or lowest of several totals."""

    parts: tuple["Node", ...]
    keep: int = 1
    keep_lowest: bool = False

    @property
    def of_dice(self) -> bool:
        """Whether it chooses between rolls, where `d4-1 min 1` only sets a limit to one."""
        return sum(not isinstance(part, int) for part in self.parts) > 1

    def kept(self, totals: Sequence[int]) -> list[int]:
        return sorted(totals, reverse=not self.keep_lowest)[: self.keep]


Node = int | Dice | Digits | Fudge | Arithmetic | Choice


@dataclass(frozen=True)
class Expression:
    text: str
    root: Node
    condition: Condition | None = None
    contest: bool = False
    """With dice on both sides of the comparison, `root` is the left side minus the right."""
    repeats: int = 1
    """How many separate totals are rolled. The odds are those of each."""
    label: str = ""


def parts_of(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Arithmetic):
        return node.left, node.right
    return node.parts if isinstance(node, Choice) else ()


def explodes(node: Node) -> bool:
    return node.explodes if isinstance(node, Dice) else any(map(explodes, parts_of(node)))


def endless(node: Node) -> bool:
    """Whether there is no highest total. The lower of an exploding die and a number has one."""
    if isinstance(node, Choice) and node.keep_lowest and node.keep == 1:
        return all(map(endless, node.parts))
    return node.explodes if isinstance(node, Dice) else any(map(endless, parts_of(node)))


def bounds(node: Node) -> tuple[int, int]:
    """No total is lower than the first or, unless it is endless, higher than the second."""
    match node:
        case Dice(counting=None):
            faces = [face for face, ways in enumerate(node.weights(), 1) if ways]
            return (node.keep or node.count) * faces[0], (node.keep or node.count) * faces[-1]
        case Dice():
            return 0, node.count
        case Digits():
            return int("1" * node.count), int("6" * node.count)
        case Fudge():
            return -node.count, node.count
        case Arithmetic():
            rights = bounds(node.right)
            corners = [node.apply(left, right) for left in bounds(node.left) for right in rights]
            return min(corners), max(corners)
        case Choice():
            lows, highs = zip(*map(bounds, node.parts), strict=True)
            if not endless(node):
                pairs = zip(highs, node.parts, strict=True)
                highs = tuple(high for high, part in pairs if not endless(part))
            return sum(node.kept(lows)), sum(node.kept(highs))
    return node, node
