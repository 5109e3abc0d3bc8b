"""The one parser for dice as people write them.

expression = chance | [range "on"] sum | sum [comparison]
sum        = product {("+" | "-") product}
product    = atom {"*" atom}
atom       = {"+" | "-"} (number | dice | "(" sum ")")
dice       = [count] "d" (sides | "%") ["!"] [keep | "cs" comparison]
"""

import re

from rulepress.dice.expression import (
    Condition,
    Dice,
    Expression,
    Node,
    Operation,
    TensAndUnits,
    bounds,
)
from rulepress.dice.limits import LARGEST_TOTAL, MOST_BRACKETS, MOST_DICE, MOST_SIDES
from rulepress.dice.scanner import NUMBER, Scanner

_PERCENT = re.compile(rf"\s*({NUMBER})\s*%$")
_ONE_IN = re.compile(rf"\s*({NUMBER})[\s-]*in[\s-]*({NUMBER})$")
_RANGE = re.compile(rf"\s*({NUMBER})(?:\s*-\s*({NUMBER}))?\s*on")
_DICE = re.compile(rf"\s*({NUMBER})?\s*d({NUMBER}|%)?(\s*!)?")
_KEEP = re.compile(r"\s*([kd])([hl])([0-9]*)")
_COUNT = re.compile(r"\s*cs")
_COMPARISON = re.compile(rf"\s*(>=|<=|=>|=<|==|[≥≤<>=])\s*([+-]?)\s*({NUMBER})?")
_NUMBER = re.compile(rf"\s*({NUMBER})")
_SIGN = re.compile(r"\s*([+-])")
_TIMES = re.compile(r"\s*\*")
_OPEN = re.compile(r"\s*\(")
_CLOSE = re.compile(r"\s*\)")
_STRAYS = (
    (r"[kd][hl]|cs", "give each group of dice one keep, drop or count, straight after the dice."),
    (r"k", "write kh to keep the highest dice or kl to keep the lowest, as in 4d6kh3."),
    (r"d", "write dl or dh to drop dice, as in 4d6dl1, or put + before more dice."),
    (r"[0-9(]", "put +, − or × before this, or close up the space."),
    (r"\)", "this bracket was never opened."),
    (r"[≥≤<>=]", "compare only once. For a range, write 9-12 on 3d6."),
    (r"!", "put one ! straight after the sides, as in 3d6!."),
    (r"[/÷]", "division is not supported."),
    (r"[.,]", "use whole numbers."),
)


def parse(text: str) -> Expression:
    return _Parser(text).expression()


class _Parser(Scanner):
    dice_seen = 0
    depth = 0

    def expression(self) -> Expression:
        if not self.plain:
            raise self.error("Type some dice, such as 3d6+2.")
        if match := self.take(_PERCENT):
            return Expression(self.text, Dice(1, 100), Condition(high=self.number(match[1])))
        if match := self.take(_ONE_IN):
            die = Dice(1, self.sides(match[2], match.start(2)))
            return Expression(self.text, die, Condition(high=self.number(match[1])))
        condition = self.range()
        root = self.sum()
        condition = condition or self.comparison()
        if not self.finished:
            raise self.error(self.stray(compared=condition is not None))
        if not self.dice_seen:
            raise self.error("there is no die here. Write 1d6 for a roll of 1 to 6.", 0)
        return Expression(self.text, root, condition)

    def stray(self, *, compared: bool) -> str:
        rest = self.plain[self.position :].lstrip()
        if compared and rest[0] in "d+-*":
            return "compare with one number, as in 3d6+2≥11; move anything else to the left."
        return next(
            (advice for pattern, advice in _STRAYS if re.match(pattern, rest)),
            "this is not part of a roll. Write dice such as 3d6+2 or 3d6≥11.",
        )

    def range(self) -> Condition | None:
        if not (match := self.take(_RANGE)):
            return None
        low, high = self.number(match[1]), self.number(match[2] or match[1])
        if low > high:
            raise self.error(f"put the lower number first: {high}-{low}.", 0)
        return Condition(low, high)

    def comparison(self) -> Condition | None:
        if not (match := self.take(_COMPARISON)):
            return None
        if match[3] is None:
            raise self.error("compare with a number, as in 3d6+2≥11.", match.end(1))
        value = self.number(match[3]) * (-1 if match[2] == "-" else 1)
        match match[1]:
            case ">":
                return Condition(low=value + 1, strict=True)
            case "<":
                return Condition(high=value - 1, strict=True)
            case ">=" | "=>" | "≥":
                return Condition(low=value)
            case "<=" | "=<" | "≤":
                return Condition(high=value)
        return Condition(value, value)

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take(_SIGN):
            node = Operation("+" if sign[1] == "+" else "-", node, self.product())
        return node

    def product(self) -> Node:
        node = self.atom()
        while times := self.take(_TIMES):
            node = Operation("*", node, self.atom())
            if max(map(abs, bounds(node))) > LARGEST_TOTAL:
                raise self.error(f"totals may be {LARGEST_TOTAL:,} at most.", times.start())
        return node

    def atom(self) -> Node:
        negative = False
        while sign := self.take(_SIGN):
            negative ^= sign[1] == "-"
        node = self.unsigned()
        if not negative:
            return node
        return -node if isinstance(node, int) else Operation("-", 0, node)

    def unsigned(self) -> Node:
        if match := self.take(_DICE):
            return self.dice(match)
        if match := self.take(_NUMBER):
            return self.number(match[1])
        if not (match := self.take(_OPEN)):
            raise self.error("expected a number or dice here, such as 2 or 1d6.")
        self.depth += 1
        if self.depth > MOST_BRACKETS:
            raise self.error(f"brackets may go {MOST_BRACKETS} deep at most.", match.start())
        node = self.sum()
        if not self.take(_CLOSE):
            raise self.error("expected a closing bracket here.")
        self.depth -= 1
        return node

    def sides(self, digits: str, position: int) -> int:
        sides = 100 if digits == "%" else int(digits.replace(",", ""))
        if not 1 <= sides <= MOST_SIDES:
            raise self.error(f"a die has 1 to {MOST_SIDES:,} sides, as in 1d6.", position)
        return sides

    def dice(self, match: re.Match[str]) -> Node:
        if match[2] is None:
            raise self.error("give the number of sides straight after the d, as in 2d6.")
        count = int((match[1] or "1").replace(",", ""))
        self.dice_seen += count
        if count == 0 or self.dice_seen > MOST_DICE:
            raise self.error(f"a roll has 1 to {MOST_DICE:,} dice.", match.start())
        sides = self.sides(match[2], match.start(2))
        if sides == 66:
            if match[1] or match[3]:
                raise self.error(
                    "d66 (tens and units) stands bare. For two, write d66+d66.", match.start()
                )
            return TensAndUnits()
        if match[3] and sides == 1:
            raise self.error("a d1 would explode for ever. Remove the !.", match.start(3))
        if match[3] and re.match(r"=(?![=<>])", self.plain[self.position :]):
            raise self.error(
                "!= is ambiguous. For exploding dice equal to a number, write 1d6! = 7.",
                match.start(3),
            )
        return self.dice_with_rule(count, sides, explodes=bool(match[3]))

    def dice_with_rule(self, count: int, sides: int, *, explodes: bool) -> Dice:
        if match := self.take(_KEEP):
            dropping = match[1] == "d"
            asked = int(match[3] or 1)
            keep = count - asked if dropping else asked
            if not 1 <= keep <= count:
                raise self.error(
                    f"you cannot {'drop' if dropping else 'keep'} {asked} of {count} dice. "
                    "Keep at least one and no more than you roll, as in 4d6kh3.",
                    match.start(),
                )
            return Dice(count, sides, explodes, keep, keep_lowest=(match[2] == "l") != dropping)
        if match := self.take(_COUNT):
            if explodes:
                raise self.error("exploding dice cannot be counted. Remove the !.", match.start())
            if not (counting := self.comparison()):
                raise self.error("say which dice count, as in 5d6cs≥5.", match.end())
            return Dice(count, sides, counting=counting)
        return Dice(count, sides, explodes)
