"""Rolling a character, whole or a part at a time, from the dice and tables that the rules name."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from rulepress.characters.advancement import roll_hit_points
from rulepress.characters.change import Change, rolling_for
from rulepress.characters.character import Character
from rulepress.characters.items import MOST_NAME, with_item
from rulepress.characters.records import bounds
from rulepress.dice.notation import parse
from rulepress.dice.roll import Die
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource, MoreDiceNeededError
from rulepress.errors import RulepressError, excerpt
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Choice, Items, Note, Number, Track, maximum_key
from rulepress.text.numbers import number, typeset

TableRoller = Callable[[str, DiceSource], tuple[list[str], tuple[Die, ...]]]
"""Rolls the random table of a name, and gives what came of it as text, with the dice."""

_MOST_TRIES = 200


def parts(character: Character) -> list[str]:
    """The keys of all that can be rolled. Tracks come last, since the rest may feed them."""
    keys = list(character.scores) if character.book.scores.are_rolled else []
    tracks = []
    for key, rule in character.fields.items():
        match rule:
            case Track() if key not in character.scores:
                if rule.dice or (key == HIT_POINTS and _has_hit_dice(character)):
                    tracks.append(key)
            case Choice() | Number(dice=str()) | Note(tables=[_, *_]) | Items(tables=[_, *_]):
                keys.append(key)
    return keys + tracks


def table_names(character: Character) -> list[str]:
    rules = (rule for rule in character.fields.values() if isinstance(rule, Note | Items))
    return [name for rule in rules for name in rule.tables]


def roll_character(
    character: Character, dice: DiceSource, tables: TableRoller, spared: Collection[str] = ()
) -> Change:
    keys = [key for key in parts(character) if key not in spared]
    change = _in_turn(character, keys, lambda one, key: _part(one, key, dice, tables))
    return replace(change, message=f"Rolled {change.character.name or 'a character'}.")


def roll_part(character: Character, key: str, dice: DiceSource, tables: TableRoller) -> Change:
    if key not in parts(character):
        raise RulepressError(f"The rules give no roll for {excerpt(key, 20)}.")
    change = _part(character, key, dice, tables)
    return replace(change, message=f"{character.label(key)}: {change.workings[key]}.")


def roll_scores(character: Character, dice: DiceSource) -> Change:
    """In order, and kept whether or not they suit the class."""
    change = _in_turn(character, character.scores, lambda one, key: _score(one, key, dice))
    scores = change.character.scores
    rolled = ", ".join(f"{character.label(key)} {number(score)}" for key, score in scores.items())
    return replace(change, message=f"Rolled {rolled}.")


def _has_hit_dice(character: Character) -> bool:
    hit_dice = character.rules.hit_dice
    return hit_dice is not None and hit_dice.line(character.level) is not None


def _in_turn(
    character: Character, keys: Iterable[str], roll: Callable[[Character, str], Change]
) -> Change:
    whole = Change(character)
    for key in keys:
        part = roll(whole.character, key)
        whole = Change(part.character, "", whole.dice + part.dice, whole.workings | part.workings)
    return whole


def _part(character: Character, key: str, dice: DiceSource, tables: TableRoller) -> Change:
    if key in character.scores:
        return _qualifying_score(character, key, dice)
    rule = character.fields[key]
    if isinstance(rule, Track) and not rule.dice:
        return roll_hit_points(character, dice)
    with rolling_for(rule.name):
        if isinstance(rule, Choice):
            return _option(character, key, rule, dice)
        if isinstance(rule, Note | Items):
            return _from_tables(character, key, rule, dice, tables)
        assert isinstance(rule, Number | Track)
        return _number(character, key, rule.dice or "", bounds(character, key), dice)


def _score(character: Character, key: str, dice: DiceSource) -> Change:
    scores = character.book.scores
    with rolling_for(character.label(key)):
        return _number(character, key, scores.dice, (scores.lowest, scores.highest), dice)


def _qualifying_score(character: Character, key: str, dice: DiceSource) -> Change:
    """A score too low for the class is rolled again, as a player who wanted that class would."""
    needed = character.rules.requires.get(key, character.book.scores.lowest)
    change, tries = _score(character, key, dice), 1
    while change.character.scores[key] < needed and tries < _MOST_TRIES:
        try:
            change, tries = _score(character, key, dice), tries + 1
        except MoreDiceNeededError as prompt:
            raise MoreDiceNeededError(
                f"{character.label(key)} {number(change.character.scores[key])} is too low, as "
                f"the {character.rules.name} needs {number(needed)}. {prompt}"
            ) from None
    if tries == 1:
        return change
    reason = f"on try {tries}, as the {character.rules.name} needs {needed}"
    return replace(change, workings={key: f"{change.workings[key]}, {reason}"})


def _number(
    character: Character, key: str, notation: str, allowed: tuple[int, int], dice: DiceSource
) -> Change:
    roll = roll_expression(parse(notation), dice)
    total = min(max(roll.total, allowed[0]), allowed[1])
    working = f"{number(roll.total)} on {typeset(notation)} ({_faces(roll.dice)})"
    if total != roll.total:
        working += f", held to {number(total)}"
    rolled = character.with_value(key, total)
    if maximum_key(key) in character.values:
        rolled = rolled.with_value(maximum_key(key), max(total, 0))
    return Change(rolled, dice=roll.dice, workings={key: working})


def _option(character: Character, key: str, rule: Choice, dice: DiceSource) -> Change:
    sides = len(rule.options)
    (face,) = dice(1, sides)
    chosen, option = list(rule.options.items())[face - 1]
    working = f"{option.name} ({face} on d{sides})"
    return Change(character.with_value(key, chosen), "", (Die(sides, face),), {key: working})


def _from_tables(
    character: Character, key: str, rule: Note | Items, dice: DiceSource, tables: TableRoller
) -> Change:
    results = [(name, *tables(name, dice)) for name in rule.tables]
    texts = [text for _, found, _ in results for text in found]
    if isinstance(rule, Note):
        rolled = character.with_value(key, (" " if rule.is_one_line else "\n").join(texts))
        rolled = rolled.with_value(key, rolled.text(key)[: rule.length])
    else:
        items = tuple(item for item in character.items(key) if not item.rolled)
        for text in filter(str.strip, texts):
            added = with_item(rule, items, text[:MOST_NAME])[-1]
            items += (replace(added, rolled=True),)
        rolled = character.with_value(key, items)
    working = "; ".join(
        f"{', '.join(found)} ({_faces(faces)} on {name})" for name, found, faces in results
    )
    every_die = tuple(die for *_, faces in results for die in faces)
    return Change(rolled, dice=every_die, workings={key: working})


def _faces(dice: tuple[Die, ...]) -> str:
    return ", ".join(number(die.face) for die in dice)
