import html
import json
import re
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from rulepress.diagnostics import Diagnostics
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page, PageOptions
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.rendering.renderer import Renderer
from rulepress_macros.pages.targets import Targets

BOTH = PageOptions(tables=True, dice=True)
READER = MarkdownIt().enable(["table", "strikethrough"])
WITHOUT_BARS = re.compile(r'<div class="rp-table-bar.*?</rp-table></div>')
BOATS = "| d2 | Boat |\n|--|--|\n| 1 | Punt |\n| 2 | Raft |\n"


def read(markdown, options=BOTH):
    tree, told = parse(READER.render(markdown)), Diagnostics()
    page = Page("fen.md", "fen/", "Fen", tree, options=options, authored=markdown)
    index = Index([page], Targets({}), told)
    return SimpleNamespace(
        html=Renderer(index).shown(page).tree.html(),
        tables=[*index.tables.by_key.values()],
        dice=len([*index.all(DiceInText)]),
        slips=[*told],
    )


def titles(markdown):
    requests = re.findall(r'data-roll="(.*?)"', read(markdown).html)
    return [json.loads(html.unescape(one))["title"] for one in requests]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("# Bog newt\n4 HP, bite (1d4) or *tail* (d6, slow)", ["Bog newt: bite", "Bog newt: tail"]),
        ("# Bog newt\n**Attacks:** 2 × claw (1d3)", ["Bog newt: claw"]),
        (
            "# Bog newt\nIts sting does 1d6. It sleeps 2d4 days.",
            ["Bog newt: sting", "Bog newt: sleeps 2d4 days"],
        ),
        ("# Pool\n**Eel** bite (d4)\n**Pike** jaws (d8)", ["Eel: bite", "Pike: jaws"]),
        ("# Pool\n- **Eel**\n  - bite (d4)", ["Eel: bite"]),
        ("# Pool\n**Eel**\n\n3 HP, bite (d4)", ["Eel: bite"]),
        ("| Arm | Damage |\n|--|--|\n| Oar | d6 |", ["Oar: Damage"]),
        ("| | Bog newt |\n|--|--|\n| Damage: | 1d4 |", ["Bog newt: Damage"]),
        (
            "# Imp\n***Fork.*** Hit: 5 (1d6 + 2)\n\n**Hit Points** 7 (2d6)",
            ["Imp: Fork", "Imp: Hit Points"],
        ),
        ("# Imp\n**Att** 1 × bite (1d4), **NA** 1d6 (2d6)", ["Imp: bite", "Imp: NA", "Imp: NA"]),
        ("d6", ["Fen"]),
    ],
)
def test_the_log_names_what_was_rolled(markdown, expected):
    assert titles(markdown) == expected


@pytest.mark.parametrize(
    "markdown",
    [
        "# Roll 2d6",
        "`2d6` and [2d6](a.md) and ![2d6](a.png) <kbd>d6</kbd>",
        "    2d6",
        '<span class="no-roll">roll **2d6**</span>',
        '<div class="no-roll">\n\n- 2d6\n\n</div>',
        "<!-- roll: no -->\n- 2d6\n  - d4",
        "<!-- 2d6 --><script>d6</script><svg><text>d6</text></svg><button>d6</button>",
    ],
)
def test_what_is_left_alone(markdown):
    assert read(markdown).html == READER.render(markdown)


def test_the_words_of_a_page_are_unchanged():
    markdown = f'# A <i>"b"</i>\n\n&lt;b&gt; 1d4 & é\r\n<br/>2d6 <b>x\n\n{BOATS}\n<p>1 < 2, d8'
    before, after = (
        BeautifulSoup(one, "html.parser").get_text()
        for one in (READER.render(markdown), WITHOUT_BARS.sub("", read(markdown).html))
    )
    assert (after, read(markdown).dice) == (before, 3)


def test_only_a_declared_table_rolls_where_finding_is_off():
    markdown = f"Take 1d4.\n\n{BOATS}\n"
    off = PageOptions(tables=False, dice=False)
    assert read(markdown, off).html == READER.render(markdown)
    found = read(f"{markdown}<!-- roll: d2 -->\n{BOATS}", off)
    assert (len(found.tables), found.dice) == (1, 0)


def test_rows_are_traced_to_their_lines_without_the_readers_help():
    faulty = BOATS.replace("d2", "d4").replace("Raft", "[Raft](raft.md)")
    found = read(f"# Quay\n\n{BOATS}\n{faulty}")
    assert [one.line for one in found.tables] == [3, 8]
    assert [slip.line for slip in found.slips] == [11]


def test_tags_left_open_do_not_hide_the_rest():
    assert read("<div>" * 5_000 + "1d4 <b/> d6").dice == 2


def test_every_table_has_a_name_of_its_own():
    oars = BOATS.replace("Boat", "Oar")
    found = read(f"## Quay (d2)\n{BOATS}\n{oars}\n{oars}\n**Ferries**\n\n{BOATS}")
    names = [one.table.name for one in found.tables]
    assert names == ["Quay: Boat", "Quay: Oar", "Quay: Oar 2", "Ferries"]
    assert len({one.anchor for one in found.tables}) == 4


def test_namesakes_take_the_heading_above():
    found = read(f"## Summer\n### Ferry\n{BOATS}\n## Winter\n### Ferry\n{BOATS}")
    assert [one.table.name for one in found.tables] == ["Summer: Ferry", "Winter: Ferry"]


def test_a_header_in_the_first_row_becomes_the_header():
    page = read("| | |\n|--|--|\n| **d2** | Boat |\n| 1 | Punt |\n| 2 | Raft |").html
    soup = BeautifulSoup(page, "html.parser")
    assert soup.thead.has_attr("hidden")
    assert [cell.get_text() for cell in soup.select("tbody th[scope=col]")] == ["d2", "Boat"]
    assert not soup.select("table button")


def test_footnote_marks_and_struck_text_are_no_part_of_a_row():
    marked = BOATS.replace("| 1 | Punt", "| 1<sup>2</sup> | ~~2d6 rats~~ An oar")
    found = read(f"{marked}\n~~Once 1d4.~~ Now 1d6<sup>2</sup>.")
    row = found.tables[0].table.rows[0]
    assert (row.spans, row.text, row.cells[0].dice) == (((1, 1),), "An oar", ())
    assert re.findall('aria-label="Roll ([^ ]+)"', found.html) == ["1d6"]


def test_merged_and_unclosed_cells_are_placed_as_a_browser_counts():
    rows = "<tr><th colspan=3>Boats<tr><th>d2<th>Kind<th>Size"
    rows += "<tr><td>1<td rowspan=2>Punt<td>Big<tr><td>2<td>Small"
    (found,) = read(f"<table>{rows}</table>").tables
    assert found.table.rows[1].text == "Punt · Small"
    assert [cell.place for cell in found.table.rows[1].cells] == [(2, 1), (3, 1)]


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        (f"<!-- roll: d2 -->\nWords.\n\n{BOATS}", "no table or list straight after it"),
        (f"<!-- roll: 2d -->\n{BOATS}", "give the number of sides"),
        (f"<!-- roll: -->\n{BOATS}", "names no dice"),
        (f"<!-- erratum 2: Old. -->\n{BOATS}", "where nothing is wrong"),
        (f"<!-- erratum: Old. -->\n{BOATS}", "names no totals"),
        (f"<!-- roll: d4 -->\n<!-- erratum 3: Old. -->\n{BOATS}", "no row for 3–4"),
        ("<!-- roll: d4 -->\n1. Alone", "two rows or more"),
    ],
)
def test_a_comment_that_does_nothing_is_reported(markdown, message):
    assert message in " ".join(f"{slip.what} {slip.fix}" for slip in read(markdown).slips)


def test_a_k6_in_prose_rolls_only_on_a_page_that_shows_it_to_be_a_die():
    prose = "Bats: 2k6.\n\n"
    assert read(prose + BOATS).dice == 0
    assert read(prose + BOATS.replace("d2", "k2")).dice == 1
    assert read(f"{prose}Rzuć k20.").dice == 2


def test_the_order_above_a_table_rolls_it_in_any_language():
    page = read("Würfle einen W2:\n\n" + BOATS.replace("d2", "W2"))
    assert f'data-roll-table="{page.tables[0].table.key}"' in page.html.partition("</p>")[0]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("# Molch\nDer Biss verursacht 2W6 Schaden.\n\nEs kommen W4 Molche.", ["2d6", "d4"]),
        ("# Traszka\nRzuć k6, aby sprawdzić.\n\n- pazury (k4)", ["d6", "d4"]),
        ("| k2 | Co |\n|-|-|\n| 1 | k6 psów |\n| 2 | Nic |", ["d6"]),
        ("# Crypt\nThe key is in W4, beyond W9.", []),
    ],
)
def test_a_pages_own_die_letter_rolls_throughout_it(markdown, expected):
    requests = re.findall(r'data-roll="(.*?)"', read(markdown).html)
    assert [json.loads(html.unescape(one))["dice"] for one in requests] == expected
