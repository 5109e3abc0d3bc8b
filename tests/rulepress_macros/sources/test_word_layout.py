"""What authors of Word files lay out by hand."""

import pytest

from tests.support.word_files import (
    BOLD,
    cell,
    field,
    heading,
    paragraph,
    picture,
    png,
    read,
    row,
    run,
    setting,
    table,
    write,
)

PROSE = "The marsh is wide, and nobody has ever crossed it twice in the same boat."
WIDE = setting("gridSpan", 2)


@pytest.fixture
def convert(tmp_path):
    return lambda *blocks, **parts: read(write(tmp_path / "a.docx", *blocks, **parts))


def typed(*lines):
    tab = '</w:t><w:tab/><w:t xml:space="preserve">'
    return [paragraph(run(line).replace("\t", tab)) for line in lines]


def sized(words, size):
    return paragraph(run(words, setting("sz", size)))


def test_columns_of_tabs_are_a_table(convert):
    page = convert(*typed("\td6\t\tOmen", "\t1-4\t \tA crow\t", "\t5-6\tAn owl", PROSE))
    assert (
        page.markdown == f"| d6 | Omen |\n|--|--|\n| 1-4 | A crow |\n| 5-6 | An owl |\n\n{PROSE}\n"
    )
    assert "Tab key" in page.remarks[0]


@pytest.mark.parametrize(
    "lines",
    [
        ("Boat\tCost\tCrew", "Raft\t\t2", "Punt\t5\t1"),
        ("Armour:\t3", "Health:\t2", "Speed:\t30"),
        ("HP: 4\tAC: 12", "STR: 9\tDEX: 3", "INT: 2\tWIS: 5"),
        ("Travel\t2", "Boats\t9", "Beasts\t14"),
        ("Boat\tCost", "Raft\t2"),
    ],
)
def test_other_lines_with_tabs_stay_lines(convert, lines):
    page = convert(*typed(*lines))
    assert page.markdown == "\n\n".join(" ".join(line.split()) for line in lines) + "\n"


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (("1.\tFog", "2.\tRain", "3.\tSun"), "1. Fog\n2. Rain\n3. Sun\n"),
        (("•\tFog", "•\tRain", "• Sun"), "- Fog\n- Rain\n- Sun\n"),
        (("- Fog", "1) Rain", "2) Sun"), "- Fog\n\n1. Rain\n2. Sun\n"),
        (("-Fog comes.", "-A boat sinks."), "- Fog comes.\n- A boat sinks.\n"),
        (
            ("-STR to hit", "-d4 to rest", "- 2 to row"),
            "-STR to hit\n\n-d4 to rest\n\n\\- 2 to row\n",
        ),
        (("– Ann Reed",), "– Ann Reed\n"),
        (("1. Fog", "3. Rain", "6. Sun"), "1\\. Fog\n\n3\\. Rain\n\n6\\. Sun\n"),
    ],
)
def test_typed_items_are_a_list_if_that_keeps_their_numbers(convert, lines, wanted):
    assert convert(*typed(*lines)).markdown == wanted


def test_a_row_across_the_top_names_its_table(convert):
    rows = row("d2", "Omen"), row("1", "Crow"), row("2", "Owl")
    page = convert(table(row(cell(heading("Omens"), WIDE)), *rows))
    assert page.markdown == "# Omens\n\n| d2 | Omen |\n|--|--|\n| 1 | Crow |\n| 2 | Owl |\n"


def test_a_column_of_labels_is_a_stat_block_but_one_of_results_is_a_table(convert):
    rows = [row(paragraph(run(f"{label}:", BOLD), " 4")) for label in ("HP", "AC")]
    page = convert(table(row(heading("Newt")), *rows))
    assert page.markdown == "# Newt\n\n**HP:** 4\n\n**AC:** 4\n"
    assert convert(table(row("d2"), *rows)).markdown.startswith("| d2 |\n|--|\n| **HP:** 4 |")


def test_words_over_a_column_of_figures_are_a_header_despite_a_gap(convert):
    page = convert(table(row("Boat", "Cost"), row("Raft", "2"), row("Log", "-"), row("Punt", "5")))
    assert page.markdown.startswith("| Boat | Cost |\n|--|--|\n")


def test_a_large_first_line_is_the_title_over_styled_headings(convert):
    page = convert(sized("Marsh", 56), heading("Travel"), paragraph(PROSE), heading("Beasts"))
    assert page.markdown == f"# Marsh\n\n## Travel\n\n{PROSE}\n\n## Beasts\n"


def test_sizes_a_point_apart_are_one_level(convert):
    sizes = {"Dawn": 28, "Noon": 30, "Dusk": 28}
    page = convert(*(sized(*one) + paragraph(PROSE) for one in sizes.items()))
    assert page.markdown == "\n".join(f"# {name}\n\n{PROSE}\n" for name in sizes)


@pytest.mark.parametrize(
    ("before", "count"), [("A round has phases:", 2), (PROSE, 2), ("Contents", 1)]
)
def test_a_list_of_what_follows_is_contents_only_if_it_says_so(convert, before, count):
    phases = ("Dawn", "Noon", "Dusk")
    page = convert(*typed(before, *phases), *(heading(name) + paragraph(PROSE) for name in phases))
    assert page.markdown.count("Noon") == page.original.passages.count("Noon") == count


def test_the_page_numbers_of_the_contents_are_no_secrets(convert):
    entry = run("Travel") + run("2", "<w:webHidden/>")
    (remark,) = convert(paragraph(field("TOC", entry)), heading("Travel")).remarks
    assert "contents" in remark


def test_a_picture_leaves_its_heading_and_loses_the_description_that_word_guessed(convert):
    shown = picture("a.png", 'descr="Icon&#10;&#10;Description automatically generated"')
    page = convert(paragraph(shown, "Travel", style="Heading1"), media={"a.png": png("red")})
    assert page.markdown == "# Travel\n\n![|100](pictures/a-docx-1.png)\n"


@pytest.mark.parametrize(
    ("numbers", "after", "is_kept"),
    [((12, 10, 8), (), True), ((8, 10, 12), ("Then play.",), True), ((2, 2, 5), (), False)],
)
def test_scores_are_not_taken_for_the_contents(convert, numbers, after, is_kept):
    names = ("Might", "Grace", "Wits")
    lines = [f"{name} {number}" for name, number in zip(names, numbers, strict=True)]
    page = convert(
        *typed(PROSE, *lines, *after), *(heading(one) + paragraph(PROSE) for one in names)
    )
    assert (lines[1] in page.markdown) == (lines[1] in page.original.passages) == is_kept
    assert any("“Might 2 / Grace 2 / Wits 5”" in one for one in page.remarks) != is_kept


@pytest.mark.parametrize(
    ("line", "kept"), [("Contents", ""), ("INHALT:", ""), ("Ann Reed", "**Ann Reed**\n\n")]
)
def test_the_label_of_the_contents_goes_with_them(convert, line, kept):
    contents = f'<w:fldSimple w:instr="TOC">{run("Old name 3")}</w:fldSimple>'
    page = convert(paragraph(run(line, BOLD)), paragraph(contents), heading("A"), heading("B"))
    assert page.markdown == f"{kept}# A\n\n# B\n"


def test_signs_in_fonts_of_their_own_arrive_or_are_counted(convert):
    sign = '<w:r><w:sym w:font="{}" w:char="{}"/></w:r>'.format
    page = convert(
        paragraph("Trained ", sign("Wingdings", "F0FC"), sign("Wingdings", "F021")),
        paragraph(sign("Symbol", "F0B3"), "4 ", run("à", '<w:rFonts w:ascii="Wingdings"/>'), " à"),
    )
    assert page.markdown == "Trained ✓\ufffd\n\n≥4 → à\n"
    assert "(1 in all)" in page.remarks[0]


def test_an_authors_text_cannot_pass_for_one_of_our_marks(convert):
    page = convert(*typed("\ufdd4inf\ufdd5", "\ufdd2", PROSE))
    assert (page.markdown, page.remarks) == (f"inf\n\n{PROSE}\n", [])


@pytest.mark.parametrize("described", ["Attack\\defence", "The fen, c.1300"])
def test_a_description_that_is_no_files_name_stays(convert, described):
    shown = picture("a.png", f'descr="{described}"')
    assert f"![{described}|" in convert(paragraph(shown), media={"a.png": png("red")}).markdown


def bold(*lines):
    return "".join(paragraph(run(line, BOLD)) for line in lines) + paragraph(PROSE)


def headings_of(page):
    return [line for line in page.markdown.splitlines() if line.startswith("#")]


def test_bold_figures_and_labels_that_recur_are_no_headings(convert):
    page = convert(
        *(bold("Newt", "AC 12"), bold("Loot:"), bold("Hag"), bold("AC 9, HD 2"), bold("Loot:")),
        *(bold("Setup:"), bold("Save = 8 + INT")),
        *(paragraph(run("STR DEX", BOLD)), *typed("9 (-1) 14 (+2)", PROSE)),
    )
    assert headings_of(page) == ["# Newt", "# Hag", "# Setup:"]


def test_bold_lines_are_subheadings_unless_a_style_is_used_for_those(convert):
    chapters = bold("Ann Reed"), heading("Travel"), bold("Boats"), heading("Beasts"), bold("Newt")
    assert headings_of(convert(*chapters)) == ["# Travel", "## Boats", "# Beasts", "## Newt"]
    assert headings_of(convert(*chapters, heading("Hag", 2))) == ["# Travel", "# Beasts", "## Hag"]


def test_a_heading_keeps_only_the_italics_that_set_some_of_it_apart(convert):
    lines = (run("Travel", "<w:i/>"),), ("The ", run("Heron", "<w:i/>"))
    page = convert(*(paragraph(*line, style="Heading1") for line in lines))
    assert headings_of(page) == ["# Travel", "# The *Heron*"]


def test_a_typed_items_number_is_not_looked_for_among_the_pages_words(convert):
    assert convert(*typed("1) Fog", "2) Rain")).original.passages == ["Fog", "Rain"]
