"""Other games' rules as the manual gave them: lookups, outcomes, fields, and no classes."""

import pytest

from tests.released.copies import configure, copy_of
from tests.support import sites
from tests.support.reading import article, squeezed

SHOWN = {
    'rule("lookups.modifier.name")': "Modifier",
    'lookup_table("modifier")': "13–15 +1",
    'odds_chart("gambit")': "At a cost",
    'roller("vow")': "Strained",
    # d20 + 1 must reach 13, which 9 faces do; twice over, 1 − (11/20)².
    'mechanic_chance("strike", score=13, target=13)': "45%",
    'mechanic_chance("strike", score=13, target=13, advantage=true, exact=true)': "279/400",
    'mechanic_chance("strike", score=13, target=13, disadvantage=true, exact=true)': "81/400",
    'mechanic_chance("lore", "Hard or better", score=50)': "25%",
    'mechanic_chance("caper", "Flawless", score=2, exact=true)': "1/36",
    'mechanic_chance("vow", "Twist", score=2, bonus=1)': "10%",
    'task_chance("beadle", "thac0", level=3)': "15%",
    'task_chance("beadle", "thac0", level=1, target=5)': "35%",  # 14 or more on a d20
    'task_chance("beadle", "fizzle", level=1, outcome="The prayer fizzles")': "20%",
    'advancement_table("beadle", split=false)': "Rebuke",
    'advancement_table("beadle", "thac0", "skills", caption="Chosen")': "Chosen",
    'distribution_table("2d6>=7")': "58.33%",
}


def test_the_recipes_claims_hold_and_their_macros_answer(tmp_path):
    folder = copy_of("recipes", tmp_path)
    configure(folder, "pdfs: false")
    sites.write(folder / "docs" / "index.md", "# Recipes")
    for number, call in enumerate(SHOWN):
        sites.write(folder / "docs" / f"{number}.md", f"# Recipe\n\n{{{{ {call} }}}}\n")
    sites.run(folder, "build", "--strict")
    for number, (call, shown) in enumerate(SHOWN.items()):
        assert squeezed(shown) in squeezed(article(folder / "site", str(number)).get_text()), call


@pytest.mark.parametrize(
    ("game", "page", "shown"),
    [
        ("barrows", "", ["Armour class", "Fenling", "Wards", "Missile"]),
        ("lanterns", "saves", ["Brawn save", "50%"]),
        ("tides", "", ["Vigour", "Shaken", "Weather the storm", "At a price"]),
    ],
)
def test_a_game_builds_with_its_fields_and_rolls(tmp_path, game, page, shown):
    folder = copy_of(game, tmp_path)
    sites.run(folder, "build", "--strict")
    text = article(folder / "site", page).get_text()
    assert [one for one in shown if one not in text] == []
