"""Rolling up a character, and what experience changes."""

from dataclasses import dataclass, replace

from rulepress.characters.character import Character
from rulepress.characters.summary import cells_by_key
from rulepress.dice.notation import parse
from rulepress.dice.roll import Die, Outcome, Roll, summed
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource
from rulepress.errors import RulepressError
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.classes.hit_dice import Line
from rulepress.text.numbers import counted, number, signed


@dataclass(frozen=True)
class Change:
    character: Character
    message: str = ""
    roll: Roll | None = None


def roll_scores(character: Character, dice: DiceSource) -> Change:
    book = character.book
    rolls = {key: roll_expression(parse(book.scores.dice), dice) for key in book.attributes}
    scores = {
        key: min(max(roll.total, book.scores.lowest), book.scores.highest)
        for key, roll in rolls.items()
    }
    working = ", ".join(f"{book.attributes[key]} {score}" for key, score in scores.items())
    rolled = tuple(die for roll in rolls.values() for die in roll.dice)
    roll = Roll(
        rolled,
        sum(scores.values()),
        terms=tuple((book.attributes[key], score) for key, score in scores.items()),
    )
    return Change(replace(character, scores=scores), f"Rolled {working}.", roll)


def hit_dice_roll(character: Character, dice: DiceSource) -> Roll:
    """The whole line, as for a character made at this level."""
    hit_dice = character.rules.hit_dice
    if hit_dice is None or (line := hit_dice.line(character.level)) is None:
        raise RulepressError("This level has no hit dice to roll. Type the hit points instead.")
    roll = _roll_line(line, dice)
    total = max(roll.total, hit_dice.minimum)
    return replace(roll, total=total, outcome=Outcome("", counted(total, "hit point")))


def roll_hit_points(character: Character, dice: DiceSource) -> Change:
    roll = hit_dice_roll(character, dice)
    rolled = replace(character, hp=roll.total, max_hp=roll.total)
    return Change(rolled, f"Rolled {counted(roll.total, 'hit point')}.", roll)


def award(character: Character, xp: int, dice: DiceSource) -> Change:
    rules = character.rules
    earned = rules.xp_earned(xp, character.scores)
    advanced = character.with_xp(min(MOST_XP, character.xp + earned))
    bonus = f" ({number(xp)} with {signed(rules.bonus_percent(character.scores))}%)"
    message = f"Earned {number(earned)} XP{bonus if earned != xp else ''}."
    if advanced.level == character.level:
        return Change(advanced, message)
    grown = _add_hit_points(advanced, character.level, dice)
    return replace(
        grown, message=f"{message} {level_news(character, advanced)} {grown.message}".strip()
    )


def level_news(before: Character, after: Character) -> str:
    if before.level == after.level:
        return ""
    old, new = cells_by_key(before), cells_by_key(after)
    changes = [
        f"{name} {old[key][1]} → {value}"
        for key, (name, value) in new.items()
        if key != "xp" and value != old[key][1]
    ]
    features = after.rules.features.values()
    gained = [
        f" New: {item.name}." for item in features if before.level < item.level <= after.level
    ]
    return f"Now level {after.level}{': ' if changes else ''}{', '.join(changes)}.{''.join(gained)}"


def _add_hit_points(character: Character, old_level: int, dice: DiceSource) -> Change:
    hit_dice = character.rules.hit_dice
    if hit_dice is None:
        return Change(character)
    if character.max_hp is None and hit_dice.line(character.level):
        return roll_hit_points(character, dice)
    gains = [hit_dice.gain(level) for level in range(old_level + 1, character.level + 1)]
    lines = [line for line in gains if line]
    if character.max_hp is None or len(lines) < len(gains):
        return Change(
            character, "Set the new hit points yourself: the table gives no roll for them."
        )
    count, modifier = sum(line.count for line in lines), sum(line.modifier for line in lines)
    roll = _roll_line(Line(count, lines[0].sides, modifier), dice)
    maximum = max(character.max_hp + roll.total, hit_dice.minimum)
    added = maximum - character.max_hp
    hp = maximum if character.hp is None else character.hp + added
    verdict = f"Hit points {signed(added)}, to a maximum of {number(maximum)}"
    grown = replace(character, hp=hp, max_hp=maximum)
    return Change(
        grown, f"{verdict}.", replace(roll, outcome=Outcome("", verdict)) if count else None
    )


def _roll_line(line: Line, dice: DiceSource) -> Roll:
    faces = dice(line.count, line.sides)
    terms = (("", line.modifier),) if line.modifier else ()
    rolled = tuple(Die(line.sides, face) for face in faces)
    return summed(f"{line.count}d{line.sides}", rolled, sum(faces), terms)
