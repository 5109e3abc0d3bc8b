"""Everything that a character can roll, with that character's numbers in it."""

from dataclasses import dataclass, replace

from rulepress.characters.character import Character
from rulepress.errors import RulepressError, find
from rulepress.mechanics.check import NO_OPTIONS, Options, Term
from rulepress.mechanics.kinds.target import TargetRoll
from rulepress.mechanics.kinds.under import RollUnder
from rulepress.mechanics.opposed import Opposed
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.progression import value_at
from rulepress.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Attempt:
    group: str
    name: str
    check: Threshold
    ability: Ability | None = None


def mechanic_of(book: Rulebook, ability: Ability) -> TargetRoll | RollUnder:
    mechanic = book.mechanic(ability.mechanic)
    if not isinstance(mechanic, TargetRoll | RollUnder):
        raise RulepressError('An ability needs a mechanic whose kind is "target" or "under".')
    return mechanic


def ability_check(
    character: Character, ability: Ability, modifier: int, options: Options = NO_OPTIONS
) -> Threshold:
    terms: tuple[Term, ...] = (
        character.best_score(ability),
        ("class bonus", value_at(ability.bonus, character.level)),
        ("task", modifier),
    )
    if character.encumbered and ability.encumbered:
        terms += (("encumbered", ability.encumbered),)
    return mechanic_of(character.book, ability).adding(terms, options)


def attempts(character: Character, options: Options = NO_OPTIONS) -> dict[str, Attempt]:
    """Saves and skills from the level table, then tasks, each by its key."""
    found = {}
    for key, column in character.rules.columns.items():
        if check := column.check(character.level, options):
            group = column.group or ("Saving throws" if column.kind == "save" else "Skills")
            found[key] = Attempt(group, column.name, check)
    for key, (ability, task) in character.rules.tasks.items():
        check = ability_check(character, ability, task.modifier, options)
        found[key] = Attempt(ability.name, task.title, check, ability)
    return found


def every_attempt(character: Character) -> dict[str, Attempt]:
    """The rolls of the whole class, including skills that only some levels have."""
    rules = character.rules
    found = attempts(character)
    rolled = {key for key, column in rules.columns.items() if column.kind != "text"}
    for level in rules.listed_levels:
        if not rolled <= found.keys():
            found = attempts(character.at_level(level)) | found
    return {key: found[key] for key in (*rules.columns, *rules.tasks) if key in found}


def attempt(character: Character, key: str, options: Options = NO_OPTIONS) -> Attempt:
    return find(f"roll at level {character.level} called", key, attempts(character, options))


def against_watcher(
    character: Character, key: str, score: int, bonus: int, options: Options = NO_OPTIONS
) -> Opposed:
    """Anyone may watch. The situational modifier is the sneak's alone."""
    tasks = character.rules.tasks
    ability, task = find("opposed task", key, {k: v for k, v in tasks.items() if v[1].opposed_by})
    watching, watch = tasks[task.opposed_by or ""]
    attribute = character.book.attribute_choice(watching.attributes)
    terms = ((attribute, score), ("bonus", bonus), ("task", watch.modifier))
    return Opposed(
        ability.name,
        ability_check(character, ability, task.modifier, options),
        f"Watcher’s {watching.name}",
        mechanic_of(character.book, watching).adding(terms, replace(options, modifier=0)),
    )
