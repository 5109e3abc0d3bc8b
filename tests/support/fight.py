"""A small book with one of each thing that rolls from a page's text."""

from tests.support import sites
from tests.support.random_tables import book

RULES = """
[dice_forms]
"+N to hit" = "d20+N"
"""
PAGES = {
    "index.md": "# Welcome\n\nNothing rolls here.\n",
    "goblin.md": """# Goblin

**Scimitar.** +4 to hit. Hit: 1d6+2 damage plus 1d4 damage.

It carries 3d8 coins. Its wolf has claws (d6+d6).

## Mood (d4)

| d4 | Mood |
|--|--|
| 1-3 | Sullen |
| 4 | Merry |
""",
}
ROLLS = {
    "Roll d4 on Mood": "Chance",
    "Roll 3d8": "on 3d8",
    "Roll d6+d6": "The book says how",
    "Roll +4 to hit": "on d20 + 4",
    "Roll damage: 1d6+2": "on 1d6+2",
    "Roll what is typed": "Total 7",
}
"""Each button of the goblin's page and words of its result, once 1d1+6 is typed in the tray."""


def built(folder, theme=True):
    settings = book(folder, PAGES, RULES) / "mkdocs.yml"
    sites.edit(settings, "pdfs:", f"careful_reading: true\n      theme: {theme}\n      pdfs:")
    sites.edit(settings, "theme: material", "theme: {name: material, font: false}")
    sites.run(folder, "build")
    return folder / "site"
