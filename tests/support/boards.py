"""The starter with a marsh to pin things from, and ways to open, seed and read its board."""

import json

from tests.support import sites

MARSH = """# The marsh

Reeds, fog and no road.

## Wading

Each hour of wading costs 1d4 rations, and turns up 3d6 eels.

### Deep water

Whoever wears mail sinks.

## Marsh encounters

| d4 | Encounter |
|--|--|
| 1-2 | 2d6 bog newts |
| 3 | 7 (2d6) bog newts |
| 4 | Fog, and a bell far off |
"""
_PREFIX = """() => {
  const { storedAs } = JSON.parse(document.querySelector("meta[name=rulepress]").content);
  const root = new URL(".", document.querySelector("link[rel=manifest]").href);
  return `rulepress:${storedAs || root.pathname}:`;
}"""


def book(folder):
    sites.without_pdfs(sites.starter(folder))
    sites.write(folder / "docs/marsh.md", MARSH)
    sites.edit(folder / "mkdocs.yml", "  - bestiary.md\n", "  - bestiary.md\n  - marsh.md\n")
    return folder


def built(folder):
    sites.run(book(folder), "build", "--strict")
    return folder / "site"


def record(*pins, name="Tonight", **groups):
    """A stored board. A pin is an address or its fields; `fighter=[{...}]` adds other things."""
    pins = [{"address": one, "title": one} if isinstance(one, str) else one for one in pins]
    fields = {"version": 1, "name": name}
    for group, things in {"pin": pins, **groups}.items():
        for rank, thing in enumerate(things, 1):
            fields |= {
                f"{group}/{group}{rank}/{key}": one for key, one in {"rank": rank, **thing}.items()
            }
    return fields


def _key(page, board_id):
    return f"{page.evaluate(_PREFIX)}board:{board_id}"


def seed(page, board, board_id="0"):
    """Stores a record, or any text in its place. The page must be one of the site's."""
    text = board if isinstance(board, str) else json.dumps(board)
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [_key(page, board_id), text])


def stored(page, board_id="0"):
    return json.loads(
        page.evaluate("key => localStorage.getItem(key)", _key(page, board_id)) or "{}"
    )


def things(board, group):
    """A record's pins, fighters or counters, in their order."""
    found = {}
    for key, value in board.items():
        if key.startswith(f"{group}/"):
            _, thing_id, field = key.split("/")
            found.setdefault(thing_id, {"id": thing_id})[field] = value
    return sorted(found.values(), key=lambda thing: (thing["rank"], thing["id"]))


def open_board(page, url, board=None):
    """Goes to the board of the site at `url`, having stored `board` if one is given."""
    if board is not None:
        page.goto(url)
        seed(page, board)
    page.goto(f"{url}board/")
    return page.locator("rp-board")


def key_of(page, name):
    """What the site calls one of its own keys in storage."""
    return page.evaluate(_PREFIX) + name
