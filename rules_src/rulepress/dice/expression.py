"""A dice expression as a tree of values."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Condition:
    """The totals that succeed: `low` to `high` inclusive, where None is no bound."""

    low: int | None = None
    high: int | None = None
    strict: bool = False
    """Written as “more than” or “less than”. It changes the wording, not the bounds."""

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    def margin(self, total: int) -> int | None:
        """How far a total is past a one-sided bound; negative when it falls short."""
        if self.high is None:
            return None if self.low is None else total - self.low
        return self.high - total if self.low is None else None


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    counting: Condition | None = None


@dataclass(frozen=True)
class TensAndUnits:
    """d66: one six-sided die for each digit."""

    sides: int = 6


@dataclass(frozen=True)
class Operation:
    operator: Literal["+", "-", "*"]
    left: "Node"
    right: "Node"

    def apply(self, left: int, right: int) -> int:
        if self.operator == "*":
            return left * right
        return left + right if self.operator == "+" else left - right


Node = int | Dice | TensAndUnits | Operation


@dataclass(frozen=True)
class Expression:
    text: str
    root: Node
    condition: Condition | None = None


def explodes(node: Node) -> bool:
    if isinstance(node, Operation):
        return explodes(node.left) or explodes(node.right)
    return isinstance(node, Dice) and node.explodes


def bounds(node: Node) -> tuple[int, int]:
    """The lowest and highest total, leaving explosions aside."""
    match node:
        case Dice(counting=None):
            return node.keep or node.count, (node.keep or node.count) * node.sides
        case Dice():
            return 0, node.count
        case TensAndUnits():
            return 11, 11 * node.sides
        case Operation():
            rights = bounds(node.right)
            corners = [node.apply(left, right) for left in bounds(node.left) for right in rights]
            return min(corners), max(corners)
    return node, node
