"""A docsify site's links, marks, includes, sidebar and pictures."""

from pathlib import PurePosixPath

import pytest

from rulepress_macros.sources import docsify
from rulepress_macros.sources.editing import including
from rulepress_macros.sources.source import Folder, Gathered, Part

SPELLS = "# Spells\n## 1st level\n## Fire & Ice\n## Range\n## Range\n## Wish :id=Big\n"


@pytest.fixture
def site(tmp_path):
    def run(files, settings="", top=""):
        config = f"window.$docsify = {{\n{settings}\n}}"
        files = {f"{top}index.html": config, "README.md": "# Fen"} | files
        root = tmp_path / "game" / "docs"
        root.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        book = Gathered(Folder(root, [PurePosixPath(one) for one in files if one[0] != "."]))
        for path in book.folder.paths:
            if path.suffix == ".md":
                book.pages[path], book.origins[path] = files[str(path)], path
        docsify.adapt(book)
        return book

    return run


def page(book, name="rules/a.md"):
    return book.pages[PurePosixPath(name)]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("spells?id=range", "../spells.md#range"),
        ("/spells.md?id=range-1", "../spells.md#range_1"),
        ("#/spells?id=_1st-level", "../spells.md#1st-level"),
        ("/#/spells?x=1&id=fire-amp-ice", "../spells.md#fire-ice"),
        ("spells#fire-ice", "../spells.md#fire-ice"),
        ("spells?id=big", "../spells.md#big"),
        ("?id=own", "#own"),
        ("#/?id=fen", "../README.md#fen"),
        ("/", "../README.md"),
        ("rules/", "README.md"),
        ("rules/spells", "spells.md"),
        ("missing?id=a", "missing?id=a"),
        ("https://example.com/spells?id=range", "https://example.com/spells?id=range"),
    ],
)
def test_links(site, typed, address):
    others = {"spells.md": SPELLS, "rules/spells.md": "", "rules/README.md": ""}
    book = site({"rules/a.md": f"# Own\n[a]({typed}) `[a]({typed})`", **others})
    assert page(book) == f"# Own\n[a]({address}) `[a]({typed})`"


def test_links_begin_at_the_page_if_the_site_says_so(site):
    files = {"rules/a.md": "[a](spells)", "spells.md": "", "rules/spells.md": ""}
    assert page(site(files, "relativePath: true")) == "[a](spells.md)"


@pytest.mark.parametrize(
    ("folder", "headings", "anchor"),
    [
        ("de", "# Moor\n## Boote\n## Aale", "aale"),
        ("de", "# Moor\n## Boote\n### Aale", "eels"),
        ("towns", "# Moor\n## Boote\n## Aale", "eels"),
    ],
)
def test_a_translation_of_the_same_outline_answers_to_the_old_ids(site, folder, headings, anchor):
    own = f"{folder}/a.md"
    book = site({"en/a.md": "# Fen\n## Boats\n## Eels", own: f"{headings}\n[a](?id=eels)"})
    assert page(book, own).endswith(f"[a](#{anchor})")
    assert bool(book.remarks) == (anchor == "aale")


def test_marks(site):
    typed = (
        "## Wish :id=big\n## Map <!-- {docsify-ignore} -->\n"
        "![a](m.png ':size=50x100') ![a](m.png 'Map :size=10%') [a](x.pdf ':ignore') "
        "[a](x 'At 1:2')"
    )
    assert page(site({"rules/a.md": typed})) == (
        "## Wish { #big }\n## Map\n"
        '![a](m.png){ width="50" } ![a](m.png \'Map\'){ width="10%" } [a](x.pdf) '
        "[a](x 'At 1:2')"
    )


@pytest.mark.parametrize(
    ("name", "marks", "text", "shown"),
    [
        ("b.md", "", "---\nx: 1\n---\nRope.\n", "Rope."),
        ("b.md", "", "---\ndraft: true\n---\nSecret.\n", ""),
        ("b.md", "", "[me](b.md ':include')", ""),
        ("b.md", " :type=code", "Rope. %%Secret.%%", ""),
        ("b.md", " :fragment=x", "%%\n/// [x]\nSecret.\n/// [x]\n%%", ""),
        ("b.js", " :fragment=x", "a\n/// [x]\nroll()\n/// [x]\nb", "```js\nroll()\n```"),
        ("../../b.md", "", "Secret.", ""),
        ("b.mp4", "", "", "[a](b.mp4)"),
    ],
)
def test_includes(site, name, marks, text, shown):
    path = "../b.md" if name.startswith(".") else f"rules/{name}"
    book = site({"rules/a.md": f"[a]({name} ':include{marks}')", path: text})
    assert page(book) == shown
    assert shown or "included" in book.remarks[0]


def test_includes_that_multiply_are_left_as_links(site, monkeypatch):
    monkeypatch.setattr(including, "MOST", 10)
    book = site({f"{at}.md": f"[a]({at + 1}.md ':include')" * 4 for at in range(2)} | {"2.md": "x"})
    assert [page(book, "0.md"), page(book, "1.md")] == ["[a](1.md)" * 4, "xxxx"]
    assert book.remarks[0].startswith("0.md: Its includes are left as links.")


def test_the_frame_is_no_page_and_what_the_menu_lacks_is_told(site):
    sidebar = "- [Home](/)\n- [Shop](https://example.com/)"
    book = site({"_sidebar.md": sidebar, "_navbar.md": "- [Home](/)", "_coverpage.md": "# Fen"})
    assert [*map(str, book.pages)] == ["README.md", "_coverpage.md"]
    assert [str(path) for path, _ in book.left_out] == ["_navbar.md"]
    assert book.remarks == ["_sidebar.md: These are no pages, so the menu lacks them: “Shop”."]


def test_a_site_within_a_repository_is_the_whole_book(site):
    own = {"README.md": "# Home\n![](m.png) [a](a?id=x)", "a.md": "# X", "_sidebar.md": "- [A](a)"}
    files = {f"site/{name}": text for name, text in own.items()} | {"site/m.png": ""}
    book = site(files | {"LICENSE.md": "[a](site/a.md)"}, top="site/")
    assert {str(path): text for path, text in book.pages.items()} == {
        "README.md": "# Home\n![](site/m.png) [a](a.md#x)",
        "a.md": "# X",
        "LICENSE.md": "[a](a.md)",
    }
    assert ([*map(str, book.order)], str(book.left_out[0][0])) == (["a.md"], "README.md")
    assert PurePosixPath("site/a.md") in site(files | {"lore.md": ""}, top="site/").pages


def test_a_link_alone_does_not_open_the_folder_above(site):
    book = site({"index.html": "", "a.md": "[a](a?id=b) ![](../map.png)", "../map.png": ""})
    assert (page(book, "a.md"), book.files) == ("[a](#b) ![](../map.png)", {})


def test_the_sidebar_nests(site):
    sidebar = "- [Home](/)\n- **Rules**\n  - [B](b)\n    - [Part](b?id=x)\n    - [A](a.md)\n"
    book = site(
        {"_sidebar.md": f"{sidebar}<!-- - [C](c) -->\n", "a.md": "", "b.md": "", "c.md": ""}
    )
    home, a, b = map(PurePosixPath, ("README.md", "a.md", "b.md"))
    assert book.order == [home, Part("Rules", [Part("B", [b, a])])]


def test_only_pictures_that_are_shown_come_from_above(site, tmp_path):
    names = [
        "../art/a.png",
        "../linked.png",
        "../hidden.png",
        "../key.txt",
        "../.git/b.png",
        "../../far.png",
    ]
    text = (
        "![](../art/a.png) [a](../linked.png) %%![](../hidden.png)%% ![](../key.txt) "
        "![](../.git/b.png) ![](../../far.png) ![](../away.png)"
    )
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "away.png").symlink_to(tmp_path / "far.png")
    book = site({"a.md": text} | dict.fromkeys(names, ""))
    assert book.files == {PurePosixPath("art/a.png"): (tmp_path / "game/art/a.png").resolve()}
    assert page(book, "a.md") == text.replace("../art", "art")
    assert book.remarks == ["a.md: ../art/a.png is copied from above the folder."]


def test_a_part_of_a_site_finds_its_links_and_pictures_from_the_top(site, tmp_path):
    text = "![](/art/a.png) <img src='art/a.png'> ![](own.png) [b](/docs/b?id=x) ![](/../far.png)"
    pictures = dict.fromkeys(["../art/a.png", "own.png", "../own.png", "../../far.png"], "")
    book = site({"a.md": text, "b.md": "# X", **pictures}, top="../")
    assert book.files == {PurePosixPath("art/a.png"): (tmp_path / "game/art/a.png").resolve()}
    assert page(book, "a.md") == (
        "![](art/a.png) <img src='art/a.png'> ![](own.png) [b](b.md#x) ![](/../far.png)"
    )


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        ("<title>Fen Law</title>\nname: 'Menu',", "Fen Law"),
        ("$docsify = { name: 'Fen Law', loadSidebar: true }", "Fen Law"),
        ("<title>Document</title>\n// name: 'Old',\nname: \"Fen's Law\",", "Fen's Law"),
    ],
)
def test_the_title(site, settings, title):
    assert site({}, settings).title == title


def test_the_sidebar_names_a_page_that_has_no_title(site):
    files = {"a.md": "## Boats\n", "b.md": "# Own\n", "c.md": "private: yes\n\nSecret.\n"}
    book = site({"_sidebar.md": "- [Travel: far](a)\n- [B](b)\n- [C](c)", **files})
    assert page(book, "a.md") == '---\ntitle: "Travel: far"\n---\n\n## Boats\n'
    assert [page(book, "b.md"), page(book, "c.md")] == [files["b.md"], files["c.md"]]


def test_each_folder_with_a_sidebar_is_a_part(site):
    folder = {"_sidebar.md": "- [A](a.md)", "a.md": "# A"}
    book = site({f"{top}/{name}": text for top in ("de", "en") for name, text in folder.items()})
    assert book.order == [Part(top, [PurePosixPath(top, "a.md")]) for top in ("de", "en")]
