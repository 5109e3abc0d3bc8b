"""Hit dice, and what experience changes."""

from dataclasses import replace

from rulepress.characters.change import Change, rolling_for
from rulepress.characters.character import Character
from rulepress.characters.summary import cells_by_key
from rulepress.dice.roll import Outcome, Roll
from rulepress.dice.sources import DiceSource
from rulepress.errors import RulepressError
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.classes.hit_dice import HitDice, Line
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import MOST_POINTS, maximum_key
from rulepress.text.numbers import counted, number, signed
from rulepress.text.rolls import working

_MAXIMUM = maximum_key(HIT_POINTS)


def hit_dice_roll(character: Character, dice: DiceSource) -> Roll:
    """The whole line, as for a character made at this level."""
    hit_dice = character.rules.hit_dice
    if hit_dice is None or (line := hit_dice.line(character.level)) is None:
        raise RulepressError("This level has no hit dice to roll. Type the hit points instead.")
    roll = _roll_line(character, hit_dice, line, dice)
    total = max(roll.total, hit_dice.minimum)
    return replace(roll, total=total, outcome=Outcome("", counted(total, "hit point")))


def roll_hit_points(character: Character, dice: DiceSource) -> Change:
    roll = hit_dice_roll(character, dice)
    rolled = _with_hit_points(character, roll.total, roll.total)
    message = f"Rolled {counted(roll.total, 'hit point')}."
    return Change(rolled, message, roll.dice, {HIT_POINTS: working(roll)})


def award(character: Character, xp: int, dice: DiceSource) -> Change:
    """An award never costs a level, even where the XP alone would not have reached it."""
    rules, scores = character.rules, character.effective_scores
    earned = rules.xp_earned(xp, scores)
    advanced = character.with_xp(min(MOST_XP, character.xp + earned))
    bonus = f" ({number(xp)} with {signed(rules.bonus_percent(scores))}%)"
    message = f"Earned {number(earned)} XP{bonus if earned != xp else ''}."
    if advanced.level <= character.level:
        return Change(replace(advanced, level=character.level), message)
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
    current, written_maximum = character.current(HIT_POINTS), character.written(_MAXIMUM)
    if current is None and hit_dice.line(character.level):
        return roll_hit_points(character, dice)
    gains = [hit_dice.gain(level) for level in range(old_level + 1, character.level + 1)]
    lines = [line for line in gains if line]
    if current is None or len(lines) < len(gains):
        return Change(
            character, "Set the new hit points yourself: the table gives no roll for them."
        )
    count, modifier = sum(line.count for line in lines), sum(line.modifier for line in lines)
    roll = _roll_line(character, hit_dice, Line(count, lines[0].sides, modifier), dice)
    old_maximum = current if written_maximum is None else written_maximum
    maximum = max(old_maximum + roll.total, hit_dice.minimum)
    added = maximum - old_maximum
    message = f"Hit points {signed(added)}, to a maximum of {number(maximum)}"
    if written_maximum is None:
        message += f", taking the {number(current)} that you had as the old maximum"
    return Change(
        _with_hit_points(character, current + added, maximum),
        f"{message}.",
        roll.dice,
        {HIT_POINTS: working(roll)} if count else {},
        shifted=(HIT_POINTS,),
    )


def _with_hit_points(character: Character, current: int, maximum: int) -> Character:
    changed = character.with_value(HIT_POINTS, min(current, MOST_POINTS))
    return changed.with_value(_MAXIMUM, min(max(maximum, 0), MOST_POINTS))


def _roll_line(character: Character, hit_dice: HitDice, line: Line, dice: DiceSource) -> Roll:
    with rolling_for("hit points"):
        each = character.book.per_hit_die(hit_dice, character.effective_scores)
        return hit_dice.roll(line, each, dice)
