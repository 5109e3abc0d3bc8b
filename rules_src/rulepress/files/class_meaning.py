"""Checks that types alone cannot make, on a class."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace

from rulepress.diagnostics import Diagnostic
from rulepress.dice.limits import MOST_DICE
from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.files.ability_meaning import rule_faults
from rulepress.files.meaning import dice_faults, key_faults, lookup_faults, within
from rulepress.files.structure import MISPLACED, MOVE_IT
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice, read_line
from rulepress.rules.classes.progression import Formula
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import number


def class_faults(rules: CharacterClass) -> Iterator[Diagnostic]:
    """What is wrong within the class's own file."""
    levels = {"table_levels": rules.table_levels or 1, "sample.level": rules.sample.level}
    levels |= {f"features.{key}.level": item.level for key, item in rules.features.items()}
    for key, level in levels.items():
        if level > rules.highest_level:
            yield Diagnostic(
                key, f"The class stops at level {rules.highest_level}.", "Use that or less."
            )
    for key in rules.details.keys() & {field.name for field in fields(rules)}:
        yield Diagnostic(
            f"details.{key}", MISPLACED, f"{MOVE_IT} If it is a label, give it a capital letter."
        )
    if rules.xp is not None:
        yield from list(_level_faults("xp", rules.xp, rules)) or _xp_faults(rules)
    if rules.hit_dice:
        yield from _hit_dice_faults(rules.hit_dice, rules)
    yield from key_faults("columns", rules.columns)
    for key, column in rules.columns.items():
        yield from _column_faults(key, column, rules)
    for key in (rules.level_zero.cells if rules.level_zero else {}).keys() - rules.columns.keys():
        advice = suggestion(key, rules.columns)
        yield Diagnostic(f"level_zero.cells.{key}", "There is no column with this key.", advice)
    yield from key_faults("abilities", rules.abilities)
    for key, ability in rules.abilities.items():
        if key in rules.columns:
            yield Diagnostic(
                f"abilities.{key}", "A column has this key too.", "Rename one of them."
            )
        yield from _ability_faults(f"abilities.{key}", ability, rules)


def reference_faults(
    book: Rulebook, rules: CharacterClass, unread: list[str]
) -> Iterator[Diagnostic]:
    """What the class takes from rulebook.toml, leaving aside that file's `unread` keys."""
    if not any(key.startswith(("attributes", "scores")) for key in unread):
        yield from _score_faults(book, "requires", rules.requires)
        yield from _score_faults(book, "sample.scores", rules.sample.scores)
        for position, bonus in enumerate(rules.experience_bonus, 1):
            yield from _score_faults(book, f"experience_bonus[{position}].scores", bonus.scores)
        if (hit_dice := rules.hit_dice) and hit_dice.attribute is not None:
            yield from _attribute_faults(book, "hit_dice.attribute", hit_dice.attribute)
            yield from within("hit_dice", lookup_faults(book, hit_dice.lookup, book.scores))
        for key, ability in rules.abilities.items():
            for attribute in ability.attributes:
                yield from _attribute_faults(book, f"abilities.{key}.attribute", attribute)
    for key, ability in rules.abilities.items():
        if not {"mechanics", f"mechanics.{ability.mechanic}"} & set(unread):
            yield from within(f"abilities.{key}", rule_faults(book, rules, ability))


def class_doubts(rules: CharacterClass) -> Iterator[Diagnostic]:
    """What an earlier release let pass: it warns, and the book still builds."""
    for key, column in rules.columns.items():
        if column.kind == "chance" and column.dice != Column.dice:
            advice = 'Write cells such as "2-in-6", or set kind = "under".'
            yield Diagnostic(
                f"columns.{key}.dice", "A chance names its own die, so this is not used.", advice
            )
    built_in = {"xp": rules.xp, "hit_dice": rules.hit_dice}
    for table, keys in (("columns", rules.columns), ("abilities", rules.abilities)):
        for key in (key for key in keys if built_in.get(key) is not None):
            yield Diagnostic(
                f"{table}.{key}",
                f"Claims and pages take {key} to be the class's own.",
                "Rename this.",
            )


def _attribute_faults(book: Rulebook, key: str, attribute: str) -> Iterator[Diagnostic]:
    if attribute not in book.attributes:
        keys = {name.casefold(): known for known, name in book.attributes.items()}
        advice = suggestion(keys.get(attribute.casefold(), attribute), book.attributes)
        yield Diagnostic(key, f"There is no attribute with the key {excerpt(attribute)}.", advice)


def _score_faults(book: Rulebook, key: str, scores: Mapping[str, int]) -> Iterator[Diagnostic]:
    for attribute, score in scores.items():
        yield from _attribute_faults(book, f"{key}.{attribute}", attribute)
        if score not in book.scores.every:
            yield Diagnostic(
                f"{key}.{attribute}",
                f"Use a score from {book.scores.lowest} to {book.scores.highest}.",
            )


def _level_faults(key: str, values: object, rules: CharacterClass) -> Iterator[Diagnostic]:
    highest = rules.highest_level
    if isinstance(values, tuple) and len(values) < highest:
        first = len(values) + 1
        missing = f"Level {first} is" if first == highest else f"Levels {first} to {highest} are"
        yield Diagnostic(
            key, f"{missing} missing.", "List a value for every level, or lower highest_level."
        )
    elif isinstance(values, tuple) and len(values) > highest:
        yield Diagnostic(
            key,
            f"There are {len(values)} values for {highest} levels.",
            "Remove some, or raise highest_level.",
        )
    elif isinstance(values, Formula):
        if not values.listed:
            yield Diagnostic(f"{key}.start", "Give the value at level 1.")
        elif values.first_at is not None and values.first_at <= len(values.listed):
            yield Diagnostic(
                f"{key}.first_at",
                "Steps come after the start.",
                f"Use {len(values.listed) + 1} or more.",
            )
        elif values.limit is not None and (values.limit - values.listed[-1]) * values.add < 0:
            yield Diagnostic(
                f"{key}.limit", "The steps lead away from this limit.", "Check the sign of add."
            )


def _xp_faults(rules: CharacterClass) -> Iterator[Diagnostic]:
    if rules.xp_for(1) < 0 or (rules.xp_for(1) and not rules.level_zero):
        yield Diagnostic(
            "xp", "Level 1 must begin at 0.", "Give the XP at which each level begins."
        )
    if rules.xp_for(rules.highest_level) > MOST_XP:
        yield Diagnostic("xp", f"XP may reach {MOST_XP:,} at most.")
    for level in rules.levels[1:]:
        before, now = rules.xp_for(level - 1), rules.xp_for(level)
        if now <= before:
            yield Diagnostic(
                "xp",
                f"XP must rise, but level {level} has {number(now)} after level {level - 1}’s "
                f"{number(before)}.",
                "Correct one of them.",
            )
            if isinstance(rules.xp, Formula) and level > len(rules.xp.listed):
                return


def _hit_dice_faults(hit_dice: HitDice, rules: CharacterClass) -> Iterator[Diagnostic]:
    if bool(hit_dice.each_level) == bool(hit_dice.values) or (
        hit_dice.values and hit_dice.until_level
    ):
        yield Diagnostic(
            "hit_dice", "Give either each_level (with until_level, if it stops) or values."
        )
        return
    if hit_dice.lookup and hit_dice.attribute is None:
        yield Diagnostic("hit_dice.attribute", "Name the attribute whose score is looked up.")
    if hit_dice.die is not None and read_line(hit_dice.die) is None:
        yield Diagnostic(
            "hit_dice.die", f"{excerpt(hit_dice.die)} is not a die.", 'Write it like "d6".'
        )
    if hit_dice.each_level:
        if (line := hit_dice.line(rules.highest_level)) is None or line.count > MOST_DICE:
            yield Diagnostic(
                "hit_dice.each_level",
                f"{excerpt(hit_dice.each_level)} cannot be used.",
                'Write it like "1d6" or "1d6-1".',
            )
        return
    if not hit_dice.then_add:
        yield from _level_faults("hit_dice.values", hit_dice.values, rules)
    for level, cell in enumerate(hit_dice.values, 1):
        # Other cells are text, but one that starts like dice is a slip of the finger.
        if re.fullmatch(r"\d*d[\d\s+-]*", str(cell).lower()) and not read_line(cell):
            yield Diagnostic(
                "hit_dice.values",
                f"Level {level} reads {excerpt(cell)}.",
                'Write dice like "2d6+1".',
            )


def _column_faults(name: str, column: Column, rules: CharacterClass) -> Iterator[Diagnostic]:
    key = f"columns.{name}"
    advice = ""
    if column.source:
        advice = f"Or correct the spreadsheet {excerpt(column.source)} and add it again."
    faults = [
        *(
            replace(fault, fix=f"{fault.fix} {advice}".strip())
            for fault in _level_faults(f"{key}.values", column.values, rules)
        ),
        *dice_faults(f"{key}.dice", column.dice),
    ]
    if column.kind == "text" and (column.words or column.is_graded):
        fix = 'Add kind = "save" or another.'
        faults.append(Diagnostic(f"{key}.kind", "Only a rolled column takes these keys.", fix))
    yield from faults
    if faults:
        return
    cells = {f"Level {level}": column.value(level) for level in rules.levels}
    if rules.level_zero and name in rules.level_zero.cells:
        cells["The row before level 1"] = rules.level_zero.cells[name]
    for row, cell in cells.items():
        try:
            if faults := list(within(key, column.cell_faults(cell))):
                yield from faults
                return
        except RulepressError as error:
            yield Diagnostic(f"{key}.values", f"{row} reads {excerpt(cell)}.", str(error))
            return


def _ability_faults(key: str, ability: Ability, rules: CharacterClass) -> Iterator[Diagnostic]:
    yield from _level_faults(f"{key}.bonus", ability.bonus, rules)
    yield from key_faults(f"{key}.tasks", ability.tasks)
    for name, task in ability.tasks.items():
        if task.opposed_by is not None and task.opposed_by not in rules.tasks:
            advice = suggestion(task.opposed_by, rules.tasks)
            yield Diagnostic(
                f"{key}.tasks.{name}.opposed_by",
                f"There is no task {excerpt(task.opposed_by)}.",
                advice,
            )
