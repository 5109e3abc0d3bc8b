"""The manual's examples run, and say what the product says."""

import doctest
import json
import re
import shlex
import shutil

import pytest
from bs4 import BeautifulSoup

from rulepress.files import load_rulebook
from rulepress.random_tables.results import read_cell
from rulepress_macros.authoring.new import STARTER
from rulepress_macros.macros import MACROS
from tests.support import sites
from tests.support.reading import squeezed

MANUAL = sites.ROOT / "docs" / "authors"


def read(page):
    return (MANUAL / page).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r'```(\w+)(?: title="(.*?)")?\n(.*?)```', read(page), re.DOTALL)


def write_files(page, folder):
    """Blocks with one title make one file."""
    files = {}
    for _, name, text in blocks(page):
        if name:
            files[name] = files.get(name, "") + text
    for name, text in files.items():
        sites.write(folder / name, text)


def built(folder, page):
    sites.run(sites.without_pdfs(folder), "build")
    html = (folder / "site" / page / "index.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser").article


@pytest.mark.parametrize("page", ["index.md", "dice.md"])
def test_console_sessions(page, tmp_path):
    folder, output = tmp_path, ""
    rules = sites.word_file(f"{WEATHER}\nA bog newt bites for 1d4.")
    (folder / "House rules.docx").write_bytes(rules)
    for language, name, text in blocks(page):
        if name or language == "csv":
            sites.write(folder / (name or "ranger.csv"), text)
        for line in text.splitlines() if language == "console" else ():
            if line.startswith("$ cd "):
                folder /= line.removeprefix("$ cd ")
            elif line.startswith("$ rulepress "):
                output = sites.run(folder, *shlex.split(line)[2:])
            else:
                assert squeezed(line) in squeezed(output)


def test_python_examples():
    result = doctest.testfile(str(MANUAL / "python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_rules_examples_make_a_site_with_the_adoption_example(starter):
    for path in (
        starter / "rules/classes/scout.toml",
        starter / "docs/gm-screen.md",
        starter / "docs/index.md",
        starter / "docs/bestiary.md",
    ):
        path.unlink()
    write_files("rules.md", starter)
    write_files("publishing.md", starter)
    page = starter / "docs" / "scout.md"
    sites.write(page, page.read_text(encoding="utf-8").replace("scout", "tinker"))
    assert len(load_rulebook(starter / "rules").claims) == 4
    assert "No problems" in sites.run(starter, "check")


def test_every_macro_is_documented_by_an_example_that_builds(tmp_path):
    examples = re.findall(r"`(\{\{ .*? \}\})`", read("macros.md"))
    assert {re.search(r"\w+", example)[0] for example in examples} == set(MACROS)
    folder = sites.bundled_copy(tmp_path)
    sites.write(folder / "docs" / "gm-screen.md", "# Screen")
    lookup = "[lookups.modifier]\nrows = { 3-10 = 0, 11-18 = 1 }\n\n[figures]"
    creatures = '[lists.creatures]\nfrom = ["bestiary.md"]\n\n'
    sites.edit(folder / "rules" / "rulebook.toml", "[figures]", creatures + lookup)
    shutil.copy(STARTER / "docs" / "bestiary.md", folder / "docs")
    sites.write(
        folder / "docs" / "odds.md",
        "\n\n".join(["# All {#comparison}", "## Too {#sneaking}", *examples]),
    )
    assert "No problems" in sites.run(folder, "check")


def test_the_first_macro_reads_as_shown(starter):
    write_files("macros.md", starter)
    assert re.search(r"(?m)^> (.*)", read("macros.md"))[1] in built(starter, "luck").text


def test_the_settings_do_what_is_said(tmp_path):
    write_files("settings.md", tmp_path)
    sites.write(tmp_path / "docs/index.md", "# Home")
    assert "No problems" in sites.run(tmp_path, "check")
    page = built(tmp_path, "marsh")
    assert "The marsh: a guide" in page.h1.text
    assert not page.select("[data-roll]")


def test_the_first_page_has_its_warning_die_and_link(starter):
    write_files("pages.md", starter)
    sites.write(starter / "docs/marsh.md", "# Marsh")
    warning = built(starter, "newts").select_one(".warning")
    assert warning.select_one("[data-roll]").text == "1d4"
    assert warning.find("a", href="../marsh/").text == "the marsh"


def test_the_herbs_make_the_lists_that_are_said(tmp_path):
    sites.write(tmp_path / "notes/index.md", "# Home")
    sites.run(tmp_path, "new", "book", "--from", "notes")
    write_files("reference.md", book := tmp_path / "book")
    session = next(text for language, _, text in blocks("reference.md") if language == "console")
    assert session.removeprefix("$ rulepress lists\n") in sites.run(book, "lists")
    assert [one.text for one in built(book, "gathering").select("tbody a")] == [
        "Sundew",
        "Marsh mallow",
    ]


def test_the_embedded_table_rolls_in_both_places(starter):
    write_files("links.md", starter)
    copy, original = built(starter, "travel").select("[data-roll-table]")
    assert copy.find_parent(class_="rp-embed")
    assert copy["data-roll-table"] == original["data-roll-table"]


def test_the_secrets_are_kept(starter):
    write_files("privacy.md", starter)
    sites.write(starter / "docs/smugglers-map.png", "A map")
    report = next(text for language, _, text in blocks("privacy.md") if language == "text")
    assert report in sites.run(sites.without_pdfs(starter), "build")
    mill = (starter / "site/mill/index.html").read_text(encoding="utf-8")
    assert "The miller is missing." in mill
    assert "reeve" not in mill


def test_the_first_field_is_every_characters(starter):
    _, name, text = blocks("characters.md")[0]
    sites.write(starter / name, (starter / name).read_text(encoding="utf-8") + text)
    assert "Torches" in built(starter, "scout").text


def test_every_shape_of_table_is_read_as_its_words_say(starter):
    section = read("tables.md").split("## What counts as a table")[1].split("\n## ")[0]
    shapes = section.split("\n### ")[1:]
    assert shapes
    for number, shape in enumerate(shapes):
        sites.write(starter / f"docs/{number}.md", f"# {shape}")
    tables = json.loads(sites.run(starter, "tables", "--json"))["tables"]
    for number, shape in enumerate(shapes):
        found = [table for table in tables if table["page"] == f"{number}.md"]
        said = re.findall(r"(\d+) on `(.+?)` gives “(.+?)”", " ".join(shape.split()))
        assert said, shape
        by_dice = {table["dice"]: table for table in found}
        assert [*by_dice] == [*dict.fromkeys(one[1] for one in said)], shape
        for total, dice, result in said:
            table = by_dice[dice]
            rows = [row for row in table["rows"] if row["low"] <= int(total) <= row["high"]]
            assert [row["result"] for row in rows] == [result]
            assert not table["problems"]


def test_each_languages_words_make_a_table_that_rolls_again(starter):
    languages = re.findall(r"(?m)^\| (\w+) \| `(.*?)` \| `(.*?)` \| `(.*?)` \|$", read("tables.md"))
    assert len(languages) == 7
    for name, die, row, result in languages:
        page = f"# {name}\n\n| {die} | A |\n|--|--|\n| 1-5 | B |\n| {row} | {result} |\n"
        sites.write(starter / f"docs/{name}.md", page)
        assert read_cell(result, (0, 0), {}).again
    listing = sites.run(starter, "tables")
    assert all(f"{name} (d6, 2 rows)" in listing for name, *_ in languages)
    assert " 0 problems" in listing


def test_the_dice_in_the_text_need_no_setting(starter):
    rows = re.search(r"(?s)\| Written \|(.*?)\| `([^`]*)` \| Nothing", read("rolling.md"))
    examples = re.findall("`(.*?)`", rows[1])
    assert "2W6" in examples
    sites.write(starter / "docs/dice.md", "\n\n".join([*examples, rows[2]]))
    paragraphs = built(starter, "dice").select("p:has([data-roll])")
    assert [paragraph.text for paragraph in paragraphs] == examples


def test_only_the_table_that_is_there_to_be_tried_rolls_in_the_manual(tmp_path):
    folder = sites.bundled_copy(tmp_path)
    found = json.loads(sites.run(folder, "tables", "--json"))
    in_manual = [one["name"] for one in found["tables"] if one["page"].startswith("authors/")]
    assert in_manual == ["Marsh weather"]
    assert not found["likely"]


def test_the_first_limit_is_refused_as_shown(tmp_path):
    dice, answer = re.search("For `(.*?)`, it says “(.*?)”", read("limits.md"), re.DOTALL).groups()
    assert squeezed(answer) in squeezed(sites.run(tmp_path, "roll", dice, status=1))


def on_a_page(text, encoding="utf-8"):
    return lambda book: (book / "docs/marsh.md").write_text(text, encoding=encoding)


def changed(name, old, new):
    return lambda book: sites.edit(book / name, old, new)


WEATHER = "# Weather\n\n| d6 | Sky |\n|--|--|\n| 1-3 | Mist |\n| 4-6 | Rain |\n"
FALSE_CLAIM = 'format = 1\n[[claims]]\nsays = "Even odds"\ndice = "2d6>=7"\nchance = "50%"\n'
# For each message that problems.md quotes, in order: the slip, the command and its exit code.
SLIPS = [
    (lambda book: (book / "mkdocs.yml").unlink(), "check", 1),
    (changed("mkdocs.yml", "  - search", "\t- search"), "check", 1),
    (changed("mkdocs.yml", "find_tables", "find_table"), "check", 1),
    (on_a_page("# Café", "cp1252"), "check", 1),
    (on_a_page("# Marsh"), "check", 0),
    (on_a_page("[The marsh](marhs.md)"), "check", 1),
    (on_a_page("---\ntitle: The marsh: a guide\n---\n"), "check", 1),
    (on_a_page("%%The reeve did it."), "check", 1),
    (on_a_page("Dear {{name}}"), "check", 1),
    (on_a_page(WEATHER.replace("|--|--|", "|--|")), "check", 1),
    (on_a_page(WEATHER.replace("Mist", "Mist | fog")), "check", 1),
    (on_a_page(WEATHER.replace("d6", "Result")), "tables", 0),
    (on_a_page(WEATHER.replace("4-6", "3-6")), "check", 1),
    (lambda book: sites.write(book / "ranger.ods", "PK"), "add ranger.ods", 1),
    (changed("rules/rulebook.toml", '"Task roll"', "“Task roll”"), "check", 1),
    (changed("rules/rulebook.toml", "target = ", "traget = "), "check", 1),
    (on_a_page('{{ task_table("scuot") }}'), "check", 1),
    (lambda book: sites.write(book / "rules/claims.toml", FALSE_CLAIM), "check", 1),
    (lambda book: None, "odds 1000d100", 1),
]
MESSAGES = re.findall(r"(?m)^> (.*)", read("problems.md").replace("`", ""))


@pytest.mark.parametrize(("message", "slip"), list(zip(MESSAGES, SLIPS, strict=True)), ids=MESSAGES)
def test_a_common_problem_is_quoted_in_the_products_words(starter, message, slip):
    make, command, status = slip
    make(starter)
    assert message in sites.run(starter, *command.split(), status=status)
