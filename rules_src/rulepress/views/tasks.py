"""A class's tasks and their odds."""

from itertools import groupby

from rulepress.characters.attempts import (
    against_watcher,
    attempts,
    every_attempt,
    grouped,
    task_odds,
)
from rulepress.characters.character import Character
from rulepress.errors import RulepressError
from rulepress.mechanics.check import NO_NUMBER
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.progression import value_at
from rulepress.rules.sheet.fields import Tick
from rulepress.text.numbers import number, percent, signed
from rulepress.views.table import Cell, Heading, Row, Table

_WATCHER_COLUMNS = 4
_SHORT_CHANCE = len("cannot succeed")


def with_chances(sample: Character, ability: Ability | None) -> Table:
    """One ability's tasks, or everything that the class rolls, for the page to keep up to date."""
    # A skill that is gained later still gets its row, for the day when the reader has it.
    own = attempts(sample)
    every = every_attempt(sample).items()
    shown = {key: item for key, item in every if ability in (None, item.ability)}
    has_modifiers = any(task.modifier for _, task in sample.tasks.values())
    # An ability's prose names its dice, but a table of different rolls must do so itself.
    needs = "needs" if ability and ability.mechanic else "needs_on"
    # A list of outcomes needs the room, and no one number would stand for them all.
    is_wordy = any(len(item.figures["chance"]) > _SHORT_CHANCE for item in shown.values())
    has_needs = any(
        item.figures[needs] != NO_NUMBER and len(item.figures["chance"]) <= _SHORT_CHANCE
        for item in shown.values()
    )
    groups = list(grouped(shown))
    rows = []
    for title, group in groups:
        rows += [Row((title,))] if ability is None and (sample.class_key or groups[1:]) else []
        for key, item in group.items():
            figures = own[key].figures if key in own else {}
            place: dict[str, object] = {"class": sample.class_key, "check": key}
            cells: list[Cell | str] = [item.name]
            if has_modifiers:
                cells.append(signed(item.task.modifier) if item.task else "")
            if has_needs:
                cells.append(Cell(figures.get(needs, NO_NUMBER), live=needs))
            cells.append(Cell(figures.get("chance", NO_NUMBER), live="chance"))
            request = {"action": "roll_check", **place}
            cells.append(Cell("Roll", roll=request, roll_name=f"Roll: {item.name}"))
            rows.append(Row(tuple(cells), place))
    headings = (
        Heading("Task" if sample.class_key else "Roll", prose=True),
        *([Heading("Mod.")] if has_modifiers else []),
        *([Heading("Needs")] if has_needs else []),
        Heading("Chance", prose=is_wordy),
        Heading("Try", screen_only=True),
    )
    return Table(f"{(ability or sample.rules).name} tasks", headings, tuple(rows))


def how_rolled(character: Character, ability: Ability, bonus: str = "") -> str:
    """What goes into an ability's roll, and which ticks alter it."""
    parts = [character.book.attribute_choice(ability.attributes)] if ability.attributes else []
    parts += [*filter(None, [bonus]), *map(character.label, ability.add)]
    keys = [key for key, one in character.abilities.items() if one is ability]
    ticks = [
        f"{signed(rule.rolls[key])} if {rule.name.lower()}"
        for rule in character.fields.values()
        for key in keys
        if isinstance(rule, Tick) and key in rule.rolls
    ]
    return "; ".join(filter(None, [", ".join(parts), *ticks]))


def modifiers(sample: Character) -> Table:
    rows = []
    every = every_attempt(sample).items()
    for title, group in grouped({key: item for key, item in every if key in sample.rules.tasks}):
        pairs = [sample.rules.tasks[key] for key in group]
        words = how_rolled(sample, pairs[0][0])
        rows.append(Row((f"{title} ({words})" if words else title,)))
        rows += [Row((task.title, signed(task.modifier))) for _, task in pairs]
    return Table(
        f"{sample.rules.name} tasks", (Heading("Task", prose=True), Heading("Mod.")), tuple(rows)
    )


def success(sample: Character, ability: Ability) -> Table:
    book = sample.book
    scores = book.scores.every if ability.attributes else [book.scores.average]
    bands = {
        label: [sample.at_level(level).with_every_score(score) for score in scores]
        for label, level in _level_bands(sample, ability).items()
    }
    rows = []
    for difficulty, task in ability.difficulties.items():
        rows.append(Row((f"{ability.name} at {difficulty}",)))
        for label, characters in bands.items():
            chances = (percent(task_odds(one, ability, task)) for one in characters)
            rows.append(Row((label, *(chance.removesuffix("%") for chance in chances))))
    attribute = book.attribute_choice(ability.attributes)
    group = attribute[0].upper() + attribute[1:]
    headings = [Heading(number(score), group) for score in scores]
    headings = headings if ability.attributes else [Heading("Chance")]
    return Table(
        f"{ability.name}: chance of success, %", (Heading("Level"), *headings), tuple(rows)
    )


def _level_bands(sample: Character, ability: Ability) -> dict[str, int]:
    """Runs of levels over which the ability stays the same: each one's label and first level."""

    def figures(level: int) -> object:
        cell = ability.column and sample.rules.columns[ability.column].value(level)
        added = [sample.at_level(level).value(key) for key in ability.add]
        return value_at(ability.bonus, level), cell, added

    runs = (list(run) for _, run in groupby(sample.rules.listed_levels, figures))
    return {f"{first}–{rest[-1]}" if rest else str(first): first for first, *rest in runs}


def opposed(sample: Character) -> Table:
    book, tasks = sample.book, sample.tasks
    pairs = {key: pair for key, pair in tasks.items() if pair[1].opposed_by}
    if not pairs:
        raise RulepressError(
            f"No task of the {sample.rules.name} has opposed_by. Add one, or remove this call."
        )
    ability, task = next(iter(pairs.values()))
    watching, _ = tasks[task.opposed_by or ""]
    scores, words = book.scores.every, ability.opposed
    step = max(1, len(scores) // 8)
    watchers = sorted(scores[:: -max(1, len(scores) // 5)][:_WATCHER_COLUMNS])

    def row(label: int, character: Character, *, with_bonus: bool) -> Row:
        cells = []
        for key, (own, _) in pairs.items():
            score = label if with_bonus else label - value_at(own.bonus, character.level)
            rolling = character.with_every_score(score)
            for watcher in watchers:
                chance = against_watcher(rolling, key, watcher, 0).odds()
                cells.append(percent(chance).removesuffix("%"))
        return Row((str(label), *cells))

    down, across = (book.attribute_choice(one.attributes) for one in (ability, watching))
    abilities = [watching, *(one for one, _ in pairs.values())]
    if all(book.sums_score(one) for one in abilities):
        totals = range(book.scores.average, book.scores.highest + 3 * step + 1, step)
        rows = [row(total, sample, with_bonus=False) for total in totals]
        down, across = f"{down} + {ability.name} bonus", f"{across} + {watching.name} bonus"
    else:
        rows = []
        for level in _telling_levels(sample, ability):
            bonus = signed(value_at(ability.bonus, level))
            rows.append(Row((f"Level {level}: {ability.name} {bonus}",)))
            own_scores = range(book.scores.average, book.scores.highest + 1, step)
            rows += [row(score, sample.at_level(level), with_bonus=True) for score in own_scores]
        across += ", with no bonus"
    headings = [Heading(str(one), task.name) for _, task in pairs.values() for one in watchers]
    return Table(
        f"Chance of {words.chance_of}, %",
        (Heading(words.actor.capitalize()), *headings),
        tuple(rows),
        (f"Down: the {words.actor}’s {down}. Across: the {words.opponent}’s {across}.",),
    )


def _telling_levels(sample: Character, ability: Ability) -> list[int]:
    """The first, the sample's and the last listed level, where their bonuses differ."""
    levels = (sample.rules.listed_levels[-1], sample.level, 1)
    return sorted({value_at(ability.bonus, level): level for level in levels}.values())
