"""An import fits a recipe to the book's own words, or names those that would fit."""

import re
import shlex
import tomllib

import pytest

from rulepress.rules.lookups import Lookup
from rulepress_macros.authoring.recipes import recipes
from tests.support import sites
from tests.support.reading import article

MOVES = """When you run, roll +dash. When you lie, **roll +guile**. To hide, Roll +Guile.

When you haggle, roll +your best stat. On a strong hit, you win. On a weak hit, you pay.
"""
SAVES = "Make a MIG save or a *WIT* save. On a failed save, you must save again: a MIG save.\n"
NAMED = "A Dexterity save, or a Wisdom save. Failed save? A failed save means a Wisdom save.\n"
UNDER = "\nTo save, roll a d20 equal to or under the score.\n"
HIGH = "\nTo save, roll a d20 and add your modifier.\n"


def imported(folder, text, *options):
    sites.write(folder / "notes/index.md", f"# Play\n\n{text}")
    return sites.run(folder, "new", "book", "--from", "notes", *options)


def rules_of(book):
    return tomllib.loads((book / "rules/rulebook.toml").read_text(encoding="utf-8"))


def shown(book, *calls):
    sites.write(book / "docs/odds.md", "\n\n".join(f"{{{{ {call} }}}}" for call in calls))
    sites.run(sites.without_pdfs(book), "build")
    return [one.text for one in article(book / "site", "odds").select("p")]


def test_moves_take_the_books_stats_and_its_names_for_outcomes(tmp_path):
    sites.write(tmp_path / "notes/gm.md", "---\npublish: false\n---\nRoll +doom, roll +doom.")
    assert "Dash, Guile." in imported(tmp_path, MOVES, "--recipe", "vow")
    rules = rules_of(tmp_path / "book")
    assert rules["attributes"] == {"dash": "Dash", "guile": "Guile"}
    assert rules["phrases"] == {"roll +STAT": "vow"}
    outcomes = ("Strong hit", "Weak hit", "Miss")
    calls = (f'mechanic_chance("vow", "{one}", score=2, exact=true)' for one in outcomes)
    # Totals of 3 to 8 beat 2 to 7 faces of a d10, and 4 + 9 + 16 + 25 + 36 + 49 is 139.
    assert shown(tmp_path / "book", *calls) == ["139/600", "131/300", "199/600"]
    buttons = article(tmp_path / "book/site", "").select("[data-roll]")
    assert [one.text for one in buttons] == ["roll +dash", "roll +guile", "Roll +Guile"]


def test_a_game_leaves_its_own_world_behind(tmp_path):
    sites.write(tmp_path / "notes/characters.md", "# People")
    imported(tmp_path, SAVES, "--recipe", "lanterns")
    book = tmp_path / "book"
    rules = rules_of(book)
    assert rules["attributes"] == {"mig": "MIG", "wit": "WIT"}
    assert rules["phrases"] == {"STAT save": "save"}
    assert not re.search("Brawn|Lantern|Keepsakes", str(rules))
    assert shown(book, 'mechanic_chance("save", score=12, exact=true)') == ["3/5"]
    assert "- characters-2.md" in (book / "mkdocs.yml").read_text(encoding="utf-8")
    assert article(book / "site", "characters-2").select("rp-character")


@pytest.mark.parametrize("name", recipes())
def test_every_recipe_suits_an_import_whatever_its_words(tmp_path, name):
    awkward = "Roll +level, +name or +ёж: roll +name, roll +ёж. A HP roll, XP roll or HP roll.\n"
    imported(tmp_path, MOVES + SAVES + awkward, "--recipe", name)
    assert "No problems" in sites.run(tmp_path / "book", "check")


def test_one_use_is_enough_for_a_recipe_that_was_asked_for(tmp_path):
    imported(tmp_path, "Make a WIL save.", "--recipe", "nerve")
    assert rules_of(tmp_path / "book")["attributes"] == {"wil": "WIL"}


def test_a_book_without_the_phrases_gets_none(tmp_path):
    assert "found no attributes" in imported(tmp_path, "A marsh.", "--recipe", "tides")
    assert "phrases" not in rules_of(tmp_path / "book")
    assert "No problems" in sites.run(tmp_path / "book", "check")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (MOVES + "\nRoll a d6 against two d10.", ["vow"]),
        (MOVES + "\nRoll 2d6 and add a stat. Swords deal d6, and axes d10.", ["tides", "gambit"]),
        (MOVES, ["tides", "gambit", "effort", "vow"]),
        (SAVES + UNDER, ["lanterns", "nerve"]),
        (NAMED + HIGH, ["trial"]),
        (SAVES + UNDER + HIGH, ["lanterns", "trial", "nerve"]),
        (
            "## Grit\n\n## Luck\n\nA grit save, luck save or grit save." + UNDER,
            ["lanterns", "nerve"],
        ),
        ("You must save. On a failed save, or the next save, or a failed save." + UNDER, []),
        ("An Attack roll, a Damage roll, a Weapon attack, a Spell attack, an Attack roll.", []),
    ],
)
def test_an_import_names_the_recipes_that_fit_and_takes_none(tmp_path, text, named):
    advice = imported(tmp_path, text).partition("Needs attention:")[2]
    assert re.findall(r"(?m)^    (\w+)  ", advice) == named
    assert "mechanics" not in rules_of(tmp_path / "book")


def test_the_command_that_is_offered_works(tmp_path):
    command = re.search("import again: rulepress (.*)", imported(tmp_path, NAMED + HIGH))[1]
    assert "Needs attention" not in sites.run(tmp_path, *shlex.split(command))
    book = tmp_path / "with-recipe/book"
    assert rules_of(book)["attributes"] == {"dex": "Dexterity", "wis": "Wisdom"}
    assert "site_name: Book\n" in (book / "mkdocs.yml").read_text(encoding="utf-8")


def test_a_recipe_that_the_book_contradicts_is_questioned(tmp_path):
    assert "nerve may not suit" in imported(tmp_path, NAMED + HIGH, "--recipe", "nerve")


def test_checks_that_name_a_skill_are_tied_to_a_table_that_reaches_30(tmp_path):
    imported(tmp_path, "A Wisdom (Perception) or Strength (Athletics) check.", "--recipe", "trial")
    rules = rules_of(tmp_path / "book")
    assert rules["phrases"] == {"STAT check": "trial"}
    table = Lookup(rules["lookups"]["score_modifier"]["rows"])
    assert [table.at(one) for one in range(1, 31)] == [(one - 10) // 2 for one in range(1, 31)]


def test_what_is_lost_more_often_than_it_is_rolled_is_a_track(tmp_path):
    text = "To eat, roll +food. Suffer -1 food, or –food. Once, take -1 dash.\n\n- guile\n- guile\n"
    assert "start at 5: Food." in imported(tmp_path, MOVES + text, "--recipe", "vow")
    rules = rules_of(tmp_path / "book")
    assert rules["attributes"] == {"dash": "Dash", "guile": "Guile"}
    assert rules["character"]["food"] == {"kind": "track", "name": "Food", "maximum": 5}
    shown(tmp_path / "book")
    assert "roll +food" in [
        one.text for one in article(tmp_path / "book/site", "").select("button")
    ]
