"""Markdown as people write it, typed into a new book. Each case is a page of one shared build."""

import shutil

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from rulepress_macros.build.assets import STATIC
from tests.support import sites
from tests.support.reading import article, words

TABLE = "| Ware | Price |\n|--|--|\n| Rope | 1 |\n| Tar | 2 |\n"
AS_GITHUB = [
    f"Wares:\n{TABLE}## After\nText",
    "Choose:\n- Flee\n  - downhill\n    - far\n- Hide\n1. First\n2. Second",
    "3) Three\n4) Four\n\n+ plus\n* star",
    f'<div class="monster">\n\n## Newt\n\n{TABLE}\n</div>',
    "> Quoted\n> - item\n>\n> | a |\n> |-|\n> | b |",
    "Under\n=====\n\nLined\n---\n\n#hashtag is no heading",
    "Armor: 2\n\nMorale: 7\n\n- a",
    "Ware | Price\n--|--\nRope | a \\| b",
    "- item\n\n  ```\n  # code\n  ```\n- **bold**text, snake_case_word, `a|b` and a\\\nbreak",
    "\t- code\n\n- a\n\t- tabbed",
]
# Markdown, a selector, and the words of all that it selects.
DRAWN = [
    ("<div>\n## Newt\n- bites\n</div>\n## Next", "div > h2, div li", ["Newt", "bites"]),
    ("<div markdown>**Bold** words</div>", "div:not([markdown]) > strong", ["Bold"]),
    ("<details>\n<summary>\nWhy\n</summary>\n- so\n</details>", "details > ul", ["so"]),
    ("<div>\n    <p>Indented</p>\n</div>", "div > p", ["Indented"]),
    ("</div>\n\nStray\n\n<div class='open'>\n\nInside", "p", ["Stray", "Inside"]),
    ("I am <your name>, <b>bold</b>.", "p", ["I am <your name>, bold."]),
    ("1. One\n  - under\n2. Two", "ol > li", ["One under", "Two"]),
    ("> [!warning] *Traps*\n> Mind.", ".admonition.warning > p", ["Traps", "Mind."]),
    ("> [!TIP]\n> - a", ".tip .admonition-title, .tip li", ["Tip", "a"]),
    (">[!faq]- Why\n>> [!note]+ So\n>> b", "details.question details[open] p", ["b"]),
    ("- [ ] Hide\n- [x] Run", "li:has(input[checked])", ["Run"]),
    ("~~Old~~ ==very **new**== a == b == c", "del, mark", ["Old", "very new"]),
    (
        "See https://example.org/a_b.",
        "a[href='https://example.org/a_b']",
        ["https://example.org/a_b"],
    ),
    ("A %%SECRET%%b `%%c%%`\n\n%%\nSECRET\n\n{{ SECRET }}\n%%", "p", ["A b %%c%%"]),
    ("- ```\n  a\n  ```\n\nB %%SECRET%%\n\n```\n%% c\n```", "p:not(li p), pre", ["a", "B", "%% c"]),
    (f"{TABLE}%% SECRET %%\n| Oil | 3 %%SECRET | x%% |", "td:first-child", ["Rope", "Tar", "Oil"]),
    ("| | Newt |\n|-|-|\n| a | b |", "thead:not([hidden]) th", ["Newt"]),
    ("| | |\n|-|-|\n| a | b |", "thead[hidden] + tbody", ["a b"]),
    (f"{TABLE}^wares", "table#block-wares tbody tr", ["Rope 1", "Tar 2"]),
    (
        "```statblock\nlayout: Basic\nname: Newt\nac: 010\nstats: [1, no]\n"
        "actions:\n- name: Bite\n  desc: _Hard_ %%SECRET%%\n```",
        ".rp-stat-block p, .rp-stat-block dl",
        ["Newt", "AC 010 Stats 1, no", "Actions", "Bite. Hard"],
    ),
    ("!> *Mind*\n\n?> Try", ".warning em, .tip p + p", ["Mind", "Try"]),
    (":::beast\n- a\n:::\n:::tip[Try]\nb\n:::", ".beast li, .tip p", ["a", "Try", "b"]),
    ("^top\n\nText", "#block-top + p", ["Text"]),
    ("Words. ^a1b2c3\n\n10 ^2", "p#block-a1b2c3, p + p", ["Words.", "10 ^2"]),
    ("| a |\n|-|\n| [[scout|one]] or [[scout\\|two]] |", "td a[href='../scout/']", ["one", "two"]),
    ("## Blanks {name}\n\n**Bold**{x}", "h2, p", ["Blanks {name}", "Bold{x}"]),
    ("## Own {#mine}\n\nText\n{: .aside }", "h2#mine, p.aside", ["Own", "Text"]),
    (
        f"## Head\n{{: .big }}\n\n{TABLE}{{: .plain }}",
        "h2.big, .plain td:first-child",
        ["Head", "Rope", "Tar"],
    ),
    ("## Épée à deux\n\n## Заклинания", "#epee-a-deux, #заклинания", ["Épée à deux", "Заклинания"]),
    ('!!! note "A *title*"\n    Text\n    - item', ".note em, .note li", ["title", "item"]),
    ('- a\n\n    ??? tip "Fold"\n        in', "li details.tip p", ["in"]),
    (
        '=== "A"\n    one\n\n=== "B"\n    two',
        ".tabbed-set:only-of-type .tabbed-block",
        ["one", "two"],
    ),
    ("!!! Watch out, all.", "p", ["!!! Watch out, all."]),
    ("A[^n] b.\n\n[^n]: **Note**\n    more", "sup a, .footnote strong", ["1", "Note"]),
    ("Term\n:   meaning", "dt, dd", ["Term", "meaning"]),
    ('"Quoted" 1--2 \\"not\\"', "p", ['“Quoted” 1–2 "not"']),
    (
        "Press ++ctrl++ for HP.\n\n*[HP]: Hit points",
        "kbd, abbr[title='Hit points']",
        ["Ctrl", "HP"],
    ),
    (
        '`{{ name }}` `{{ mean("d3") }}` `{% raw %}{{ x }}{% endraw %}`',
        "code",
        ["{{ name }}", "2", "{{ x }}"],
    ),
    ('At least\n{{ mean("d1") }}. More', "p, li", ["At least 1. More"]),
    ('```toml title="a.toml"\nb = 1\n```', ".filename, .highlight code", ["a.toml", "b = 1"]),
    ("```\n{% if %} [[a|b]]\n```", "pre", ["{% if %} [[a|b]]"]),
    ('Text\n{{ distribution_table("d2") }}\n- after', "table tbody th, ul", ["1", "2", "after"]),
    ("---\nHealth: 4\n---\n`=this.Health` `dice: 2 coins`", "p", ["4 2 coins"]),
    ("---\ntitle: <b>1</b>\ndescription: '\"><h1>2'\n---\nText", "h1", ["<b>1</b>"]),
    ("---\ntitle: 1066\n---\nText", "h1", ["1066"]),
    ("---\n\nOpening words\n\n---\n\nMore", "p", ["Opening words", "More"]),
]
# From the page deep/links.md.
LINKS = {
    "[[scout]]": "../../scout/",
    "[[Scout#Advancement|x]]": "../../scout/#advancement",
    "[[Far Place#Fog & Rain]]": "../../lore/Far%20Place/#fog-rain",
    "[[lore/far place.md#^omens]]": "../../lore/Far%20Place/#block-omens",
    "![[Far Place]]": "../../lore/Far%20Place/",
    "`dice: [[Far Place^omens]]`": "../../lore/Far%20Place/#block-omens",
    "[[Vault/Book/lore/Far Place]]": "../../lore/Far%20Place/",
    "[x](/scout.md?id=advancement)": "../../scout/#advancement",
    "[x](#/scout)": "../../scout/",
    "[[The Wastes]]": "../../lore/Far%20Place/",
    "[[#Links]]": "#links",
    "[x](/scout)": "../../scout/",
    "[x](/)": "../../",
    "[x](/scout.html#advancement)": "../../scout/#advancement",
    "[x](../../scout/)": "../../scout/",
    "[x](../lore/Far%20Place.md#fog--rain)": "../../lore/Far%20Place/#fog-rain",
    "[x](<Far Place.md#Fog & Rain>)": "../../lore/Far%20Place/#fog-rain",
    "[x](/old/wastes/)": "../../lore/Far%20Place/",
    "<a href='../scout.md'>x</a>": "../../scout/",
    "[x](../scout.md?level=2)": "../../scout/?level=2",
    "[x](mailto:gm@example.org)": "mailto:gm@example.org",
}
FAR_PLACE = (
    "---\naliases: [The Wastes]\nredirect_from: /old/wastes\n---\n## Fog & Rain\n\nCrows ^omens"
)
PICTURES = '![[a map.png|80]] ![Map|40](/art/a%20map.png) <img alt="Raw" src="../art/a map.png">'
# Markdown whose last line is at fault, and what is said of it.
FAULTS = {
    "[gone](/no-such-page)": "“/no-such-page” leads nowhere",
    "a\nb [[Scuot|x]]": "“Scuot” leads nowhere",
    "![[gone.png]]": "“gone.png” leads nowhere",
    '<div>\n<p><a href="gone.md">x</a></p></div>': "“gone.md” leads nowhere",
    "[x](/lore/scout)": "Did you mean scout.md?",
    "[[scout#Nothing]]": "names no heading in scout.md",
    f"{TABLE}| [x](gone.md) | 1 |": "leads nowhere",
    f"{TABLE}| Oil | 3 | lost |": "“lost” is past the last column",
    "%% a\nb %%\n{% if false %}\nc\n{% endif %}\n[x](gone.md)": "leads nowhere",
    "+--+--+": "grid table",
    "Wares\n|--|--|": "table is shown as plain text",
    "{% include widget.html %}": "tags do not run",
    "```dataview": "dataview block is shown as code",
    "$$ x $$": "Mathematics",
    "Text %% SECRET": "hides the rest of the page",
    "<script>SECRET()</script>": "script is left out",
    '<b onclick="SECRET()">x</b>': "onclick is left out",
    '<a href="javascript:SECRET()">x</a>': "href is left out",
    "<table><tr><td>\n## Heading": "Markdown inside this HTML",
    "> " * 120 + "deep": "nested here is left out",
}
FRONT = "---\ntitle: Page\n---\n\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = sites.without_pdfs(sites.starter(tmp_path_factory.mktemp("reading") / "book"))
    sites.edit(folder / "mkdocs.yml", "nav:", "markdown_extensions: [abbr, pymdownx.keys]\nnav:")
    sites.edit(folder / "mkdocs.yml", "hide_comments: true", "hide_comments: false")
    pages = {
        **{f"github{index}": text for index, text in enumerate(AS_GITHUB)},
        **{f"drawn{index}": case[0] for index, case in enumerate(DRAWN)},
        **{f"fault{index}": FRONT + text for index, text in enumerate(FAULTS)},
        "deep/links": "\n\n".join(["# Links", *LINKS, PICTURES]),
        "lore/Far Place": FAR_PLACE,
        "comment": f"Wares\n<!-- roll: no -->\n{TABLE}",
    }
    for name, text in pages.items():
        sites.write(folder / "docs" / f"{name}.md", text)
    (folder / "docs" / "art").mkdir()
    shutil.copy(STATIC / "icon-192.png", folder / "docs" / "art" / "a map.png")
    return folder / "site", sites.run(folder, "build").splitlines()


@pytest.mark.parametrize("index", range(len(AS_GITHUB)))
def test_blocks_are_those_that_markdown_it_finds(built, index):
    def outline(page):
        found = page.select(
            "h1[id], h1.peer, h2, p, li, li li, tr, td, pre, blockquote, strong, br"
        )
        return [
            (one.name, len(one.find_parents("li")), "".join(words(one).split())) for one in found
        ]

    html = MarkdownIt().enable("table").render(AS_GITHUB[index])
    peer = BeautifulSoup(html.replace("<h1", "<h1 class=peer"), "html.parser")
    assert outline(article(built[0], f"github{index}")) == outline(peer)


@pytest.mark.parametrize("index", range(len(DRAWN)), ids=[case[0] for case in DRAWN])
def test_what_is_drawn(built, index):
    _, selector, expected = DRAWN[index]
    found = article(built[0], f"drawn{index}").select(selector)
    assert ["".join(words(one).split()) for one in found] == [
        "".join(one.split()) for one in expected
    ]


def test_links_and_pictures_lead_to_their_files(built):
    page = article(built[0], "deep/links")
    assert dict(zip(LINKS, (one["href"] for one in page.select("p a")), strict=True)) == LINKS
    assert [(one["src"], one["alt"], one.get("width")) for one in page.select("img")] == [
        ("../../art/a%20map.png", "a map", "80"),
        ("../../art/a%20map.png", "Map", "40"),
        ("../../art/a%20map.png", "Raw", None),
    ]


@pytest.mark.parametrize("index", range(len(FAULTS)), ids=[text[:30] for text in FAULTS])
def test_each_fault_is_told_once_with_its_line(built, index):
    text, advice = list(FAULTS.items())[index]
    (told,) = [line for line in built[1] if f"fault{index}.md: " in line]
    assert f": line {len((FRONT + text).splitlines())}: " in told
    assert advice in told


def test_nothing_else_is_warned_of(built):
    assert [line for line in built[1] if line.startswith("Warning") and "/fault" not in line] == []


def test_comments_scripts_and_our_own_marks_are_never_published(built):
    for path in (*built[0].rglob("*.html"), *built[0].rglob("search_index.json")):
        text = path.read_text(encoding="utf-8")
        marks = (
            "SECRET",
            "data-rp-line",
            "data-wiki",
            "rp-no-tag",
            *"\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\2",
        )
        assert [mark for mark in marks if mark in text] == [], path


def test_a_comment_stays_just_before_its_table(built):
    table = article(built[0], "comment").table
    assert next(one for one in table.previous_siblings if str(one).strip()) == " roll: no "


def test_front_matter_that_cannot_be_used_is_reported_and_the_page_is_kept(starter):
    sites.write(starter / "docs" / "a.md", "---\ntemplate: monster\nicon: LiFrog\n---\nKept")
    sites.write(starter / "docs" / "b.md", "---\nlevel: 1\ntitle: a: b\n---\nKept")
    output = sites.run(sites.without_pdfs(starter), "build")
    assert "a.md: line 1: The theme has no template “monster”" in output
    assert "a.md: line 1: The theme has no icon “LiFrog”" in output
    assert "b.md: line 3: The front matter cannot be read" in output
    assert [words(article(starter / "site", name).p) for name in "ab"] == ["Kept", "Kept"]


def test_a_book_without_the_option_is_read_as_before(starter):
    sites.edit(sites.without_pdfs(starter) / "mkdocs.yml", "      markdown: github\n", "")
    sites.edit(
        sites.without_bestiary(starter) / "mkdocs.yml", "reference: true", "reference: false"
    )
    sites.write(starter / "docs" / "old.md", "# Old\n\n[[scout]] 5%% or 6%%\n- no list")
    sites.run(starter, "build", "--strict")
    assert words(article(starter / "site", "old").p) == "[[scout]] 5%% or 6%% - no list"
