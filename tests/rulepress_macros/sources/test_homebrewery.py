"""Documents of Homebrewery and GM Binder."""

import json
from pathlib import PurePosixPath

import pytest
from markdown_it import MarkdownIt

from rulepress.errors import RulepressError
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading import faults
from rulepress_macros.sources.homebrewery import read
from rulepress_macros.sources.source import Folder, SourceFile
from tests.support import sites

V3 = "```metadata\nrenderer: V3\n```\n\n"
BINDER = "<style>\n.phb { color: black }\n</style>\n\n"
HAG = """## Hag

*Medium fey*

**Armor Class** 15

**Hit Points** 27 (5d8 + 5)

| STR | DEX |
|:--:|:--:|
| 16 | 12 |

### Actions

***Claw.*** 1d8 damage.

***Bite.*** 1d4 damage.
"""


@pytest.fixture
def converted(tmp_path):
    def convert(text, name="brew.md"):
        (tmp_path / name).write_bytes(text.encode())
        path = PurePosixPath(name)
        return read(SourceFile(Folder(tmp_path, [path]), path))

    return convert


@pytest.mark.parametrize(
    "text",
    [
        "# Plain\n\n___\n> A quotation\n",
        "{{ note }} {{note}} {{monster.name}} {{ wide | upper }} {% if toc %}{% endif %}",
        "{{note\n}}\n\n{{monster\n  | upcase\n}}",
        "LaTeX\n\n\\pagebreak\n\n\\begin{multicols}{2}\n\\columnbreak\n",
        "#### Gear\n\n\\pagebreak\n\n> A quotation\n\n\\columnbreak\n",
        "Type `\\page`, or:\n\n```\n{{note\nWords\n}}\n\\page\n```\n",
        "```metadata\nauthor: Me\n```\n",
    ],
)
def test_other_pages_are_no_brews(converted, text):
    assert converted(text) is None
    assert converted(text, "notes.txt") is None


def test_the_title_is_all_that_stays_of_the_metadata(converted):
    text = "```metadata\ntitle: 'Fen: 1'\ndescription: Secret\nrenderer: V3\n```\n\n"
    text += "```css\n.page { color: red }\n```\n\nWords"
    brew = converted(text.replace("\n", "\r\n"), "brew.txt")
    assert brew.markdown == '---\ntitle: "Fen: 1"\n---\n\nWords\n'


def test_a_private_page_stays_private(converted):
    brew = converted("---\ndraft: true\n---\nA %%secret%% [[Marsh]]\n\\page\n")
    assert brew.markdown.split() == ["---", "draft:", "true", "---", "A", "[[Marsh]]"]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("{{note\n##### Shields\nThey break.\n}}", "> [!note] Shields\n> They break."),
        ("{{descriptive,wide\n    Mist.\n    :\n    Rain.\n}}", "> Mist.\n>\n> Rain."),
        ("{{note\n```\na\n\nb\n```\n}}", "> [!note]\n> ```\n> a\n> \n> b\n> ```"),
        ('A {{pen,font-family:"a b" very {{red big}}}} *dog*{color:red}', "A very big *dog*"),
        ("## Head\n{color:red}\nSay {name} and `{{a b}}`", "## Head\n\nSay {name} and `{{a b}}`"),
        ("Range :: 30 feet\n**Time** :: 1 action", "**Range:** 30 feet\n\n**Time** 1 action"),
        ("[foe]: Old Meg\n\n$[foe] has $[pet](a toad). $[pet]!", "Old Meg has a toad. a toad!"),
        ("[map]: map.png\n\n![map] [other]", "![map](map.png) [other]"),
        ("It goes\n{{pageNumber,auto}}\n{{footnote PART 1}}\n\\page\n\non.", "It goes\non."),
        ("# Fen\n##### Omens\n###### Rare", "# Fen\n\n## Omens\n\n### Rare"),
        ("1. One\n\n\\column\n\n2. Two", "1. One\n2. Two"),
        ("{{toc\n# Contents\n- [{{ A}}{{ 3}}](#p3)\n}}\n\\page\nSee [hags](#p3).", "See hags."),
        ("- [Mire](#p3)\n- [Mist](#p4)\n- [Moss](#p4)", "- Mire\n- Mist\n- Moss"),
        (
            "- [1 Fens](#p2)\n- [Hags](#p2)\n- [2 Bogs](#p3)\n\n# Fens\nWet.\n# Bogs\nDeep.",
            "# Fens\n\nWet.\n\n# Bogs\n\nDeep.",
        ),
        ("{{footnote Mail halves it.}}\n\\page\n{{footnote Mail halves it.}}", "Mail halves it."),
        (
            "<spell>Mist</spell> hides <name> <https://x.test>",
            "Mist hides &lt;name> <https://x.test>",
        ),
        ("<a href='javascript:x()'>Row</a> [on](javascript:x())", "Row [on](#)"),
        ("![A blood stain](stain.png){position:absolute}", "![A blood stain](stain.png)"),
        ("Wet.\n\\page\n## Chapter 2\n# Bogs\nDeep.", "Wet.\n\n# Bogs\n\n*Chapter 2*\n\nDeep."),
        ("{{frontCover}}\n### A tale\n# Fen", "# Fen\n\n*A tale*"),
        ("{{partCover}}\n# Part 1\n## Fens\n\\page", "# Part 1: Fens"),
        (
            "{{frontCover}}\n{{logo ![](l.svg)}}\n# Fen\n## A tale\n___\n{{footnote\n  Wet.\n}}",
            "# Fen\n\n*A tale*\n\nWet.",
        ),
        (
            "{{watercolor3,top:0}}\n{{imageMaskEdge1,--offset:0%\n  ![Hag](h.png) {wide}\n}}\n"
            "{{artist,top:9px\n##### Hag\n[Meg](https://example.com)\n}}",
            "![Hag](h.png)\n\nHag · [Meg](https://example.com)",
        ),
        (
            "Roll :df_d6_4: on the 2^nd^ day: 5%% off",
            "Roll d6 on the 2<sup>nd</sup> day: 5%&#37; off",
        ),
    ],
)
def test_markup_of_v3(converted, typed, wanted):
    assert converted(V3 + typed).markdown == wanted + "\n"


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("> ##### Shields\n> They break.", "> [!note] Shields\n> They break."),
        ("<div class='descriptive'>\n\n##### Door\nShut.\n</div>", "> [!quote] Door\n> Shut."),
        ("___\n- **Range:** 5\n```\n```\n- **Time:** 1", "- **Range:** 5\n- **Time:** 1"),
        ("#### Gear\n\n---\n\n- A rope", "#### Gear\n\n- A rope"),
        ("|A||B|\n|-|-|-|\n|1||2|", "| A | B |\n|--|--|\n| 1 | 2 |"),
        ("<img src='a.png' class='inkblot'>\n<img src='b.png' style='top:0'>", "![](b.png)"),
        (
            "<img src='a.jpg' style='position:absolute'>\n"
            "<img src='mask.png' style='position:absolute;width:900px'>\n"
            "<img src='b.png' style='position:absolute;width:900px'>",
            "![](a.jpg)\n\n![](b.png)",
        ),
        (
            "___\n> ## Hag\n> Spells:\n*mist*\n>\n> ### Actions\n\nShe lies.",
            "## Hag\n\nSpells:\n*mist*\n\n### Actions\n\nShe lies.",
        ),
        ("Mo&shy;ss<div class='footnote'>PART 1</div>\n\n\\pagebreakNum", "Moss"),
    ],
)
def test_markup_of_gm_binder(converted, typed, wanted):
    assert converted(BINDER + typed).markdown == wanted + "\n"


@pytest.mark.parametrize(
    "typed",
    [
        "{{monster,frame\n## Hag\n*Medium fey*\n___\n**Armor Class** :: 15\n"
        "**Hit Points** :: 27 (5d8 + 5)\n___\n|STR|DEX|\n|:-:|:-:|\n|16|12|\n___\n\\page\n"
        "### Actions\n***Claw.*** 1d8 damage.\n:\n***Bite.*** 1d4 damage.\n}}",
        "___\n___\n> ## Hag\n>*Medium fey*\n> ___\n> - **Armor Class** 15\n"
        "> - **Hit Points** 27 (5d8 + 5)\n>___\n>|STR|DEX|\n>|:-:|:-:|\n>|16|12|\n>___\n"
        "\n\\pagebreak\n\n___\n> ### Actions\n> ***Claw.*** 1d8 damage.\n> ***Bite.*** 1d4 damage.",
    ],
)
def test_a_monster_is_an_entry_even_across_pages(converted, typed):
    assert converted(typed).markdown == HAG


@pytest.mark.parametrize("header", ["", "| d4 | Omen |\n|--|--|\n"])
def test_a_table_is_joined_and_the_picture_waits(converted, header):
    top, picture = "| d4 | Omen |\n|--|--|\n| 1-2 | Crow |\n", "![](a.png)"
    typed = f"{top}\n{picture}{{position:absolute}}\n\\page\n\n{header}| 3-4 | Owl |"
    assert converted(typed).markdown == f"{top}| 3-4 | Owl |\n\n{picture}\n"
    assert converted(typed).original.passages == ["d4", "Omen", "Crow", "Owl"]


def test_two_tables_with_one_header_stay_two(converted):
    table = "| d4 | Omen |\n|--|--|\n| 1-4 | Crow |\n"
    assert converted(f"{table}\\column\n{table}").markdown == f"{table}\n{table}"


def test_a_class_table_keeps_both_rows_of_its_header(converted):
    typed = "| Level | Skill | --- Slots ---||\n| ^| Bonus ^| 1st | 2nd |\n|:-:|-50%-|-|-|\n"
    brew = converted(f"{{{{classTable,wide\n{typed}| 1st | *+2* | 2 | — |\n}}}}")
    grid = Grid(parse(brew.markdown).elements("table")[0])
    assert grid.head == 2
    assert grid.texts() == [
        ["Level", "Skill Bonus", "Slots", "Slots"],
        ["Level", "Skill Bonus", "1st", "2nd"],
        ["1st", "+2", "2", "—"],
    ]


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- Secret\n\\page\nSecret -->",
        "<!-- Secret",
        "[//]: # (Secret)",
        "[unused]: Secret",
        "{{display:none Secret}}",
        "{{note,visibility:hidden\n{{wide\nSecret\n}}\n\\page\nSecret\n}}",
        "{{display:none\nSecret",
        "**Secret** {opacity:0}",
        "![Secret](a.png){display:none}",
        "Secret *a*{color:red}\nSecret\n{display:none}",
        "{{note\nSecret\n\nSecret\n}}\n{display:none}",
        "- Secret\n\n- Secret\n{display:none}",
        "<div style='display: none' />\n\nSecret",
        "<aside hidden>Secret</aside><label style='display:none'>Secret</label>",
        "<style>.a, .page .gm { color: red; display: none }</style>\n{{gm Secret}}",
        "<style>@media print { .page { .gm { display: none } } }</style>\n{{gm Secret}}",
        "<style>.page h6 { display: none }</style>\n###### Secret",
        "<style>#p2 { display: none }</style>\n\\page\nSecret",
        "<style>.gm * { display: none }</style>\n{{gm\nSecret\n}}",
        "{{left:-9999px Secret}} {{height:0,overflow:hidden Secret}}",
        "<dialog>Secret</dialog><noscript>Secret</noscript>",
        "<style>h1 { text-stroke: 1px } .gm { color: transparent }</style>\n{{gm Secret}}",
        "\\page {display:none}\nSecret",
    ],
)
def test_what_was_hidden_is_never_published(converted, hidden):
    brew = converted(f"{V3}Shown\n\n{hidden}")
    assert "Shown" in brew.markdown
    assert "Secret" not in repr(brew)


def test_a_hidden_ornament_hides_no_words(converted):
    typed = "<style>.page:after, .other p { display: none } p { opacity: 0.5 }</style>\nShown"
    assert converted(V3 + typed).markdown == "Shown\n"


def test_what_cannot_be_followed_is_told(converted):
    brew = converted(f"{V3}{{{{note\n$[1 + 2] :fas_dragon:")
    assert [word in " ".join(brew.remarks) for word in ("closed", "$[1 + 2]", "Icons")] == [
        True
    ] * 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (f"{V3}[Fire]: deals 2d6\n\n[foe]: Meg\n\n$[foe]", "paragraphs: [Fire]:. Type"),
        (f"{V3}Row.\n{{{{footnote Mail halves it}}}}", "left out: “Mail halves it”"),
        (f"{V3}See [hags](#p3).", "numbered pages are now plain words"),
        (f"{V3}![Hag](https://x.test/hag.png)", "stay on the web"),
        ("Row.\n\\page\nWade.", "GM Binder’s, because of “\\page”"),
    ],
)
def test_a_guess_is_told_in_the_authors_words(converted, typed, said):
    (remark,) = converted(typed).remarks
    assert said in remark


def test_a_variable_that_grows_without_end_is_refused(converted):
    with pytest.raises(RulepressError, match="variables"):
        converted(f"{V3}[a]: {'$[a]' * 50}\n\n$[a]")


@pytest.mark.parametrize(
    ("page", "warnings"),
    [
        ("Words\n\\page", 1),
        ("{{note\n##### Title\n}}", 1),
        (V3, 1),
        ("Type `{{pageNumber,auto}}` or `\\page`, and {{note}}.", 0),
    ],
)
def test_raw_markup_in_a_page_is_a_fault(page, warnings):
    found = faults.find(MarkdownIt().parse(page), page.split("\n"), reference=True)
    assert sum("rulepress new" in repr(fault) for fault in found) == warnings


def test_an_empty_header_merges_no_cells(converted):
    brew = converted(f"{V3}|||\n|-|-|\n| Hit Die | d6 |")
    assert brew.markdown == "|  |  |\n|--|--|\n| Hit Die | d6 |\n"


def test_a_downloaded_brew_arrives_whole_and_its_only_monster_is_listed(tmp_path):
    typed = f"{V3}# Fen\nSee https://example.com/hag%27s-hut\n\n{{{{monster,frame\n{HAG}}}}}\n"
    sites.write(tmp_path / "Fen.txt", typed)
    assert "did not arrive" not in sites.run(tmp_path, "new", "book", "--from", "Fen.txt")
    (listed,) = json.loads(sites.run(tmp_path / "book", "lists", "--json"))["lists"]
    (hag,) = listed["entries"]
    assert (hag["name"], hag["fields"]["Hit Points"]["number"]) == ("Hag", 27)


def test_check_knows_a_brews_braces_from_a_macros(starter):
    sites.write(starter / "docs/fen.md", "# Fen\n\n{{note\n##### Shields\nThey break.\n}}\n")
    assert "Homebrewery" in sites.run(starter, "check", status=1)


def test_two_hyphens_before_a_figure_are_a_dash(converted):
    typed = "Dex 8 (--1), on 1--4. [Map](https://example.org/1--2)\n"
    assert converted(V3 + typed).markdown == (
        "Dex 8 (–1), on 1–4. [Map](https://example.org/1--2)\n"
    )
