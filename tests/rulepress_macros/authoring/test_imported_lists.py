"""What an import lists of front matter, and that it writes its lists with the book."""

import json

import pytest

from rulepress.entries.declaration import ListDeclaration
from rulepress.text.words import Words
from rulepress_macros.cli.new import new
from rulepress_macros.pages.entries.faults import list_faults
from rulepress_macros.pages.entries.lists import Lists
from tests.support import sites
from tests.support.entries import candidates

NAMES = ["Adder", "Boar", "Crow", "Drake", "Eel", "Fox"]


@pytest.fixture
def folder(tmp_path):
    for at, name in enumerate(NAMES):
        front = f"name: True {name}\nlevel: {at % 3}\ncost: {at % 4}\nsecret: Plot {at % 2}"
        sites.write(tmp_path / f"notes/spells/{name}.md", f"---\n{front}\n---\nIt glows.")
        sites.write(tmp_path / f"notes/shown/{name}.md", f"---\n{front}\n---\nAt `= this.cost`.")
        block = f"statblock: true\nname: Dire {name}\nhp: {at + 1}\nac: {at % 3}\nspeed: {at % 2}"
        sites.write(tmp_path / f"notes/foes/{name}.md", f"---\n{block}\nsecret: Plot\n---\n")
    return tmp_path


def firsts(book):
    lists = json.loads(sites.run(book, "lists", "--json"))["lists"]
    assert {len(one["entries"]) for one in lists} == {len(NAMES)}
    entries = {one["key"]: one["entries"][0] for one in lists}
    return {key: (one["name"], {*map(str.lower, one["fields"])}) for key, one in entries.items()}


def test_front_matter_is_listed_once_it_is_printed_or_named(folder):
    told = sites.run(folder, "new", "book", "--from", "notes")
    assert "“Spells” leaves out front matter that its pages do not print: level, cost and" in told
    assert firsts(folder / "book") == {
        "foes": ("Dire Adder", {"hp", "ac", "speed"}),
        "shown": ("Adder", {"cost"}),
        "spells": ("Adder", set()),
    }
    sites.edit(folder / "book/rules/rulebook.toml", "columns = []", 'columns = ["Level"]')
    assert firsts(folder / "book")["spells"] == ("Adder", {"level"})


def test_an_import_that_is_stopped_while_it_seeks_lists_leaves_nothing(folder, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulepress_macros.authoring.importing.finishing.offers", stop)
    monkeypatch.setattr("rulepress_macros.cli.running.listen", lambda _: None)
    with pytest.raises(KeyboardInterrupt):
        new.callback(folder / "book", folder / "notes", None, "auto")
    assert not (folder / "book").exists()


def test_a_list_past_its_limit_is_cut_short_with_a_warning():
    (newt,) = candidates({"Newt.md": "4 HP, 1 Armor, 6 Move"})
    lists = Lists({"all": ListDeclaration(labels=("HP",))}, [newt] * 10_001, Words("english"))
    assert len(lists.by_key["all"].entries) == 10_000
    (fault,) = list_faults(lists, {})
    assert "10,000 entries at most" in str(fault)
