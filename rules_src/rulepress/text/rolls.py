"""A roll in words. Nothing else words one, and nothing reads the words back."""

from rulepress.dice.expression import Choice
from rulepress.dice.roll import Die, Roll, Term, added
from rulepress.text.expressions import goal, worked
from rulepress.text.numbers import (
    MINUS,
    chance_with_fraction,
    listed,
    number,
    percent,
    signed,
    typeset,
)

_WITH = {1: " with advantage", 0: "", -1: " with disadvantage"}


def sentences(roll: Roll) -> str:
    """The whole roll, for a terminal or the clipboard."""
    parts = [f"{name}: {sentences(step)}" for name, step in roll.steps]
    if roll.dice:
        parts.append(f"[{', '.join(map(_face, roll.dice))}]")
    parts += [f"{sentence}." for sentence in (working(roll), verdict(roll)) if sentence]
    if roll.chance is not None:
        parts.append(f"{chance_label(roll.chance_of)}: {chance(roll)}.")
    return " ".join([*parts, note(roll)]).strip()


def working(roll: Roll) -> str:
    """How the total came about, and what it was set against."""
    words = _sum(roll)
    if roll.setting:
        words += f" at {_labelled(roll.setting)}"
    if roll.against:
        words += f", against {listed(map(number, roll.against))}"
    if roll.goal:
        words += f", needing {goal(roll.goal)}{_basis(roll.goal_terms)}"
        words += " (exact odds are not offered)" if roll.chance is None else ""
    if settings := [(one.setting, one.chance) for one in roll.readings if one.setting]:
        chances = listed(f"{percent(odds or 0)} at {value}" for (_, value), odds in settings)
        words += f", {settings[0][0][0]} not announced. Chance: {chances}"
    return words


def verdict(roll: Roll) -> str:
    if roll.outcome is None:
        return ""
    if any(one.outcome != roll.outcome for one in roll.readings):
        return _verdict_by_setting(roll.readings)
    if roll.natural:
        return f"{roll.outcome.name} on a natural {roll.rolled}"
    if roll.margin is None:
        return " · ".join(one.name for one in (roll.outcome, *roll.also))
    margin = f"by {number(abs(roll.margin))}" if roll.margin else "with nothing to spare"
    return f"{roll.outcome.name} {margin}"


def result(roll: Roll) -> str:
    """What was rolled, where there is no verdict to give."""
    if roll.separate:
        totals = listed(number(step.total) for _, step in roll.steps)
        return f"Totals {totals} {roll.label}".rstrip()
    return "" if roll.rolled is None else f"Total {number(roll.total)} {roll.label}".rstrip()


def note(roll: Roll) -> str:
    """What the outcome means, and which modifiers did not count."""
    meaning = roll.outcome.meaning.strip() if roll.outcome else ""
    if meaning[-1:].isalnum():
        meaning += "."
    edge = {1: "Advantage", -1: "Disadvantage"}.get(roll.ignored_advantage)
    parts = (meaning, not_applied(roll.ignored), edge and f"{edge} does not apply to this roll.")
    return " ".join(filter(None, parts))


def not_applied(terms: tuple[Term, ...]) -> str:
    if not (changes := [f"{signed(value)} {label}" for label, value in terms if value]):
        return ""
    return f"The modifier does not apply to this roll ({listed(changes)})."


def dice_name(notation: str, advantage: int) -> str:
    return typeset(notation) + _WITH[advantage]


def chance(roll: Roll) -> str:
    """Only the chance of success can read “cannot fail” or “cannot succeed”."""
    if roll.chance is None:
        return ""
    return (
        percent(roll.chance)
        if roll.chance_of and roll.chance in (0, 1)
        else chance_with_fraction(roll.chance)
    )


def chance_label(subject: str) -> str:
    return f"Chance of {subject}" if subject else "Chance"


def _face(die: Die) -> str:
    return f"{number(die.face)} ({die.mark})" if die.mark else number(die.face)


def _labelled(term: Term) -> str:
    label, value = term
    return f"{label} {number(value)}"


def _sum(roll: Roll) -> str:
    total = number(roll.total)
    if roll.separate:
        return result(roll)
    if roll.rolled is None:
        if not roll.notation:
            return ", ".join(map(_labelled, roll.terms))
        return typeset(roll.notation) + _basis(roll.terms)
    words = worked(roll.rolled)
    if not roll.notation or not isinstance(roll.rolled, int):
        if not roll.notation:
            if roll.terms and isinstance(roll.rolled, Choice):
                words = f"({words})"
            words += _WITH[roll.advantage] + _added(roll.terms)
        return result(roll) if words == total else f"{words} = {total} {roll.label}".rstrip()
    words += f" on {dice_name(roll.notation, roll.advantage)}{_added(roll.terms)}"
    plain_total = roll.rolled + added(roll.terms)
    if roll.terms:
        words += f" = {number(plain_total)}"
    if roll.total != plain_total:
        words += f", {'raised' if roll.total > plain_total else 'lowered'} to {total}"
    return words


def _added(terms: tuple[Term, ...]) -> str:
    return "".join(
        f" {MINUS if value < 0 else '+'} {number(abs(value))} {label}".rstrip()
        for label, value in terms
    )


def _basis(terms: tuple[Term, ...]) -> str:
    if not terms:
        return ""
    first, *changes = terms
    parts = [_labelled(first).strip(), *(f"{signed(value)} {label}" for label, value in changes)]
    return f" ({', '.join(parts)})"


def _verdict_by_setting(readings: tuple[Roll, ...]) -> str:
    settings = [(one.setting, verdict(one).lower()) for one in readings if one.setting]
    results = "; ".join(f"{value}: {result}" for (_, value), result in settings)
    return f"{settings[0][0][0].capitalize()} {results}"
