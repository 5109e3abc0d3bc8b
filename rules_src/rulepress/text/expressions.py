"""An expression said back in words, so that nobody has to guess how it was read."""

import re
from collections.abc import Callable

from rulepress.dice.expression import (
    Arithmetic,
    Choice,
    Condition,
    Dice,
    Digits,
    Expression,
    Fudge,
    Node,
    Reroll,
)
from rulepress.dice.limits import MOST_REPEATS
from rulepress.text.numbers import MINUS, listed, number, typeset

_OPERATORS = {"+": ", plus", "-": ", minus", "*": " times", "/": " divided by"}
_SIGNS = {"+": "+", "-": MINUS, "*": "×", "/": "÷"}
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES_FIRST = re.compile(r"\s*([0-9]+)\s*[xX×]\s*([0-9]*[dD].*)")


def in_words(expression: Expression) -> str:
    root, condition = expression.root, expression.condition
    label = f" ({expression.label})" if expression.label else ""
    if condition is None:
        words = f"Roll {_node(root)}{label}."
    elif expression.contest and isinstance(root, Arithmetic):
        words = (
            f"Roll {_node(root.left)}, against {_node(root.right)}{label}; "
            f"succeed if the first total is {_relation(condition)} the second."
        )
    else:
        what = "count" if isinstance(root, Dice) and root.counting else "total"
        words = f"Roll {_node(root)}{label}; succeed if the {what} is {goal(condition)}."
    if expression.repeats > 1:
        words += f" Do so {expression.repeats} times, for separate totals; the odds are for each."
    return f"{words} {_other_meaning(expression)}".rstrip()


def goal(condition: Condition) -> str:
    if condition.parts:
        return " or ".join(goal(part).removeprefix("exactly ") for part in condition.parts)
    low, high = condition.low, condition.high
    if low is not None and high is not None:
        return f"exactly {number(low)}" if low == high else f"{number(low)} to {number(high)}"
    if low is not None:
        return f"more than {number(low - 1)}" if condition.strict else f"{number(low)} or more"
    assert high is not None
    return f"less than {number(high + 1)}" if condition.strict else f"{number(high)} or less"


def worked(rolled: Node) -> str:
    """The arithmetic of a rolled expression, whose dice have become numbers."""
    if isinstance(rolled, Choice):
        return _choice(rolled, worked)
    if not isinstance(rolled, Arithmetic):
        return _node(rolled)
    left, right = _sides(rolled, worked)
    if right.startswith(MINUS):
        right = f"({right})"
    return f"{left} {_SIGNS[rolled.operator]} {right}{_rounding(rolled)}"


def _other_meaning(expression: Expression) -> str:
    """A hint, where another roller would read the same text in another way."""
    root, condition = expression.root, expression.condition
    if (match := _TIMES_FIRST.match(expression.text)) and 1 < int(match[1]) <= MOST_REPEATS:
        return f"For {match[1]} separate totals instead, write {match[1]}#{typeset(match[2])}."
    if not isinstance(root, Dice) or condition is None or condition.high is not None:
        return ""
    low = condition.low or 0
    if not 1 < low <= root.sides:
        return ""
    if root == Dice(root.count, root.sides, explodes=True):
        return f"That compares the total: dice cannot be made to explode on {goal(condition)}."
    if root == Dice(root.count, root.sides) and root.count > 1:
        return (
            f"To count the dice that show {low} or more instead, "
            f"write {root.count}d{root.sides}cs≥{low}."
        )
    return ""


def _relation(condition: Condition) -> str:
    if condition.high is None:
        return "more than" if condition.strict else "at least"
    if condition.low is None:
        return "less than" if condition.strict else "at most"
    return "equal to"


def _node(node: Node) -> str:
    match node:
        case Dice():
            return _dice(node)
        case Digits():
            places = ("hundreds", "tens", "units")[-node.count :]
            return f"{_some(node.count, '6-sided')} read as {listed(places)}"
        case Fudge():
            return f"{_some(node.count, 'Fudge')} ({MINUS}1, 0 or +1)"
        case Choice():
            return f"the {_choice(node, _node)}"
        case Arithmetic():
            left, right = _sides(node, _node)
            return f"{left}{_OPERATORS[node.operator]} {right}{_rounding(node)}"
    return number(node)


def _sides(node: Arithmetic, say: Callable[[Node], str]) -> tuple[str, str]:
    """Both sides, in brackets where the order of work would otherwise be in doubt."""
    left, right = say(node.left), say(node.right)
    scales = node.operator in "*/"
    if _is_one_of(node.left, "+-/" if scales else ""):
        left = f"({left})"
    if _is_one_of(node.right, "+-*/" if node.operator == "/" else "+-/"):
        right = f"({right})"
    return left, right


def _is_one_of(node: Node, operators: str) -> bool:
    return isinstance(node, Choice) or (isinstance(node, Arithmetic) and node.operator in operators)


def _rounding(node: Arithmetic) -> str:
    return " (rounded down)" if node.operator == "/" else ""


def _choice(node: Choice, say: Callable[[Node], str]) -> str:
    parts = [f"({say(part)})" if _is_one_of(part, "+-*/") else say(part) for part in node.parts]
    if node.keep == 1 and len(parts) == 2:
        which = "lower" if node.keep_lowest else "higher"
    else:
        which = "lowest" if node.keep_lowest else "highest"
    return f"{which}{f' {node.keep}' if node.keep > 1 else ''} of {listed(parts)}"


def _some(count: int, kind: str) -> str:
    spelled = _SPELLED[count - 1] if count <= len(_SPELLED) else f"{count:,} of the"
    return f"{spelled} {kind} {'die' if count == 1 else 'dice'}"


def _dice(dice: Dice) -> str:
    words = _some(dice.count, f"{dice.sides:,}-sided")
    if dice.explodes:
        words += f" (exploding: each {dice.sides} is added and rolled again)"
    if dice.reroll:
        words += f" ({_reroll(dice.reroll)})"
    if dice.keep is not None:
        words += f", keeping the {'lowest' if dice.keep_lowest else 'highest'} {dice.keep}"
    if dice.counting:
        words += f", counting those that show {goal(dice.counting)}"
    return words


def _reroll(reroll: Reroll) -> str:
    runs: list[list[int]] = []
    for face in sorted(reroll.faces):
        if face - 1 in reroll.faces:
            runs[-1].append(face)
        else:
            runs.append([face])
    names: list[object] = []
    for run in runs:
        names += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    often = "once" if reroll.once else "until none is left"
    return f"rerolling any {listed(names, 'or')} {often}"
