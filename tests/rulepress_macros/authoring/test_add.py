import csv
import datetime
import io
import tomllib

import pytest
from openpyxl import Workbook

from tests.support import sites
from tests.support.spreadsheets import add, added

CLEAN = (sites.FIXTURES / "cutpurse.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def separated(separator):
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(ROWS)
    return output.getvalue()


def assert_is_the_cutpurse(rules):
    assert rules.xp == (0, 1300, 2600, 105_000)
    assert rules.hit_dice.values == ("1d4", "2d4", "3d4", "3d4+2*")
    assert {key: (column.kind, column.values) for key, column in rules.columns.items()} == {
        "title": ("text", ("Débutant", "Lurker", "Lurker, 3rd", "Shadow")),
        "to_hit": ("text", ("20 [0]", "20 [0]", "18 [+2]", "18 [+2]")),
        "poison": ("text", (14, 13, 12, 11)),
        "rays": ("text", (15, 15, 13, 12)),
        "scale": ("chance", ("70%", "75%", "80%", "85%")),
        "listen": ("chance", ("1-in-6", "2-in-6", "3-in-6", "4-in-6")),
        "filch": ("chance", ("-", "35%", "70%", "110%")),
    }


SAVED = {
    "clean": (CLEAN, "UTF-8 text, separated by commas"),
    "bom": (separated(",").encode("utf-8-sig"), "UTF-8"),
    "utf-16": (separated("\t").encode("utf-16"), "UTF-16LE text, separated by tabs"),
    "windows": (
        separated(";").replace("1,300", "1.300").encode("cp1252"),
        "Windows-1252 text, separated by semicolons",
    ),
    "title": (
        "Cutpurse levels,,,\n,,,\n" + CLEAN.replace("\n", "\n\n"),
        "Skipped, above the header: “Cutpurse levels”",
    ),
    "words": (
        CLEAN.replace("Level,Title,XP,HD", " LEVEL ,title,Exp. Points,Hit dice")
        .replace("\n1,", "\n1st,")
        .replace('"1,300"', "1 300"),
        "experience",
    ),
    "points": (CLEAN.replace(",14,15,", ",14.0,15.00,"), "bare numbers"),
    "percent places": (separated(";").replace("%", ",00%"), "a skill"),
    "footnote": (CLEAN + "* Constitution no longer applies\n", "Kept as a footnote"),
    "margin": ("".join(f",{line}\n" for line in CLEAN.splitlines()), "levels 1 to 4"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it(starter, form):
    content, reported = SAVED[form]
    assert reported in add(starter, content)
    assert_is_the_cutpurse(added(starter))


def workbook(rows, *merges):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active.iter_rows() for cell in row):
        text = str(cell.value)
        if text.endswith("%"):
            cell.value, cell.number_format = int(text[:-1]) / 100, "0%"
        elif text.replace(",", "").isdigit():
            cell.value = int(text.replace(",", ""))
    for merge in merges:
        book.active.merge_cells(merge)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def test_a_workbook_with_percent_cells_and_a_merged_title(starter):
    add(starter, workbook([["Cutpurse level"], *ROWS], "A1:J1"), name="cutpurse.xlsx")
    assert_is_the_cutpurse(added(starter))


def test_a_header_of_two_rows(starter):
    add(starter, "Level,XP,Saving throws,,Spells,\n,,Death,Wands,1,2\n1,0,13,14,1,-\n")
    columns = added(starter).columns.values()
    assert [(one.group, one.name, one.kind) for one in columns] == [
        ("Saving throws", "Death", "save"),
        ("Saving throws", "Wands", "save"),
        ("Spells", "1", "text"),
        ("Spells", "2", "text"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"2,600"', "900", "Cell C4 (XP, level 3) reads “900”, but XP must rise"),
        ('"2,600"', "2.6", "Write a whole number"),
        ('"2,600"', "2,600", "has split in two"),
        ("\n3,", "\n5,", "no row for level 3"),
        ("\n3,", "\n2,", "gives level 2 again"),
        ("\n3,", "\n2-Mar,", "date"),
        ("Level", "Rank", "heading called Level"),
        ("Rays", "POISON", "repeats"),
        ("Shadow", "Shadow\n" + "x,y\n" * 2_000, "1,000 rows"),
    ],
    ids=range(9),
)
def test_a_faulty_table_is_refused_and_nothing_is_written(starter, old, new, advice):
    assert advice in add(starter, CLEAN.replace(old, new), status=1)
    assert not list(starter.rglob("cutpurse.[tm]*"))


def test_workbook_cells_that_lost_their_meaning(starter):
    for value, advice in ((datetime.date(2020, 1, 2), "into a date"), ("=A2*2", "no saved result")):
        assert advice in add(
            starter, workbook([["Level", "Listen"], [1, value]]), name="a.xlsx", status=1
        )
    assert "cannot be opened" in add(starter, CLEAN, name="b.xlsx", status=1)


def test_ambiguous_columns_say_how_to_declare_them(starter):
    assert '--save "Poison,Rays"' in add(starter, CLEAN)
    assert "level 2 reads “7S%”" in add(starter, CLEAN.replace("75%", "7S%"), name="other.csv")
    add(starter, CLEAN, "--save", "poison", "--percent", "Rays")
    columns = added(starter).columns
    assert (columns["poison"].check(1).odds() * 20, columns["rays"].check(1).odds() * 100) == (
        7,
        15,
    )


@pytest.mark.parametrize(
    ("column", "advice"),
    [
        ("Save 15 31", "level 2 reads “31”, which a d20 cannot reach"),
        ("Listen 1-2 03-Jan", "level 2 reads “03-Jan”, which looks like a date"),
        ("Climb 12.5% 17.5%", "a chance is a whole percentage"),
    ],
)
def test_a_likely_slip_is_pointed_out(starter, column, advice):
    assert advice in add(starter, "Level,{}\n1,{}\n2,{}\n".format(*column.split()))


def test_a_second_download_updates_the_same_class(starter):
    add(starter, CLEAN.replace("Scale", "Climb"))
    add(starter, CLEAN, name="cutpurse (1).csv")
    assert_is_the_cutpurse(added(starter))


def test_a_second_table_left_short_is_named(starter):
    add(starter, CLEAN)
    add(starter, "Level,Spells\n1-4,1\n", name="cutpurse-spells.csv")
    longer = CLEAN + "5,Shade,200000,4d4\n"
    assert "spreadsheet “cutpurse-spells”" in add(starter, longer, status=1)
    assert "both files" in add(
        starter, "Level,Spells\n1-5,1\n", name="cutpurse-spells.csv", status=1
    )
    sites.run(starter, "add", "cutpurse-spells.csv", "cutpurse.csv")
    assert added(starter).columns["spells"].values == (1, 1, 1, 1, 1)


def test_adding_again_updates_the_table_and_keeps_the_authors_work(starter):
    add(starter, CLEAN, "--save", "Poison")
    page, file = starter / "docs" / "cutpurse.md", starter / "rules" / "classes" / "cutpurse.toml"
    sites.edit(page, "## Advancement", "My own prose.\n\n## Advancement")
    sites.edit(file, "highest_level = 4", "highest_level = 4\nrequires = { dex = 9 }  # my comment")
    sites.edit(
        file, "[columns.rays]", '[columns.luck]\nname = "Luck"\nvalues = 3\n\n[columns.rays]'
    )
    add(starter, CLEAN.replace("1,300", "1,400").replace("Scale", "Climb"))
    rules = added(starter)
    assert (rules.xp[1], rules.requires, rules.columns["poison"].kind) == (1400, {"dex": 9}, "save")
    assert rules.columns.keys() & {"scale", "climb", "luck"} == {"climb", "luck"}
    assert "My own prose." in page.read_text(encoding="utf-8")
    assert "# my comment" in file.read_text(encoding="utf-8")
    assert (starter / "mkdocs.yml").read_text(encoding="utf-8").count("cutpurse.md") == 1


def test_a_changed_footnote_replaces_the_old_and_a_moved_page_is_found(starter):
    add(starter, CLEAN + "* Old note\n")
    sites.edit(starter / "rules/classes/cutpurse.toml", "notes = [", 'notes = [\n    "Mine",')
    (starter / "docs/cutpurse.md").rename(starter / "docs/moved.md")
    add(starter, CLEAN + "* New note\n")
    assert added(starter).notes == ("Mine", "* New note")
    assert not (starter / "docs/cutpurse.md").exists()


def test_a_second_table_cannot_overwrite_a_column(starter):
    add(starter, CLEAN)
    assert "already has a column" in add(
        starter, "Level,Poison\n1-4,1\n", name="cutpurse-spells.csv", status=1
    )
    assert_is_the_cutpurse(added(starter))


def test_one_die_in_every_row_is_added_at_each_level_and_replaces_the_example(starter):
    add(starter, "Level,XP,HD\n1,0,d8\n2,900,d8\n", name="scout.csv")
    scout = added(starter, "scout")
    assert (str(scout.hit_dice.line(2)), scout.abilities) == ("2d8", {})


def test_thousands_that_split_into_an_empty_column_are_noticed(starter):
    assert "1,500 split in two" in add(
        starter, "Level,XP,HD,Notes\n1,0,1d6,\n2,1,500,2d6\n", status=1
    )


def test_a_second_table_in_level_bands_joins_its_class(starter):
    for name in ("hedge-witch.csv", "hedge-witch-saves.csv", "hedge-witch.csv"):
        output = sites.run(starter, "add", sites.FIXTURES / name)
    assert "--hit-die d6" in output
    document = tomllib.loads(
        (starter / "rules" / "classes" / "hedge-witch.toml").read_text(encoding="utf-8")
    )
    assert document["columns"]["curses"]["values"] == [15, 14, 14, 12, 12]
