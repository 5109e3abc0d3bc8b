"""What a character's level, scores and fields amount to, in words."""

from rulepress.characters.allowance import allowance
from rulepress.characters.character import Character
from rulepress.characters.items import load, load_in_words
from rulepress.rules.classes.columns import Column, bare
from rulepress.rules.classes.progression import value_at
from rulepress.rules.sheet.fields import Choice, Derived, Items, Note, Track
from rulepress.text.numbers import number, signed, typeset

Line = tuple[str, str]
"""A label and its value."""


def whose_odds(character: Character, *, is_sample: bool) -> str:
    if is_sample:
        return f"Odds for a sample {character.calling}"
    if not character.name:
        return f"Odds for your {character.calling}"
    return f"Odds for {character.name}{f', {character.calling}' if character.class_key else ''}"


def cells_by_key(character: Character) -> dict[str, Line]:
    """The name and value of every figure that the level tables give for this level."""
    rules, level = character.rules, character.level
    cells = {} if rules.xp is None else {"xp": ("XP", number(rules.xp_for(level)))}
    if hit_dice := rules.hit_dice:
        line = hit_dice.line(level)
        cells["hit_dice"] = "Hit dice", typeset(str(line)) if line else hit_dice.cell(level)
    for key, column in rules.columns.items():
        cells.setdefault(key, (column.title, column.cell(level)))
    for key, ability in rules.abilities.items():
        cells.setdefault(key, (ability.name, signed(value_at(ability.bonus, level))))
    return cells


def derived_values(character: Character) -> dict[str, Line]:
    return {
        key: (rule.name, (signed if rule.signed else number)(character.value(key)))
        for key, rule in character.fields.items()
        if isinstance(rule, Derived)
    }


def altered_scores(character: Character) -> dict[str, str]:
    """The scores that a choice or a tick changes, each with its working."""
    found = {}
    for key, score in character.scores.items():
        changes = [one for one in character.effects if one.adjust.get(key)]
        if reasons := ", ".join(f"{signed(one.adjust[key])} {one.name}" for one in changes):
            found[key] = f"{number(character.value(key))} ({number(score)}, {reasons})"
    return found


def progress(character: Character) -> list[Line]:
    """The way to the next level, and what has been gained so far."""
    rules, level = character.rules, character.level
    lines = []
    if rules.xp is not None and level == rules.highest_level:
        lines.append(("XP to next level", "highest level"))
    elif rules.xp is not None:
        lines.append(("XP to next level", number(max(rules.xp_for(level + 1) - character.xp, 0))))
    if rules.experience_bonus:
        bonus = rules.bonus_percent(character.effective_scores)
        lines.append(("Prime bonus", f"{signed(bonus)}% XP" if bonus else "none"))
    if gained := [item.name for item in rules.features.values() if item.level <= level]:
        lines.append(("Features", ", ".join(gained)))
    return lines


def summary(character: Character) -> list[Line]:
    """All that follows from what is written. Skills and tasks have tables of their own."""
    lines = list(derived_values(character).values())
    if hit_dice := character.rules.hit_dice:
        label, text = cells_by_key(character)["hit_dice"]
        each = character.book.per_hit_die(hit_dice, character.effective_scores)
        lines.append((label, f"{text}, {signed(each[1])} a die" if each and each[1] else text))
    groups: dict[str, list[str]] = {}
    for key, column in character.rules.columns.items():
        if column.kind in ("text", "save") and bare(column.cell(character.level)):
            groups.setdefault(column.group or column.name, []).append(_cell(character, key, column))
    lines += [(name, ", ".join(entries)) for name, entries in groups.items()]
    for key, rule in character.fields.items():
        if isinstance(rule, Choice) and (option := rule.options.get(character.text(key))):
            lines += [(option.name, option.text)] if option.text else []
    return lines + progress(character)


def panel_summary(character: Character) -> list[Line]:
    """The summary, after what the play view would otherwise hide."""
    lines = [(character.label(key), text) for key, text in altered_scores(character).items()]
    lines += [("XP", number(character.xp))] if character.rules.xp is not None else []
    return lines + summary(character)


def _cell(character: Character, key: str, column: Column) -> str:
    text = column.cell(character.level)
    if terms := character.roll_terms(key):
        text += f" ({', '.join(f'{signed(value)} {label}' for label, value in terms)})"
    return f"{column.name}: {text}" if column.group else text


def capacity(character: Character, rule: Items) -> int | None:
    return None if rule.capacity is None else character.amount(rule.capacity)


def remarks(character: Character) -> dict[str, str]:
    """What is said beside a field, by its key."""
    found = {}
    for key, rule in character.fields.items():
        if isinstance(rule, Note) and rule.words:
            found[key] = str(allowance(rule, character.text(key), character.level))
        elif isinstance(rule, Items):
            found[key] = load_in_words(rule, character.items(key), capacity(character, rule))
        elif isinstance(rule, Track) and rule.maximum is not None:
            found[key] = f"of {number(character.amount(rule.maximum))}"
    return found


def cautions(character: Character) -> list[str]:
    """What the rules do not allow. It is said, never enforced: the table may have its reasons."""
    rules, scores = character.rules, character.effective_scores
    found = [
        f"The {rules.name} needs {character.book.attributes[key]} {lowest} or more, "
        f"so a character with {scores[key]} cannot be one."
        for key, lowest in rules.unmet_requirements(scores).items()
    ]
    if rules.xp is not None and (earned := rules.level_for(character.xp)) != character.level:
        found.append(
            f"This character is level {character.level}, and rolls and prints as that, but "
            f"{number(character.xp)} XP makes level {earned} in these rules. "
            "Type the level or the XP afresh to settle it."
        )
    for key, rule in character.fields.items():
        if isinstance(rule, Track):
            current, maximum = character.written(key), character.maximum(key)
            if current is not None and maximum is not None and current > maximum:
                verb = "are" if rule.unit else "is"
                found.append(f"{rule.name} {verb} above the maximum.")
        elif isinstance(rule, Items) and (most := capacity(character, rule)) is not None:
            items = character.items(key)
            if load(items) > most:
                found.append(f"Too much is carried. {load_in_words(rule, items, most)}.")
    return found
