"""Nothing that Word hides is published, or quoted in a remark."""

import io

import pytest
from PIL import Image

from tests.support.word_files import (
    HIDDEN,
    cell,
    field,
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

WHITE, DARK = setting("color", "FFFFFF"), '<w:shd w:val="clear" w:fill="202020"/>'
BAND = '<w:r><w:pict><v:rect style="position:absolute" fillcolor="black"/></w:pict></w:r>'
HIDES = f"<w:rPr>{HIDDEN}</w:rPr>"
STYLES = (
    style("Keeper", HIDES)
    + style("Heir", setting("basedOn", "Keeper"))
    + style("Whisper", HIDES, "character")
    + style("Screen", HIDES, "table")
    + style("Answers", f'<w:tblStylePr w:type="lastCol">{HIDES}</w:tblStylePr>', "table")
)


def hiding_places(secret):
    hidden, shown = secret(HIDDEN), secret("")
    cited = '<w:footnoteReference w:id="{}"/>'.format
    return [
        paragraph(hidden),
        paragraph(secret(setting("rStyle", "Whisper"))),
        paragraph(shown, style="Heir"),
        paragraph(hidden, style="Heading1"),
        paragraph(f"<w:del>{shown}</w:del><w:moveFrom>{shown}</w:moveFrom>"),
        paragraph(f'<w:hyperlink r:id="site">{hidden}</w:hyperlink>'),
        paragraph(f"<w:sdt><w:sdtContent><w:ins>{hidden}</w:ins></w:sdtContent></w:sdt>"),
        paragraph(field(f"IF </w:instrText></w:r>{shown}<w:r><w:instrText>", "")),
        paragraph(text_box(paragraph(hidden)), text_box(paragraph(shown), 'hidden="1"')),
        paragraph(f"<w:r>{HIDES}{cited(1)}</w:r>"),
        table(row(hidden, hidden), row(shown, settings="<w:del/>")),
        table(row(shown, settings="<w:hidden/>")),
        table(row(shown), settings=setting("tblStyle", "Screen")),
        table(row("", shown), settings=setting("tblStyle", "Answers")),
        paragraph(run("Shown", setting("vanish", 0)), f"<w:r>{cited(2)}</w:r>", style="Keeper"),
    ]


@pytest.mark.parametrize(
    "secret",
    [lambda marks: run("Secret", marks), lambda marks: picture("map.png", 'descr="Secret"', marks)],
    ids=["words", "picture"],
)
def test_nothing_hidden_comes_through(tmp_path, secret):
    notes = [paragraph(secret(""))] * 2 + [paragraph("Noted", secret(HIDDEN))]
    path = write(
        tmp_path / "a.docx",
        *hiding_places(secret),
        paragraph(picture("map.png", 'hidden="1"'), '<w:r><w:footnoteReference w:id="3"/></w:r>'),
        styles=STYLES,
        media={"map.png": png("red")},
        links={"site": "https://example.com/Secret"},
        comments=f'<w:comment w:id="1">{notes[0]}</w:comment>',
        footnotes="".join(
            f'<w:footnote w:id="{at}">{note}</w:footnote>' for at, note in enumerate(notes, 1)
        ),
    )
    page = read(path)
    assert (page.markdown, page.files) == ("Shown\n\n[^1]\n\n[^1]: Noted\n", {})
    assert (page.original.passages, page.original.pictures) == (["Shown", "Noted"], 0)
    assert page.remarks == ["Hidden text, comments and deleted text were left out."]


def test_a_hidden_row_leaves_no_gap(tmp_path):
    rows = row("d2", "Find"), row("1", "Mud"), row(run("2", HIDDEN), run("Gold", HIDDEN))
    page = read(write(tmp_path / "a.docx", table(*rows)))
    assert page.markdown == "| d2 | Find |\n|--|--|\n| 1 | Mud |\n"


def test_what_was_cropped_from_a_picture_is_gone(tmp_path):
    cropped = paragraph(picture("map.png", crop='r="75000"'))
    (content,) = read(
        write(tmp_path / "a.docx", cropped, media={"map.png": png("red")})
    ).files.values()
    assert Image.open(io.BytesIO(content)).size == (2, 4)


def test_text_in_the_colour_of_what_is_behind_it_is_left_out(tmp_path):
    page = read(
        write(
            tmp_path / "a.docx",
            paragraph(BAND),
            paragraph('<w:r><w:br w:type="page"/></w:r>'),
            paragraph("Open", run(" ", WHITE), "the", run(" Secret ", WHITE), "door."),
            paragraph("Secret", style="Pale"),
            paragraph(run("Secret", setting("color", "fefefe") + DARK.replace("202020", "ffffff"))),
            paragraph(run("Secret", setting("color", "000000") + setting("highlight", "black"))),
            table(row(run("Secret", WHITE))),
            styles=style("Pale", f"<w:rPr>{WHITE}</w:rPr>"),
        )
    )
    assert (page.markdown, page.original.passages) == ("Open the door.\n", ["Open the door."])
    assert ["is taken to be hidden" in remark for remark in page.remarks] == [True]


@pytest.mark.parametrize(
    ("blocks", "is_in_doubt"),
    [
        (paragraph(run("Boats", WHITE + DARK)), False),
        (paragraph(run("Boats", WHITE + setting("highlight", "blue"))), False),
        (paragraph(run("Boats", WHITE), style="Banner"), False),
        (table(row(cell(run("Boats", WHITE), DARK))), False),
        (table(row(run("Boats", WHITE)), settings=setting("tblStyle", "Banded")), True),
        (paragraph(text_box(paragraph(run("Boats", WHITE)))), True),
        (paragraph(run("Boats", WHITE)) + paragraph(BAND), True),
    ],
    ids=["run", "highlight", "paragraph", "cell", "table style", "text box", "shape"],
)
def test_white_text_stays_where_something_may_be_behind_it(tmp_path, blocks, is_in_doubt):
    styles = style("Banner", f"<w:pPr>{DARK}</w:pPr>") + style(
        "Banded", f'<w:tblStylePr w:type="firstRow"><w:tcPr>{DARK}</w:tcPr></w:tblStylePr>', "table"
    )
    page = read(write(tmp_path / "a.docx", blocks, styles=styles))
    assert "Boats" in page.markdown
    assert any("“Boats”, is kept" in remark for remark in page.remarks) == is_in_doubt


def test_on_coloured_paper_it_is_that_colour_that_hides(tmp_path):
    line = paragraph(run("Boats", WHITE), run("Secret", setting("color", "202020")))
    page = read(write(tmp_path / "a.docx", line, paper='<w:background w:color="202020"/>'))
    assert page.markdown == "Boats\n"
