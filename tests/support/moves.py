"""A small book whose text calls for moves and saves."""

from tests.support import sites

RULES = """format = 1
attributes = { edge = "Edge", heart = "Heart", iron = "Iron", str = "Strength", wil = "Willpower" }
scores = { lowest = 1, highest = 18, dice = "none" }

[mechanics.action]
kind = "challenge"
name = "Action"
dice = "1d6"
at_most = 10
challenge_sides = 10
outcomes = [{ name = "Miss" }, { name = "Weak hit" }, { name = "Strong hit" }]

[mechanics.save]
kind = "under"
name = "Save"
dice = "1d20"

[mechanics.test]
kind = "target"
name = "Test"
dice = "1d20"
add_score = true
target = 10
ask = "Difficulty"

[rolls]
resist = { name = "Resist", mechanic = "save", attribute = "wil" }
forage = { name = "Forage", mechanic = "action", add = ["supply"] }
parley = { name = "Parley", mechanic = "action", attribute = ["heart", "iron"], bonus = 1 }

[character]
supply = { kind = "track", name = "Supply", maximum = 5 }
luck = { kind = "track", name = "Good luck" }
shaken = { kind = "tick", name = "Shaken", rolls = { resist = -2, forage = -1 } }

[phrases]
"roll +STAT" = "action"
"STAT save" = "save"
"save STAT" = "save"
"DC N STAT test" = "test"
"STAT test" = "test"
"sue for peace" = "parley"
"""


def write(folder, pages, *, up_to, find_dice=False):
    """With the phrases that come before `up_to`."""
    options = f"      pdfs: false\n      find_dice: {str(find_dice).lower()}\n"
    plugins = f"plugins:\n  - search\n  - rulepress:\n{options}"
    sites.write(folder / "mkdocs.yml", f"site_name: Fords\ntheme: material\n{plugins}")
    sites.write(folder / "rules/rulebook.toml", RULES.partition(f'"{up_to}"')[0])
    for name, text in pages.items():
        sites.write(folder / "docs" / name, text)
    return folder
