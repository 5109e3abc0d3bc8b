"""A small book with one of each thing that rolls from a page's text."""

import json

from tests.support import sites
from tests.support.random_tables import book


def _button(written, **request):
    data = json.dumps(request | {"written": written})
    return (
        f"<button type='button' class='rp-die' aria-label='Roll {written}' "
        f"data-roll='{data}'>{written}</button>"
    )


_TITLE = "Goblin: Scimitar"
_DAMAGE = [{"dice": dice, "written": dice, "title": _TITLE} for dice in ("1d6+2", "1d4")]
_ATTACK = _button("+4 to hit", action="roll_attack", dice="d20+4", title=_TITLE, damage=_DAMAGE)
_CLAWS = _button("d6+d6", action="roll_apart", dice=["d6", "d6"], title="Wolf: claws")
PAGES = {
    "index.md": "# Welcome\n\nNothing rolls here.\n",
    "goblin.md": f"""# Goblin

**Scimitar.** {_ATTACK}. Hit: 1d6+2 slashing damage plus 1d4 poison damage.

It carries 3d8 coins. Its wolf has claws ({_CLAWS}).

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


def built(folder):
    sites.run(book(folder, PAGES), "build", "--strict")
    return folder / "site"
