"""A class's tasks and their odds."""

from itertools import groupby

from rulepress.characters.attempts import (
    ability_check,
    against_watcher,
    attempts,
    every_attempt,
    grouped,
)
from rulepress.characters.character import Character
from rulepress.errors import RulepressError
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.progression import value_at
from rulepress.rules.sheet.fields import Tick
from rulepress.text.numbers import percent, signed
from rulepress.views.table import Cell, Heading, Row, Table

_WATCHER_COLUMNS = 4


def with_chances(sample: Character, ability: Ability | None) -> Table:
    """One ability's tasks, or everything that the class rolls, for the page to keep up to date."""
    # A skill that is gained later still gets its row, for the day when the reader has it.
    own = attempts(sample)
    every = every_attempt(sample).items()
    shown = {key: item for key, item in every if ability in (None, item.ability)}
    has_modifiers = any(task.modifier for _, task in sample.tasks.values())
    has_needs = any(item.check.needs != "–" for item in shown.values())
    rows = []
    for title, group in grouped(shown):
        rows += [Row((title,))] if ability is None else []
        for key, item in group.items():
            check = own[key].check if key in own else None
            place: dict[str, object] = {"class": sample.class_key, "check": key}
            cells: list[Cell | str] = [item.name]
            if has_modifiers:
                cells.append(signed(item.task.modifier) if item.task else "")
            if has_needs:
                cells.append(Cell(check.needs if check else "–", live="needs"))
            cells.append(Cell(check.in_brief() if check else "–", live="chance"))
            request = {"action": "roll_check", **place}
            cells.append(Cell("Roll", roll=request, roll_name=f"Roll: {item.name}"))
            rows.append(Row(tuple(cells), place))
    headings = (
        Heading("Task" if sample.class_key else "Roll", prose=True),
        *([Heading("Mod.")] if has_modifiers else []),
        *([Heading("Needs")] if has_needs else []),
        Heading("Chance", prose=not has_needs),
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
    for ability, pairs in groupby(sample.rules.tasks.values(), lambda pair: pair[0]):
        words = how_rolled(sample, ability)
        rows.append(Row((f"{ability.name} ({words})" if words else ability.name,)))
        rows += [Row((task.title, signed(task.modifier))) for _, task in pairs]
    return Table(
        f"{sample.rules.name} tasks", (Heading("Task", prose=True), Heading("Mod.")), tuple(rows)
    )


def success(sample: Character, ability: Ability) -> Table:
    scores = sample.book.scores.every
    by_bonus = groupby(sample.rules.listed_levels, lambda level: value_at(ability.bonus, level))
    bands = [list(levels) for _, levels in by_bonus]
    characters = {
        first: [sample.at_level(first).with_every_score(score) for score in scores]
        for first, *_ in bands
    }
    rows = []
    for modifier in ability.modifiers:
        rows.append(Row((f"{ability.name} at {signed(modifier)}",)))
        for first, *rest in bands:
            chances = (
                percent(ability_check(one, ability, modifier).odds()) for one in characters[first]
            )
            label = f"{first}–{rest[-1]}" if rest else str(first)
            rows.append(Row((label, *(chance.removesuffix("%") for chance in chances))))
    attribute = sample.book.attribute_choice(ability.attributes)
    group = attribute[0].upper() + attribute[1:]
    headings = (Heading("Level"), *(Heading(str(score), group) for score in scores))
    return Table(f"{ability.name}: chance of success, %", headings, tuple(rows))


def opposed(sample: Character) -> Table:
    book, tasks = sample.book, sample.rules.tasks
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
