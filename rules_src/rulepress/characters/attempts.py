"""Everything that a character can roll, with that character's numbers in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from rulepress.characters.character import Character
from rulepress.dice.roll import Term
from rulepress.errors import find
from rulepress.mechanics.check import Check
from rulepress.mechanics.opposed import Opposed
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation
from rulepress.rules.classes.abilities import Ability, Task
from rulepress.rules.classes.progression import value_at
from rulepress.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Attempt:
    group: str
    name: str
    check: Check
    ability: Ability | None = None
    task: Task | None = None


def grouped(found: dict[str, Attempt]) -> Iterable[tuple[str, dict[str, Attempt]]]:
    """Neighbouring attempts under their shared heading."""
    for group, items in groupby(found.items(), lambda item: item[1].group):
        yield group, dict(items)


def _check(
    book: Rulebook, ability: Ability, score: Term, terms: tuple[Term, ...], options: Options
) -> Check:
    mechanic = book.mechanic(ability.mechanic)
    return book.check(mechanic, Situation(score, terms, mechanic.ordinary(score[1]), options))


def ability_check(
    character: Character,
    ability: Ability,
    modifier: int,
    options: Options = NO_OPTIONS,
    task_key: str = "",
) -> Check:
    """`task_key` brings in whatever the character's ticks and choices do to that task."""
    terms: tuple[Term, ...] = ()
    if ability.bonus != 0:
        label = "class bonus" if ability in character.rules.abilities.values() else "bonus"
        terms += ((label, value_at(ability.bonus, character.level)),)
    terms += tuple((character.label(key), character.value(key)) for key in ability.add)
    terms += (("task", modifier),) if modifier else ()
    terms += character.roll_terms(task_key, task_key.partition(".")[0])
    return _check(character.book, ability, character.best_score(ability), terms, options)


def attempts(character: Character, options: Options = NO_OPTIONS) -> dict[str, Attempt]:
    """Saves and skills from the level table, then tasks, each by its key."""
    found = {}
    for key, column in character.rules.columns.items():
        if cell := column.check(character.level, options, character.roll_terms(key)):
            group = column.group or ("Saving throws" if column.kind == "save" else "Skills")
            found[key] = Attempt(group, column.name, cell)
    for key, (ability, task) in character.tasks.items():
        check = ability_check(character, ability, task.modifier, options, key)
        is_lone = key in character.book.rolls
        found[key] = Attempt("Rolls" if is_lone else ability.name, task.title, check, ability, task)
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
    where = f" at level {character.level}" if character.has_levels else ""
    return find(f"roll{where} called", key, attempts(character, options))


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
    return Opposed(
        ability.name,
        ability_check(character, ability, task.modifier, options, key),
        f"{ability.opposed.opponent.capitalize()}’s {watching.name}",
        _check(book, watching, (attribute, score), terms, replace(options, modifier=0)),
        ability.opposed,
    )
