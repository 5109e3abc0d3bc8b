"""What an .odt file becomes, and what of it never does."""

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.sources import archive
from tests.support.documents import odt, read
from tests.support.word_files import png

STEPS = (
    '<text:list-style style:name="Steps"><text:list-level-style-number text:level="1" '
    'style:num-format="1"/><text:list-level-style-bullet text:level="2"/></text:list-style>'
)


def style(name, settings="", family="paragraph", parent=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" '
        f'style:parent-style-name="{parent}"><style:text-properties {settings}/></style:style>'
    )


def paragraph(inside, name="Standard"):
    return f'<text:p text:style-name="{name}">{inside}</text:p>'


def heading(inside, level=1):
    return f'<text:h text:outline-level="{level}">{inside}</text:h>'


def steps(*items, settings=""):
    blocks = (one if one.startswith("<") else paragraph(one) for one in items)
    inside = "".join(f"<text:list-item>{one}</text:list-item>" for one in blocks)
    return f'<text:list text:style-name="Steps" {settings}>{inside}</text:list>'


def frame(inside, anchoring="paragraph"):
    return f'<draw:frame text:anchor-type="{anchoring}">{inside}</draw:frame>'


def picture(name):
    return f'<draw:image xlink:href="Pictures/{name}.png"/>'


def cell(words, settings=""):
    return f"<table:table-cell {settings}>{paragraph(words)}</table:table-cell>"


def row(*cells, settings=""):
    return f"<table:table-row {settings}>{''.join(cells)}</table:table-row>"


def table(*parts):
    return f"<table:table>{''.join(parts)}</table:table>"


@pytest.fixture
def convert(tmp_path):
    return lambda *blocks, **rest: read(odt(tmp_path / "Marsh.odt", "".join(blocks), **rest))


def test_headings_stand_below_the_title_and_links_find_them(convert):
    page = convert(
        paragraph("Marsh", "Title"),
        "<text:table-of-content><text:index-body>"
        f"{paragraph('Bog beasts 2')}</text:index-body></text:table-of-content>",
        steps(heading("Bog beasts")),
        paragraph("Newt", "P1"),
        paragraph('See <text:a xlink:href="#Bog%20beasts|outline">above</text:a>.'),
        styles=style("Title") + style("Heading_20_2") + style("P1", parent="Heading_20_2"),
    )
    assert page.markdown == "# Marsh\n\n## Bog beasts\n\n### Newt\n\nSee [above](#bog-beasts).\n"
    assert page.remarks == ["Its list of contents is left out, since the menu takes its place."]


def test_without_heading_styles_large_and_bold_lines_are_taken(convert):
    prose = paragraph("The fen is wide and nobody has mapped it.")
    page = convert(
        *(paragraph("Travel", "Large"), prose, paragraph("Boats", "Bold"), prose),
        styles=style("Large", 'fo:font-size="18pt"') + style("Bold", 'fo:font-weight="bold"'),
    )
    assert [line for line in page.markdown.split("\n") if "#" in line] == ["# Travel", "## Boats"]
    assert "large or bold lines were taken for headings (2 in all)" in page.remarks[0]


def test_a_list_counts_on_past_what_interrupts_it(convert):
    going_on = 'text:continue-numbering="true"'
    page = convert(
        steps("Wake", "Eat"),
        steps(steps("Eels"), settings=going_on),
        steps("Row", settings=going_on),
        paragraph("At dusk:"),
        steps("Camp", settings=going_on),
        paragraph("Next day:"),
        steps("Wake"),
        styles=STEPS,
    )
    assert page.markdown == (
        "1. Wake\n2. Eat\n   - Eels\n3. Row\n\nAt dusk:\n\n4. Camp\n\nNext day:\n\n1. Wake\n"
    )


def test_a_list_starts_where_pandoc_says(convert):
    page = convert(steps("Row", "Camp", settings='text:start-value="3"'), styles=STEPS)
    assert page.markdown == "3. Row\n4. Camp\n"


def test_merged_cells_keep_their_places(convert):
    rows = (
        cell("Newt", 'table:number-rows-spanned="2"') + cell("Bite"),
        "<table:covered-table-cell/>" + cell("Lash"),
    )
    inside = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    assert (
        '<tr><td rowspan="2">Newt</td><td>Bite</td></tr>\n<tr><td>Lash</td></tr>'
        in convert(f"<table:table>{inside}</table:table>").markdown
    )


def test_lines_of_tabs_make_a_table_unless_they_are_a_typed_list(convert):
    def lines(*typed):
        return (paragraph(one.replace(" ", "<text:tab/>")) for one in typed)

    page = convert(*lines("d4 Weather", "1-3  Fog", "4 Rain", "", "1. Wake", "2. Eat", "3. Row"))
    assert page.markdown == (
        "| d4 | Weather |\n|--|--|\n| 1-3 | Fog |\n| 4 | Rain |\n\n1. Wake\n2. Eat\n3. Row\n"
    )
    assert "taken for tables (1 in all)" in page.remarks[0]


def test_footnotes_text_boxes_and_pictures_arrive(convert):
    note = (
        "<text:note><text:note-citation>1</text:note-citation>"
        f"<text:note-body>{paragraph('Or wade.')}</text:note-body></text:note>"
    )
    captioned = paragraph(frame(picture("map"), "as-char") + "The fen")
    page = convert(
        frame(f"<draw:text-box>{paragraph('On the sheet')}</draw:text-box>", "page"),
        heading(frame(picture("boat"), "char") + "Boats"),
        paragraph(f"Row.{note}{frame(f'<draw:text-box>{captioned}</draw:text-box>')}"),
        paragraph(f"<draw:custom-shape>{paragraph('In a shape')}</draw:custom-shape>"),
        parts={"Pictures/boat.png": png("red"), "Pictures/map.png": png("blue")},
    )
    assert page.markdown == (
        "On the sheet\n\n# Boats\n\n![](pictures/marsh-odt-1.png)\n\nRow.[^1]\n\n"
        "![](pictures/marsh-odt-2.png)The fen\n\n> In a shape\n\n[^1]: Or wade.\n"
    )
    assert list(page.files.values()) == [png("red"), png("blue")]
    assert page.original.pictures == 2


@pytest.mark.parametrize(
    "secret",
    [
        paragraph('<text:span text:style-name="Unseen">Traitor</text:span>'),
        paragraph('<text:a text:style-name="Unseen" xlink:href="https://x.test">Traitor</text:a>'),
        paragraph("Traitor" + frame(picture("lair")), "Inherited"),
        paragraph('<text:hidden-text text:string-value="Traitor">Traitor</text:hidden-text>'),
        paragraph('<text:span><text:hidden-paragraph text:condition="1"/></text:span>Traitor'),
        paragraph(f"<office:annotation>{paragraph('Traitor')}</office:annotation>"),
        f'<text:section text:display="none">{paragraph(frame(picture("lair")))}</text:section>',
        f'<text:section text:display="condition">{heading("Traitor")}</text:section>',
        '<text:tracked-changes><text:changed-region text:id="c"><text:deletion>'
        f"{paragraph('Traitor')}</text:deletion></text:changed-region></text:tracked-changes>",
        '<text:tracked-changes><text:changed-region text:id="c"><text:deletion/>'
        "</text:changed-region></text:tracked-changes>"
        + paragraph(
            '<text:change-start text:change-id="c"/>Traitor<text:change-end text:change-id="c"/>'
        ),
    ],
)
def test_what_is_hidden_commented_or_deleted_stays_behind(convert, secret):
    hidden = 'text:display="none"'
    styles = style("Unseen", hidden, "text") + style("Referee", hidden)
    page = convert(
        *(secret, paragraph("Welcome.")),
        styles=styles + style("Inherited", parent="Referee"),
        parts={"Pictures/lair.png": png("red")},
    )
    assert (page.markdown, page.files, page.original.passages) == ("Welcome.\n", {}, ["Welcome."])
    assert page.remarks == ["Hidden text, comments and deleted text were left out."]


def test_what_stands_above_a_lists_first_item_arrives(convert):
    header = f"<text:list-header>{paragraph('At dawn:')}</text:list-header><text:list-item>"
    page = convert(steps("Wake").replace("<text:list-item>", header), styles=STEPS)
    assert page.markdown == "At dawn:\n\n1. Wake\n"


def test_a_chart_is_reported(convert):
    page = convert(paragraph("Odds" + frame('<draw:object xlink:href="./Object 1"/>')))
    assert "charts, formulas and embedded sheets were left out" in page.remarks[0]


@pytest.mark.parametrize(
    ("text", "parts", "said"),
    [
        ("<text:p>", {}, "damaged"),
        ("", {"META-INF/manifest.xml": "<manifest:encryption-data/>"}, "password"),
        ("", {"Pictures/vast.png": bytes(2**20 + 1)}, "limit of 1 MB once unpacked"),
        (table(row(cell("Mud"), settings='table:number-rows-repeated="101"')), {}, "100 times"),
    ],
    ids=["damaged", "locked", "large", "repeated"],
)
def test_a_file_that_cannot_be_read_is_refused(convert, monkeypatch, text, parts, said):
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(RulepressError, match=said):
        convert(text, parts=parts)


def test_repeated_rows_are_written_out_and_hidden_ones_leave_the_rest_in_their_columns(convert):
    hidden, covered = 'table:visibility="collapse"', "<table:covered-table-cell/>"
    page = convert(
        table(
            f"<table:table-column/><table:table-column {hidden}/><table:table-column/>",
            row(cell("d4", 'table:number-columns-spanned="2"'), covered, cell("Beast")),
            row(
                cell("1"), cell("Traitor"), cell("Wolf"), settings='table:number-rows-repeated="2"'
            ),
            row(cell("Traitor", 'table:number-rows-spanned="2"'), cell("Traitor"), settings=hidden),
            row(covered, cell("Traitor"), cell("Newt")),
        )
    )
    assert page.markdown == "| d4 | Beast |\n|--|--|\n| 1 | Wolf |\n| 1 | Wolf |\n|  | Newt |\n"
    assert page.original.passages == ["d4", "Beast", "1", "Wolf", "1", "Wolf", "Newt"]
    assert "Hidden" in page.remarks[0]


def test_a_frame_keeps_the_text_beside_its_picture(convert):
    both = frame(
        f"{picture('map')}<draw:text-box>{paragraph('The fen')}</draw:text-box>", "as-char"
    )
    page = convert(paragraph(f"See{both}"), parts={"Pictures/map.png": png("red")})
    assert page.markdown == "See\n\n![](pictures/marsh-odt-1.png)\n\nThe fen\n"


def test_headings_keep_their_numbers(convert):
    outline = (
        '<text:outline-style style:name="Outline"><text:outline-level-style text:level="1" '
        'style:num-format="I" style:num-prefix="Part "/><text:outline-level-style text:level="2" '
        'style:num-format="1" text:display-levels="2"/></text:outline-style>'
    )
    page = convert(
        *(heading("Travel"), heading("Boats", 2), heading("Beasts"), heading("Newt", 2)),
        paragraph('<text:a xlink:href="#1.1.Boats|outline">Row</text:a>'),
        steps(heading("Wake", 3), heading("Eat", 3)),
        styles=outline + STEPS,
    )
    assert page.markdown.split("\n\n") == [
        *("# Part I Travel", "## I.1 Boats", "# Part II Beasts", "## II.1 Newt"),
        *("[Row](#i1-boats)", "### 1 Wake", "### 2 Eat\n"),
    ]


def test_white_text_stays_only_where_something_may_be_behind_it(convert):
    styles = style("White", 'fo:color="#ffffff"') + (
        '<style:style style:name="Dark" style:family="table-cell">'
        '<style:table-cell-properties fo:background-color="#202020"/></style:style>'
    )
    banner = f'<table:table-cell table:style-name="Dark">{paragraph("Boats", "White")}'
    page = convert(
        paragraph("Traitor", "White"),
        table(row(f"{banner}</table:table-cell>")),
        paragraph(frame(f"<draw:text-box>{paragraph('Beasts', 'White')}</draw:text-box>")),
        styles=styles,
    )
    assert (page.markdown, page.original.passages) == ("> Boats\n\n> Beasts\n", ["Boats", "Beasts"])
    assert "left out" in page.remarks[0]
    assert "White text, “Beasts”, is kept" in page.remarks[1]


def test_a_sign_in_wingdings_arrives(convert):
    tick = '<text:span text:style-name="Sign">\uf0fc</text:span>'
    styles = style("Sign", 'style:font-name="Wingdings"', "text")
    assert convert(paragraph(f"Trained {tick}"), styles=styles).markdown == "Trained ✓\n"


def test_numbers_that_no_list_could_show_are_written_out(convert):
    def numbered(inside):
        return f"<table:table-cell>{steps(inside, settings=going_on)}</table:table-cell>"

    going_on, hidden = 'text:continue-numbering="true"', paragraph("Traitor", "Referee")
    page = convert(
        table(
            row(cell("d2"), cell("Find")),
            *(row(numbered(""), cell(find)) for find in ("Mud", "Key")),
            row(f"<table:table-cell>{hidden}</table:table-cell>", cell("")),
        ),
        steps("Wake", "Eat").replace("Steps", "Named"),
        styles=STEPS
        + STEPS.replace("Steps", "Named").replace("/>", ' style:num-prefix="Step "/>', 1)
        + style("Referee", 'text:display="none"'),
    )
    assert page.markdown == (
        "| d2 | Find |\n|--|--|\n| 1 | Mud |\n| 2 | Key |\n\nStep 1 Wake\n\nStep 2 Eat\n"
    )
