"""Quarto and R Markdown."""

import pytest

from rulepress_macros.authoring.importing.listing import listed
from tests.support.gathered_books import book_of, menu_of, page_of, pages_of

BOOK = """\
book:
  title: The Fen
  chapters:
    - index.qmd
    - part: Play
      chapters: [travel.qmd, {href: combat.qmd}]
    - part: magic.qmd
      chapters: [spells/all.qmd]
  appendices: [names.md]
"""
CHAPTERS = ["index.qmd", "travel.qmd", "combat.qmd", "magic.qmd", "spells/all.qmd", "names.md"]
FILES = {"_quarto.yml": BOOK} | dict.fromkeys(CHAPTERS, "# Magic\n")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            "::: {.callout-note icon=false collapse=true}\n\n## Glimmer\n\nA light.\n\n:::\n",
            "> [!note]- Glimmer\n> A light.\n",
        ),
        (
            ':::{.callout-tip title="Run"}\n## Far\nAway.\n:::\n',
            "> [!tip] Run\n> ## Far\n> Away.\n",
        ),
        (
            "::: panel-tabset\n## Day\nSun.\n## Night\nOwls.\n:::\n",
            '=== "Day"\n\n    Sun.\n\n=== "Night"\n\n    Owls.\n',
        ),
        ('::: {.content-visible when-format="html"}\nMud.\n:::\n', "Mud.\n"),
        ("```{.python}\nx = {{< var a >}}\n```\n", "```python\nx = {{< var a >}}\n```\n"),
        ("a. Mud\nb. Fog\n\nA. Newt, on\np. 4.\n", "- a. Mud\n- b. Fog\n\nA. Newt, on\np. 4.\n"),
        ("# Fen\na) Mud\n", "# Fen\n- a) Mud\n"),
        ("#. Mud\n   i. Deep\n", "1. Mud\n   - i. Deep\n"),
        ("(@) Mud\n\nSee (@b).\n\n(@b) Fog\n", "- (1) Mud\n\nSee (2).\n\n- (2) Fog\n"),
        ("| a |\n|--|\n| 1 | 2\n| `|` ||\n", "| a | |\n|--|--|\n| 1 | 2\n| `|` ||\n"),
        ("---\nsubtitle: Wet\n---\nMud.\n", "---\nsubtitle: Wet\n---\n\nWet\n\nMud.\n"),
        ("---\nhp: 4\n---\nHP {{< meta hp >}}.\n", "---\nhp: 4\n---\nHP 4.\n"),
    ],
)
def test_its_blocks_become_ours(tmp_path, typed, plain):
    assert page_of(tmp_path, "fen.qmd", typed) == (plain, "")


@pytest.mark.parametrize(
    "gone",
    [
        "```{ojs}\nhag = 1\n```",
        "```{r hag, echo=FALSE}\nhag <- 1\n```",
        "````{python}\n```\nhag\n````",
        "```{=html}\n<b>hag</b>\n```",
        "- A\n\n  ```{r}\n  hag\n  ```",
        "It has `r hag` teeth and `{python} hag` eyes.",
        "{{< env hag >}}",
        "::: {.content-hidden}\nhag\n:::",
        "::: content-hidden\nhag\n:::",
        '::: {.content-visible when-profile="referee"}\nhag\n:::',
        '::: {.content-hidden unless-format="pdf"}\nhag\n:::',
        '[hag]{.content-hidden when-format="html"}',
        '::: {.content-visible\n  when-profile="referee"}\nhag\n:::',
        "```{=html}\n<style>.gm{display:none}</style>\n```\n\n::: {.gm}\nhag\n:::",
        "```{css}\n#a { opacity: 0 }\n```\n\n[hag]{#a}",
        '[hag]{style="DISPLAY : none"} [hag]{.sr-only}',
    ],
)
def test_code_and_hidden_text_are_left_out_and_told(tmp_path, gone):
    page, told = page_of(tmp_path, "fen.Rmd", f"Mud.\n\n{gone}\n\nReeds.\n")
    assert "hag" not in page
    assert page.startswith("Mud.\n")
    assert page.endswith("\nReeds.\n")
    assert "left out" in told


def test_the_project_gives_the_title_and_the_menu(tmp_path):
    book = book_of(tmp_path, FILES)
    assert book.title == "The Fen"
    assert menu_of(book.order) == [
        "index.md",
        {"Play": ["travel.md", "combat.md"]},
        {"Magic": ["magic.md", "spells/all.md"]},
        {"Appendices": ["names.md"]},
    ]
    assert not book.private


def test_a_chapter_that_is_not_there_is_told(tmp_path):
    book = book_of(tmp_path, {name: text for name, text in FILES.items() if name != "combat.qmd"})
    assert book.remarks == [
        "_quarto.yml: It names these pages, which are not in the folder: combat.qmd."
    ]


def test_a_websites_sidebar_is_its_menu(tmp_path):
    settings = "website:\n  sidebar:\n    contents:\n      - b.qmd\n      - section: Spells\n"
    files = dict.fromkeys(["a.qmd", "b.qmd", "spells/fog.qmd"], "Mud.\n")
    book = book_of(tmp_path, files | {"_quarto.yml": f"{settings}        contents: spells/*\n"})
    assert menu_of(book.order) == ["b.md", {"Spells": ["spells/fog.md"]}]
    assert not book.private


def test_bookdown_has_its_parts_in_headings(tmp_path):
    files = {"index.Rmd": "# Fen\n", "01.Rmd": "# (PART) Play {-}\n\n# Mud\n", "02.Rmd": "# Fog\n"}
    book = book_of(tmp_path, files)
    assert menu_of(book.order) == ["index.md", {"Play": ["01.md", "02.md"]}]
    assert pages_of(book)["01.md"] == "# Mud\n"


@pytest.mark.parametrize(
    "settings",
    [
        {"_quarto.yml": "book:\n  chapters:\n    - fen.qmd\n    # - gm/hag.qmd\n"},
        {"_quarto.yml": "website:\n  drafts: [gm/hag.qmd]\n"},
        {"_quarto.yml": 'project:\n  render: ["*.qmd", "!gm/"]\n'},
        {"_quarto.yml": "project:\n  render: [fen.qmd]\n"},
        {"_quarto.yml": "project:\n  render: ['*.qmd']\n", "gm/_metadata.yml": "draft: true\n"},
        {"_quarto.yml": "", "_quarto-gm.yml": "book:\n  chapters: [gm/hag.qmd]\n"},
        {"_bookdown.yml": "rmd_files: [fen.qmd]\n"},
    ],
)
def test_what_the_project_does_not_publish_is_a_draft(tmp_path, settings):
    book = book_of(tmp_path, {"fen.qmd": "Mud.", "gm/hag.qmd": "Lies."} | settings)
    assert [*map(str, book.private)] == ["gm/hag.qmd"]
    assert "drafts: gm/hag.qmd" in book.remarks[0]


def test_settings_that_cannot_be_read_let_no_page_through(tmp_path):
    book = book_of(tmp_path, {"_quarto.yml": "book:\n  a: [\n b: }", "fen.qmd": "Mud."})
    assert not book.pages
    assert "_quarto.yml cannot be read" in book.left_out[0][1]


def test_includes_are_filled_and_are_no_pages(tmp_path):
    files = {
        "fen.qmd": "{{< include parts/_a.qmd >}}\n\n```{r child='c.Rmd'}\n```\n",
        "parts/_a.qmd": "---\ntitle: A\n---\nMud.\n\n{{< include _b.md >}}\n",
        "parts/_b.md": "Reeds.\n",
        "c.Rmd": "Fog.\n",
        "_notes.qmd": "The hag lies.\n",
    }
    book = book_of(tmp_path, files)
    assert pages_of(book) == {"fen.md": "Mud.\n\nReeds.\n\nFog.\n"}
    assert [str(path) for path, _ in book.left_out] == ["_notes.qmd"]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("_hag.qmd", "is private"),
        ("../hag.qmd", "no such Markdown"),
        ("hag.env", "no such Markdown"),
        ("fen.qmd", "within itself"),
    ],
)
def test_an_include_may_be_refused(tmp_path, address, reason):
    (tmp_path / "hag.qmd").write_text("Lies.")
    files = {"_hag.qmd": "---\ndraft: true\n---\nLies.", "hag.env": "Lies."}
    book = book_of(tmp_path / "book", files | {"fen.qmd": f"Mud.{{{{< include {address} >}}}}"})
    assert pages_of(book) == {"fen.md": "Mud."}
    assert reason in book.remarks[0]


@pytest.mark.parametrize(
    "settings",
    [
        {"_quarto.yml": "website:\n  drafts: [gm/hag.qmd]\n"},
        {"_quarto.yml": "", "gm/_metadata.yml": "draft: true\n"},
        {"_quarto.yml": "", "_quarto-gm.yml": "book:\n  chapters: [gm/hag.qmd]\n"},
    ],
)
def test_a_draft_of_the_project_is_not_included(tmp_path, settings):
    files = {"fen.qmd": "Mud.{{< include gm/hag.qmd >}}", "gm/hag.qmd": "Lies."}
    book = book_of(tmp_path, files | settings)
    assert pages_of(book) == {"fen.md": "Mud.", "gm/hag.md": "Lies."}
    assert [*map(str, book.private)] == ["gm/hag.qmd"]
    assert "is private" in book.remarks[1]


def test_a_book_includes_what_is_no_chapter(tmp_path):
    book = book_of(tmp_path, FILES | {"index.qmd": "{{< include fog.qmd >}}", "fog.qmd": "Fog."})
    assert pages_of(book)["index.md"] == "Fog."


def test_the_projects_style_sheet_hides_spans_and_html(tmp_path):
    files = {
        "_quarto.yml": "format:\n  html:\n    css: looks/fen.css\n",
        "looks/fen.css": ".gm { display: none }",
        "play/index.qmd": 'Mud.[Lies.]{.gm} <b class="gm">Hag</b> <b class="pc">Newt</b>',
    }
    assert pages_of(book_of(tmp_path, files)) == {
        "play/index.md": 'Mud. <b hidden class="gm">Hag</b> <b class="pc">Newt</b>'
    }


def test_the_original_is_all_that_a_reader_saw(tmp_path):
    typed = (
        "# Fen {#fen}\n\n1. A [bog](a.qmd) `r 1 + 1`[hag]{.hidden}<!-- hag -->\n\n"
        "::: {.hidden}\nhag ![](hag.png)\n:::\n\n```{r}\nhag\n```\n\n![Map](map.png){width=2in}\n\n"
        "```{=html}\n<p>Toll 3</p><!-- hag -->\n```\n\n| d4 | 10^2^ |\n"
    )
    (original,) = book_of(tmp_path, {"fen.qmd": typed}).originals.values()
    words = [one for one in original.passages if any(map(str.isalnum, one))]
    assert words == ["Fen", "A", "bog", "Map", "Toll 3", "d4", "102"]
    assert original.pictures == 1


def test_the_site_that_quarto_wrote_is_no_part_of_the_source(tmp_path):
    files = {"_quarto.yml": "project:\n  output-dir: docs/\n", "_includes/a.md": "", "fen.qmd": ""}
    book_of(tmp_path, files | {"docs/fen.html": ""})
    with listed(tmp_path, tmp_path.with_name("book")) as listing:
        assert {*map(str, listing.folder.paths)} == {*files}


def test_includes_have_a_limit(tmp_path):
    files = {f"_{at}.qmd": f"{{{{< include _{at + 1}.qmd >}}}}\n" * 50 for at in range(2)}
    book = book_of(tmp_path, files | {"_2.qmd": "Mud.", "fen.qmd": "{{< include _0.qmd >}}"})
    assert "over the limit" in {str(path): why for path, why in book.left_out}["fen.qmd"]


def test_references_become_links_but_tell_nothing_of_a_draft(tmp_path):
    files = {
        "travel.qmd": "@sec-fog, [@tbl-hail], [it](#sec-fog), [Fog], [all](spells/all.qmd#a), "
        "\\@ref(sec-fog), @sec-hag, newt@sec-fog.example\n",
        "spells/all.qmd": "# Fog {#sec-fog}\n\n| a |\n|--|\n| 1 |\n\n: Hail {#tbl-hail}\n",
        "hag.qmd": "# Her lies {#sec-hag}\n",
    }
    book = book_of(tmp_path, FILES | files)
    fog = "(spells/all.md#sec-fog)"
    assert pages_of(book)["travel.md"] == (
        f"[Fog]{fog}, [Hail](spells/all.md#tbl-hail), [it]{fog}, [Fog]{fog}, "
        f"[all](spells/all.md#a), [Fog]{fog}, @sec-hag, newt@sec-fog.example\n"
    )
    assert "label sec-hag" in book.remarks[-1]
