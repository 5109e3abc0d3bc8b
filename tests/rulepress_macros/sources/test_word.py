"""What a Word file's headings, lists, tables, notes and pictures become."""

import zipfile

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.sources import archive
from tests.support.word_files import (
    BOLD,
    cell,
    field,
    heading,
    item,
    paragraph,
    picture,
    png,
    read,
    row,
    run,
    setting,
    style,
    table,
    text_box,
    write,
)


def level(depth, kind, label):
    settings = setting("start", 1) + setting("numFmt", kind) + setting("lvlText", label)
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}{level(1, "bullet", "o")}'
    f'</w:abstractNum><w:abstractNum w:abstractNumId="1">{level(0, "upperRoman", "Part %1")}'
    f"{level(1, 'decimal', '%1.%2')}</w:abstractNum>"
    f'<w:num w:numId="1">{setting("abstractNumId", 0)}</w:num>'
    f'<w:num w:numId="2">{setting("abstractNumId", 0)}<w:lvlOverride w:ilvl="0">'
    f"{setting('startOverride', 1)}</w:lvlOverride></w:num>"
    f'<w:num w:numId="3">{setting("abstractNumId", 1)}</w:num>'
)


@pytest.fixture
def convert(tmp_path):
    return lambda *blocks, **parts: read(write(tmp_path / "House rules.docx", *blocks, **parts))


def test_headings_come_from_styles_of_any_name_below_the_title(convert):
    styles = (
        style("Titel", called="Title")
        + style("berschrift1", called="heading 1")
        + style("Monster", setting("basedOn", "Heading2"))
        + style("Rubrik", f"<w:pPr>{setting('outlineLvl', 2)}</w:pPr>")
    )
    names = {"Titel": "Marsh", "berschrift1": "Beasts", "Monster": "Newt", "Rubrik": "Lair"}
    page = convert(*(paragraph(words, style=name) for name, words in names.items()), styles=styles)
    assert page.markdown == "# Marsh\n\n## Beasts\n\n### Newt\n\n#### Lair\n"
    assert not page.remarks


def test_large_and_bold_lines_are_headings_where_no_style_is(convert):
    prose = "The marsh is wide, and nobody has crossed it twice."
    page = convert(
        paragraph(run("Travel", setting("sz", 36))),
        paragraph(run("By boat", BOLD)),
        paragraph(run("Never row at night.", BOLD)),
        paragraph(prose),
    )
    assert page.markdown == f"# Travel\n\n## By boat\n\n**Never row at night.**\n\n{prose}\n"
    assert "taken for headings (2 in all)" in page.remarks[0]


def test_numbers_go_on_after_an_interruption_until_a_list_starts_again(convert):
    page = convert(
        *(item("Roll"), item("twice", depth=1), item("Add"), paragraph("Then rest.")),
        *(item("Compare"), item("Anew", name=2)),
        numbering=NUMBERING,
    )
    assert page.markdown == "1. Roll\n   - twice\n2. Add\n\nThen rest.\n\n3. Compare\n\n1) Anew\n"


def test_numbers_that_no_list_could_show_are_written_out(convert):
    page = convert(
        item("Combat", name=3, style="Heading1"),
        item("Strike first.", name=3, depth=1),
        table(row("d2", "Weather"), row(item(), "Fog"), row(item(), "Rain")),
        numbering=NUMBERING,
    )
    assert page.markdown == (
        "# Part I Combat\n\nI.1 Strike first.\n\n"
        "| d2 | Weather |\n|--|--|\n| 1 | Fog |\n| 2 | Rain |\n"
    )


def test_a_first_result_is_no_header_though_word_marks_it_as_one(convert):
    page = convert(table(row("1", "Fog"), row("2", "Rain"), settings=setting("tblLook", "04A0")))
    assert page.markdown == "|  |  |\n|--|--|\n| 1 | Fog |\n| 2 | Rain |\n"


def test_merged_cells_keep_their_places(convert):
    starts, goes_on = setting("vMerge", "restart"), "<w:vMerge/>"
    page = convert(
        table(
            row(
                cell("Level", starts),
                cell("Spells", setting("gridSpan", 2)),
                settings="<w:tblHeader/>",
            ),
            row(cell("", goes_on), "1st", "2nd"),
            row("1", cell("2", starts), "0"),
            row("2", cell("", goes_on), "1"),
        )
    )
    assert page.markdown.splitlines() == [
        *("<table>", "<thead>", '<tr><th rowspan="2">Level</th><th colspan="2">Spells</th></tr>'),
        *("<tr><th>1st</th><th>2nd</th></tr>", "</thead>", "<tbody>"),
        *('<tr><td>1</td><td rowspan="2">2</td><td>0</td></tr>', "<tr><td>2</td><td>1</td></tr>"),
        *("</tbody>", "</table>"),
    ]


def test_text_boxes_and_tables_of_one_cell_are_set_apart(convert):
    box = text_box(paragraph(run("Optional", BOLD)) + paragraph("Newts talk."))
    page = convert(paragraph("Before.", box), table(row("Read this aloud.")))
    assert page.markdown == "Before.\n\n> [!note] Optional\n> Newts talk.\n\n> Read this aloud.\n"
    assert page.original.passages == ["Before.", "Optional", "Newts talk.", "Read this aloud."]


def test_footnotes_and_endnotes_are_both_notes(convert):
    cited = [f'<w:r><w:{kind}Reference w:id="2"/></w:r>' for kind in ("footnote", "endnote")]
    page = convert(
        paragraph("Reeds", cited[0], " and mud", cited[1]),
        footnotes=f'<w:footnote w:id="2">{paragraph(" Tall.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("Deep.")}{paragraph("Cold.")}</w:endnote>',
    )
    assert page.markdown == "Reeds[^1] and mud[^2]\n\n[^1]: Tall.\n\n[^2]: Deep.\n\n    Cold.\n"


def test_links_lead_to_headings_and_sites_but_not_to_the_authors_disk(convert):
    page = convert(
        paragraph(
            field(r"REF _Ref1 \h", run("Boats")),
            f'<w:hyperlink r:id="site">{run(" site")}</w:hyperlink>',
            f'<w:hyperlink r:id="disk">{run(" notes")}</w:hyperlink>',
            field('HYPERLINK "javascript:run()"', run(" script")),
            f'<w:hyperlink w:anchor="gone">{run(" lost")}</w:hyperlink>',
        ),
        paragraph('<w:bookmarkStart w:id="0" w:name="_Ref1"/>', "By boat", style="Heading1"),
        links={"site": "https://example.com/", "disk": "file:///C:/notes.txt"},
    )
    assert (
        page.markdown
        == "[Boats](#by-boat) [site](https://example.com/) notes script lost\n\n# By boat\n"
    )


def test_the_contents_give_way_to_the_menu(convert):
    entries = f"{run('Travel 2')}</w:p><w:p>{run('Old name 3')}"
    page = convert(
        paragraph("Inhalt", style="Inhalt"),
        paragraph(field(r'TOC \o "1-3"', entries)),
        heading("Travel"),
        styles=style("Inhalt", called="TOC Heading"),
    )
    assert (page.markdown, page.original.passages) == ("# Travel\n", ["Travel"])
    assert "contents" in page.remarks[0]


def test_pictures_are_taken_out_and_those_that_cannot_be_shown_are_told(convert):
    page = convert(
        paragraph(picture("map.png", 'descr="The marsh"'), picture("chart.emf")),
        paragraph(picture("map.png", r'descr="C:\Users\me\map.png"'), picture("lost.png")),
        media={"map.png": png("green"), "chart.emf": b"\1\0\0\0"},
    )
    name = "pictures/house-rules-docx-1.png"
    assert page.markdown == f"![The marsh|100]({name})\n\n![|100]({name})\n"
    assert page.files == {name: png("green")}
    assert "not stored" in page.remarks[0]
    assert "EMF" in page.remarks[1]


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .docx"),
        ("a.docx", b"%PDF-1.7", "made from"),
        ("a.docx", b"PK\3\4 cut short", "damaged"),
        ("a.docx", b"PK\5\6" + bytes(18), "not a Word document"),
        ("a.docx", b"", "empty"),
        ("~$use rules.docx", b"\4Name", "while a document is open"),
    ],
)
def test_a_file_that_is_no_document_is_refused_with_advice(tmp_path, name, content, advice):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(RulepressError, match=advice):
        read(tmp_path / name)


def test_a_file_that_unpacks_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    path = write(tmp_path / "a.docx", media={"blank.bmp": bytes(2**20)})
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 2**20)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(RulepressError, match="limit of 1 MB"):
        read(path)


def test_a_file_of_too_many_parts_is_refused(convert, monkeypatch):
    monkeypatch.setattr(archive, "MOST_FILES", 3)
    with pytest.raises(RulepressError, match="3 files"):
        convert(paragraph("Roll."))
