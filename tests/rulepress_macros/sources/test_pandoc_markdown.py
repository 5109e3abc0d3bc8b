"""Markdown with marks that only pandoc reads."""

import re
import textwrap

import pytest

from tests.support.gathered_books import page_of

GRID = """\
+-----+------------+
| d4  | Weather    |
+:===:+============+
| 1-3 | Fog, thick |
|     | and cold   |
+-----+------------+
| 4   | - Hail     |
|     | - Sleet    |
+-----+------------+
"""
PIPES = "| d4 | Weather |\n|:--:|--|\n| 1-3 | Fog, thick and cold |\n| 4 | • Hail<br>• Sleet |\n"
WEATHER = "| d4 | Weather |\n|--|--|\n| 1–3 | Thick fog |\n| 4 | Hail |\n"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (GRID, PIPES),
        (GRID.replace("\n", "\r\n"), PIPES),
        (GRID.replace("| Fog, thick |", "| Fog, thick   |"), PIPES),
        (f"{GRID}\nTable: Skies {{#sky}}\n", f"**Skies**{{#sky}}\n\n{PIPES}"),
        ("d4    Weather\n----- ---------\n1--3  Thick fog\n4     Hail\n", WEATHER),
        (
            "-------------\nd4    Weather\n----- -------\n1--3  Thick\n      fog\n\n"
            "4     Hail\n-------------\n",
            WEATHER,
        ),
        (
            "+----+----+\n| 霧 | 雨 |\n+----+----+\n",
            "|  |  |\n|--|--|\n| 霧 | 雨 |\n",
        ),
        (
            "+---+---+\n| Save  |\n+===+===+\n| 1 | 2 |\n+---+---+\n",
            '<table>\n<thead>\n<tr><th colspan="2">Save</th></tr>\n</thead>\n'
            "<tbody>\n<tr><td>1</td><td>2</td></tr>\n</tbody>\n</table>\n",
        ),
        (
            "# Fen {#fen .unnumbered}\n\nThe 1^st^ day.\n",
            "# Fen {#fen}\n\nThe 1<sup>st</sup> day.\n",
        ),
        ("::: {.columns}\nA [bog]{.smallcaps}.\n:::\n", "A bog.\n"),
        ("![Map](map--1.png){width=2in}\n", "![Map](map--1.png){width=192}\n"),
        ("% Fen\n% A. Newt\n\n| Mud\n| and reeds\n", "# Fen\n\nA. Newt\n\nMud  \nand reeds\n"),
        ("d4   Weather\n----- ---------\n1--3  Thick fog\n4     Hail\n", WEATHER),
        ("| a | b |\n|--|--|--|\n| 1 | 2 |\n\n: C\n", "**C**\n\n| a | b |\n|--|--|\n| 1 | 2 |\n"),
        (
            "+------+------+\n| 1. A | 3. C |\n| 2. B | 4. D |\n+------+------+\n",
            "1. A\n2. B\n3. C\n4. D\n",
        ),
        ("[3d6]{.a} $\\times$ 10\\index{gold@\\emph{gold}}\n", "3d6 × 10\n"),
        ("Mud.\n\n\\newpage\n\nReeds.\n", "Mud.\n\nReeds.\n"),
    ],
)
def test_its_marks_become_ours(tmp_path, typed, plain):
    page, told = page_of(tmp_path, "fen.md", typed)
    assert page == plain
    assert re.fullmatch(r"fen.md: It was read as pandoc’s Markdown, [^.]* line \d\.", told)


@pytest.mark.parametrize(
    "typed",
    [
        "# Fen\n\nRoll 1--3, or 2^n^.\n\n- - -\n\n",
        f"```\n{GRID}```\n",
        "A map:\n\n" + "".join(f"    {line}\n" for line in GRID.splitlines()),
        f"<pre>\n{GRID}</pre>\n",
        f"<!--\n{GRID}-->\n",
        "::: tip\nRun.\n:::\n",
        "## Fen {#fen}\n\n[Go](a.md){ .md-button }\n\n![](a.png){: width=30 }\n",
        "Newt\n: A beast.\n",
        "% chance of rain\n\nRoll 1--3.\n\n::: notes\nWet.\n:::\n",
    ],
)
def test_plain_markdown_is_left_as_it_is(tmp_path, typed):
    assert page_of(tmp_path, "fen.md", typed) == (typed, "")


@pytest.mark.parametrize(
    "hidden",
    [
        "::: {.hidden}\n::: inner\nA\n:::\nThe hag lies.\n:::",
        "::: {.notes}\n```\n:::\n```\nThe hag lies.\n:::",
        "[The hag lies.[^1]]{.hidden}\n\n[^1]: So does the other hag.",
        "## The hag {.hidden .unlisted}\n\n### Lies\n\nThe hag lies.",
        "The hag {.hidden}\n---\n\nThe hag lies.\n\n[A]{.x}",
        "## The hag {.hidden} ##\n\n[The hag lies.]{.x}",
        "| hag | b |\n|--|--|\n| 1 | 2 |\n\n: Her lies {.hidden}",
        "\\newpage\n\n\\iffalse\n\\ifx A \\fi\nThe hag lies.\n\\fi",
        "[A]{.x} \\iffalse The hag lies. \\fi",
        "```{=latex}\nThe hag lies.\n```",
        "\\newpage\n\n\\begin{comment}\nThe hag lies.\n\\end{comment}",
        "[A]{.x}\n\n---\nnote: The hag lies.\n---",
    ],
)
def test_what_pandoc_would_not_show_is_left_out_and_told(tmp_path, hidden):
    page, told = page_of(tmp_path, "fen.md", f"Mud.\n\n{hidden}\n\n## Reeds\n")
    assert "hag" not in page
    assert page.startswith("Mud.\n")
    assert page.endswith("\n## Reeds\n")
    assert "left out" in told


def test_a_broken_grid_is_kept_and_told(tmp_path):
    typed = "+---+---+\n| a | b | c |\n+---+---+\n"
    page, told = page_of(tmp_path, "fen.md", typed)
    assert page == typed
    assert "lines do not meet" in told


def test_the_guess_is_told_with_its_line(tmp_path):
    assert "at line 6." in page_of(tmp_path, "fen.md", f"---\nhp: 4\n---\nMud.\n\n{GRID}")[1]


def test_a_hidden_section_ends_at_an_underlined_heading(tmp_path):
    typed = "## The hag {.hidden}\n\nLies.\n\nReeds\n-----\n\nTall.\n"
    assert page_of(tmp_path, "fen.qmd", typed)[0] == "Reeds\n-----\n\nTall.\n"


@pytest.mark.parametrize(("before", "is_told"), [("Skies.", True), ("1.  Skies.", False)])
def test_an_indented_table_is_told_unless_it_is_in_a_list(tmp_path, before, is_told):
    typed = f"{before}\n\n{textwrap.indent(WEATHER, '    ')}"
    assert ("indented table" in page_of(tmp_path, "fen.qmd", typed)[1]) == is_told


def test_divs_have_a_limit(tmp_path):
    page, told = page_of(tmp_path, "fen.md", "::: {.a}\n" * 50)
    assert not page
    assert "nested over 40 deep" in told
