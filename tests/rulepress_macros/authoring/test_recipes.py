"""`rulepress new --recipe`, and the recipes as the manual tells a reader to use them."""

import re

import pytest

from rulepress_macros.authoring.recipes import recipes
from tests.support import sites
from tests.support.reading import article

GAMES = [name for name, recipe in recipes().items() if recipe.is_game]
ROLLS = [name for name in recipes() if name not in GAMES]


def blocks(page):
    manual = (sites.ROOT / "docs/authors" / page).read_text(encoding="utf-8")
    return re.findall(r'```\w+ title="(.*?)"\n(.*?)```', manual, re.DOTALL)


def test_the_manual_shows_every_recipe_as_it_is():
    games = [
        (f"{name}/{path}", text) for name in GAMES for path, text in recipes()[name].files.items()
    ]
    assert sorted(blocks("characters.md")[1:]) == sorted(games)
    rolls = [pair for name in ROLLS for pair in recipes()[name].files.items()]
    assert sorted(blocks("recipes.md")) == sorted(rolls)


@pytest.mark.parametrize("name", recipes())
def test_a_recipe_starts_a_book_with_its_roll_and_characters(tmp_path, name):
    sites.run(tmp_path, "new", "book", "--recipe", name)
    book = sites.without_pdfs(tmp_path / "book")
    sites.run(book, "build", "--strict")
    assert article(book / "site", "").select("rp-character")
    assert not list(book.rglob("*scout*"))


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_pasted_into_a_new_book(starter, name):
    sites.run(starter, "remove", "scout")
    (starter / "docs/gm-screen.md").unlink()
    (starter / "docs/bestiary.md").unlink()
    files = recipes()[name].files
    pages = [path.removeprefix("docs/") for path in files if path.startswith("docs/")]
    others = "".join(f"  - {page}\n" for page in pages if page != "index.md")
    sites.edit(starter / "mkdocs.yml", "  - gm-screen.md\n  - bestiary.md\n", others)
    for path, text in files.items():
        sites.write(starter / path, text)
    assert "No problems" in sites.run(starter, "check")


@pytest.mark.parametrize("name", ROLLS)
def test_a_core_roll_is_added_to_a_new_book(starter, name):
    for path, text in recipes()[name].files.items():
        with (starter / path).open("a", encoding="utf-8") as file:
            file.write(text)
    macros = ("roller", "odds_table", "odds_chart") if recipes()[name].mechanic else ("task_table",)
    with (starter / "docs/index.md").open("a", encoding="utf-8") as file:
        file.writelines(f'\n{{{{ {macro}("{name}") }}}}\n' for macro in macros)
    assert "No problems" in sites.run(starter, "check")


def test_an_unknown_name_and_the_help_list_every_recipe(tmp_path):
    refusal = sites.run(tmp_path, "new", "book", "--recipe", "../starter", status=1)
    assert not (tmp_path / "book").exists()
    for output in (refusal, sites.run(tmp_path, "new", "--help")):
        for name, recipe in recipes().items():
            assert re.search(rf"{name} +{recipe.about}", output)
