"""Claims set against exact arithmetic."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rulepress.characters.attempts import stated_attempt
from rulepress.characters.character import Character, sample_character
from rulepress.characters.summary import cells_by_key
from rulepress.dice.exact import Odds
from rulepress.dice.expression import Condition, Expression
from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt, find
from rulepress.mechanics.check import Check
from rulepress.rules.claims import Claim
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import (
    DASHES,
    decimal,
    number,
    number_between,
    percent,
    round_half_up,
    signed,
    typeset,
    whole_number,
)

_FIGURE = re.compile(
    r"(over|under)?\s*(?:(-?[0-9]{1,30}/[1-9][0-9]{0,30})|(-?[0-9]{1,15}(?:\.([0-9]{1,15}))?)\s*(%)?)"
)
_SHAPES = (
    "dice with chance or mean; mechanic with chance; class, task and level with chance; "
    "or class, column and level with value"
)


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    subject: str
    stated: str
    exact: str
    holds: bool
    better_target: int | None = None
    """For a false chance, the target number that would make it true."""


@dataclass(frozen=True)
class _Stated:
    """A figure as written, which carries its own precision."""

    value: Fraction
    places: int | None
    relation: str | None

    def matches(self, exact: Fraction) -> bool:
        if self.relation:
            return exact > self.value if self.relation == "over" else exact < self.value
        return self.value == (exact if self.places is None else round_half_up(exact, self.places))


def judge(book: Rulebook, claim: Claim) -> Verdict:
    keys = ("dice", "mechanic", "class_", "task", "column", "level", "chance", "mean", "value")
    is_rolled = claim.score is not None or claim.inputs or claim.outcome
    match [key for key in keys if getattr(claim, key) is not None]:
        case ["mechanic", "chance"]:
            return _judge_mechanic(book, claim)
        case ["dice", "chance"] | ["dice", "mean"] if not is_rolled:
            return _judge_dice(claim, parse(claim.dice or ""))
        case ["class_", "task", "level", "chance"] | ["task", "chance"]:
            return _judge_task(book, claim)
        case ["class_", "column", "level", "value"] if not is_rolled:
            return _judge_value(book, claim)
    raise RulepressError(f"A claim gives {_SHAPES}.")


def _stated(text: str, *, is_chance: bool) -> _Stated:
    match = _FIGURE.fullmatch(re.sub(r"[ -]in[ -]", "/", text.strip().lower().translate(DASHES)))
    if match is None or (not match[2] and bool(match[5]) != is_chance):
        examples = '"62.5%", "5/8" or "over 50%"' if is_chance else '"10.5" or "21/2"'
        raise RulepressError(f"{excerpt(text)} is not a figure. Write it like {examples}.")
    if match[2]:
        return _Stated(Fraction(match[2]), None, match[1])
    shift = 2 if is_chance else 0
    return _Stated(Fraction(match[3]) / 10**shift, len(match[4] or "") + shift, match[1])


def _judge_chance(
    claim: Claim, subject: str, exact: Fraction, better: int | None = None
) -> Verdict:
    stated = _stated(claim.chance or "", is_chance=True)
    places = max(1, (stated.places or 0) - 2)
    shown = re.sub(r"\.0+%", "%", percent(exact, places))
    shown += f" ({exact})" if 1 < exact.denominator < 10**30 else ""
    return Verdict(claim, subject, claim.chance or "", shown, stated.matches(exact), better)


def _judge_dice(claim: Claim, expression: Expression) -> Verdict:
    odds, subject = Odds(expression), typeset(expression.text)
    if claim.mean is not None:
        stated = _stated(str(claim.mean), is_chance=False)
        shown = decimal(odds.mean, (stated.places or 0) + 2)
        shown += f" ({odds.mean})" if 1 < odds.mean.denominator < 10**30 else ""
        return Verdict(
            claim, f"mean of {subject}", str(claim.mean), shown, stated.matches(odds.mean)
        )
    if expression.condition is None or (exact := odds.probability) is None:
        raise RulepressError('A chance needs dice with a comparison, such as "3d6>=11".')
    stated = _stated(claim.chance or "", is_chance=True)
    better = None
    if not stated.matches(exact) and not expression.contest:  # a contest has no target to mend
        better = _better_target(odds, expression.condition, stated)
    return _judge_chance(claim, subject, exact, better)


def _better_target(odds: Odds, condition: Condition, stated: _Stated) -> int | None:
    if stated.relation or None not in (condition.low, condition.high):
        return None
    over = condition.high is None
    chances = odds.distribution
    running = Fraction(0)
    for total in sorted(chances, reverse=over):
        running += chances[total]
        if stated.matches(running):
            return total + (-condition.strict if over else condition.strict)
    return None


def _judge_mechanic(book: Rulebook, claim: Claim) -> Verdict:
    rule = book.mechanic(claim.mechanic or "")
    given = claim.inputs | ({} if claim.score is None else {"score": claim.score})
    if "score" not in given and any(one.name == "score" for one in book.inputs(rule)):
        raise RulepressError(f"{excerpt(rule.name)} takes a score. Add one.")
    return _judge_check(claim, rule.name, book.stated_check(rule, given))


def _judge_check(claim: Claim, name: str, check: Check) -> Verdict:
    given = ({} if claim.score is None else {"score": claim.score}) | claim.inputs
    parts = (key if value is True else f"{key} {value}".lower() for key, value in given.items())
    subject = ", ".join([name, *parts]) + (f": {claim.outcome}" if claim.outcome else "")
    return _judge_chance(claim, subject, check.chance(claim.outcome))


def _character(book: Rulebook, claim: Claim) -> Character:
    sample = sample_character(book, claim.class_ or "")
    return sample.at_level(number_between("level", claim.level or 1, 1, sample.rules.highest_level))


def _judge_task(book: Rulebook, claim: Claim) -> Verdict:
    character = _character(book, claim).with_every_score(claim.score or 0)
    rolled = stated_attempt(character, claim.task or "", claim.inputs)
    takes_score = bool(rolled.ability and rolled.ability.attributes)
    if takes_score and claim.score is None:
        raise RulepressError(f"{excerpt(rolled.name)} uses an attribute. Add a score.")
    if claim.score is not None and not takes_score:
        raise RulepressError(f"{excerpt(rolled.name)} uses no attribute. Remove the score.")
    whose = f"{character.rules.name}, level {claim.level}: " if claim.class_ else ""
    return _judge_check(claim, whose + rolled.name, rolled.check)


def _judge_value(book: Rulebook, claim: Claim) -> Verdict:
    character = _character(book, claim)
    rules, level = character.rules, character.level
    name, exact = find("column", claim.column, cells_by_key(character))
    stated = str(claim.value)
    if isinstance(claim.value, int):
        stated = signed(claim.value) if exact.startswith("+") else number(claim.value)
    holds = _comparable(stated) == _comparable(exact)
    return Verdict(claim, f"{rules.name}, level {level}: {name}", stated, exact, holds)


def _comparable(cell: str) -> int | str:
    value = whole_number(cell)
    return "".join(cell.translate(DASHES).casefold().split()) if value is None else value
