"""The odds of the mechanics themselves, apart from any class."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from rulepress import odds
from rulepress.mechanics import Mechanic
from rulepress.mechanics.check import Options
from rulepress.mechanics.kinds.pool import Pool, PoolCheck
from rulepress.mechanics.kinds.saving_roll import SavingRoll
from rulepress.mechanics.kinds.target import TargetRoll
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import number, percent, signed, typeset
from rulepress.views.table import Cell, Heading, Row, Table

_MOST_ROWS = 24
_SAVING_LEVELS = range(1, 5)


@dataclass(frozen=True)
class Contender:
    """One line in the comparison of mechanics."""

    name: str
    difficulty: str
    chances: tuple[Fraction, ...]


def variants(rule: TargetRoll, added: int) -> list[Threshold]:
    """The roll on its own dice and, if it has them, on the alternative dice."""
    swaps = (False, True) if rule.alternative_dice else (False,)
    return [
        rule.adding((("", added),), Options(alternative_dice=swap, criticals=True))
        for swap in swaps
    ]


def amounts(rule: TargetRoll) -> range:
    """The amounts added at which the dice decide the matter."""
    totals = [total for check in variants(rule, 0) for total in odds(check.dice).distribution]
    needed = rule.target + rule.must_beat
    return range(needed - max(totals), needed - min(totals) + 1)


def _thinned(values: range, most: int = _MOST_ROWS) -> range:
    return values[:: -(-len(values) // most)]


def _table(
    caption: str, headings: Iterable[Heading | str], rows: Iterable[Iterable[str]], *notes: str
) -> Table:
    named = (Heading(one) if isinstance(one, str) else one for one in headings)
    return Table(caption, tuple(named), tuple(Row(tuple(row)) for row in rows), notes)


def success(book: Rulebook, rule: Mechanic) -> Table:
    caption, scores = f"{rule.name}: chance of success", _thinned(book.scores.every)
    if isinstance(rule, TargetRoll):
        rows = []
        for added in _thinned(amounts(rule)):
            checks = variants(rule, added)
            rows.append(
                [
                    signed(added),
                    f"{number(checks[0].needed)}+",
                    *(percent(one.odds()) for one in checks),
                ]
            )
        return _table(caption, ["Added", "Needs", *(typeset(one.dice) for one in checks)], rows)
    if isinstance(rule, Pool):
        rows = []
        for size in rule.sizes:
            pools = [PoolCheck(rule, size, difficulty) for difficulty in rule.difficulties]
            rows.append(
                [
                    f"{size}d{rule.sides}",
                    *(percent(one.odds()) for one in pools),
                    percent(pools[0].botch()),
                ]
            )
        return _table(
            caption,
            ["Pool", *(Heading(str(one), "Difficulty") for one in rule.difficulties), "Botch"],
            rows,
        )
    if isinstance(rule, SavingRoll):
        rows = [
            [
                str(score),
                *(
                    percent(rule.check({"score": score, "level": level}).odds())
                    for level in _SAVING_LEVELS
                ),
            ]
            for score in scores
        ]
        return _table(
            caption,
            ["Score", *(Heading(str(one), "Level of the roll") for one in _SAVING_LEVELS)],
            rows,
        )
    unders = {score: rule.check({"score": score}) for score in scores}
    rows = [[str(score), check.needs, percent(check.odds())] for score, check in unders.items()]
    return _table(caption, ["Score", "Needs", "Chance"], rows)


def criticals(rule: TargetRoll) -> Table:
    names = {"critical_failure": "Critical failure", "critical_success": "Critical success"}
    outcomes = [name for name in names if getattr(rule, name) is not None]
    span = amounts(rule)
    reach = range(span.start, span.stop + (rule.critical_success or rule.target) - rule.target)
    rows = (
        [
            signed(added),
            *(percent(one.outcomes()[name]) for name in outcomes for one in variants(rule, added)),
        ]
        for added in _thinned(reach, 16)
    )
    headings = [
        Heading(typeset(one.dice), names[name]) for name in outcomes for one in variants(rule, 0)
    ]
    return _table(f"{rule.name}: chance of a critical", ["Added", *headings], rows)


def successes(rule: Pool) -> Table:
    most = max(rule.sizes)
    rows = []
    for difficulty in rule.difficulties:
        rows.append([f"Difficulty {difficulty}"])
        for size in rule.sizes:
            chances = PoolCheck(rule, size, difficulty).by_successes()
            rows.append([f"{size}d{rule.sides}", *map(percent, chances), *["–"] * (most - size)])
    headings = [Heading(str(found), "Successes") for found in range(most + 1)]
    return _table(f"{rule.name}: chance of each number of successes", ["Pool", *headings], rows)


def contenders(book: Rulebook) -> list[Contender]:
    found = []
    for rule in book.mechanics.values():
        names = {rule.name: Options()}
        if isinstance(rule, TargetRoll) and rule.alternative_dice:
            names[f"{rule.name} on {typeset(rule.alternative_dice)}"] = Options(
                alternative_dice=True
            )
        for name, options in names.items():
            chances = (
                rule.check(rule.ordinary(score), options).odds() for score in book.scores.every
            )
            found.append(Contender(name, rule.ordinary_difficulty, tuple(chances)))
    return found


def comparison(book: Rulebook) -> Table:
    rows = (
        Row(
            (
                Cell(one.name, one.difficulty),
                *(percent(chance).removesuffix("%") for chance in one.chances),
            )
        )
        for one in contenders(book)
    )
    headings = (
        Heading("Mechanic", prose=True),
        *(Heading(str(score), "Score") for score in book.scores.every),
    )
    return Table("Chance of an ordinary task, %", headings, tuple(rows))
