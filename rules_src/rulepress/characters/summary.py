"""What a character's level and scores amount to, in words."""

from rulepress.characters.character import Character
from rulepress.rules.classes.columns import bare
from rulepress.rules.classes.progression import value_at
from rulepress.text.numbers import number, signed, typeset


def cells_by_key(character: Character) -> dict[str, tuple[str, str]]:
    """The name and value of every figure that the level tables give for this level."""
    rules, level = character.rules, character.level
    cells = {} if rules.xp is None else {"xp": ("XP", number(rules.xp_for(level)))}
    if hit_dice := rules.hit_dice:
        line = hit_dice.line(level)
        cells["hit_dice"] = "Hit dice", typeset(str(line)) if line else hit_dice.cell(level)
    cells |= {key: (column.title, column.cell(level)) for key, column in rules.columns.items()}
    for key, ability in rules.abilities.items():
        cells[key] = ability.name, signed(value_at(ability.bonus, level))
    return cells


def summary(character: Character) -> list[tuple[str, str]]:
    """Hit dice, saves, text columns and experience. Skills and tasks have tables of their own."""
    rules, level = character.rules, character.level
    lines = [cells_by_key(character)["hit_dice"]] if rules.hit_dice else []
    groups: dict[str, list[str]] = {}
    for column in rules.columns.values():
        if column.kind in ("text", "save") and bare(cell := column.cell(level)):
            entry = f"{column.name}: {cell}" if column.group else cell
            groups.setdefault(column.group or column.name, []).append(entry)
    lines += [(name, ", ".join(entries)) for name, entries in groups.items()]
    if rules.xp is not None:
        short = rules.xp_to_next_level(character.xp)
        lines.append(("XP to next level", "highest level" if short is None else number(short)))
    if rules.experience_bonus:
        bonus = rules.bonus_percent(character.scores)
        lines.append(("Prime bonus", f"{signed(bonus)}% XP" if bonus else "none"))
    if gained := [item.name for item in rules.features.values() if item.level <= level]:
        lines.append(("Features", ", ".join(gained)))
    return lines


def cautions(character: Character) -> list[str]:
    """What the rules do not allow. It is said, never enforced: the table may have its reasons."""
    found = [
        f"The {character.rules.name} needs {character.book.attributes[key]} {lowest} or more, "
        f"so a character with {character.scores[key]} cannot be one."
        for key, lowest in character.rules.unmet_requirements(character.scores).items()
    ]
    if (
        character.hp is not None
        and character.max_hp is not None
        and character.hp > character.max_hp
    ):
        found.append("Hit points are above the maximum.")
    return found
