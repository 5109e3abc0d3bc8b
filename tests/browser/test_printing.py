import io

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.playing import LINK, editing, go_by_menu, named, press, visit
from tests.support.reading import article, pdf_pages, rows, squeezed, words
from tests.support.server import Host
from tests.support.tables import LONG_TABLE, WIDE_TABLE, cells_of

SHOWN_TEXTS = """(article) => {
  const [walker, texts] = [document.createTreeWalker(article, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const { data, parentElement: holder } = walker.currentNode;
    const isShown = holder.checkVisibility() && getComputedStyle(holder).clipPath === "none";
    if (isShown && data.trim()) texts.push(data);
  }
  return texts;
}"""


def printed(page, paper):
    content = page.pdf(format=paper)
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        assert all(letter["x1"] < one.width - 35 for one in pdf.pages for letter in one.chars)
    return pdf_pages(io.BytesIO(content))


def settled(page, address):
    """The lab's odds come after the page has loaded, and move all that follows."""
    page.goto(address)
    expect(page.locator("rp-lab:not(:has(table))")).to_have_count(0)
    return page


def misplaced(page):
    """The first words of the page that its PDF has out of order, or not at all."""
    text = "".join(printed(page, "A4")).lower()
    page.emulate_media(media="print")
    for piece in page.locator("article").evaluate(SHOWN_TEXTS):
        _, found, text = text.partition(squeezed(piece).lower())
        if not found:
            return piece
    return None


@pytest.mark.parametrize(
    ("built", "name"),
    [
        *(("site", name) for name in ("burglar", "odds", "rulings")),
        *(("board_site", name) for name in ("marsh", "bestiary")),
    ],
)
def test_a_page_saved_as_a_pdf_reads_in_order(page, request, built, name):
    with Host(request.getfixturevalue(built)) as host:
        assert misplaced(settled(page, f"{host.url}{name}/")) is None


def test_the_themes_blocks_keep_their_places_in_a_pdf(page, starter):
    blocks = (
        '!!! note "Tolls"\n    A penny a leg.',
        '??? note "Fords"\n    Free in summer.',
        '=== "By night"\n    Double.',
        '```text title="The sign"\nNo goats\n```',
        "<small>Pilgrims pass.</small>",
    )
    text = "".join(f"{block}\n\nThen comes mile {at}.\n\n" for at, block in enumerate(blocks))
    sites.write(starter / "docs" / "index.md", f"# The road\n\n{text}")
    sites.run(sites.without_pdfs(starter), "build")
    with Host(starter / "site") as host:
        assert misplaced(settled(page, host.url)) is None


@pytest.mark.parametrize(("scheme", "paper"), [("light", "A4"), ("dark", "Letter")])
def test_pages_print_whole_and_without_controls(new_page, host, site, scheme, paper):
    page = new_page(color_scheme=scheme)
    for name in ("burglar", "odds", "rulings"):
        pages = printed(settled(page, f"{host.url}{name}/"), paper)
        content = article(site, name)
        for row in (row for table in content.select("table") for row in rows(table)):
            assert any(squeezed("".join(row)) in text for text in pages), row
        assert not any(word in "".join(pages) for word in ("Playview", "Log&options", "Search"))
        headings = tuple(squeezed(words(one)).lower() for one in content.select("h2, h3"))
        assert [text for text in pages if text.lower().endswith(headings)] == []
    page.emulate_media(media="print")
    expect(page.locator("article p").first).to_have_css("color", "rgb(0, 0, 0)")


def test_wide_and_long_tables_print_whole(page, starter):
    sites.write(starter / "docs" / "index.md", f"# Tables\n\n{WIDE_TABLE}\n\n{LONG_TABLE}")
    sites.run(sites.without_pdfs(starter), "build")
    with Host(starter / "site") as host:
        page.goto(host.url)
        pages = printed(page, "A4")
    assert [cell for cell in cells_of(WIDE_TABLE + LONG_TABLE) if cell not in "".join(pages)] == []
    assert len(pages) > 1
    assert all("EntryNote" in text for text in pages if "row" in text)


def test_my_character_and_the_roster_each_print_on_one_page(page, host, book):
    tasks = [squeezed(task.name) for _, task in book.classes["burglar"].tasks.values()]
    page.add_init_script("window.print = () => window.asked = true")  # the test prints instead
    for number in range(6):
        visit(page, f"{host.url}{LINK}&name=Member{number}&background={'word+' * 150}")
        press(page, "Keep this character")
    named(page, "Lightfoot")
    press(page, "Print my character")
    expect(page.get_by_role("dialog", name="Burglar")).to_be_visible()
    assert page.evaluate("asked")
    for paper in ("A4", "Letter"):
        (text,) = printed(page, paper)
        assert all(name in text for name in ("Lightfoot", *tasks))
        assert "stonewall−63d610+63%" in text
        assert "Roguesgiveup" not in text
    page.goto(host.url + "print/")
    press(page, "Print the party roster")
    expect(page.get_by_role("dialog", name="Party roster")).to_be_visible()
    for paper in ("A4", "Letter"):
        (text,) = printed(page, paper)
        assert all(name in text for name in ("Member4Lightfoot", "stonewall" + "10+" * 6, *tasks))


def test_previews_follow_the_options_and_fit_a_phone(page, host):
    def check_preview():
        preview = page.locator(".rp-paper")
        expect(preview).to_contain_text("These options are on: Use d20.")
        for width in (740, 360):
            page.set_viewport_size({"width": width, "height": 740})
            page.wait_for_function(
                """() => {
                    const sheet = document.querySelector(".rp-sheet")
                    const { left, right } = sheet.getBoundingClientRect()
                    return 0 < left && 0.85 * innerWidth < right && right < innerWidth
                }"""
            )
        with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
            (sheet,) = pdf.pages
            assert min(letter["size"] for letter in sheet.chars) >= 7.95
            assert "3d6" not in sheet.extract_text()

    page.add_init_script("window.print = () => {}")
    visit(page, f"{host.url}burglar/?level=1&dex=13")
    press(page, "Keep this character")
    press(page, "Log & options")
    page.get_by_label("Roller").get_by_label("Use d20").check()
    press(page, "Log & options")
    press(editing(page), "Print my character")
    check_preview()
    page.goto(host.url + "print/")
    press(page, "Print the party roster")
    check_preview()


SAVES = ["Death", "Wands", "Paralysis", "Breath", "Spells"]
SKILLS = {
    "Warrior": [],
    "Priest": [],
    "Sorcerer": [],
    "Dwarf": ["Listen", "Find Traps", "Stonework"],
    "Rogue": ["Climb", "Find Traps", "Listen", "Hide", "Creep", "Locks", "Pockets"],
}
NAMES = ["Bartholomew", "Wilhelmina", "Maximilian Ash", "Hildebrand", "Gwendolyn", "Montgomery"]


@pytest.fixture(scope="module")
def six_classes(tmp_path_factory):
    folder = sites.without_pdfs(sites.bundled_copy(tmp_path_factory.mktemp("party")))
    for name, skills in SKILLS.items():
        columns = [(save, "save", 12) for save in SAVES] + [(one, "chance", 25) for one in skills]
        text = f'format = 1\nname = "{name}"\nhighest_level = 9\n' + "".join(
            f'[columns.c{at}]\nname = "{title}"\nkind = "{kind}"\nvalues = {value}\n'
            for at, (title, kind, value) in enumerate(columns)
        )
        sites.write(folder / "rules" / "classes" / f"{name.lower()}.toml", text)
        panel = f'# {name}\n\n{{{{ character_panel("{name}") }}}}'
        sites.write(folder / "docs" / f"{name.lower()}.md", panel)
    sites.run(folder, "build")
    with Host(folder / "site") as host:
        yield host


def test_a_mixed_party_takes_one_legible_page_and_one_preview(page, six_classes):
    page.add_init_script("window.print = () => window.asked = (window.asked ?? 0) + 1")
    for name, key in zip(NAMES, ["burglar", *map(str.lower, SKILLS)], strict=True):
        visit(page, f"{six_classes.url}{key}/?level=3&name={name}")
        press(page, "Keep this character")
    go_by_menu(page, "Print")
    button = page.get_by_role("button", name="Print the party roster")
    expect(button).to_be_enabled()
    button.evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("dialog", name="Party roster")).to_be_visible()
    for paper in ("A4", "Letter"):
        with pdfplumber.open(io.BytesIO(page.pdf(format=paper))) as pdf:
            (sheet,) = pdf.pages
            assert min(letter["size"] for letter in sheet.chars) >= 7.95
            found = [word["text"] for word in sheet.extract_words()]
        assert set(" ".join(NAMES).split()) <= set(found)
        assert [found.count(roll) for roll in ("Wands", "Stonework")] == [1, 1]
    assert page.locator(".rp-paper").count() == page.evaluate("asked") == 1
    page.go_back()
    expect(page.locator(".rp-paper")).to_have_count(0)


def test_a_sheet_keeps_line_breaks_and_a_page_drops_a_heading_over_controls(page, host):
    page.add_init_script("window.print = () => {}")
    visit(page, host.url)
    assert "rollanything" not in "".join(printed(page, "A4")).lower()
    editing(visit(page, f"{host.url}{LINK}&background=Juggler%0ASailor"))
    press(page, "Print my character")
    expect(page.get_by_role("dialog", name="Burglar")).to_be_visible()
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        assert "Juggler\nSailor" in pdf.pages[0].extract_text()
