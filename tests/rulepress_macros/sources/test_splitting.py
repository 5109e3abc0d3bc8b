"""One long file becomes a page for each chapter."""

from pathlib import PurePosixPath

import pytest

from rulepress_macros.sources.gathering import gathered
from rulepress_macros.sources.source import Folder, Gathered, Part
from rulepress_macros.sources.splitting import split_pages
from tests.support import word_files as word

PROSE = "The marsh is wide and the way is long. " * 200  # some three printed pages


@pytest.fixture
def split(tmp_path):
    def run(files, choice="auto", origin=None):
        files = {"rules.md": files} if isinstance(files, str) else files
        book = Gathered(Folder(tmp_path, [*map(PurePosixPath, files)]))
        for name, text in files.items():
            if name.endswith(".md"):
                book.pages[PurePosixPath(name)] = text
                book.origins[PurePosixPath(name)] = PurePosixPath(origin or name)
        split_pages(book, choice)
        run.book = book
        return {str(path): text.replace(PROSE, "…") for path, text in book.pages.items()}

    return run


def long(*headings):
    return "".join(f"{heading}\n\n{PROSE}\n\n" for heading in headings)


def test_a_lone_title_is_the_home_page_and_the_headings_under_it_are_chapters(split):
    pages = split(long("# Fen", "## Travel", "### Boats", "## Combat"))
    assert pages == {
        "index.md": "# Fen\n\n…\n",
        "travel.md": "# Travel\n\n…\n\n## Boats\n\n…\n",
        "combat.md": "# Combat\n\n…\n",
    }
    assert [*map(str, split.book.order)] == ["index.md", "travel.md", "combat.md"]
    assert "3 pages, at its headings of level 2" in split.book.remarks[0]


def test_a_home_page_with_only_a_title_lists_the_chapters(split):
    pages = split("# Fen\n\n" + long("# Travel", "# Combat *and* [flight]"))
    assert pages["index.md"] == (
        "# Fen\n\n- [Travel](travel.md)\n- [Combat and \\[flight\\]](combat-and-flight.md)\n"
    )


@pytest.mark.parametrize(
    ("files", "choice"),
    [
        ({"rules.md": "# A\n\nShort.\n\n# B\n\nShort.\n"}, "auto"),
        ({"rules.md": long("# A", "# B")}, "none"),
        ({"rules.md": long("# A", "# B"), "maps.md": "# Maps\n"}, "auto"),
        ({"rules.md": "---\ndraft: true\n---\n" + long("# A", "# B")}, "1"),
        ({"rules.md": "private: yes\n\n" + long("# A", "# B")}, "auto"),
        ({"rules.md": "".join(f"# Word {n}\n\nIts meaning.\n\n" for n in range(900))}, "auto"),
        (
            {
                "rules.md": long("# Scout", "## A", "## B")
                + "".join(f"## {n}\nA knack.\n" for n in range(9))
            },
            "auto",
        ),
    ],
)
def test_what_stays_whole(split, files, choice):
    assert split(files, choice) == {name: text.replace(PROSE, "…") for name, text in files.items()}


def test_beside_a_readme_the_file_keeps_its_address(split):
    pages = split({"README.md": "[Fight](rules.md#b)", "rules.md": long("# A", "# B")})
    assert [*pages] == ["README.md", "rules.md", "rules/a.md", "rules/b.md"]
    assert pages["README.md"] == "[Fight](rules/b.md)"


def test_a_huge_chapter_is_split_again(split):
    monsters = (f"## {name}" for name in "ABCDEFGHIJ")
    pages = split(long("# Rules", "# Spells", "# Travel", "# Towns", "# Monsters", *monsters))
    assert pages["monsters/j.md"] == "# J\n\n…\n"
    inner = [PurePosixPath(f"monsters/{name}.md") for name in "abcdefghij"]
    assert split.book.order[-1] == Part("Monsters", [PurePosixPath("monsters.md"), *inner])


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (["Chapter 1: Travel", "2. Combat", "IV. Magic", "3.1 Gear"], "travel combat magic gear"),
        (["Part One: Town", "Part Two: Fen", "Appendix A: Names"], "town fen names"),
        (["Level 1 spells", "Level 2 spells"], "level-1-spells level-2-spells"),
        (
            ["A Grim World", "Notes", "Notes", "Index", "?"],
            "a-grim-world notes notes-2 index-2 chapter",
        ),
        (["Überblick", "戦闘", "../../up"], "uberblick 戦闘 up"),
    ],
)
def test_names(split, titles, names):
    pages = split("".join(f"# {title}\nWords.\n" for title in titles), "1")
    assert [*pages][1:] == [f"{name}.md" for name in names.split()]


@pytest.mark.parametrize(
    "block",
    [
        "```\n# No\n```",
        "    # No",
        "> # No",
        "- # No",
        "%%\n\n# No\n\n%%",
        "Words <!--\n\n# No\n\n-->",
        "{% comment %}\n\n# No\n\n{% endcomment %}",
        "<div hidden>\n\n# No\n\n</div>",
        "<details>\n\n# No\n\n</details>",
        "::: note\n# No\n:::",
        "%% never closed\n\n# No",
    ],
)
def test_a_heading_inside_something_is_no_chapter(split, block):
    pages = split(f"# A\n\nWords.\n\n# B\n\nWords.\n\n{block}\n", "1")
    assert [*pages] == ["index.md", "a.md", "b.md"]
    assert pages["b.md"].replace("## No", "# No").endswith(f"{block}\n")


def test_a_comment_in_a_heading_is_in_no_name_or_list(split):
    pages = split("# A %%traitor%%\n\nWords.\n\nB <!-- traitor -->\n===\n\nWords.\n", "1")
    assert [*pages] == ["index.md", "a.md", "b.md"]
    assert "traitor" not in pages["index.md"]


LINKED = """# Day
## Weather
{}

<a name="dusk"></a>

# Night
## Weather
## Owls {{ #birds }}
Hoot. ^omen

<span id="moon">Moon</span>
"""


@pytest.mark.parametrize(
    ("typed", "followed"),
    [
        ("[a](#weather)", "[a](#weather)"),
        ("[a](#weather-1) [b](#weather_1)", "[a](night.md#weather) [b](night.md#weather)"),
        ('[a](rules.md#night "Dark")', '[a](night.md "Dark")'),
        ("[a](rules.md)", "[a](index.md)"),
        ("[a](#birds) [b](#dusk)", "[a](night.md#birds) [b](night.md#dusk)"),
        ('<a href="#moon">a</a>', '<a href="night.md#moon">a</a>'),
        ("[[#Night]] ![[#Owls]]", "[[night|Night]] ![[night#birds]]"),
        ("[[rules#Night#Weather|then]]", "[[night#Weather|then]]"),
        ("[[#^omen]] `dice: [[#^omen]]`", "[[night#^omen]] `dice: [[night#^omen]]`"),
        ("`[a](#night)` [b](#nowhere)", "`[a](#night)` [b](#nowhere)"),
        ("[a](https://example.com/#night)", "[a](https://example.com/#night)"),
    ],
)
def test_links_follow(split, typed, followed):
    pages = split(LINKED.format(typed), "1")
    assert pages["day.md"] == f"# Day\n## Weather\n{followed}\n"
    assert pages["night.md"].startswith('# Night\n<a name="dusk"></a>')


def test_pictures_and_other_pages_are_found_from_the_new_folder(split):
    rules = "# A\n![Map](<art/old map.png>) [Gear](gear.md#rope)\n# B\nWords.\n"
    pages = split({"rules.md": rules, "gear.md": "[[rules#B]]", "art/old map.png": ""}, "1")
    assert pages["rules/a.md"] == "# A\n![Map](../art/old%20map.png) [Gear](../gear.md#rope)\n"
    assert pages["gear.md"] == "[[rules/b|rules: B]]"


def test_definitions_go_to_each_page_that_uses_them(split):
    pages = split(
        "# A\n\nHP[^n]\n\n# B\n\nSee [Fight].\n\n# C\n\nWords.\n\n"
        "[^n]: As in [it][fight].\n\n    More.\n\n"
        "[fight]: #c\n\n*[HP]: Hit points\n\n[//]: # (hush)\n",
        "1",
    )
    assert pages["a.md"] == (
        "# A\n\nHP[^n]\n\n[^n]: As in [it][fight].\n\n    More.\n\n"
        "[fight]: c.md\n\n*[HP]: Hit points\n"
    )
    assert pages["b.md"] == "# B\n\nSee [Fight].\n\n[fight]: c.md\n"
    assert pages["c.md"].split() == ["#", "C", "Words.", "[//]:", "#", "(hush)"]


def test_a_footnote_takes_the_whole_of_its_comment_along(split):
    pages = split("# A\n\nOne[^n]\n\n# B\n\nTwo\n\n[^n]: Note %%the\n\nreeve%%\n", "1")
    assert pages["a.md"].endswith("%%the\n\nreeve%%\n")
    assert "reeve" not in pages["b.md"]


def test_a_heading_that_each_entry_has_starts_a_page_only_if_its_level_is_chosen(split):
    text = "".join(long(f"## {name}") + "## Actions\nBite\n" for name in ("Eel", "Newt", "Toad"))
    assert split(text)["newt.md"] == "# Newt\n\n…\n\n## Actions\nBite\n"
    assert split(text, "2")["actions-2.md"] == "# Actions\nBite\n"


def test_a_style_goes_to_every_chapter(split):
    style = "<style>\n.gm { display: none }\n</style>"
    pages = split(f"# Fen\n\n{style}\n\n## A\n\n`<style>a</style>`\n\n## B\n\nWords.\n", "2")
    assert pages["b.md"] == f"# B\n\nWords.\n\n{style}\n"
    assert pages["index.md"] == f"# Fen\n\n{style}\n\n- [A](a.md)\n- [B](b.md)\n"


def test_what_keeps_a_file_from_the_search_keeps_its_chapters_too(split):
    pages = split("---\nsearch_exclude: true\ntitle: Fen\n---\n# A\nOne\n# B\nTwo\n", "1")
    assert pages["b.md"] == "---\nsearch_exclude: true\n---\n\n# B\nTwo\n"


@pytest.mark.parametrize(("title", "top"), [("Title", 1), (None, 1), (None, 2)])
@pytest.mark.parametrize("ending", ["docx", "html"])
def test_levels_are_those_of_the_authors_own_document(tmp_path, ending, title, top):
    lines = [(top, "Travel"), (top + 1, "Boats"), (top, "Combat")]
    path = tmp_path / f"fen.{ending}"
    if ending == "docx":
        chapters = (word.heading(name, at) + word.paragraph("So it goes.") for at, name in lines)
        cover = word.paragraph("Fen", style=title) + word.paragraph("Welcome.")
        word.write(path, cover, *chapters)
    else:
        chapters = "".join(f"<h{at}>{name}</h{at}><p>So it goes.</p>" for at, name in lines)
        path.write_text(f'<p class="{title}">Fen</p><p>Welcome.</p>{chapters}', encoding="utf-8")
    name = PurePosixPath(path.name)
    book = gathered(Folder(tmp_path, [name], name), lambda _: None, str(top))
    assert [*map(str, book.pages)] == ["index.md", "travel.md", "combat.md"]
    assert f"headings of level {top}." in book.remarks[-1]


@pytest.mark.parametrize(("level", "pages"), [(1, ["travel.md", "combat.md"]), (2, [])])
@pytest.mark.parametrize("ending", ["docx", "html"])
def test_each_heading_1_of_a_short_document_is_a_chapter(tmp_path, ending, level, pages):
    path, names = tmp_path / f"fen.{ending}", ("Travel", "Combat")
    if ending == "docx":
        word.write(path, *(word.heading(one, level) + word.paragraph("Roll.") for one in names))
    else:
        path.write_text("".join(f"<h{level}>{one}</h{level}>Roll." for one in names), "utf-8")
    name = PurePosixPath(path.name)
    book = gathered(Folder(tmp_path, [name], name), lambda _: None)
    assert [*map(str, book.pages)] == ["index.md", *pages]


def test_a_first_chapter_with_the_files_name_is_the_home_page_and_short_contents_go(tmp_path):
    path = tmp_path / "Fen Law.html"
    contents = "<h1>Contents</h1><p>Travel 2</p><p>Combat 3</p>"
    chapters = "<h1>Travel</h1><p>Row.</p><h1>Combat</h1><p>Roll.</p>"
    path.write_text(f"<h1>Fen Law</h1><p>Welcome.</p>{contents}{chapters}", encoding="utf-8")
    name = PurePosixPath(path.name)
    book = gathered(Folder(tmp_path, [name], name), lambda _: None)
    assert [*map(str, book.pages)] == ["index.md", "travel.md", "combat.md"]
    assert book.pages[PurePosixPath("index.md")] == "# Fen Law\n\nWelcome.\n"
