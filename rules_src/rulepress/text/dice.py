"""An expression said back in words, so that nobody has to guess how it was read."""

from rulepress.dice.expression import Condition, Dice, Expression, Node, Operation, TensAndUnits
from rulepress.text.numbers import MINUS, number

_OPERATORS = {"+": "plus", "-": "minus", "*": "times"}
_SIGNS = {"+": "+", "-": MINUS, "*": "×"}


def in_words(expression: Expression) -> str:
    root, condition = expression.root, expression.condition
    words = _node(root)
    if condition is None:
        return f"Roll {words}."
    counts = isinstance(root, Dice) and root.counting
    sentence = (
        f"Roll {words}; succeed if the {'count' if counts else 'total'} is {goal(condition)}."
    )
    if isinstance(root, Dice) and root == Dice(root.count, root.sides) and root.count > 1:
        low = condition.low
        if low is not None and condition.high is None and 1 < low <= root.sides:
            sentence += (
                f" To count the dice that show {low} or more instead, "
                f"write {root.count}d{root.sides}cs≥{low}."
            )
    return sentence


def goal(condition: Condition) -> str:
    low, high = condition.low, condition.high
    if low is not None and high is not None:
        return f"exactly {number(low)}" if low == high else f"{number(low)} to {number(high)}"
    if low is not None:
        return f"more than {number(low - 1)}" if condition.strict else f"{number(low)} or more"
    assert high is not None
    return f"less than {number(high + 1)}" if condition.strict else f"{number(high)} or less"


def worked(rolled: Node) -> str:
    """The arithmetic of a rolled expression, whose dice have become numbers."""
    if not isinstance(rolled, Operation):
        return _node(rolled)
    left, right = worked(rolled.left), worked(rolled.right)
    if _needs_brackets(rolled, rolled.left, on_right=False):
        left = f"({left})"
    if _needs_brackets(rolled, rolled.right, on_right=True) or right.startswith(MINUS):
        right = f"({right})"
    return f"{left} {_SIGNS[rolled.operator]} {right}"


def _needs_brackets(parent: Operation, child: Node, *, on_right: bool) -> bool:
    is_sum = isinstance(child, Operation) and child.operator != "*"
    return is_sum and (parent.operator == "*" or on_right)


def _node(node: Node) -> str:
    match node:
        case Dice():
            return _dice(node)
        case TensAndUnits():
            return "two 6-sided dice read as tens and units"
        case Operation():
            left, right = _node(node.left), _node(node.right)
            left = f"({left})" if _needs_brackets(node, node.left, on_right=False) else left
            right = f"({right})" if _needs_brackets(node, node.right, on_right=True) else right
            pause = "," if node.operator != "*" else ""
            return f"{left}{pause} {_OPERATORS[node.operator]} {right}"
    return number(node)


def _dice(dice: Dice) -> str:
    spelled = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    count = spelled[dice.count - 1] if dice.count <= len(spelled) else f"{dice.count:,} of the"
    words = f"{count} {dice.sides:,}-sided {'die' if dice.count == 1 else 'dice'}"
    if dice.explodes:
        words += f" (exploding: each {dice.sides} is added and rolled again)"
    if dice.keep is not None:
        words += f", keeping the {'lowest' if dice.keep_lowest else 'highest'} {dice.keep}"
    if dice.counting:
        words += f", counting those that show {goal(dice.counting)}"
    return words
