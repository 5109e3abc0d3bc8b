"""Everything that a character can roll, with that character's numbers in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rulepress.characters.character import Character
from rulepress.dice.roll import Term
from rulepress.errors import RulepressError, find
from rulepress.mechanics.check import NO_NUMBER, Check
from rulepress.mechanics.inputs import read_inputs
from rulepress.mechanics.opposed import Opposed
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation, split_switches
from rulepress.rules.classes.abilities import Ability, Task
from rulepress.rules.classes.progression import value_at
from rulepress.text.numbers import typeset

_GROUPS = {"save": "Saving throws", "thac0": "Attacks"}


@dataclass(frozen=True)
class Attempt:
    group: str
    name: str
    check: Check
    ability: Ability | None = None
    task: Task | None = None

    @property
    def figures(self) -> dict[str, str]:
        """What a page keeps up to date, by the name in a cell's data-live."""
        dice, needs = typeset(self.check.dice), self.check.needs
        both = " on ".join(part for part in (needs, dice) if part not in ("", NO_NUMBER))
        chance = self.check.in_brief()
        return {"dice": dice, "needs": needs, "needs_on": both or NO_NUMBER, "chance": chance}


def grouped(found: dict[str, Attempt]) -> Iterable[tuple[str, dict[str, Attempt]]]:
    """The attempts under each heading, in the order in which the headings first come."""
    groups: dict[str, dict[str, Attempt]] = {}
    for key, item in found.items():
        groups.setdefault(item.group, {})[key] = item
    return groups.items()


def _check(
    character: Character, ability: Ability, task: Task, situation: Situation
) -> Check | None:
    """None at a level where the ability's column has no roll."""
    book = character.book
    if ability.column is not None:
        column = character.rules.columns[ability.column]
        score = situation.score and book.looked_up(situation.score, ability.lookup)
        situation = replace(situation, score=score, values=task.inputs)
        return column.cell_check(column.value(character.level), situation)
    mechanic = book.mechanic(ability.mechanic or "")
    values = mechanic.ordinary(situation.score_value) | task.inputs
    return book.check(mechanic, replace(situation, values=values))


def ability_terms(
    character: Character, ability: Ability, task: Task, task_key: str
) -> tuple[Term, ...]:
    """`task_key` brings in whatever the character's ticks and choices do to that task."""
    terms: tuple[Term, ...] = ()
    if ability.bonus != 0:
        is_own = any(ability is one for one in character.rules.abilities.values())
        terms += (("class bonus" if is_own else "bonus", value_at(ability.bonus, character.level)),)
    terms += tuple((character.label(key), character.value(key)) for key in ability.add)
    terms += (("task", task.modifier),) if task.modifier else ()
    return terms + character.roll_terms(task_key, task_key.partition(".")[0], ability.column or "")


def ability_check(
    character: Character,
    ability: Ability,
    task: Task,
    options: Options = NO_OPTIONS,
    task_key: str = "",
) -> Check | None:
    terms = ability_terms(character, ability, task, task_key)
    score = character.best_score(ability) if ability.attributes else None
    return _check(character, ability, task, Situation(score, terms, options=options))


def task_odds(character: Character, ability: Ability, task: Task) -> Fraction:
    check = ability_check(character, ability, task)
    return check.odds() if check else Fraction(0)


def attempts(character: Character, options: Options = NO_OPTIONS) -> dict[str, Attempt]:
    """Saves and skills from the level table, then tasks, each by its key."""
    found = {}
    for key, column in character.rules.columns.items():
        if cell := column.check(character.level, options, character.roll_terms(key)):
            group = column.group or _GROUPS.get(column.kind, "Skills")
            found[key] = Attempt(group, column.name, cell)
    for key, (ability, task) in character.tasks.items():
        if check := ability_check(character, ability, task, options, key):
            group = "Rolls" if key in character.book.rolls else ability.name
            found[key] = Attempt(group, task.title, check, ability, task)
    return found


def every_attempt(character: Character) -> dict[str, Attempt]:
    """The rolls of the whole class, including skills that only some levels have."""
    rules = character.rules
    found = attempts(character)
    rolled = {key for key, column in rules.columns.items() if column.kind != "text"}
    for level in rules.listed_levels:
        if not rolled <= found.keys():
            found = attempts(character.at_level(level)) | found
    return {key: found[key] for key in (*rules.columns, *character.tasks) if key in found}


def attempt(character: Character, key: str, options: Options = NO_OPTIONS) -> Attempt:
    found = attempts(character, options)
    if key not in found and (later := every_attempt(character).get(key)):
        raise _lacking(character, later.name)
    return find("roll called", key, found)


def _lacking(character: Character, name: str) -> RulepressError:
    return RulepressError(f"A {character.calling} has no roll for {name}.")


def stated_attempt(
    character: Character, key: str, given: Mapping[str, object], on: Iterable[str] = ()
) -> Attempt:
    """A roll with what a reader would type or tick, as a macro or a claim names those."""
    book = character.book
    key = find("roll called", key, {key: key for key in every_attempt(character)})
    ability, _ = character.tasks.get(key, (None, None))
    if ability and ability.mechanic:
        mechanic = book.mechanic(ability.mechanic)
        inputs, switches = book.inputs(mechanic), mechanic.switches()
    else:
        column = character.rules.columns[(ability and ability.column) or key]
        inputs, switches = column.inputs(), column.switches()
    ticked, typed = split_switches(switches, given)
    asked = [one for one in inputs if one.asked]
    values = read_inputs(asked, typed)
    answers = {one.label: values[one.name] for one in asked if one.name in values}
    return attempt(character, key, Options(0, ticked.union(on), answers))


def opposed_task(character: Character, key: str) -> tuple[Ability, Task]:
    tasks = character.tasks
    return find(
        "opposed task", key, {key: pair for key, pair in tasks.items() if pair[1].opposed_by}
    )


def against_watcher(
    character: Character, key: str, score: int, bonus: int, options: Options = NO_OPTIONS
) -> Opposed:
    """Anyone may watch. The situational modifier is the character's alone."""
    book = character.book
    ability, task = opposed_task(character, key)
    watching, watch = character.tasks[task.opposed_by or ""]
    attribute = book.attribute_choice(watching.attributes)
    terms = (("bonus", bonus), ("task", watch.modifier))
    named_score = (attribute, score) if watching.attributes else None
    watcher = Situation(named_score, terms, options=options.for_opponent)
    own = ability_check(character, ability, task, options, key)
    other = _check(character, watching, watch, watcher)
    if own is None or other is None:
        raise _lacking(character, watch.name if own else task.name)
    name = f"{ability.opposed.opponent.capitalize()}’s {watching.name}"
    return Opposed(ability.name, own, name, other, ability.opposed)
