"""What an import and `add` make of the level tables in a page."""

from tests.support import sites
from tests.support.spreadsheets import add, added


def table(*headings, rows):
    lines = [("Level", *headings), ["--"] * (len(headings) + 1)]
    lines += [(str(level), *row.split()) for level, row in enumerate(rows, 1)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


MAIN = table("XP", "HD", rows=["0 1d6", "1,500 2d6", "3,000 3d6"])
SKILLS = table("Climb", rows=["10%", "20%", "30%"])
BARE = table("XP", "HD", "Poison", rows=["0 1 14", "1,500 2 13", "3,000 2+1 12"])
MODERN = table("Edge", "Gifts", "Focus", rows=["+2 Ward 2", "+2 Sight 4", "+3 Step 8"])


def test_an_import_declares_what_is_plain_and_offers_the_rest(tmp_path):
    pages = {
        "delver": f"# Delver\n\n## Level progression\n\n{MAIN}\n## Skills\n\n{SKILLS}",
        "reeve": f"# Reeve\n\n{BARE}",
        "quoted": "# Tinker\n\n" + "".join(f"> {line}\n" for line in MAIN.splitlines()),
        "mage": f"# Mage\n\n## Reaching 9th level\n\n{MAIN}",
        "both": f"# Classes\n\n## Elf\n\n{MAIN}\n## Dwarf\n\n{MAIN}",
        "secret": f"---\ndraft: true\n---\n# Spy\n\n{MAIN}",
        "experience": f"# Growth\n\n{table('XP', 'Edge', rows=['0 +2', '300 +2', '900 +3'])}",
    }
    for name in ("Seer", "Witch", "Monk"):
        pages[name] = f"# {name}\n\n## Equipment\n\n**The {name}**\n\n{MODERN}"
    for name, text in pages.items():
        sites.write(tmp_path / "notes" / f"{name}.md", text)
    said = sites.run(tmp_path, "new", "book", "--from", "notes")
    docs = tmp_path / "book" / "docs"
    copies = {name: (docs / f"{name}.md").read_text(encoding="utf-8") for name in pages}
    assert {name for name in pages if copies[name] != pages[name]} == {
        *("delver", "both", "Seer", "Witch", "Monk")
    }
    assert copies["delver"].count("<!-- class: Delver -->\n\n| Level") == 2
    assert "<!-- class: Seer -->" in copies["Seer"]
    assert "Made 6 classes" in said
    offered = [line.strip() for line in said.partition("Needs attention:")[2].splitlines()]
    assert [line for line in offered if "<!-- class" in line] == [
        "mage.md: line 5: <!-- class: Mage -->",
        "quoted.md: line 3: <!-- class: Tinker -->",
        "reeve.md: line 3: <!-- class: Reeve; save: Poison; hit die: d6 -->",
    ]


def test_add_names_the_tables_of_a_page(starter):
    page = f"# Classes\n\n## Delver\n\n{MAIN}\n## Others\n\n**Reeve**\n\n{BARE}"
    assert "“Delver” and “Reeve”. Choose one" in add(starter, page, name="all.md", status=1)
    assert "the table “Reeve”" in add(starter, page, "--sheet", "reeve", name="all.md")
    assert list(added(starter, "reeve").columns) == ["poison"]
    assert "the table “Delver”" in add(starter, page, "--sheet", "1", name="all.md")


def test_tables_of_one_name_are_told_apart_and_a_part_joins_the_pages_class(starter):
    page = f"## Levels\n\n{MAIN}\nOr:\n\n{BARE}\n## Skills\n\n{SKILLS}"
    said = add(starter, page, name="delver.md", status=1)
    assert "“Levels (1)”, “Levels (2)” and “Skills”" in said
    add(starter, page, "--sheet", "1", name="delver.md")
    add(starter, page, "--sheet", "Skills", name="delver.md")
    assert list(added(starter, "delver").columns) == ["climb"]


def test_add_blames_a_line_under_the_header_that_is_too_long(starter):
    page = "| **Level** | Poison |\n|--|--|--|\n| **1** | 13 |\n"
    said = add(starter, page, name="delver.md", status=1)
    assert "line 2, has 3 cells, and the header above it has 2" in said
