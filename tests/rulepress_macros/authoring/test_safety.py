"""Nothing of the author's is lost."""

import subprocess

import pytest
import yaml

from rulepress.files import load_rulebook
from rulepress_macros.authoring.navigation import with_page, without_page
from tests.support import sites
from tests.support.spreadsheets import add, added, contents

TABLE = "Level,XP,HD,Swim\n1,0,1d6,10%\n2,100,2d6,20%\n"
BY_HAND = """\
format = 1
name = "Diver"
highest_level = 12  # as in the second printing
xp = { start = [0, 100], add = 900 }

# Swimming is from the boxed set
[columns.swim]
name = "Swim"
kind = "chance"
values = { start = 10, add = 4 }

# What a diver gains
[features.boat]
name = "Boat"
level = 2
text = \"""
[A small one]
# with oars\"""
"""


def diver(folder):
    return folder / "rules/classes/diver.toml"


def names(folder):
    return {one.name for one in load_rulebook(folder / "rules").classes.values()} - {"Scout"}


def test_what_was_written_by_hand_is_replaced_only_on_request(starter):
    sites.write(diver(starter), BY_HAND)
    refusal = add(starter, TABLE, name="diver.csv", status=1)
    for loss in ("highest level: 12 to 2", "XP: a formula", "Swim: a formula", "--replace"):
        assert loss in refusal
    assert "Changed the highest level: 12 to 2" in add(
        starter, TABLE, "--replace", name="diver.csv"
    )
    assert added(starter, "diver").columns["swim"].values == ("10%", "20%")
    text = diver(starter).read_text(encoding="utf-8")
    assert "boxed set\n[columns.swim]" in text and "2  # as in the second printing" in text
    assert BY_HAND[BY_HAND.index("# What a diver") :] in text


def test_a_formula_that_agrees_with_the_table_stays(starter):
    agreeing = BY_HAND.replace("= 12", "= 2").replace("add = 4", "add = 10")
    sites.write(diver(starter), agreeing)
    add(starter, TABLE, name="diver.csv")
    assert diver(starter).read_text(encoding="utf-8").startswith(agreeing)
    assert added(starter, "diver").hit_dice.values == ("1d6", "2d6")


@pytest.mark.parametrize(
    "part",
    [
        'hit_dice = { each_level = "1d8" }',
        "[xp]\nstart = 0\nadd = 7",
        '[columns]\ns = { name = "Swim", values = [1, 2] }',
        'columns.swim.name = "Swim"\ncolumns.swim.values = 3',
    ],
)
def test_every_way_to_write_a_table_in_toml(starter, part):
    sites.write(diver(starter), f'format = 1\nname = "Diver"\nhighest_level = 2\n{part}')
    assert "--replace" in add(starter, TABLE, name="diver.csv", status=1)
    add(starter, TABLE, "--replace", name="diver.csv")
    rules = added(starter, "diver")
    assert (rules.xp, rules.hit_dice.values) == ((0, 100), ("1d6", "2d6"))
    assert [column.values for column in rules.columns.values()] == [("10%", "20%")]


def test_an_edited_cell_survives_until_the_table_contradicts_it(starter):
    add(starter, TABLE, name="diver.csv")
    sites.edit(diver(starter), '"20%"', '"25%"')
    report = add(starter, TABLE.replace("100", "150"), name="diver.csv")
    assert "Kept your edit of Swim" in report and "XP: level 2 from 100 to 150" in report
    assert "“25%” to “30%”" in add(starter, TABLE.replace("20%", "30%"), name="diver.csv", status=1)
    assert "Kept the column Swim" in add(starter, TABLE.replace("Swim", "Row"), name="diver.csv")
    assert added(starter, "diver").columns["swim"].values == ("10%", "25%")


def test_a_class_that_the_first_release_wrote_is_still_updated(starter):
    sites.write(
        diver(starter),
        'format = 1\nname = "Diver"\nhighest_level = 1\nxp = [\n    0, # level 1\n]\n\n'
        '[hit_dice]\nvalues = [\n    "1d4", # level 1\n]\n\n'
        '[columns.row]\nname = "Row"\nvalues = [\n    3, # level 1\n]\nsource = "diver"\n',
    )
    add(starter, TABLE, name="diver.csv")
    rules = added(starter, "diver")
    assert (rules.xp, list(rules.columns)) == ((0, 100), ["swim"])


def test_figures_that_left_the_table_are_removed_or_named(starter):
    add(starter, TABLE, name="diver.csv")
    other = "Level,XP to next,Hits\n1,500,1d8\n2,900,2d8\n"
    kept = add(starter, other, "--name", "Diver", name="second-draft.csv")
    assert "not being in this table: XP, hit dice and Swim" in kept
    removed = add(starter, "Level,Row\n1-2,3\n", name="diver.csv")
    assert "Removed XP" in removed and "Removed hit dice" in removed
    assert (added(starter, "diver").xp, added(starter, "diver").hit_dice) == (None, None)


def test_a_dry_run_and_a_second_run_change_nothing(starter):
    sites.write(starter / "diver.csv", TABLE + "* A note\n")
    before = contents(starter)
    assert "Would update mkdocs.yml" in sites.run(starter, "add", "diver.csv", "--dry-run")
    assert contents(starter) == before
    sites.run(starter, "add", "diver.csv")
    assert "up to date already" in sites.run(starter, "add", "diver.csv")


@pytest.mark.parametrize("line", ['hit_dice = "1d6"', 'notes = "text"', "columns = 3", "xp = ["])
def test_a_broken_class_file_is_named_and_left(starter, line):
    sites.write(diver(starter), f'format = 1\nname = "Diver"\nhighest_level = 2\n{line}\n')
    assert "diver.toml" in add(starter, TABLE, name="diver.csv", status=1)


def test_a_result_that_would_not_load_is_not_written(starter):
    assert "would not load" in add(starter, TABLE.replace("2d6", "2d"), status=1)
    sites.write(starter / "rules/classes/other.toml", "format = ")
    assert "other problems already" in add(starter, TABLE)


def test_two_commands_at_once_lose_neither_table(starter):
    add(starter, TABLE, name="diver.csv")
    runs = []
    for part in ("saves", "skills", "spells"):
        sites.write(starter / f"diver-{part}.csv", f"Level,{part}\n1-2,9\n")
        command = [sites.BIN / "rulepress", "add", f"diver-{part}.csv"]
        runs.append(subprocess.Popen(command, cwd=starter, stdout=subprocess.DEVNULL))
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert added(starter, "diver").columns.keys() == {"swim", "saves", "skills", "spells"}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["Sheet1.csv", "--name", "Elf"], ["Sheet1 (1).csv", "--name", "Imp"], {"Elf", "Imp"}),
        (["draft.csv", "--name", "Elf"], ["draft.csv", "--name", "Imp"], {"Elf", "Imp"}),
        (["ガード.csv"], ["カート.csv"], {"ガード", "カート"}),
        (["Élan.csv"], ["Elan.csv"], {"Élan", "Elan"}),
        (["कवि.csv"], ["कौवा.csv"], {"कवि", "कौवा"}),
        (["elf.csv"], ["elf.csv", "--name", "Imp"], {"Imp"}),
        (["elf.csv"], ["Elf - Sheet1.csv"], {"Elf"}),
    ],
)
def test_which_tables_make_one_class(starter, first, second, expected):
    for name, *flags in (first, second, second):
        add(starter, TABLE, *flags, name=name)
    assert names(starter) == expected


def test_a_second_unnamed_file_must_say_whose_it_is(starter):
    add(starter, TABLE, "--name", "Elf", name="Sheet1.csv")
    assert "--to elf" in add(starter, TABLE, name="Sheet1 (1).csv", status=1)
    add(starter, "Level,Save\n1-2,14\n", "--to", "Elf", name="Sheet1 (2).csv")
    assert list(added(starter, "elf").columns) == ["swim", "save"]


def test_only_a_part_of_a_class_joins_it_and_in_either_order(starter):
    add(starter, "Level,Save\n1,14\n2+,13\n", name="deep-diver-saves.csv")
    add(starter, TABLE + "3,200,3d6,30%\n", name="deep-diver.csv")
    assert "--to deep-diver" in add(starter, "Level,Ride\n1-3,5%\n", name="deep-diver-knight.csv")
    assert names(starter) == {"Deep-Diver", "Deep-Diver-Knight"}
    columns = added(starter, "deep-diver").columns
    assert (list(columns), columns["save"].value(3)) == (["swim", "save"], 13)


def test_columns_follow_the_tables_order(starter):
    add(starter, "Level,XP,A,B\n1,0,x,x\n")
    add(starter, "Level,Z\n1,x\n", name="cutpurse-skills.csv")
    add(starter, "Level,XP,C,B,A,D\n1,0,x,x,x,x\n")
    assert list(added(starter).columns) == ["c", "b", "a", "d", "z"]


@pytest.mark.parametrize(
    ("nav", "expected"),
    [
        (
            "\n  - a.md\n  -\n    Screen: gm-screen.md\n",
            ["a.md", "n.md", {"Screen": "gm-screen.md"}],
        ),
        ("\n- Rules:\n    - a.md  # first\nextra: {}", [{"Rules": ["a.md"]}, "n.md"]),
        (" [a.md, print.md]", ["a.md", "n.md", "print.md"]),
        (" [a.md]", ["a.md", "n.md"]),
        (" &pages\n  - !ENV [HOME_PAGE, a.md]\n", [["HOME_PAGE", "a.md"], "n.md"]),
    ],
)
def test_a_page_goes_into_and_out_of_any_nav(nav, expected):
    def loaded(text):
        return yaml.load(text, yaml.BaseLoader)["nav"]

    edited = with_page(f"nav:{nav}", "n.md")
    assert loaded(edited) == expected
    assert loaded(without_page(edited, "n.md")) == loaded(f"nav:{nav}")
