"""What goes on a character sheet."""

from dataclasses import dataclass, replace

from rulepress.characters import summary
from rulepress.characters.attempts import Attempt, attempts, every_attempt, grouped
from rulepress.characters.character import Character
from rulepress.characters.summary import Line
from rulepress.mechanics.situation import NO_OPTIONS, Options
from rulepress.rules.classes.progression import value_at
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Choice, Items, Note, Number, Tick, Track, maximum_key
from rulepress.text.numbers import decimal, number, signed, typeset
from rulepress.views.assumptions import assumptions
from rulepress.views.table import Heading, Row, Table
from rulepress.views.tasks import how_rolled

_USUAL_LINES = 10
_MOST_LINES = 20


@dataclass(frozen=True)
class Inventory:
    name: str
    unit: str
    lines: int
    """How many to rule, if there are fewer items."""
    items: list[Line]
    total: str


@dataclass(frozen=True)
class Sheet:
    title: str
    identity: list[Line]
    scores: list[Line]
    figures: list[Line]
    rolls: Table
    notes: list[Line]
    lists: list[Inventory]


def sheet(character: Character, *, blank: bool = False, options: Options = NO_OPTIONS) -> Sheet:
    return _blank(character) if blank else _filled(character, options)


def _filled(character: Character, options: Options = NO_OPTIONS) -> Sheet:
    written = entries(character)
    leading = [key for key in ("name", "level", "xp", HIT_POINTS, "max_hp") if key in written]
    scores = [key for key in written if key.removeprefix("max_") in character.scores]
    rest = [key for key in written if key not in leading + scores]
    if "max_hp" in written:
        written["max_hp"] = "Maximum", written["max_hp"][1]  # it stands beside what it is of
    notes = [
        (rule.name, character.text(key))
        for key, rule in character.fields.items()
        if isinstance(rule, Note) and key not in written and character.text(key)
    ]
    rolls = _rolls(character, attempts(character, options), blank=False)
    return Sheet(
        character.rules.name,
        [written[key] for key in leading],
        [written[key] for key in scores],
        summary.summary(character) + [written[key] for key in rest],
        replace(rolls, notes=assumptions([character], options)),
        notes,
        _inventories(character),
    )


def _blank(sample: Character) -> Sheet:
    """The same labels with room to write, and a box for each column of the level table."""
    filled, rules = _filled(sample), sample.rules
    known = len(summary.summary(sample))
    figures = list(summary.derived_values(sample).values())
    figures += [("Hit dice", "")] if rules.hit_dice else []
    figures += [
        (column.title, "")
        for column in rules.columns.values()
        if column.kind == "text" or (column.kind == "save" and not column.group)
    ]
    figures += summary.progress(sample.at_level(rules.highest_level)) + filled.figures[known:]
    notes = [
        (rule.name, "")
        for rule in sample.fields.values()
        if isinstance(rule, Note) and not rule.is_one_line
    ]
    return Sheet(
        filled.title,
        _emptied(filled.identity),
        _emptied(filled.scores),
        _emptied(figures),
        _rolls(sample, every_attempt(sample), blank=True),
        notes if filled.lists else [*notes, ("Equipment and notes", "")],
        [replace(one, items=[], total="") for one in filled.lists],
    )


def entries(character: Character) -> dict[str, Line]:
    """Whatever is written in a box of one line, by key."""
    found = {"name": character.name}
    found |= {"level": str(character.level)} if character.has_levels else {}
    found |= {"xp": number(character.xp)} if character.rules.xp is not None else {}
    altered = summary.altered_scores(character)
    for key, score in character.scores.items():
        found[key] = altered.get(key, number(score))
        if maximum_key(key) in character.values:
            found[maximum_key(key)] = number(character.maximum(key) or score)
    for key, rule in character.fields.items():
        match rule:
            case Track() if key not in character.scores:
                found[key] = _figure(character.current(key))
                if rule.maximum is None:
                    found[maximum_key(key)] = _figure(character.maximum(key))
                else:
                    found[key] += f" of {_figure(character.maximum(key))}"
            case Number():
                found[key] = _figure(character.written(key))
            case Tick():
                found[key] = "yes" if character.values[key] else "no"
            case Choice():
                found[key] = rule.options[chosen].name if (chosen := character.text(key)) else ""
            case Note() if rule.is_one_line:
                found[key] = character.text(key)
    return {key: (character.label(key), text) for key, text in found.items()}


def _figure(value: int | None) -> str:
    return "" if value is None else number(value)


def _emptied(lines: list[Line]) -> list[Line]:
    return [(label, "") for label, _ in lines]


def _inventories(character: Character) -> list[Inventory]:
    totals = summary.remarks(character)
    found = []
    for key, rule in character.fields.items():
        if isinstance(rule, Items):
            most = summary.capacity(character, rule) or _USUAL_LINES
            items = [(item.name, decimal(item.size)) for item in character.items(key)]
            lines = most if 0 < most <= _MOST_LINES else _USUAL_LINES
            found.append(Inventory(rule.name, rule.unit, lines, items, totals[key]))
    return found


def _rolls(character: Character, found: dict[str, Attempt], *, blank: bool) -> Table:
    has_modifiers = any(item.task and item.task.modifier for item in found.values())
    rows = []
    for _, group in grouped(found):
        rows.append(Row((_group_title(character, next(iter(group.values())), blank=blank),)))
        for item in group.values():
            modifier = [signed(item.task.modifier) if item.task else ""] if has_modifiers else []
            odds = ("", "") if blank else (item.check.needs_in_full, item.check.in_brief())
            rows.append(Row((item.name, *modifier, typeset(item.check.dice), *odds)))
    names = (*(["Modifier"] if has_modifiers else []), "Dice", "Needs", "Chance")
    return Table("", (Heading("Roll", prose=True), *map(Heading, names)), tuple(rows))


def _group_title(character: Character, item: Attempt, *, blank: bool) -> str:
    if item.ability is None or item.group != item.ability.name:
        return item.group
    bonus = "____" if blank else signed(value_at(item.ability.bonus, character.level))
    words = how_rolled(character, item.ability, f"bonus {bonus}" if item.ability.bonus else "")
    return f"{item.group}: {words}" if words else item.group
