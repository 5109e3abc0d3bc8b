"""What the plugin makes of each key. Any other key is a label in its author's words."""

import re

PARENTS = ("extends", "monster", "creature")
"""From the weakest to the strongest."""
CHANGES = "+-~"
"""After a key, these add to, take from or reword what is inherited."""
SETTINGS = {
    *("bestiary", "columnheight", "columns", "columnwidth", "dice", "export", "forcecolumns"),
    *("layout", "player", "render", "statblock", "statblock-link", *PARENTS),
}
OF_A_NOTE = {
    *("alias", "aliases", "created", "cssclass", "cssclasses", "date", "dg-home", "dg-publish"),
    *(
        "draft",
        "find_dice",
        "find_tables",
        "hide",
        "icon",
        "modified",
        "notetype",
        "obsidianuimode",
    ),
    *("permalink", "publish", "published", "render_macros", "tag", "tags", "template", "title"),
    *("updated",),
}
KINDS = ("rarity", "size", "role", "type", "subtype", "alignment", "trait")
"""The words of the italic line."""
NUMBERED = re.compile(r"(trait|rare)_\d+")
_SIX = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
SCORES = {
    "stats": _SIX,
    "abilityMods": _SIX,
    "fage_stats": ("ACC", "COM", "CON", "DEX", "FIG", "INT", "PER", "STR", "WIL"),
}
BONUSES = ("saves", "skillsaves")
FIELD_LISTS = ("perception", "skills", "armorclass", "health")
"""Written as traits are, though each of their items is a field."""
WITHOUT_HEADING = {"traits", "abilities_top", "abilities_mid", "abilities_bot", "attacks", "spells"}
PROSE = {"description", "desc", "flavor_text", "text", "spellsNotes"}
OPENINGS = {"legendary_description": "legendary_actions", "mythic_description": "mythic_actions"}
FOR_THE_ROLLER = {"attack_bonus", "damage_dice", "damage_bonus"}
DICE_FORMS = {"+N to hit": "d20+N"}
"""What the plugin rolls in any block, unless the book says otherwise."""
RESTATEMENT = re.compile(r"(.+?)[_ ]?(?:[Oo]rdinal|[Ff]ormatted)")
"""As `level_ordinal: 2nd` says `level: 2` again."""
_LABELS = {"skillsaves": "Skills", "abilityMods": "Ability modifiers", "trait": "Traits"}
_FIGURES = """
    ac ac_class actions aspects atk attack bonus_actions condition_immunities consequences cr damage
    damage_immunities damage_resistances damage_vulnerabilities difficulty experience feats gear
    hit_dice hp image immunities impulses initiative lair_actions languages level md modifier
    motives_and_tactics name nastier_traits pd range reactions regional_effects resistances senses
    source sourcebook speed spellcasting stress stunts thresholds tier triggered_actions
    vulnerability weaknesses xp
"""
_KNOWN = {
    *(*_FIGURES.split(), *SETTINGS, *KINDS, *SCORES, *BONUSES, *FIELD_LISTS, *WITHOUT_HEADING),
    *(*PROSE, *OPENINGS, *OPENINGS.values()),
}


def usual(key: str) -> str:
    """`Name` is `name`, but the capitals of a label such as `HP` are its author's."""
    return key.lower() if key.lower() in ("name", "desc", "image", *SETTINGS) else key


def is_known(key: str) -> bool:
    key = key.rstrip(CHANGES)
    return key in _KNOWN or key.lower() in _KNOWN or bool(NUMBERED.fullmatch(key))


def label(key: str) -> str:
    if key in _LABELS or (len(key) <= 2 and key.islower()):
        return _LABELS.get(key, key.upper())
    words = re.sub(r"(?<=[a-z]{2})[A-Z](?=[a-z])", lambda hump: f" {hump[0].lower()}", key)
    return words[:1].upper() + words[1:].replace("_", " ")
