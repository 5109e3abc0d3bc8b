"""A small book whose pages point at each other."""

from tests.support import sites
from tests.support.random_tables import book

LISTS = '[lists.beasts]\nfrom = ["beasts.md"]\n[lists.spells]\nfrom = ["spells.md"]\n'
BEAST = "## {}\n\n**HP:** {}\n\n**Armour:** 1\n\n**Attack:** bite (d8)\n\n"
SPELL = "## {}\n\n**Level:** 1\n\n**Range:** near\n\n**Duration:** a turn\n\n"
PAGES = {
    "index.md": """# The moor

Beware [the wolf](beasts.md#wolf) on [the road](road.md#encounters), and see
[the ferry](lore.md#ferry), [its fare](lore.md#fare) and [the beasts](beasts.md).
This is [no preview](lore.md){ .no-preview }, and [the roll call](all.md) is only a list.

- [Beasts](beasts.md)
- [Spells](spells.md)
- [Lore](lore.md)
""",
    "all.md": '# All\n\n{{ entry_list("beasts") }}\n',
    "beasts.md": "# Beasts\n\n"
    + "".join(map(BEAST.format, ("Wolf", "Dire Wolf", "Shade"), (6, 12, 3))),
    "spells.md": "# Spells\n\n" + "".join(map(SPELL.format, ("Light", "Shade", "Sleep"))),
    "road.md": """# The road

## Encounters

| d6 | Encounter |
|--|--|
| 1 | 2d4 wolves |
| 2 | 3 hungry dire wolves and a wolf |
| 3 | A light rain |
| 4 | A scroll of Light |
| 5 | Tracks of [a stray](beasts.md#wolf) |
| 6 | A shade. Roll on [Weather](#weather) |

## Weather

| d2 | Weather |
|--|--|
| 1 | Fog |
| 2 | Sleet |
""",
    "lore.md": """# Lore

## Ferry

It leaves at dawn.[^1] ![A boat](boat.svg)

=== "Summer"

    Calm water.

=== "Winter"

    Thin ice.

### Fares

<table>
<tr><th>Boat</th><th>Who</th><th>Coins</th></tr>
<tr><td rowspan="2">Barge</td><td>Walker</td><td>1</td></tr>
<tr id="fare"><td>Rider</td><td>3</td></tr>
</table>

## Bridge

It has fallen.[^2]

[^1]: Unless it rains.
[^2]: Long ago.
""",
    "boat.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "conditions.md": """# Conditions

## Dazed

While dazed, you are also winded.

## Others

**Winded.** You cannot run.

Rest, and you are winded no more.

**AC:** how hard you are to hit.
""",
    "fighting.md": """# Fighting

A blow leaves you dazed. Winded or dazed, you fight on.

Being dazed passes.

## Dazed foes

In `dazed` and bedazed there is no term, but in dazed there is.

The ac is not the AC.
""",
}


def write(folder, pages=PAGES, terms="conditions.md", rules=LISTS):
    options = f"      reference: true\n      terms: {terms}\n      pdfs:"
    sites.edit(book(folder, pages, rules) / "mkdocs.yml", "      pdfs:", options)
    return folder


def built(folder):
    sites.run(write(folder), "build", "--strict")
    return folder / "site"
