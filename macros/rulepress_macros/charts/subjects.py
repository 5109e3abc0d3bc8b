"""The charts that the macros offer, worked out from the rules."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rulepress.characters.attempts import attempts, task_odds
from rulepress.characters.character import Character
from rulepress.errors import find
from rulepress.mechanics.check import each_outcome
from rulepress.mechanics.mechanic import Mechanic
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.progression import value_at
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import listed, percent, signed
from rulepress.views.mechanics import contenders
from rulepress.views.table import thinned
from rulepress_macros.charts.values import Chart, Series

_MOST_STACKS = 12


def _percents(name: str, chances: Iterable[Fraction]) -> Series:
    return Series(name, tuple(float(chance * 100) for chance in chances))


def _chance_lines(
    title: str, across: str, positions: Sequence[int], lines: Mapping[str, Sequence[Fraction]]
) -> Chart:
    description = " ".join(
        f"{name}: {percent(chances[0])} at {across.lower()} {positions[0]}, "
        f"{percent(chances[len(chances) // 2])} at {positions[len(chances) // 2]} "
        f"and {percent(chances[-1])} at {positions[-1]}."
        for name, chances in lines.items()
    )
    series = tuple(_percents(name, chances) for name, chances in lines.items())
    return Chart("lines", title, description, across, "Chance of success", tuple(positions), series)


def comparison(book: Rulebook) -> Chart:
    lines = {one.name: one.chances for one in contenders(book)}
    return _chance_lines("Every mechanic, at an ordinary task", "Score", book.scores.every, lines)


def outcomes(book: Rulebook, rule: Mechanic) -> Chart:
    examples = rule.examples(book.scale(rule))
    labels = thinned(list(examples.checks), _MOST_STACKS)
    chances = {label: examples.checks[label].outcomes() for label in labels}
    series = tuple(
        _percents(outcome.name, (one[outcome] for one in chances.values()))
        for outcome in chances[labels[0]]
    )
    description = " ".join(
        f"{examples.heading} {' at '.join(label.splitlines())}: {each_outcome(one)}."
        for label, one in chances.items()
    )
    title = f"{rule.name}: how rolls turn out"
    return Chart(
        "stacks", title, description, examples.heading, "Share of rolls", tuple(labels), series
    )


def bonuses(sample: Character) -> Chart:
    levels = sample.rules.listed_levels
    alike: dict[tuple[int, ...], list[str]] = {}
    for ability in sample.rules.abilities.values():
        alike.setdefault(tuple(value_at(ability.bonus, level) for level in levels), []).append(
            ability.name
        )
    description = " ".join(
        f"{listed(names)}: "
        f"{signed(values[0])} at level 1 and {signed(values[-1])} at level {levels[-1]}."
        for values, names in alike.items()
    )
    series = tuple(Series(", ".join(names), values) for values, names in alike.items())
    return Chart(
        "steps",
        f"{sample.rules.name}: class bonus by level",
        description,
        "Level",
        "Class bonus",
        tuple(levels),
        series,
        "",
    )


def ability_by_level(sample: Character, ability: Ability) -> Chart:
    levels = sample.rules.listed_levels
    lines = {
        f"Task at {difficulty}": [
            task_odds(sample.at_level(level), ability, task) for level in levels
        ]
        for difficulty, task in ability.difficulties.items()
    }
    title = f"{ability.name} by level"
    if ability.attributes:
        attribute, score = sample.best_score(ability)
        title += f", with {attribute} {score}"
    return _chance_lines(title, "Level", levels, lines)


def skills_by_level(sample: Character) -> Chart | None:
    """The level table's skills or, where it has none, its saves."""
    rules = sample.rules
    # Words, named outcomes and attacks on an unnamed foe have no one chance of success to draw.
    rolled = {
        key: column
        for key, column in rules.columns.items()
        if column.kind != "text" and not (column.words or column.outcomes or column.inputs())
    }
    columns = {key: column for key, column in rolled.items() if column.kind != "save"} or rolled
    if not columns:
        return None
    by_level = [attempts(sample.at_level(level)) for level in rules.listed_levels]
    lines = {
        column.name: [
            found[key].check.odds() if key in found else Fraction(0) for found in by_level
        ]
        for key, column in columns.items()
    }
    return _chance_lines(f"{rules.name}: success by level", "Level", rules.listed_levels, lines)


def heat(sample: Character, key: str) -> Chart:
    ability, task = find("task", key, sample.tasks)
    scores = sample.book.scores.every
    rows, facts = [], []
    for level in sample.rules.listed_levels:
        characters = (sample.at_level(level).with_every_score(score) for score in scores)
        chances = [task_odds(one, ability, task) for one in characters]
        rows.append(
            Series(str(level), tuple(int(chance * 4) + 1 if chance else 0 for chance in chances))
        )
        even = next(
            (score for score, chance in zip(scores, chances, strict=True) if 2 * chance >= 1),
            "none",
        )
        facts.append(f"level {level}, {even}")
    description = f"The lowest score that gives even odds or better: {'; '.join(facts)}."
    return Chart(
        "heat",
        f"{ability.name} at {task.difficulty}, by level and score",
        description,
        "Score",
        "Level",
        tuple(scores),
        tuple(rows),
    )
