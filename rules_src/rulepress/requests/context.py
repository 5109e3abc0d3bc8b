"""The parts that most requests share."""

from dataclasses import asdict, replace
from functools import cached_property

from rulepress.characters.character import Character, sample_character
from rulepress.characters.records import from_record
from rulepress.dice.expression import Condition
from rulepress.dice.roll import Roll
from rulepress.dice.sources import DiceSource, TypedDice, random_dice
from rulepress.mechanics.inputs import MOST_MODIFIER
from rulepress.mechanics.situation import Options
from rulepress.requests.messages import Message
from rulepress.rules.rulebook import Rulebook
from rulepress.text import rolls
from rulepress.text.numbers import number_between

MOST_DICE_SHOWN = 100
MOST_TARGET = 999


class Request:
    def __init__(self, book: Rulebook, message: Message) -> None:
        self.book = book
        self.message = message
        typed = message.get("typed")
        self.dice: DiceSource = random_dice if typed is None else TypedDice.from_text(typed)

    @cached_property
    def options(self) -> Options:
        chosen = self.message.get("options", {})
        modifier = number_between(
            "Modifier", chosen.get("modifier", 0), -MOST_MODIFIER, MOST_MODIFIER
        )
        switches = frozenset(name for name, value in chosen.items() if value is True)
        return Options(modifier, switches, chosen.get("answers", {}))

    @property
    def target(self) -> Condition | None:
        """The totals that reach the tray's target number, if one is set."""
        typed = self.message.get("options", {}).get("target", "")
        if typed == "":
            return None
        return Condition(low=number_between("The target number", typed, -MOST_TARGET, MOST_TARGET))

    @cached_property
    def stored(self) -> tuple[Character, list[str]]:
        """The reader's character, or the class's sample where they have none."""
        if record := self.message.get("character"):
            return from_record(self.book, record)
        return sample_character(self.book, self.message["class"]), []

    @property
    def character(self) -> Character:
        """The character at the level being looked at."""
        character = self.stored[0]
        if not (level := self.message.get("level")):
            return character
        return character.at_level(number_between("Level", level, 1, character.rules.highest_level))

    def noting_advantage(self, roll: Roll) -> Roll:
        """Says so if the reader chose advantage and no part of the roll took it."""
        taken = roll.advantage or any(step.advantage for _, step in roll.steps)
        return roll if taken else replace(roll, ignored_advantage=self.options.advantage)

    def unaltered(self, roll: Roll) -> Roll:
        """Marks a roll that takes neither the reader's modifier nor advantage."""
        return self.noting_advantage(replace(roll, ignored=self.options.terms))

    def titled(self, what: str) -> str:
        """Whose roll it is and, if that is not their own level, at which."""
        own, level = self.stored[0], self.character.level
        title = f"{own.name}: {what}" if own.name else what
        return title if level == own.level else f"{title} (at level {level})"


def log_entry(title: str, roll: Roll) -> Message:
    hidden = len(roll.dice) - MOST_DICE_SHOWN
    working = rolls.working(roll)
    verdict = rolls.verdict(roll) or rolls.result(roll)
    return {
        "title": title,
        "dice": [asdict(die) for die in roll.dice[:MOST_DICE_SHOWN]],
        "more": f"and {hidden} more" if hidden > 0 else "",
        "working": "" if working == verdict else working,
        "total": roll.total,
        "verdict": verdict,
        "note": rolls.note(roll),
        "success": roll.success,
        "chance": rolls.chance(roll),
        "chance_of": rolls.chance_label(roll.chance_of),
        "steps": [log_entry(name, step) for name, step in roll.steps],
        "text": f"{title}: {rolls.sentences(roll)}",
    }
