"""Tables are read as their authors meant them, or refused with the cause."""

import datetime
import io
from fractions import Fraction

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.cell_range import CellRange

from tests.support.spreadsheets import add, added

HEADER = "<table><tr><th>Level<th>Title"


def columns(folder):
    return {one.title: (one.kind, *one.values) for one in added(folder).columns.values()}


def add_sheet(folder, sheet, *flags, status=0):
    content = io.BytesIO()
    sheet.parent.save(content)
    return add(folder, content.getvalue(), *flags, name="cutpurse.xlsx", status=status)


def sheet_of(*rows):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def test_a_workbook_is_read_as_it_is_shown(starter):
    shown = [
        (2, '0"-in-6"', "2-in-6"),
        (30, 'General" ft"', "30 ft"),
        (0.5, "# ?/?", "1/2"),
        (40 / 3, "0", 13),
        (1562.5, "#,##0", "1,563"),
        (0.145, "0%", "15%"),
        (2, "+0;-0", "+2"),
        ("-", "0%", "-"),
        ("1d6", "d-mmm", "1d6"),
        ("12", "0%", 12),
        (datetime.date(2020, 1, 9), "m-d", "1-9"),
    ]
    sheet = sheet_of(["Level", *"ABCDEFGHIJK"], [1, *(value for value, _, _ in shown)])
    for cell, (_, pattern, _) in zip(sheet[2][1:], shown, strict=True):
        cell.number_format = pattern
    add_sheet(starter, sheet)
    assert [value for _, value in columns(starter).values()] == [text for _, _, text in shown]


def test_a_number_format_that_is_not_understood_is_refused(starter):
    sheet = sheet_of(["Level", "XP"], [1, 0])
    sheet["B2"].number_format = "[DBNum1]0"
    assert "Cell B2 cannot be read: its number format" in add_sheet(starter, sheet, status=1)


def test_hidden_rows_and_columns_are_not_published(starter):
    sheet = sheet_of(
        ["Level", "Secret", "Plot", "Title"], [1, "a", "b", "Lurker"], [2, "c", "d", "Lord"]
    )
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions[3].hidden = True
    assert "row 3, column B and column C" in add_sheet(starter, sheet)
    assert columns(starter) == {"Title": ("text", "Lurker")}


def test_a_merge_of_the_whole_sheet_is_cut_to_the_table(starter):
    sheet = sheet_of(["Level", "Title"], [1, "Lurker"], [2])
    sheet.merged_cells.add(CellRange("B2:XFD1048576"))
    add_sheet(starter, sheet)
    assert columns(starter) == {"Title": ("text", "Lurker", "Lurker")}


@pytest.mark.parametrize(("cell", "limit"), [("A900000", "1,000 rows"), ("XFD2", "100 columns")])
def test_a_workbook_past_a_limit_names_it(starter, cell, limit):
    sheet = sheet_of(["Level", "Title"], [1, "Lurker"])
    sheet[cell] = "x"
    assert limit in add_sheet(starter, sheet, status=1)


@pytest.mark.parametrize(
    "rows",
    ['1,"Red\n2,Blue\n', '1,"Red\n2,"Blue"\n', '1,"\n2,"\n3,Blue\n', '1,"Red'],
)
def test_a_quotation_mark_left_open(starter, rows):
    assert "Line 2 opens a quotation mark" in add(starter, f"Level,Title\n{rows}", status=1)


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("Level,XP" + ",a" * 200, "100 columns"),
        ("Level,XP" + "a" * 200_000, "20,000 characters"),
        ("Level,XP" + "\n" * 50_000 + "1,0", "1,000 rows"),
        ("<table>" * 3_000, "2,000 tags within"),
        ("<table>" * 30_000, "25,000 tags"),
        ("|Level|XP|\n|-|-|\n" + "[*" * 200_000, "250,000 characters"),
        (HEADER + "<tr><td>1<td colspan=999999>x", "100 columns"),
        (HEADER + "<tr><td rowspan=999999 colspan=99>1" * 10_000, "100 columns"),
        (HEADER + "<tr>" + "<td rowspan=999999>1" * 12_000 + "<tr>" * 12_000, "100 columns"),
        (HEADER + "<tr><td>1<td rowspan=999999>x" + "<tr>" * 20_000, "1,000 rows"),
        (HEADER + "<tr><td>1<td>" + "<b>" * 1_900, "too many tags within"),
        (f"<table><tr><td colspan=999 rowspan=999>x{'<tr>' * 999}</table>" * 24, "250,000 cells"),
    ],
    ids=range(12),
)
def test_text_past_a_limit_names_it(starter, content, limit):
    assert limit in add(starter, content, status=1)


def test_a_row_with_another_separator_is_no_footnote(starter):
    assert "same separator" in add(starter, "Level,XP\n1,0\n2;900\n", status=1)


PASTED = {
    "lined up": "My blog\n\nLevel  Title       XP     Hit Dice\n1                  0      1d6\n"
    "2      Night owl   1,400  2d6\n",
    "html": "<table><tr><td>Menu</table><p>Text<table><caption>Levels</caption><tr><th>Level<th>"
    "Title<th>XP<th>Hit<br>Dice<tr><td>1<sup>st</sup><td>&nbsp;<td>0<td>1d6<tr><td>2<td><b>Night"
    "</b> owl<td>1,400<td>2d6</table>",
    "markdown": "# Levels\n\n| **Level** | Title | XP | HD |\n|:-:|--|--|--|\n| 1 | | 0 | 1d6 |\n"
    "| 2 | *Night* owl | 1,400 | `2d6` |\n\nProse, which is no footnote.\n",
    "backwards": "HD,XP,Title,Level\n1d6,0,,1\n2d6,1400,Night owl,2\n",
    "on its side": 'Level,1,2\nTitle,,Night owl\nXP,0,"1,400"\nHD,1d6,2d6\n',
    "a cell of two lines": 'Level,Title,XP,HD\n1,,0,1d6\n2,"Night\nowl",1400,2d6\n',
    "German": "Stufe;Title;EP;TW\n1;;0;1W6\n2;Night owl;1.400;2W6\n",
    "French": "Niveau;Title;Points d’expérience;Dés de vie\n1er;;0;1d6\n2e;Night owl;1 400;2d6\n",
    "Spanish": "Nivel;Title;PX;Dados de golpe\n1º;;0;1d6\n2º;Night owl;1.400;2d6\n",
    "Portuguese": "Nv;Title;Experiência;DV\n1;;0;1d6\n2;Night owl;1.400;2d6\n",
    "Italian": "Livello;Title;PE;Dadi vita\n1°;;0;1d6\n2°;Night owl;1.400;2d6\n",
    "Polish": "Poziom;Title;PD;Kości wytrzymałości\n1.;;0;1k6\n2.;Night owl;1 400;2k6\n",
}


@pytest.mark.parametrize("form", PASTED)
def test_one_table_in_many_forms(starter, form):
    add(starter, PASTED[form], name="cutpurse.txt")
    rules = added(starter)
    assert (rules.xp, rules.hit_dice.values, rules.notes) == ((0, 1400), ("1d6", "2d6"), ())
    assert columns(starter) == {"Title": ("text", "", "Night owl")}


def test_single_spaces_are_read_only_where_they_are_clear(starter):
    add(starter, "Level XP Title\n1 0 Lurker\n2 1,400 Owl\n")
    assert added(starter).xp == (0, 1400)
    assert "line 3 do not line up" in add(starter, "Level XP Title\n1 0 A\n2 9 B C\n", status=1)


@pytest.mark.parametrize(
    "page",
    [
        HEADER + "<tr><td>1<td>Owl<sup>2</sup> <s>Bat</s><td hidden>Plot<tr hidden><td>2<td>Rat",
        "<p>Left open" * 500 + HEADER + "<tr><td>1<td>Owl²",
        HEADER + "<form><tr><font><td>1<td>Owl²</font></tr></form></table>",
        f"<div hidden>{HEADER}<tr><td>1<td>Rat</table></div>{HEADER}<tr><td>1<td>Owl²",
        f"{HEADER}<tr><td>1<td>{HEADER}<tr><td>1<td>Owl²</table></table>",
    ],
    ids=["unseen", "deep", "stray tags", "hidden table", "table for layout"],
)
def test_html_is_read_as_a_browser_shows_it(starter, page):
    add(starter, page)
    assert columns(starter) == {"Title": ("text", "Owl²")}


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "Windows-1252"])
def test_text_in_each_usual_encoding(starter, encoding):
    content = "\ufeffLevel,Title\n1,Maître d’œuvre\n".encode(encoding, errors="ignore")
    assert f"{encoding} text" in add(starter, content)
    assert columns(starter) == {"Title": ("text", "Maître d’œuvre")}


def test_html_cells_that_span(starter):
    add(
        starter,
        "<table><tr><th rowspan=2>Level</th><th colspan=2>Saves</th></tr><tr><th>A</th><th>B</th>"
        "</tr><tr><td>1</td><td rowspan=2>14</td><td>15</td></tr><tr><td>2</td><td>12</td></tr>"
        "</table><p>* A note</p>",
    )
    assert columns(starter) == {"Saves: A": ("save", 14, 14), "Saves: B": ("save", 15, 12)}
    assert added(starter).notes == ("* A note",)


def test_a_group_above_the_header_ends_where_its_columns_do(starter):
    add(
        starter,
        ",,Saving throws,,,,Spells,,\nLevel,XP,D,W,P,Climb,1,2,Title\n"
        "1,0,12,13,14,80,1,-,Owl\n2,900,11,12,13,85,2,1,Bat\n",
    )
    assert {title: kind for title, (kind, *_) in columns(starter).items()} == {
        **{f"Saving throws: {name}": "save" for name in "DWP"},
        **dict.fromkeys(["Climb", "Spells: 1", "Spells: 2", "Title"], "text"),
    }


def test_a_heading_on_two_lines_keeps_both(starter):
    add(starter, "Level,Hit,Wisp,Husk\n,Dice,1 HD,2 HD\n1,1d6,12,16\n", "--save", "Wisp,Husk")
    assert columns(starter) == {"Wisp (1 HD)": ("save", 12), "Husk (2 HD)": ("save", 16)}
    assert added(starter).hit_dice.values == ("1d6",)


@pytest.mark.parametrize(
    ("column", "expected", "reported"),
    [
        ("Will save,2,3", ("text", 2, 3), "bonuses"),
        ("Save,8,9", ("text", 8, 9), '--under "Save"'),
        ("Rettungswurf,14,13", ("save", 14, 13), "a save"),
        ("Ambush %,200,300", ("text", 200, 300), "above 100%"),
        ("Miscast,10%,15%", ("text", "10%", "15%"), '--percent "Miscast"'),
        ("Be noticed,20%,15%", ("text", "20%", "15%"), "chance of success"),
        ("Hear,1,1–3*", ("chance", "1-in-6", "3-in-6*"), "is read as"),
        ("Hear (d8),1-2,1-7", ("chance", "2-in-8", "7-in-8"), "1-2 is read as 2-in-8"),
        ("Lauschen,2 auf 6,3 auf 6", ("chance", "2-in-6", "3-in-6"), "a skill"),
        ("Damage,1-2,1-4", ("text", "1-2", "1-4"), "--percent"),
        ("Followers,1-2,1-3", ("text", "1-2", "1-3"), "amounts"),
        ("THAC0,19 [0],17", ("thac0", "19 [0]", 17), "armour class"),
    ],
)
def test_what_a_column_is_taken_for(starter, column, expected, reported):
    assert reported in add(starter, "Level,{}\n1,{}\n2,{}\n".format(*column.split(",")))
    assert list(columns(starter).values()) == [expected]


@pytest.mark.parametrize(
    ("rows", "chance"),
    [("1,15,No\n2,T,18\n3,D,T", Fraction(6, 20)), ("1,7,11\n2,T,9\n3,D,7", Fraction(21, 36))],
)
def test_words_in_a_matrix(starter, rows, chance):
    add(starter, f"Level,Wisp,Husk\n{rows}\nD = Sent back below.\n")
    wisp, husk = added(starter).columns.values()
    assert wisp.words == {"T": "Turned without a roll", "D": "Sent back below"}
    assert (wisp.check(1).odds(), husk.kind, husk.group) == (chance, "save", "Turning undead")


def test_a_column_of_names_cannot_be_made_to_roll(starter):
    assert "Cell B2" in add(starter, "Level,Title\n1,Owl\n", "--save", "Title", status=1)


@pytest.mark.parametrize("label", ["NM", "0", "Normal man"])
def test_a_row_before_level_one(starter, label):
    header, rest = "Level,XP,HD,Save\n", "2,900,2d6,13\n"
    add(starter, f"{header}{label},0,1d4,16\n1,100,1d6,14\n{rest}")
    rules, zero = added(starter), added(starter).level_zero
    assert (zero.label, zero.xp, zero.hit_dice, zero.cells) == (label, 0, "1d4", {"save": 16})
    assert (rules.xp, rules.columns["save"].values) == ((100, 900), (14, 13))
    add(starter, f"{header}1,0,1d6,14\n{rest}")
    assert added(starter).level_zero is None
