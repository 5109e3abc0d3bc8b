"""What the words around a table say of how it is rolled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rulepress.dice.notation import parse
from rulepress.prose.codes import ROLL_A
from rulepress.prose.die_letters import LETTERS
from rulepress.prose.forms import Forms
from rulepress.prose.mentions import mentions
from rulepress.random_tables.instructions import in_notation, sentences
from rulepress.random_tables.spans import FOOTNOTE
from rulepress.text.words import ANY_LANGUAGE, NAME

_said, _finder = ANY_LANGUAGE.pattern, ANY_LANGUAGE.finder
# A header or a heading is no prose: D20 is a die there, as are W20, k20 and z20 in translations.
_TRANSLATED = re.compile(rf"(?i)(?:^|(?<=\()|(?<=[0-9])|(?<=[0-9]\+))[{LETTERS}](?=[0-9]+\b|%)")
_SPACED = re.compile(r"^[dD][ -]{1,3}(?=[0-9]+$)")
_CAPITAL = re.compile(r"(?<![^\W\d])D(?=[0-9%])")
_PERCENTILE = re.compile(
    rf"(?i)\b(?:d00|{_said('percentile')})\b|^%(?: {_said('a_roll')})?$|^{_said('a_roll')} %$"
)
_ROLL = _finder("a_roll")
_ROLL_WORDS = re.compile(rf"(?i){_ROLL.pattern}|^\W*(?:{_said('totals')}\b\W*)*$")
_SOMETHING_ELSE = _finder("not_rolled")
_DIE = re.compile(rf"(?i)d[0-9%]|\b[0-9]*[{LETTERS}][0-9%]")
_HARM = re.compile(rf"(?i)(?: {_said('purpose')})?\W{{0,2}}{_said('damage', 'health')}\b")
_AN_AMOUNT = re.compile(rf"{_HARM.pattern}|\W{{0,2}}{_said('counted', 'amounts')}\b")
_SAYS_ROLL = _finder("about_rolling")
_MODIFIED = re.compile(
    rf"(?i)\b{_said('modified')}\b"
    rf"|(?:d|\b[0-9]*[{LETTERS}])[0-9%]+ ?[-+−±] ?(?:(?![d{LETTERS}][0-9])[^\W\d]|$)"
)
_ROLL_BELOW = _finder("roll_below")
_ROLL_ON_NAMED = _finder("roll_on_named")
_LOOKED_UP = _finder("looked_up")
_POINTS_ONWARD = re.compile(
    rf"(?i)^{_said('roll', 'doubtful_roll')} (?:{_said('articles')} )?\S+$"
    rf"|\b{_said('points_onward')}\b"
)
_BRAND = re.compile(rf"(?i)[ -]{_said('after_a_brand')}(?: ?[^\w ]|$)")
_WITHIN_A_NAME = re.compile(rf"(?i){_said('the')} d[0-9]+ (?!.*\b{_said('table')}\b)\w")
_BEFORE_DICE = re.compile(rf"(?i)(?:{ROLL_A}|\b{_said('dice_label')}) ?$")
_AROUND_A_NAME = 60


@dataclass(frozen=True)
class Setting:
    """What stands above a table."""

    heading: str = ""
    """Its caption, or else the heading of its section."""
    before: tuple[str, ...] = ()
    """The paragraphs since that heading or the last table, nearest first."""
    outer: tuple[str, ...] = ()
    """The headings further up, nearest first."""
    openings: tuple[str, ...] = ()
    """The paragraphs that open those sections."""
    declared: str = ""
    """What its author's `roll:` comment says."""
    page: str = ""
    """All the words of its page."""
    careful: bool = False
    """The book has careful_reading on."""


class Clue(NamedTuple):
    dice: str
    text: str
    """The words that name the dice."""
    direct: bool
    """They are surely about this table, so it need not fit the dice perfectly."""


def dice_in_label(label: str, forms: Forms) -> list[str]:
    """The dice that a header or a heading names."""
    return list(_dice(_CAPITAL.sub("d", _SPACED.sub("d", FOOTNOTE.sub("", label))), forms, _HARM))


def clues(setting: Setting, labels: list[str], forms: Forms) -> Iterator[Clue]:
    """The dice that a table might be for, likeliest first. `labels` are its other headers."""
    for label in labels:
        yield from (Clue(dice, label, False) for dice in dice_in_label(label, forms))
    for distance, paragraph in enumerate(setting.before):
        for sentence in reversed(sentences(paragraph)):
            is_an_order = bool(_SAYS_ROLL.search(sentence))
            if is_an_order or distance == 0:
                for dice in _dice(_CAPITAL.sub("d", sentence), forms):
                    yield Clue(dice, paragraph, is_an_order and distance == 0)
    for heading in (setting.heading, *setting.outer):
        if not _WITHIN_A_NAME.match(heading):
            yield from (Clue(dice, heading, True) for dice in dice_in_label(heading, forms))
    for paragraph in setting.openings:
        for sentence in filter(_SAYS_ROLL.search, sentences(paragraph)):
            yield from (Clue(dice, sentence, False) for dice in _dice(sentence, forms))


def is_ordered(dice: str, paragraph: str) -> bool:
    """Whether it says to roll those dice, and does not merely speak of them."""
    return bool(re.search(rf"(?i){ROLL_A} {re.escape(dice)}\b", _respelt(paragraph)))


def says_roll(heading: str) -> bool:
    return bool(_ROLL.search(heading))


def is_rolled_on(heading: str, setting: Setting) -> bool:
    """Whether its header or its page says to roll on this very table, though not what."""
    if any(map(_LOOKED_UP.search, setting.before)):
        return False
    if says_roll(heading):
        return True
    if any(map(_ROLL_BELOW.search, setting.before[:1])):
        return True
    parts = setting.page.lower().split(setting.heading.lower()) if setting.heading else []
    return any(
        _ROLL_ON_NAMED.search(f"{before[-_AROUND_A_NAME:]}{NAME}{after[:_AROUND_A_NAME]}")
        for before, after in pairwise(parts)
    )


def is_for_a_roll(heading: str) -> bool:
    """Whether a column so headed could hold what dice show. A blank heading could."""
    return bool(_ROLL_WORDS.search(heading)) and not is_for_something_else(heading)


def is_for_something_else(heading: str) -> bool:
    """Level (d6 hit points) is, though d6 + level is not."""
    named = _SOMETHING_ELSE.search(heading)
    return named is not None and not _DIE.search(heading, 0, named.start())


def is_modified(*texts: str) -> bool:
    return any(_MODIFIED.search(text) for text in texts)


def without_dice(label: str, forms: Forms) -> str:
    """A heading as a name: “Looks (d6)” and “Who trained you? Roll 1d4:” lose their dice."""
    label = FOOTNOTE.sub("", label)
    plain = _respelt(_CAPITAL.sub("d", label))
    for mention in reversed(
        mentions(plain, forms, any_sides=True) if len(plain) == len(label) else []
    ):
        before = _BEFORE_DICE.sub("", label[: mention.start])
        after = label[mention.end :]
        if before.rstrip().endswith(("(", "[")) and after.lstrip().startswith((")", "]")):
            label = before.rstrip()[:-1] + after.lstrip()[1:]
        elif not before.strip() or not after.strip(" :."):
            label = before + after
    return " ".join(label.split()).strip(" :,–—-").removesuffix(" .").rstrip(".")


def usual_spelling(dice: str) -> str:
    return dice.lower().replace("d%", "d100").replace("df", "dF")


def points_onward(sentence: str) -> bool:
    """“Roll d6:” and a bare label do, but “Each side rolls 1d6.” does not."""
    return not sentence.endswith(".") or bool(_POINTS_ONWARD.search(sentence))


def last_sentence(paragraph: str) -> str:
    return sentences(paragraph)[-1]


def _respelt(text: str) -> str:
    return _PERCENTILE.sub("d100", _TRANSLATED.sub("d", text))


def _dice(text: str, forms: Forms, unless_before: re.Pattern[str] = _AN_AMOUNT) -> Iterator[str]:
    text = in_notation(_respelt(text))
    for mention in mentions(text, forms, any_sides=True):
        is_total = parse(mention.notation).condition is None
        is_a_name = text[mention.start] == "d" and _BRAND.match(text, mention.end)
        if is_total and not is_a_name and not unless_before.match(text, mention.end):
            yield usual_spelling(mention.notation)
