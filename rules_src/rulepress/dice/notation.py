"""The one parser for dice as people write them. groups.py reads each group of dice.

expression = [number "#"] (chance | ranges "on" total | total [sign total]) [advantage] [label]
total      = sum {("min" | "max") number | advantage}
sum        = product {("+" | "-") product}
product    = atom {("*" | "/") atom}
atom       = {"+" | "-"} (number | group | "(" total ")" | choice)
choice     = ("max" | "min") "(" total {"," total} ")" | "{" total {"," total} "}" keep
"""

import re
from dataclasses import replace

from rulepress.dice import trailing_text
from rulepress.dice.expression import (
    Arithmetic,
    Choice,
    Condition,
    Dice,
    Expression,
    Node,
    bounds,
    explodes,
    parts_of,
)
from rulepress.dice.groups import SIGN, GroupReader, condition
from rulepress.dice.limits import LARGEST_TOTAL, MOST_BRACKETS, MOST_REPEATS
from rulepress.dice.scanner import LETTER, NUMBER, WORD_END
from rulepress.errors import RulepressError, excerpt

_REPEATS = re.compile(rf"\s*({NUMBER})\s*#")
_PERCENT = re.compile(rf"\s*({NUMBER})\s*%")
_ONE_IN = re.compile(rf"\s*({NUMBER})[\s-]*in[\s-]*({NUMBER})")
_RANGE = re.compile(rf"({NUMBER})(?:\s*-\s*({NUMBER}))?")
_RANGES = re.compile(rf"\s*{_RANGE.pattern}(?:\s*(?:,\s*or|or|,)\s*{_RANGE.pattern})*\s*on")
_COMPARISON = re.compile(rf"\s*({SIGN})")
_ADVANTAGE = re.compile(r"\s*(?:with\s+)?(adv|dis(?:adv)?)(?:antage)?\b")
_LIMIT = re.compile(rf"\s*(?:(\()|,)?\s*(min|max)(?:imum|\.)?\s*(-?)({NUMBER})(?(1)\s*\))")
_NUMBER = re.compile(rf"\s*({NUMBER})")
_SIGN = re.compile(r"\s*([+-])")
_TIMES = re.compile(r"\s*([*/])")
_OPEN = re.compile(r"\s*(?:(max|min)?\s*\(|(\{))")
_COMMA = re.compile(r"\s*;")
_CLOSE = re.compile(r"\s*\)")
_CLOSE_LIST = re.compile(r"\s*\}")
_MIRRORED = str.maketrans("<>≤≥", "><≥≤")
_WORD = re.compile(rf"\s*({LETTER}{{2,}}){WORD_END}")


def parse(text: str) -> Expression:
    return _Parser(text).expression()


def parse_plain(text: str) -> Expression:
    """Dice that give one total and say nothing else, as a rule's dice must."""
    expression = parse(text)
    if expression.condition is not None:
        extra = "comparison"
    elif expression.repeats > 1:
        extra = f"{expression.repeats}# before them"
    elif expression.label:
        extra = f"words such as {excerpt(expression.label)}"
    else:
        return expression
    raise RulepressError(f'Give the dice alone, such as "3d6", with no {extra}.')


class _Parser(GroupReader):
    depth = 0

    def expression(self) -> Expression:
        if not self.plain:
            raise self.error("Type some dice, such as 3d6+2.")
        # Most dice are one group and no more, and are spared the rest of the grammar.
        if (group := self.group()) and self.finished:
            return Expression(self.text, group)
        self.position = self.dice_seen = 0
        repeats = self.repeats()
        roll = self.chance() or self.roll()
        label = trailing_text.label(self)
        if not self.dice_seen:
            raise self.error("there is no die here. Write 1d6 for a roll of 1 to 6.", 0)
        self.count_dice((repeats - 1) * self.dice_seen, 0)
        return replace(roll, repeats=repeats, label=label) if repeats > 1 or label else roll

    def repeats(self) -> int:
        if not (match := self.take(_REPEATS)):
            return 1
        if not 1 <= self.number(match[1]) <= MOST_REPEATS:
            raise self.error(f"ask for 1 to {MOST_REPEATS} separate totals.", 0)
        return self.number(match[1])

    def chance(self) -> Expression | None:
        if match := self.take(_PERCENT):
            sides = 100
        elif match := self.take(_ONE_IN):
            sides = self.sides(match[2], match.start(2))
        else:
            return None
        if not self.finished and not _WORD.match(self.plain, self.position):
            advice = "a chance stands alone. To change it, write its dice, as in 1d6≤2."
            raise self.error(advice)
        self.count_dice(1, 0)
        return Expression(self.text, Dice(1, sides), Condition(high=self.number(match[1])))

    def roll(self) -> Expression:
        ranges = self.take(_RANGES)
        start = self.position
        root = self.total()
        if ranges:
            return Expression(self.text, root, self.any_of(ranges))
        if not (sign := self.take(_COMPARISON)):
            return Expression(self.text, root)
        if self.finished:
            raise self.error("compare with a number or dice, as in 3d6+2≥11.")
        on_left = self.dice_seen
        rival = self.total()
        if self.dice_seen == on_left:
            goal = condition(sign[1], self.target(rival, sign.end()))
        elif not on_left:  # 15 <= d20+5
            root, goal = rival, condition(sign[1].translate(_MIRRORED), self.target(root, start))
        else:
            difference = Arithmetic("-", root, rival)
            return Expression(self.text, difference, condition(sign[1], 0), contest=True)
        if match := self.take(_ADVANTAGE):
            root = self.with_advantage(root, match)
        if goal.low is None and (match := _ADVANTAGE.search(self.plain)):
            advice = "say which die stands when rolling under: 2d20kl1 or 2d20kh1."
            raise self.error(advice, match.start())
        return Expression(self.text, root, goal)

    def any_of(self, ranges: re.Match[str]) -> Condition:
        ends = []
        for span in _RANGE.finditer(self.plain, *ranges.span()):
            low, high = self.result(span[1]), self.result(span[2] or span[1])
            if low > high:
                raise self.error(f"put the lower number first: {high}-{low}.", span.start())
            ends.append((low, high))
        parts = tuple(Condition(*one) for one in ends) if len(ends) > 1 else ()
        return Condition(min(ends)[0], max(high for _, high in ends), parts=parts)

    def target(self, side: Node, position: int) -> int:
        """The value of the side of a comparison that has no dice."""
        if side == 0 and (match := _NUMBER.match(self.plain, position)):
            return self.result(match[1])
        return bounds(side)[0]

    def total(self) -> Node:
        seen = self.dice_seen
        node = self.sum(self.product())
        while not self.finished:
            if match := self.take(_LIMIT):
                limit = self.number(match[4]) * (-1 if match[3] else 1)
                node = Choice((node, limit), keep_lowest=match[2] == "max")
            elif self.dice_seen > seen and (match := self.take(_ADVANTAGE)):
                node = self.sum(self.with_advantage(node, match))
            else:
                break
        return node

    def with_advantage(self, node: Node, word: re.Match[str]) -> Node:
        """Roll the only die twice or, among several, the only d20."""
        groups = _groups(node)
        if len(groups) > 1:
            groups = [one for one in groups if isinstance(one, Dice) and one.sides == 20]
        match groups:
            case [Dice(count=1, keep=None, counting=None) as die]:
                self.count_dice(1, word.start())
                lowest = word[1] != "adv"
                if die.explodes:
                    return _swapped(node, die, Choice((die, die), keep_lowest=lowest))
                return _swapped(node, die, replace(die, count=2, keep=1, keep_lowest=lowest))
        raise self.error(
            f"{word[1]} needs a single die to roll twice. Write 3d6kh2 for one die more, "
            "or max(2d6,2d6) for the better of two rolls.",
            word.start(),
        )

    def sum(self, node: Node) -> Node:
        while sign := self.take(_SIGN):
            node = Arithmetic("+" if sign[1] == "+" else "-", node, self.product())
        return node

    def product(self) -> Node:
        node = self.atom()
        while sign := self.take(_TIMES):
            node = Arithmetic("*" if sign[1] == "*" else "/", node, self.atom())
            low, high = bounds(node.right)
            if node.operator == "/" and (low <= 0 <= high or explodes(node.right)):
                advice = "divide by something that cannot be 0 and does not explode."
                raise self.error(advice, sign.end())
            if max(map(abs, bounds(node))) > LARGEST_TOTAL:
                raise self.error(f"totals may be {LARGEST_TOTAL:,} at most.", sign.start())
        return node

    def atom(self) -> Node:
        negative = False
        while sign := self.take(_SIGN):
            negative ^= sign[1] == "-"
        node = self.unsigned()
        if not negative:
            return node
        return -node if isinstance(node, int) else Arithmetic("-", 0, node)

    def unsigned(self) -> Node:
        if group := self.group():
            return group
        if match := self.take(_NUMBER):
            return self.number(match[1])
        if match := self.take(_OPEN):
            self.depth += 1
            if self.depth > MOST_BRACKETS:
                raise self.error(f"brackets may go {MOST_BRACKETS} deep at most.", match.start())
            node = self.choice(match) if match[1] or match[2] else self.bracketed()
            self.depth -= 1
            return node
        if match := self.take(_WORD):
            word = excerpt(self.text[match.start(1) : match.end()], 20)
            raise self.error(f"put a number or dice in place of the word {word}.", match.start())
        raise self.error("expected a number or dice here, such as 2 or 1d6.")

    def bracketed(self) -> Node:
        node = self.total()
        if not self.take(_CLOSE):
            raise self.error("expected a closing bracket here.")
        return node

    def choice(self, opening: re.Match[str]) -> Choice:
        parts = [self.total()]
        while self.take(_COMMA):
            parts.append(self.total())
        if not self.take(_CLOSE if opening[1] else _CLOSE_LIST):
            raise self.error("expected a comma or a closing bracket here.")
        if len(parts) == 1:
            advice = "list two or more, as in max(d8,d6). For the highest of 2d6, write 2d6kh1."
            raise self.error(advice, opening.start())
        if opening[1]:
            return Choice(tuple(parts), keep_lowest=opening[1] == "min")
        keep, keep_lowest = self.keep(len(parts))
        if keep is None:
            raise self.error("say which to keep, as in {d8,d6}kh1.")
        return Choice(tuple(parts), keep, keep_lowest)


def _groups(node: Node) -> list[Node]:
    if parts := parts_of(node):
        return [group for part in parts for group in _groups(part)]
    return [] if isinstance(node, int) else [node]


def _swapped(node: Node, old: Node, new: Node) -> Node:
    if isinstance(node, Arithmetic):
        left, right = _swapped(node.left, old, new), _swapped(node.right, old, new)
        return Arithmetic(node.operator, left, right)
    if isinstance(node, Choice):
        return replace(node, parts=tuple(_swapped(part, old, new) for part in node.parts))
    return new if node == old else node
