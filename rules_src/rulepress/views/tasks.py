"""A class's tasks and their odds."""

from itertools import groupby

from rulepress.characters.attempts import ability_check, against_watcher, attempts, every_attempt
from rulepress.characters.character import Character
from rulepress.errors import RulepressError
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.progression import value_at
from rulepress.text.numbers import chance_in_words, percent, signed
from rulepress.views.table import Cell, Heading, Row, Table

_WATCHER_COLUMNS = 4


def with_chances(sample: Character, ability: Ability | None) -> Table:
    """One ability's tasks, or everything that the class rolls, for the page to keep up to date."""
    tasks = sample.rules.tasks
    # A skill that is gained later still gets its row, for the day when the reader has it.
    own = attempts(sample)
    rows: list[Row] = []
    group = None
    for key, item in every_attempt(sample).items():
        if ability not in (None, item.ability):
            continue
        if group != (group := item.group) and ability is None:
            rows.append(Row((group,)))
        check = own[key].check if key in own else None
        request: dict[str, object] = {
            "action": "roll_check",
            "class": sample.class_key,
            "check": key,
        }
        cells: tuple[Cell | str, ...] = (
            item.name,
            *([signed(tasks[key][1].modifier) if key in tasks else ""] if tasks else []),
            Cell(check.needs if check else "–", live="needs"),
            Cell(chance_in_words(check.odds()) if check else "–", live="chance"),
            Cell("Roll", roll=request, roll_name=f"Roll: {item.name}"),
        )
        rows.append(Row(cells, {"class": sample.class_key, "check": key}))
    headings = (
        Heading("Task", prose=True),
        *([Heading("Mod.")] if tasks else []),
        Heading("Needs"),
        Heading("Chance"),
        Heading("Try", screen_only=True),
    )
    return Table(f"{(ability or sample.rules).name} tasks", headings, tuple(rows))


def modifiers(sample: Character) -> Table:
    rows = []
    for ability, pairs in groupby(sample.rules.tasks.values(), lambda pair: pair[0]):
        load = f"; {signed(ability.encumbered)} if encumbered" if ability.encumbered else ""
        rows.append(
            Row((f"{ability.name} ({sample.book.attribute_choice(ability.attributes)}{load})",))
        )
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
