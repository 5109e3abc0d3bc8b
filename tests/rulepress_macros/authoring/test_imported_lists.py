"""An import declares the lists that it finds, and `rulepress lists` offers those left out."""

import json
import re
import textwrap

import pytest
import yaml

from tests.support import sites
from tests.support.reading import article, words

NAMES = ["Bär", "Dachs", "Elch", "Fuchs", "Gämse", "Hirsch", "Iltis", "Luchs"]
PAGES = {
    f"Größere Tiere/{name}.md": f"# {name}\n\n**Leben:** {at + 2}\n\n**Rüstung:** {at % 3}\n\n"
    f"**Tempo:** {at + 6}\n" + (f"\n**Moral:** {at + 4}\n" if name != "Iltis" else "")
    for at, name in enumerate(NAMES)
} | {"index.md": "# Start", "list-of-großere-tiere.md": "# Meine Seite"}


@pytest.fixture
def imported(tmp_path):
    for name, text in PAGES.items():
        sites.write(tmp_path / "notes" / name, text)
    said = sites.run(tmp_path, "new", "book", "--from", "notes")
    return sites.without_pdfs(tmp_path / "book"), said


def names_listed(book):
    lists = json.loads(sites.run(book, "lists", "--json"))["lists"]
    return {one["name"]: [entry["name"] for entry in one["entries"]] for one in lists}


def test_a_list_is_declared_and_has_a_page_of_its_own_in_the_menu(imported):
    book, said = imported
    assert "Made 1 list, under “Lists” in the menu: Größere Tiere (8)." in said
    assert "“Iltis” lacks the field “Moral”" in said
    nav = yaml.safe_load((book / "mkdocs.yml").read_text(encoding="utf-8"))["nav"]
    assert nav[-3:] == [{"Lists": ["list-of-großere-tiere-2.md"]}, "random-tables.md", "print.md"]
    sites.edit(book / "rules/rulebook.toml", 'name = "Größere Tiere"', 'name = "Wild *& Co*"')
    sites.run(book, "build")
    assert "Meine Seite" in words(article(book / "site", "list-of-großere-tiere"))
    page = article(book / "site", "list-of-großere-tiere-2")
    assert words(page.h1).startswith("Wild *& Co*")
    assert [words(link) for link in page.select("tbody a")] == NAMES


def test_an_undeclared_list_is_offered_with_lines_that_declare_it(imported):
    book, _ = imported
    assert "1 list declared, 0 more found." in sites.run(book, "lists")
    rules = sites.write(book / "rules/rulebook.toml", "format = 1\n")
    (book / "docs/list-of-großere-tiere-2.md").write_text("# Leer", encoding="utf-8")
    assert names_listed(book) == {}
    lines = "".join(re.findall(r"(?m)^    .*\n", sites.run(book, "lists")))
    sites.write(rules, f"format = 1\n{textwrap.dedent(lines)}")
    assert names_listed(book) == {"Größere Tiere": NAMES}
