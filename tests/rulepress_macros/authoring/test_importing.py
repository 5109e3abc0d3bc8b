"""`rulepress new --from`, on invented folders in the shapes of Obsidian, Jekyll and GitHub."""

import pytest
import yaml

from rulepress_macros.build.assets import STATIC
from tests.support import sites
from tests.support.reading import article, words

PICTURE = (STATIC / "icon-192.png").read_bytes()
WEATHER = "| d4 | Sky |\n|--|--|\n| 1-2 | Mist |\n| 3-4 | Rain |\n"
VAULT = {
    ".obsidian/templates.json": '{"folder": "Forms"}',
    ".trash/Old.md": "Old",
    "Forms/Monster.md": "{{title}}",
    "Chapter 10/Tombs.md": "Armor: 2\nBite 1d6\n\n![[map.png]] [[Fees.pdf]] [[Nowhere]]",
    "Chapter 2/Marsh.md": f"# Marsh\n\n{WEATHER}",
    "Chapter 2/Chapter 2.md": "# Travel\n\nSee ![[Marsh]] and [[Plot]].",
    "Chapter 2/Bog.md": "---\nicon: LiFrog\ntemplate: x\n---\n# Bog {{ 7 * 7 }}\n{% set x = 1 %}",
    "Plot.md": "---\npublish: false\n---\nThe reeve did it.",
    "Art/map.png": PICTURE,
    "Art/Fees.pdf": b"%PDF",
    "Art/Private.pdf": b"%PDF",
    "Latin.md": "café".encode("cp1252"),
}
JEKYLL = {
    "_config.yml": "title: Fen Law\nbaseurl: /fen\nexclude: [tools]",
    "_includes/note.md": "Include",
    "tools/notes.md": "Notes",
    "README.md": "For developers",
    "start.md": "---\npermalink: /\n---\n# {{ page.title }}\n[a]({{ site.baseurl }}/zeal) "
    "[b]({% link axes.md %}) [c](/fen/axes/) [d]({{ '/rules/' | relative_url }})\n"
    "{% comment %}SECRET{% endcomment %}",
    "rules.md": "---\ntitle: Rules\nnav_order: 1\n---\n# Rules",
    "zeal.md": "---\nparent: Rules\nnav_order: 1\n---\n{% raw %}{{ mine }}{% endraw %}",
    "axes.md": "---\nparent: Rules\nnav_order: 2\n---\n# Axes",
    "lore/b.md": "---\nweight: 2\n---\nB",
    "lore/a.md": "---\nweight: 10\n---\nA",
    "shop.md": "---\ntitle: Shop\nnav_order: 2\nredirect_to: https://example.org/shop\n---\n",
    "aside.md": "---\nnav_exclude: true\n---\nAside",
}


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def imported(folder, files):
    source = folder_of(folder / "notes", files)
    before = contents(source)
    report = sites.run(folder, "new", "book", "--from", "notes")
    assert contents(source) == before
    return folder / "book", report


def config(book):
    return yaml.safe_load((book / "mkdocs.yml").read_text(encoding="utf-8"))


def test_a_vault_becomes_a_book(tmp_path):
    book, report = imported(tmp_path, VAULT)
    assert config(book)["nav"][:3] == [
        "index.md",
        {"Travel": ["Chapter 2/Chapter 2.md", "Chapter 2/Bog.md", "Chapter 2/Marsh.md"]},
        {"Chapter 10": ["Chapter 10/Tombs.md"]},
    ]
    copied = contents(book / "docs")
    assert copied["Chapter 2/Marsh.md"] == VAULT["Chapter 2/Marsh.md"].encode()
    assert [name for name in sorted(copied) if "/" in name and "Chapter" not in name] == [
        "Art/Fees.pdf",
        "Art/map.png",
    ]
    assert not (book / "rules" / "classes").exists()
    assert "6 pages and 1 picture" in report
    assert "1 random table and 1 die" in report
    assert "Chapter 2.md: line 3: The link to “Plot” leads to a draft" in report
    assert copied["Latin.md"].decode() == "café"
    assert "Latin.md: It was read as Windows-1252" in report
    assert "Tombs.md: line 4: The link to “Nowhere” leads nowhere" in report

    sites.run(sites.without_pdfs(book), "build")
    site = book / "site"
    assert words(article(site, "Chapter 2/Bog").h1) == "Bog {{ 7 * 7 }}"
    assert article(site, "Chapter 10/Tombs").p.br, "a new line stays one, as in Obsidian"
    assert [words(link) for link in article(site, "").select("li a")] == [
        "Travel",
        "Chapter 10",
        "Latin",
    ]
    assert not any(b"reeve" in content for content in contents(site).values())

    sites.edit(book / "docs" / "Chapter 2" / "Bog.md", "macros: false", "macros: true")
    sites.run(book, "add", sites.FIXTURES / "cutpurse.csv")
    sites.run(book, "build")
    assert words(article(site, "Chapter 2/Bog").h1) == "Bog 49"
    assert article(site, "cutpurse").table


def test_a_jekyll_site_becomes_a_book_with_no_problems(tmp_path):
    book, report = imported(tmp_path, JEKYLL)
    assert config(book)["site_name"] == "Fen Law"
    assert config(book)["nav"][:5] == [
        "index.md",
        {"Rules": ["zeal.md", "axes.md"]},
        {"Shop": "https://example.org/shop"},
        {"Lore": ["lore/b.md", "lore/a.md"]},
        "README-2.md",
    ]
    assert "README.md is now README-2.md" in report
    sites.run(book, "build", "--strict")
    home = article(book / "site", "")
    assert [link["href"] for link in home.select("p a")] == ["zeal/", "axes/", "axes/", "rules/"]
    assert "SECRET" not in str(home)
    assert words(article(book / "site", "zeal").p) == "{{ mine }}"
    assert words(article(book / "site", "aside").p) == "Aside"


def test_fenced_notes_become_callouts_on_the_same_lines(tmp_path):
    text = "````ad-tip\ntitle: Mind\ncollapse: open\nOne\n```ad-note\nTwo\n```\n````\nAfter"
    book, _ = imported(tmp_path, {"src/a.md": text, "src/b.md": "B", "src/SUMMARY.md": "[B](b.md)"})
    copy = (book / "docs" / "src" / "a.md").read_text(encoding="utf-8")
    assert [line.rstrip() for line in copy.splitlines()] == [
        *("> [!tip]+ Mind", ">", ">", "> One", "> > [!note]", "> > Two", ">", "", "After")
    ]
    assert config(book)["nav"][:4] == ["index.md", "src/b.md", "src/a.md", "random-tables.md"]


def test_pages_may_name_their_section(tmp_path):
    sections = {"1.md": "Play", "2.md": "Lore", "3.md": "Play"}
    book, _ = imported(
        tmp_path, {name: f"---\nsection: {one}\n---\nA" for name, one in sections.items()}
    )
    assert config(book)["nav"][1:3] == [{"Play": ["1.md", "3.md"]}, {"Lore": ["2.md"]}]


def test_a_contents_page_gives_the_order(tmp_path):
    pages = {"README.md": "Hi", "a.md": "A", "b/c.md": "C", "b/d e.md": "D", "print.md": "Mine"}
    book, _ = imported(tmp_path, pages | {"SUMMARY.md": "- [D](b/d%20e.md)\n- [A](a.md)"})
    assert config(book)["nav"][:3] == ["README.md", {"B": ["b/d e.md", "b/c.md"]}, "a.md"]
    assert (book / "docs" / "print.md").read_text(encoding="utf-8") == "Mine"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff---\r\ntitle: A\r\n---\r\n{{ 7 * 7 }}",
        "---\nrender_macros: true\n---\n{{ 7 * 7 }}",
        "---\ntitle: a: b\n---\n{{ 7 * 7 }}",
        "---\n{title: A, render_macros: true}\n---\n{{ 7 * 7 }}",
        "---\n  title: A\n---\n{{ 7 * 7 }}",
        "---\n---\n{{ 7 * 7 }}",
        "---\ntitle: '{{ 7 * 7 }}'\n---\nText",
    ],
)
def test_no_front_matter_lets_imported_text_run(tmp_path, text):
    book, _ = imported(tmp_path, {"index.md": text})
    sites.run(sites.without_pdfs(book), "build")
    assert "{{ 7 * 7 }}" in words(article(book / "site", ""))


@pytest.mark.parametrize(
    ("files", "target", "advice"),
    [
        ({"notes/a.png": "A"}, "book", "holds no Markdown pages"),
        ({"notes/a.md": "A"}, "notes/book", "never changes"),
        ({"notes/a.md": "A", "book/docs/a.md": "Mine"}, "book", "exists already"),
        ({"notes/a.md": "A", "book/rules": "In the way"}, "book", "Not a directory"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, files, target, advice):
    before = contents(folder_of(tmp_path, files))
    assert advice in sites.run(tmp_path, "new", target, "--from", "notes", status=1)
    assert contents(tmp_path) == before


def test_what_jekyll_would_not_publish_is_not_published(tmp_path):
    settings = """
collections: {spells: {output: true}, npcs: {output: false}}
defaults:
  - {scope: {path: gm}, values: {published: false}}
  - {scope: {path: gm/open}, values: {published: true}}
"""
    secret = [
        "_notes/a.md",
        "vendor/gem/a.md",
        "gm/a.md",
        "_npcs/a.md",
        "_posts/2999-01-01-a.md",
        "lore/_a.md",
    ]
    public = {"_spells/a.md": "A", "gm/open/a.md": "A", "gm/b.md": "---\npublished: true\n---\nB"}
    book, _ = imported(
        tmp_path, dict.fromkeys(secret, "SECRET") | public | {"_config.yml": settings}
    )
    sites.run(sites.without_pdfs(book), "build")
    assert not any(b"SECRET" in content for content in contents(book / "site").values())
    assert all((book / "site" / name.removesuffix(".md")).is_dir() for name in public)


def test_settings_that_might_say_what_is_private_must_be_readable(tmp_path):
    folder_of(tmp_path, {"notes/a.md": "A", "notes/_config.yml": "exclude: [gm\ntitle: A"})
    assert "may say what is private" in sites.run(tmp_path, "new", "b", "--from", "notes", status=1)


def test_a_link_brings_in_nothing_from_outside_the_book(tmp_path):
    files = {"notes/a.md": "![[far.png]]", "notes/.trash/old.md": "SECRET", "far/b.md": "SECRET"}
    folder_of(tmp_path, files | {"far/far.png": b"SECRET"})
    links = {"b.md": "../far/b.md", "far": "../far", "far.png": "../far/far.png"}
    for name, target in (links | {"old.md": ".trash/old.md", "same.md": "a.md"}).items():
        (tmp_path / "notes" / name).symlink_to(target)
    report = sites.run(tmp_path, "new", "book", "--from", "notes")
    copied = contents(tmp_path / "book" / "docs")
    assert not any(b"SECRET" in content for content in copied.values())
    assert "same.md" in copied
    assert "and 1 more: It is a link to somewhere else." in report
    whole = (tmp_path / "book/import-report.txt").read_text(encoding="utf-8")
    assert whole.count("It is a link to somewhere else.") == 4


def test_files_that_no_page_uses_stay_behind(tmp_path):
    used = ["a (1).png", "art/b é.png", "c.png", "d.pdf", "e.png"]
    page = (
        "![](<a (1).png>) ![](art/b%20%C3%A9.png 'B') <img src=c.png> [d]\n\n[d]: d.pdf\n\n"
        "![]({{ '/e.png' | relative_url }}) `![](f.png)` and g.png %%a note%%"
    )
    unused = ["f.png", "g.png", "other/c.png"]
    book, report = imported(tmp_path, dict.fromkeys(used + unused, PICTURE) | {"index.md": page})
    assert [name for name in used + unused if (book / "docs" / name).exists()] == used
    assert "Left behind 3 files that no page uses" in report
    assert "do not make it public" in report


def test_titles_reach_the_menu_as_typed_and_without_comments(tmp_path):
    files = {
        "a/index.md": "# The <title> of <b>Fen</b> %%SECRET%%\nText",
        "b/index.md": "---\ntitle: 1.10\nicon: x\n---\nText",
    }
    book, _ = imported(tmp_path, files | {"a/x.md": "X", "b/x.md": "X"})
    assert [[*one] for one in config(book)["nav"][1:3]] == [["The &lt;title> of Fen"], ["1.10"]]
    assert "title: 1.10\n" in (book / "docs/b/index.md").read_text(encoding="utf-8")


def test_a_parent_that_holds_the_whole_book_stays_in_the_menu(tmp_path):
    files = {
        "index.md": "# Fen",
        "rules.md": "---\ntitle: Rules\nhas_children: true\n---\n",
        "axes.md": "---\nparent: Rules\n---\n```\n{% raw %}{{ edge }}{% endraw %}\n```\n",
    }
    book, _ = imported(tmp_path, files)
    assert config(book)["nav"][:2] == ["index.md", {"Rules": ["axes.md"]}]
    assert contents(book / "docs")["axes.md"].endswith(b"```\n{{ edge }}\n```\n")


def test_code_keeps_its_raw_tags_on_a_page_that_is_not_jekylls(tmp_path):
    code = "Type `{% raw %}`.\n\n```\n{% raw %}{{ edge }}{% endraw %}\n```\n"
    book, _ = imported(tmp_path, {"index.md": code})
    assert contents(book / "docs")["index.md"].decode().endswith(code)


def creatures(*names):
    return [
        f"## {name}\n\n*Small beast*\n\n**Armor Class** {10 + at}\n\n"
        f"**Hit Points** {9 + at} (2d8 + {at})\n\n**Speed** {at}5 ft.\n\n**Challenge** {at}\n\n"
        for at, name in enumerate(names, 1)
    ]


SPELLS = "# Spells\n\n" + "".join(
    f"## {name}\n\n**Level** {at}\n\n**Range** {at}0 ft.\n\n**Duration** {at} turns\n\nGlows.\n\n"
    for at, name in enumerate(["Glimmer", "Mire", "Wisp", "Reek"], 1)
)
BEASTS = creatures("Newt", "Toad", "Eel", "Crab")


@pytest.mark.parametrize(
    ("files", "lists"),
    [
        ({"index.md": "# Fen\n\n" + "".join(BEASTS)}, ["Creatures (4)"]),
        ({f"{at}.md": one for at, one in enumerate(BEASTS)}, ["Creatures (4)"]),
        ({"a.md": SPELLS, "b.md": f"# Lair\n\n{BEASTS[0]}"}, ["Spells (4)", "Creatures (1)"]),
        ({"index.md": "# Fen", "a.md": "# Beasts\n\n" + "".join(BEASTS)}, ["Beasts (4)"]),
    ],
)
def test_stat_blocks_are_listed_under_a_telling_name(tmp_path, files, lists):
    _, report = imported(tmp_path, files)
    assert f"in the menu: {' and '.join(lists)}." in report


def test_the_page_whose_slug_is_the_top_of_its_site_is_the_home_page(tmp_path):
    book, _ = imported(tmp_path, {"axes.md": "# Axes", "intro.md": "---\nslug: /\n---\n# Intro"})
    assert contents(book / "docs")["index.md"].endswith(b"# Intro")
