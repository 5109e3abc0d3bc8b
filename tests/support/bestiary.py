"""An invented book of many creatures and one list of them all, the same for the same seed."""

import random

from tests.support import book, sites

ON_A_PAGE = 20
SIZES = ("Tiny", "Small", "Medium", "Large", "Huge")
CHALLENGES = ("1/8", "1/4", "1/2", *map(str, range(1, 18)))
RULEBOOK = """\
format = 1

[lists.creatures]
from = ["creatures"]
columns = ["Size", "HP", "Armour", "Challenge", "Habitat"]
filters = ["Size", "HP", "Armour", "Challenge", "Habitat"]
"""
CREATURE = """\
## {name}

**Size** {size} · **Habitat** {habitat}

**HP** {points} ({dice}d8) · **Armour** {armour} · **Challenge** {challenge}

**Attack** {attack} · **Damage** {damage}

It is often taken for the [{fellow}]({address}).
"""


def write_bestiary(folder, entries=2_000, seed=1):
    """The list is in list.md, and the creatures in creatures/1.md and onwards."""
    chance = random.Random(seed)
    names = [
        f"{first}{second} {kind}".capitalize()
        for first in book.SYLLABLES.split()
        for second in book.SYLLABLES.split()
        for kind in book.NOUNS.split()
    ]
    names = chance.sample(names, entries)
    pages = {"index.md": "# The Marsh Bestiary\n"}
    pages["list.md"] = '# Creatures\n\n{{ entry_list("creatures") }}\n'
    for place, name in enumerate(names):
        number, fellow, dice = (
            place // ON_A_PAGE + 1,
            chance.randrange(entries),
            chance.randint(1, 20),
        )
        path = f"creatures/{number}.md"
        anchor = names[fellow].lower().replace(" ", "-")
        text = CREATURE.format(
            name=name,
            size=chance.choice(SIZES),
            habitat=chance.choice(book.PLACES),
            points=dice * 9 // 2,
            dice=dice,
            armour=chance.randint(8, 22),
            challenge=chance.choice(CHALLENGES),
            attack=chance.choice(book.ATTACKS),
            damage=chance.choice(book.PROSE_DICE),
            fellow=names[fellow],
            address=f"{fellow // ON_A_PAGE + 1}.md#{anchor}",
        )
        pages[path] = pages.get(path, f"# Creatures {number}\n") + f"\n{text}"
    return write_book(folder, pages, RULEBOOK)


def write_book(folder, pages, rulebook):
    """A new book of just these pages, without PDFs."""
    options = book.AS_IN_A_NEW_BOOK | {"pdfs": False}
    settings = "site_name: The Marsh Bestiary\ntheme:\n  name: material\nplugins:\n  - search\n"
    lines = "".join(f"      {name}: {str(value).lower()}\n" for name, value in options.items())
    sites.write(folder / "mkdocs.yml", f"{settings}  - rulepress:\n{lines}")
    sites.write(folder / "rules" / "rulebook.toml", rulebook)
    for path, text in pages.items():
        sites.write(folder / "docs" / path, text)
    return folder
