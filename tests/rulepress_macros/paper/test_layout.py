"""Pages that are hard to print. Every word in them is different, so none can go missing unseen."""

import re
from itertools import count

import pdfplumber
import pytest
from PIL import Image

from tests.support import sites
from tests.support.reading import inside_margins, pdf_pages, printed_words

_NUMBERS = count()


def prose(length):
    return " ".join(f"w{next(_NUMBERS)}x" for _ in range(length))


def table(*rows):
    lines = ["|".join(["", *row, ""]) for row in rows]
    return "\n".join([lines[0], "|--" * len(rows[0]) + "|", *lines[1:]])


HARD = {
    "tall-cell": table(["Room", "Contents"], ["Crypt", prose(1500)], ["Stair", prose(5)]),
    "tall-header": table([prose(1), prose(700)], [prose(1), prose(1)]),
    "tall-span": f'<table><tr><td rowspan="2">{prose(700)}</td><td>{prose(1)}</td></tr>'
    f"<tr><td>{prose(1)}</td></tr></table>",
    "tall-figure": f"<figure>{prose(700)}<figcaption>{prose(3)}</figcaption></figure>",
    "tall-note": f"!!! note\n    {prose(700)}[^1]\n\n[^1]: {prose(300)}",
    "many-lines": table(["a", "b"], [prose(1), "<br>".join(prose(90).split())]),
    "long-words": f"{prose(30).replace(' ', '')} `{prose(30).replace(' ', '')}`\n\n"
    + table(*([prose(4).replace(" ", "") for _ in range(9)] for _ in range(2))),
    "deep-list": "\n".join(f"{'    ' * depth}- {prose(8)}" for depth in range(8)),
    "wide-among-text": "\n\n".join(
        [prose(600), table(*(prose(14).split() for _ in range(4))), prose(30)]
    ),
    "nested": f"<table><tr><td>{prose(9)}</td><td><table><tr><td>{prose(9)}</td>"
    f"<td>{prose(9)}</td></tr></table></td></tr></table>",
    "span-out-of-head": '<table><thead><tr><th rowspan="2"></th></tr></thead>'
    f'<tr><td>{prose(1)}</td></tr><tr><td colspan="2">{prose(1)}</td></tr></table>',
    "tall-picture": f"![Tower](tower.png)\n\n{prose(5)}",
}
DETAILS = f"""
![Token](token.png){{ width="80" }} ![Half](token.png){{ width="50%" }}

<ol type="a" start="2"><li>lettered</li></ol>
<ol style="list-style-type: upper-roman"><li>roman</li></ol>
<ol reversed><li>before</li><li>after</li></ol>

{table(["", ""], ["No. of Attacks:", "2"], ["Habits:", "Sleeps by day, and " + prose(30)])}

- [x] done
- [ ] undone

## [Names](tall-cell.md)

{table(["d100", "Name"], *([str(row), f"Ned{row}"] for row in range(1, 101)))}

## Controls

<div class="screen-only">Tap here</div>
"""
# A table of each length, so that one would leave its last row alone on a page.
ENDINGS = {
    f"ending-{rows}": table(
        ["Line", "Words"],
        *([f"r{row}of{rows}", "rather long words, for a row"] for row in range(rows)),
    )
    for rows in range(52, 60)
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = sites.without_bestiary(sites.starter(tmp_path_factory.mktemp("hard") / "book"))
    pages = {"details": DETAILS} | HARD | ENDINGS
    for name, text in pages.items():
        sites.write(folder / "docs" / f"{name}.md", f"# {name}\n\n{text}\n")
    Image.new("RGB", (900, 900), "gray").save(folder / "docs" / "token.png")
    Image.new("RGBA", (400, 4000), "gray").save(folder / "docs" / "tower.png")
    navigation = "".join(f"  - {name}.md\n" for name in pages)
    sites.edit(folder / "mkdocs.yml", "nav:\n", f"nav:\n{navigation}")
    sites.run(folder, "build", "--strict")
    return folder / "site" / "print"


@pytest.fixture(scope="module")
def pages(printed):
    return printed_words(printed / "booklet-a4.pdf")


def place_of(pages, text):
    return next(word for page in pages for word in page if word["text"] == text)


@pytest.mark.parametrize(
    ("name", "across", "down"), [("a4", 15, 18), ("letter", 17, 18), ("a4-folded", 12, 16)]
)
def test_every_word_is_inside_the_margins(printed, name, across, down):
    text = inside_margins(printed / f"booklet-{name}.pdf", across=across, down=down)
    found = set(re.findall(r"w\d+x", text))
    lost = {key: set(re.findall(r"w\d+x", page)) - found for key, page in HARD.items()}
    assert {key: len(words) for key, words in lost.items() if words} == {}


def test_pictures_have_their_stated_width_and_fit_the_page(printed):
    with pdfplumber.open(printed / "booklet-a4.pdf") as pdf:
        token, half, tower = (image for page in pdf.pages for image in page.images)
    assert token["width"] == pytest.approx(60)  # 80 pixels, at 96 to the inch
    assert half["width"] == pytest.approx(84.5 / 2 * 72 / 25.4, abs=0.1)
    assert tower["height"] == pytest.approx(10 * tower["width"], abs=0.1)
    assert tower["bottom"] < 842 - 50


def test_lists_keep_their_numbering_and_a_heading_goes_with_its_controls(printed):
    page = pdf_pages(printed / "booklet-a4.pdf")[1]
    assert "b.letteredI.roman2.before1.after" in page
    assert "Controls" not in page


def test_a_linked_heading_keeps_its_bookmark_and_tasks_lose_their_bullets(printed):
    with pdfplumber.open(printed / "booklet-a4.pdf") as pdf:
        assert "Names" in [title for _, title, *_ in pdf.doc.get_outlines()]
    assert "doneundoneNames(p.3)" in pdf_pages(printed / "booklet-a4.pdf")[1]


def test_a_label_stays_on_one_line_under_no_empty_header(printed, pages):
    label = place_of(pages, "No.")
    assert place_of(pages, "Attacks:")["top"] == label["top"]
    with pdfplumber.open(printed / "booklet-a4.pdf") as pdf:
        rules = {round(line["top"]) for line in pdf.pages[1].lines if line["x0"] < label["x1"]}
    assert len([top for top in rules if 0 < label["top"] - top < 25]) == 1


def test_a_long_narrow_table_folds_and_reads_downwards(pages):
    names = [place_of(pages[1:2], f"Ned{row}") for row in range(1, 101)]
    assert len({round(name["top"]) for name in names}) <= 50
    assert names == sorted(names, key=lambda name: (round(name["x0"]), name["top"]))


def test_no_last_row_stands_alone(pages):
    parted = 0
    for rows in range(52, 60):
        first, before, last = (
            place_of(pages, f"r{row}of{rows}") for row in (0, rows - 2, rows - 1)
        )
        assert 0 < last["top"] - before["top"] < 30
        parted += last["x0"] != first["x0"]
    assert 0 < parted < 8  # so the lengths did straddle the foot of a column
