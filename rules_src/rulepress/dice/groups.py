"""Reading one group of like dice, with what is done to them.

group  = [count] "df" | "d66" | "d666" | [count] "d" (sides | "%") ["!"] {reroll} [keep | tally]
reroll = ("r" | "ro") [sign] number
keep   = ("kh" | "kl" | "dh" | "dl") [number] | ("k" | "d") number | "-l" | "-h"
tally  = "cs" sign number
"""

import re

from rulepress.dice.expression import Condition, Dice, Digits, Fudge, Node, Reroll
from rulepress.dice.limits import MOST_DICE, MOST_SIDES
from rulepress.dice.scanner import NUMBER, WORD_END, Scanner

SIGN = r">=|<=|=>|=<|==|[≥≤<>=]"

# W, k and T are the German, Polish and Swedish for d.
_DICE = re.compile(
    rf"\s*({NUMBER})?\s*(?:[dwkt]({NUMBER}|%)|(df)|d{WORD_END})(\s*!)?",
)
_TREATMENT = re.compile(r"\s*[-cdkr]")
_REROLL = re.compile(rf"\s*(ro|rr?)(?:\s*({SIGN})\s*)?({NUMBER})")
_KEEP = re.compile(
    rf"\s*(?P<verb>[kd])(?P<end>[hl]){WORD_END}(?P<asked>[0-9]*)"
    r"|(?P<short_verb>[kd])(?P<short_asked>[0-9]+)"
    rf"|\s*-\s*(?P<without>[hl]){WORD_END}"
)
_TALLY = re.compile(rf"\s*cs{WORD_END}(?:\s*({SIGN})\s*([+-]?)\s*({NUMBER}))?")
_UNEQUAL = re.compile(r"=(?![=<>])")
_DIGITS = {66: 2, 666: 3}


def condition(sign: str, value: int) -> Condition:
    match sign:
        case ">":
            return Condition(low=value + 1, strict=True)
        case "<":
            return Condition(high=value - 1, strict=True)
        case ">=" | "=>" | "≥":
            return Condition(low=value)
        case "<=" | "=<" | "≤":
            return Condition(high=value)
    return Condition(value, value)


class GroupReader(Scanner):
    dice_seen = 0
    percentile_seen = False

    def count_dice(self, count: int, position: int) -> None:
        self.dice_seen += count
        if self.dice_seen > MOST_DICE:
            raise self.error(f"a roll has 1 to {MOST_DICE:,} dice.", position)

    def sides(self, digits: str, position: int) -> int:
        sides = 100 if digits in ("%", "00") else int(digits.replace(",", ""))
        if not 1 <= sides <= MOST_SIDES:
            raise self.error(f"a die has 1 to {MOST_SIDES:,} sides, as in 1d6.", position)
        self.percentile_seen |= sides == 100
        return sides

    def result(self, digits: str) -> int:
        """A number that dice are compared with. Percentile dice show 100 as 00."""
        return 100 if digits == "00" and self.percentile_seen else self.number(digits)

    def group(self) -> Node | None:
        if not (match := self.take(_DICE)):
            return None
        written, size, fudge, bang = match.groups()
        if not (size or fudge):
            raise self.error("give the number of sides straight after the d, as in 2d6.")
        count = int((written or "1").replace(",", ""))
        if count == 0:
            raise self.error(f"a roll has 1 to {MOST_DICE:,} dice.", match.start())
        self.count_dice(count, match.start())
        if fudge:
            if bang:
                raise self.error("Fudge dice cannot explode. Remove the !.", match.start(4))
            return Fudge(count)
        sides = self.sides(size, match.start(2))
        if sides in _DIGITS:
            if count > 1 or bang:
                advice = f"d{sides} (a die for each digit) stands bare. For two, write "
                raise self.error(f"{advice}d{sides}+d{sides}.", match.start())
            return Digits(_DIGITS[sides])
        if bang and sides == 1:
            raise self.error("a d1 would explode for ever. Remove the !.", match.start(4))
        if bang and _UNEQUAL.match(self.plain, self.position):
            advice = "!= is ambiguous. For exploding dice equal to a number, write 1d6! = 7."
            raise self.error(advice, match.start(4))
        if not _TREATMENT.match(self.plain, self.position):
            return Dice(count, sides, bool(bang))
        return self.treated(count, sides, explodes=bool(bang))

    def treated(self, count: int, sides: int, *, explodes: bool) -> Dice:
        start = self.position
        rerolls = "r" in self.plain
        reroll = self.reroll(count, sides) if rerolls else None
        counting = self.tally()
        keep, keep_lowest = (None, False) if counting else self.keep(count)
        if rerolls and reroll is None:
            reroll = self.reroll(count, sides)
        if explodes and (reroll or counting):
            action = "rerolled" if reroll else "counted"
            raise self.error(f"exploding dice cannot be {action}. Remove the !.", start)
        return Dice(count, sides, explodes, keep, keep_lowest, counting, reroll)

    def reroll(self, count: int, sides: int) -> Reroll | None:
        start = self.position
        faces: set[int] = set()
        kinds = set()
        while match := self.take(_REROLL):
            wanted = condition(match[2] or "=", self.result(match[3]))
            matching = set(filter(wanted.holds, range(1, sides + 1)))
            if not matching:
                raise self.error(f"a d{sides} has no such face to reroll.", match.start())
            faces |= matching
            kinds.add(match[1] == "ro")
        if not faces:
            return None
        if len(kinds) > 1:
            raise self.error("reroll either once, with ro, or again and again, with r.", start)
        once = kinds.pop()
        if not once:
            if len(faces) == sides:
                raise self.error("this would reroll for ever. Leave a face that stands.", start)
            self.count_dice(count * len(faces) // (sides - len(faces)), start)  # on average
        return Reroll(frozenset(faces), once)

    def keep(self, count: int) -> tuple[int | None, bool]:
        """How many of `count` are kept, and whether they are the lowest."""
        if not (match := self.take(_KEEP)):
            return None, False
        dropping = (match["verb"] or match["short_verb"]) != "k"
        end = match["end"] or match["without"] or ("l" if dropping else "h")
        asked = int(match["asked"] or match["short_asked"] or 1)
        keep = count - asked if dropping else asked
        if not 1 <= keep <= count:
            more = " For more dice, put + before them." if match["short_verb"] else ""
            raise self.error(
                f"you cannot {'drop' if dropping else 'keep'} {asked} of {count} dice. "
                f"Keep at least one and no more than you roll, as in 4d6kh3.{more}",
                match.start(),
            )
        return keep, (end == "l") != dropping

    def tally(self) -> Condition | None:
        if not (match := self.take(_TALLY)):
            return None
        if match[1] is None:
            raise self.error("say which dice count, as in 5d6cs≥5.")
        return condition(match[1], self.result(match[3]) * (-1 if match[2] == "-" else 1))
