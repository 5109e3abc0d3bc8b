"""`rulepress update`, on a folder of notes and on a Word file."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
import yaml

from rulepress_macros.authoring.importing.book import plan_book
from tests.rulepress_macros.authoring.test_importing import contents, folder_of
from tests.support import sites
from tests.support import word_files as word

RECORD = ".rulepress-import.json"
WEATHER = "| Roll | Sky |\n|--|--|\n| 1-2 | Mist |\n| 3-4 | Rain |\n"
MARSH = f"# Marsh\n\nThe causeway floods at every spring tide.\n\n{WEATHER}"
PLOT = "# Smugglers\n\nThe reeve keeps the brandy under his mill.\n\n![](../art/cave.png)\n"
PRIVATE = "---\npublish: false\n---\n"
NOTES = {
    "index.md": "# Fen Law\n\nWelcome.\n",
    "marsh.md": MARSH,
    "lore/plot.md": PLOT,
    "lore/tides.md": "# Tides\n\nThey turn twice a day.\n",
    "art/cave.png": word.png("red"),
}


class Book:
    def __init__(self, top):
        self.notes, self.folder, self.docs = top / "notes", top / "book", top / "book/docs"

    def update(self, *arguments, status=0):
        """Whatever it does, a dry run before it and a second run after it do nothing."""
        before = contents(self.folder)
        sites.run(self.folder, "update", *arguments, "--dry-run", status=status)
        assert contents(self.folder) == before
        report = sites.run(self.folder, "update", *arguments, status=status)
        after = contents(self.folder)
        if status:
            assert after == before
        else:
            assert ". Nothing " in sites.run(self.folder, "update").partition("\n")[0]
            assert contents(self.folder) == after
        return report

    def page(self, name):
        return (self.docs / name).read_text(encoding="utf-8")

    def add(self, name, text):
        sites.write(self.docs / name, self.page(name) + text)

    @property
    def nav(self):
        return yaml.safe_load((self.folder / "mkdocs.yml").read_text(encoding="utf-8"))["nav"][:-2]

    def site(self):
        """The names and contents of all that is published."""
        sites.run(sites.without_pdfs(self.folder), "build")
        files = contents(self.folder / "site")
        ours = (name for name in files if not name.startswith(("assets/", "rulepress/")))
        return "\n".join([*files, *(files[name].decode(errors="replace") for name in ours)])


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    top = tmp_path_factory.mktemp("made")
    folder_of(top / "notes", NOTES)
    sites.run(top, "new", "book", "--from", "notes")
    return top


@pytest.fixture
def book(made, tmp_path):
    return Book(shutil.copytree(made, tmp_path / "moved"))


def test_changes_arrive_and_the_books_own_files_stay(book):
    sites.edit(book.folder / "mkdocs.yml", "- marsh.md", "- The fen: marsh.md  # mine")
    sites.edit(book.folder / "rules/rulebook.toml", "[attributes]", "# Mine\n[attributes]")
    sites.write(book.docs / "own.md", "# Own\n")
    before = contents(book.folder)
    sites.edit(book.notes / "marsh.md", "spring", "neap")
    folder_of(book.notes, {"lore/ruins.md": "# Ruins\n", "art/cave.png": word.png("blue")})
    (book.notes / "lore/tides.md").unlink()
    report = book.update()
    after = contents(book.folder)
    changed = {name for name in {*before, *after} if before.get(name) != after.get(name)}
    pages = {"docs/marsh.md", "docs/lore/ruins.md", "docs/lore/tides.md", "docs/art/cave.png"}
    assert changed == {RECORD, "mkdocs.yml", *pages}
    assert all(name in report for name in pages)
    assert "neap" in book.page("marsh.md")
    assert after["docs/art/cave.png"] == word.png("blue")
    assert after["mkdocs.yml"] == before["mkdocs.yml"].replace(b"tides", b"ruins")


def test_an_edited_page_waits_for_the_authors_choice(book):
    for name in ("marsh.md", "index.md", "lore/tides.md"):
        book.add(name, "\nMine.\n")
    sites.edit(book.notes / "marsh.md", "spring", "neap")
    sites.edit(book.notes / "index.md", "Welcome", "Hello")
    report = book.update()
    assert "changed in the source too:\n  docs/index.md\n  docs/marsh.md\n" in report
    assert book.page("marsh.md") == f"{MARSH}\nMine.\n"
    assert "docs/index.md" not in book.update("--keep", "docs/index.md")
    book.update("--replace")
    assert book.page("marsh.md") == MARSH.replace("spring", "neap")
    assert contents(book.folder / ".removed") == {
        "update/docs/marsh.md": f"{MARSH}\nMine.\n".encode()
    }
    assert "Mine" in book.page("index.md")
    assert "Mine" in book.page("lore/tides.md")
    book.update("--replace", "lore/tides.md")
    assert book.page("lore/tides.md") == NOTES["lore/tides.md"]


def test_settings_and_declarations_follow_the_new_text(book):
    declared = MARSH.replace("| Roll", "<!-- roll: d4 -->\n\n| Roll")
    sites.write(book.docs / "marsh.md", f"---\nfind_dice: false\n---\n{declared}")
    new = MARSH.replace("The causeway", "{{ Beware }}\n\nThe road").replace("Rain", "Hail")
    sites.write(book.notes / "marsh.md", f"---\ntags:\n- wet\n---\n{new}")
    assert "Kept" not in book.update()
    front = "---\ntags:\n- wet\nrender_macros: false\nfind_dice: false\n---\n"
    assert book.page("marsh.md") == front + new.replace("| Roll", "<!-- roll: d4 -->\n\n| Roll")
    sites.edit(book.docs / "marsh.md", "render_macros: false", "render_macros: true")
    sites.edit(book.notes / "marsh.md", "Hail", "Snow")
    book.update()
    assert "render_macros: true" in book.page("marsh.md")
    assert "Snow" in book.page("marsh.md")


@pytest.mark.parametrize(
    ("own", "new"),
    [
        (MARSH.replace("| Roll", "<!-- roll: no -->\n| Roll"), "# Marsh\n\nNo table now.\n"),
        (f"---\ntitle: Mine\n---\n{MARSH}", f"---\ntitle: Theirs\n---\n{MARSH}"),
        (f"---\nspread: true\n---\n{MARSH}", f"---\n{{title: Fen}}\n---\n{MARSH}"),
    ],
)
def test_a_declaration_that_does_not_fit_is_not_lost(book, own, new):
    sites.write(book.docs / "marsh.md", own)
    sites.write(book.notes / "marsh.md", new)
    assert "does not fit the new text:\n  docs/marsh.md" in book.update()
    assert book.page("marsh.md") == own


def test_a_private_page_leaves_the_site_with_its_pictures_though_edited(book):
    sites.edit(book.docs / "lore/plot.md", "![](../art/cave.png)", "Mine.")
    sites.edit(book.folder / "mkdocs.yml", "- lore/plot.md", "- Contraband: lore/plot.md")
    edited = book.page("lore/plot.md")
    folder_of(book.notes, {"lore/plot.md": f"{PRIVATE}{PLOT}![[den.png]]", "den.png": b"den"})
    assert "private in the source:\n  docs/lore/plot.md" in book.update()
    assert book.page("lore/plot.md").endswith(edited)
    site = book.site()
    assert "Tides" in site
    for secret in ("brandy", "Smugglers", "Contraband", "cave.png", "den.png", "rulepress-import"):
        assert secret not in site
    sites.write(book.notes / "lore/plot.md", PLOT)
    book.update()
    assert book.page("lore/plot.md") == edited
    assert book.nav[1] == {"Lore": ["lore/plot.md", "lore/tides.md"]}


def test_a_private_home_page_gives_way_though_edited(book):
    book.add("index.md", "Mine.\n")
    sites.write(book.notes / "index.md", PRIVATE + NOTES["index.md"])
    book.update()
    assert "draft: true" in book.page("index-draft.md")
    assert "Mine" in book.page("index-draft.md")
    assert "Welcome" not in book.page("index.md")
    assert book.nav[0] == "index.md"


def test_a_page_that_was_renamed_in_the_book_becomes_private_too(book):
    (book.docs / "lore/plot.md").rename(book.docs / "lore/mill.md")
    sites.edit(book.folder / "mkdocs.yml", "plot.md", "mill.md")
    assert "Nothing has changed" in book.update()
    sites.write(book.notes / "lore/plot.md", PRIVATE + PLOT)
    assert "so not published:\n  docs/lore/mill.md" in book.update()
    assert book.page("lore/mill.md") == PRIVATE + PLOT


@pytest.mark.parametrize("hidden", ["%%{}%%", "<div hidden>{}</div>"])
def test_an_edited_page_that_shows_newly_hidden_words_is_withheld(book, hidden):
    book.add("lore/plot.md", "\nMine.\n")
    sites.edit(book.notes / "lore/plot.md", "the brandy", hidden.format("the brandy"))
    assert "now hides:\n  docs/lore/plot.md" in book.update()
    assert book.page("lore/plot.md").startswith("---\ndraft: true")
    book.update("--keep", "lore/plot.md")
    assert book.page("lore/plot.md") == f"{PLOT}\nMine.\n"


def test_the_authors_own_secrets_stay_secret(book):
    sites.write(book.docs / "marsh.md", PRIVATE + MARSH)
    sites.edit(book.folder / "mkdocs.yml", "nav:", "draft_docs: /lore/plot.md\nnav:")
    sites.edit(book.notes / "marsh.md", "spring", "neap")
    (book.notes / "lore/plot.md").rename(book.notes / "lore/mill.md")
    book.update("--replace")
    assert book.page("marsh.md") == PRIVATE + MARSH.replace("spring", "neap")
    assert book.page("lore/mill.md") == f"---\ndraft: true\n---\n{PLOT}"


def test_a_renamed_page_takes_its_edits_and_its_place_along(book):
    book.add("marsh.md", "\nMine.\n")
    sites.edit(book.folder / "mkdocs.yml", "- marsh.md", "- Wetlands: marsh.md")
    sites.write(book.docs / "own.md", "[See](marsh.md)")
    (book.notes / "marsh.md").rename(book.notes / "mire.md")
    (book.notes / "art").rename(book.notes / "maps")
    sites.edit(book.notes / "lore/plot.md", "art/", "maps/")
    report = book.update()
    assert "docs/marsh.md to docs/mire.md" in report
    assert "docs/own.md: marsh.md is now mire.md" in report
    assert book.page("mire.md") == f"{MARSH}\nMine.\n"
    assert book.nav[-1] == {"Wetlands": "mire.md"}
    assert {"marsh.md", "art", "maps"} & {one.name for one in book.docs.iterdir()} == {"maps"}


def test_a_renamed_folder_renames_its_section_and_the_rules_are_pointed_out(book):
    rules = book.folder / "rules/rulebook.toml"
    sites.write(rules, f'{rules.read_text(encoding="utf-8")}[lists.tales]\nfrom = ["lore"]\n')
    (book.notes / "lore").rename(book.notes / "legends")
    sites.write(book.notes / "legends/plot.md", f"{PLOT}\nMore.\n")
    report = book.update()
    assert "docs/lore/tides.md to docs/legends/tides.md" in report
    assert re.search(r"rules/rulebook.toml:\d+: lore is now legends", report)
    assert book.nav[1] == {"Legends": ["legends/plot.md", "legends/tides.md"]}


def test_a_class_stays_as_the_author_declared_it(book):
    rows = "".join(f"| {level} | {level * 2000 - 2000} | {level}d8 |\n" for level in range(1, 7))
    table = f"| Level | XP | Hit Dice |\n|--|--|--|\n{rows}"
    sites.write(book.notes / "warden.md", f"# Warden\n\n{table}")
    book.update()
    sites.edit(book.docs / "warden.md", "<!-- class: Warden", "<!-- class: Reeve")
    sites.write(book.notes / "warden.md", f"# Warden\n\nStout.\n\n{table.replace('6d8', '6d8+1')}")
    book.update()
    page = book.page("warden.md")
    assert "Stout.\n\n<!-- class: Reeve" in page
    assert "6d8+1" in page
    assert page.count("<!--") == 1


def test_a_removed_page_takes_its_picture_unless_it_was_edited(book):
    book.add("lore/plot.md", "\n![](sketch.png)\n")
    folder_of(book.docs, {"lore/sketch.png": b"sketch"})
    (book.notes / "lore/plot.md").unlink()
    assert "gone from the source:\n  docs/lore/plot.md" in book.update()
    assert book.page("lore/plot.md").startswith("---\ndraft: true")
    assert (book.docs / "art/cave.png").exists()
    book.update("--replace")
    assert not {"lore/plot.md", "art/cave.png", "lore/sketch.png"} & contents(book.docs).keys()
    assert contents(book.folder / ".removed")["update/docs/lore/sketch.png"] == b"sketch"
    assert book.nav[1] == {"Lore": ["lore/tides.md"]}


def test_what_the_author_deleted_or_drew_is_respected(book):
    (book.docs / "marsh.md").unlink()
    folder_of(book.docs, {"art/cave.png": b"mine", "new.md": "Mine"})
    new = {"art/cave.png": b"theirs", "new.md": "Theirs", "marsh.md": f"{MARSH}More"}
    folder_of(book.notes, new)
    report = book.update()
    assert all(f"  docs/{name}" in report for name in ("art/cave.png", "new-2.md", "marsh.md"))
    own = contents(book.docs)
    assert [own.get(name) for name in new] == [b"mine", b"Mine", None]


def test_the_menu_follows_the_source_unless_it_was_rearranged(book):
    sites.write(book.notes / "marsh.md", f"---\norder: 1\n---\n{MARSH}")
    sites.write(book.notes / "aside.md", "---\nnav_exclude: true\n---\nAside")
    book.update()
    lore = {"Lore": ["lore/plot.md", "lore/tides.md"]}
    assert book.nav == ["index.md", "marsh.md", lore]
    assert "not_in_nav: |\n  /aside.md" in (book.folder / "mkdocs.yml").read_text(encoding="utf-8")
    sites.edit(book.folder / "mkdocs.yml", "index.md\n  - marsh.md", "marsh.md\n  - index.md")
    sites.edit(book.folder / "mkdocs.yml", "Lore:", "Legends:")
    folder_of(book.notes, {"marsh.md": MARSH, "lore/ruins.md": "# Ruins"})
    assert "the menu keeps yours" in book.update()
    legends = {"Legends": ["lore/plot.md", "lore/ruins.md", "lore/tides.md"]}
    assert book.nav == ["marsh.md", "index.md", legends]


def test_a_menu_on_one_line_is_followed_too(book):
    config = book.folder / "mkdocs.yml"
    settings = config.read_text(encoding="utf-8").partition("nav:")[0]
    sites.write(config, f"{settings}nav: [index.md, lore/tides.md, marsh.md, print.md]\n")
    (book.notes / "lore/tides.md").unlink()
    sites.write(book.notes / "ruins.md", "# Ruins")
    book.update()
    assert config.read_text(encoding="utf-8").endswith("[index.md, marsh.md, ruins.md, print.md]\n")


def test_a_file_that_cannot_be_read_keeps_its_page(book):
    (book.notes / "lore/plot.md").write_bytes(b"\0\1")
    assert "read this time:\n  docs/lore/plot.md" in book.update()
    assert book.page("lore/plot.md") == PLOT
    assert (book.docs / "art/cave.png").exists()
    assert book.nav[1] == {"Lore": ["lore/plot.md", "lore/tides.md"]}


@pytest.mark.parametrize(
    ("files", "message"),
    [(None, "no longer there"), ({}, "holds no Markdown"), ({"index.md": ""}, "holds no text")],
)
def test_an_empty_source_changes_nothing(book, files, message):
    shutil.rmtree(book.notes)
    if files is not None:
        folder_of(book.notes, files).mkdir(exist_ok=True)
    assert message in book.update(status=1)


def test_the_wrong_source_changes_nothing_unless_it_is_meant(book):
    folder_of(book.notes, {"rooms.md": "Six rooms lie under the old mill, and five are wet."})
    book.update()
    book.add("marsh.md", "\nMine.\n")
    folder_of(book.notes.with_name("other"), {"tax.md": "Receipts"})
    assert "lacks nearly all" in book.update("--from", "../other", status=1)
    assert "own pages" in book.update("--from", "docs", status=1)
    assert "no page or file" in book.update("--replace", "marhs.md", status=1)
    book.update("--from", "../other", "--replace")
    assert book.nav == ["index.md", "tax.md"]


def test_a_failed_write_changes_nothing(book, monkeypatch):
    def replace(path, target):
        if Path(target).name == RECORD:
            raise OSError(28, "No space left on device")
        return real(path, target)

    real, before = Path.replace, contents(book.folder)
    sites.edit(book.notes / "marsh.md", "spring", "neap")
    monkeypatch.setattr(Path, "replace", replace)
    assert "No space left" in sites.run(book.folder, "update", status=1)
    assert contents(book.folder) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "a later Rulepress"),
        ('"format": 1', '<<<<<<< HEAD\n"format": 1', "is damaged"),
        ('"marsh.md": {', '"../mkdocs.yml": {', "is damaged"),
        ('"pages"', '"leaves"', "is damaged"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(book, old, new, message):
    sites.edit(book.folder / RECORD, old, new)
    assert message in book.update(status=1)


def test_a_checkout_with_windows_line_endings_is_no_edit(book):
    assert json.loads((book.folder / RECORD).read_bytes())["source"] == "../notes"
    for path in (book.folder / RECORD, book.folder / "mkdocs.yml", *book.docs.rglob("*.md")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    before = contents(book.folder)
    assert "Nothing has changed" in book.update()
    assert contents(book.folder) == before
    folder_of(book.notes, {"marsh.md": MARSH.replace("spring", "neap"), "ruins.md": "# Ruins\n"})
    book.update()
    assert contents(book.docs)["marsh.md"] == before["docs/marsh.md"].replace(b"spring", b"neap")
    assert contents(book.docs)["ruins.md"] == b"# Ruins\r\n"


def test_old_mac_line_endings_are_read_as_any_others(book):
    for path in (book.folder / "mkdocs.yml", book.docs / "marsh.md"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
    folder_of(book.notes, {"marsh.md": f"{MARSH}More", "ruins.md": "# Ruins"})
    book.update()
    assert book.page("marsh.md") == f"{MARSH}More"
    assert book.nav[-1] == "ruins.md"


def test_a_book_of_the_last_release_is_served_safely(tmp_path):
    book, released = Book(tmp_path), sites.ROOT / "tests/released/books"
    shutil.copytree(released / "notes", book.notes)
    before = contents(shutil.copytree(released / "reeds", book.folder))
    assert "--from PATH" in book.update(status=1)
    assert "book’s own:\n  docs/echoes.md\n" in book.update("--from", "../notes")
    assert contents(book.folder).items() >= before.items()
    (book.folder / RECORD).unlink()
    sites.write(book.notes / "forms.md", "# Forms\n\nNew.\n")
    sites.write(book.notes / "shapes.md", f"{PRIVATE}# Shapes\n")
    assert "who made the change:\n  docs/forms.md" in book.update("--from", "../notes")
    assert contents(book.folder)["docs/forms.md"] == before["docs/forms.md"]
    assert "draft: true" in book.page("shapes.md")
    assert "shapes.md" not in str(book.nav)
    book.update("--replace", "forms.md")
    assert book.page("forms.md").endswith("New.\n")


def test_a_new_page_gives_way_to_the_books_own_and_its_links_follow(book):
    own, tables = book.page("random-tables.md"), "# Random tables\n\nRoll them in the open.\n"
    links = "[Roll](../random-tables.md#top) or [[Random tables]].\n"
    folder_of(book.notes, {"random-tables.md": tables, "lore/tides.md": links})
    assert "Kept" not in book.update()
    assert book.page("lore/tides.md") == (
        "[Roll](../random-tables-2.md#top) or [[random-tables-2|Random tables]].\n"
    )
    sites.edit(book.notes / "random-tables.md", "open", "dark")
    book.update("--replace")
    assert book.page("random-tables-2.md") == tables.replace("open", "dark")
    assert book.page("random-tables.md") == own
    assert book.nav[-1] == "random-tables-2.md"


def test_a_page_that_was_renamed_in_the_book_is_updated_there(book):
    (book.docs / "lore/plot.md").rename(book.docs / "mill.md")
    sites.edit(book.notes / "lore/plot.md", "brandy", "gin")
    book.update()
    assert book.page("mill.md") == PLOT.replace("brandy", "gin").replace("../art", "art")
    assert not (book.docs / "lore/plot.md").exists()
    assert book.nav[1] == {"Lore": ["mill.md", "lore/tides.md"]}


def test_a_restored_page_returns_to_the_menu(book):
    (book.docs / "marsh.md").unlink()
    book.update()
    assert "marsh.md" not in book.nav
    book.update("--replace", "marsh.md")
    assert book.nav[-1] == "marsh.md"


def test_the_rules_follow_a_moved_page(book):
    rules = book.folder / "rules/rulebook.toml"
    sites.write(rules, '[lists.places]\nfrom = ["marsh.md#sky"]  # marsh.md\n')
    (book.notes / "marsh.md").rename(book.notes / "mire.md")
    book.update()
    assert rules.read_bytes() == b'[lists.places]\nfrom = ["mire.md#sky"]  # marsh.md\n'


def test_a_new_folder_of_templates_is_published(book):
    sites.write(book.notes / "templates/undead.md", "# Undead\n")
    book.update()
    settings = yaml.safe_load((book.folder / "mkdocs.yml").read_bytes())
    assert settings["exclude_docs"] == "!/templates/\n"


def test_a_setting_that_cannot_be_added_to_is_pointed_out(book):
    sites.edit(book.folder / "mkdocs.yml", "nav:", "not_in_nav: /own.md\nnav:")
    sites.write(book.notes / "aside.md", "---\nnav_exclude: true\n---\nAside")
    assert "Add /aside.md to not_in_nav" in book.update()


def keep_back(book, how):
    if how == "mark":
        sites.write(book.docs / "lore/plot.md", PRIVATE + PLOT)
    elif how == "path":
        sites.edit(book.folder / "mkdocs.yml", "nav:", "draft_docs: /lore/plot.md\nnav:")
    else:
        (book.docs / "lore/plot.md").unlink()


@pytest.mark.parametrize("how", ["mark", "path", "deletion"])
def test_what_the_book_keeps_back_is_not_published_in_another_page(book, how):
    keep_back(book, how)
    (book.notes / "lore/plot.md").unlink()
    sites.write(book.notes / "lore/tides.md", f"{NOTES['lore/tides.md']}\n#{PLOT}")
    sites.edit(book.notes / "marsh.md", "spring", "neap")
    assert "to publish it:\n  docs/lore/tides.md\n\n" in book.update()
    assert book.page("lore/tides.md").startswith("---\ndraft: true\n---\n")
    assert book.page("marsh.md") == MARSH.replace("spring", "neap")


def test_nor_in_a_page_that_is_replaced_later(book):
    keep_back(book, "mark")
    book.add("marsh.md", "\nMine.\n")
    folder_of(book.notes, {"lore/plot.md": "# Smugglers\n", "marsh.md": MARSH + PLOT})
    book.update()
    book.update("--replace")
    assert book.page("marsh.md") == f"---\ndraft: true\n---\n{MARSH}{PLOT}"


@pytest.mark.parametrize("how", ["path", "deletion"])
def test_nor_under_a_new_title_and_in_new_words(book, how):
    keep_back(book, how)
    (book.notes / "lore/plot.md").unlink()
    sites.write(book.notes / "foe.md", "# Foe\n\nHe hides gin.\n")
    book.update()
    assert book.page("foe.md").startswith("---\ndraft: true\n---\n")


def test_a_deleted_page_stays_deleted_under_a_new_title(book):
    keep_back(book, "deletion")
    (book.notes / "lore/plot.md").unlink()
    sites.write(book.notes / "lore/gang.md", PLOT.replace("Smugglers", "The gang"))
    assert "changed in the source:\n  docs/lore/gang.md" in book.update()
    assert not (book.docs / "lore/gang.md").exists()


def test_words_that_were_copied_by_hand_are_hidden_too(book):
    sites.write(book.docs / "own.md", "# Own\n\nThe reeve keeps the brandy under his mill.\n")
    sites.write(book.notes / "lore/plot.md", PRIVATE + PLOT)
    book.update()
    assert book.page("own.md").startswith("---\ndraft: true\n---\n")


def test_deleting_hidden_words_does_not_bring_back_the_page_that_shows_them(book):
    book.add("marsh.md", "\nMine.\n")
    sites.edit(book.notes / "marsh.md", "spring", "%%spring%%")
    book.update()
    sites.edit(book.notes / "marsh.md", "%%spring%%", "")
    assert "now hides:\n  docs/marsh.md" in book.update()


def test_a_killed_update_is_finished_by_the_next(book, monkeypatch, tmp_path):
    def replace(path, target):
        """Keeps the book as a kill before this step would leave it."""
        stages.append(shutil.copytree(book.folder, tmp_path / f"moved/{len(stages)}"))
        return real(path, target)

    real, stages = Path.replace, []
    (book.notes / "lore/plot.md").unlink()
    (book.notes / "marsh.md").rename(book.notes / "mire.md")
    sites.write(book.notes / "ruins.md", "# Ruins\n")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        sites.run(book.folder, "update")
    assert len(stages) == 7  # two pages, the menu, three deletions and the record
    for stage in stages[1:]:
        sites.run(stage, "update")
        assert contents(stage) == contents(book.folder)


def test_a_dry_run_foresees_a_read_only_file(book, monkeypatch):
    sites.edit(book.notes / "marsh.md", "spring", "neap")
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "marsh.md")
    assert "marsh.md is read-only" in book.update(status=1)


@pytest.mark.parametrize(
    ("ending", "is_withheld"),
    [
        (word.run("The vault code is 4471.", word.HIDDEN) + word.run("Ask your GM."), True),
        (
            word.run("The vault code is not ") + word.run("4471", word.HIDDEN) + word.run("told."),
            True,
        ),
        (word.run("The vault code."), False),
        (word.run("The vault code is 44710."), False),
    ],
    ids=["sentence", "word", "trimmed", "changed"],
)
def test_only_hidden_words_take_an_edited_chapter_off_the_site(tmp_path, ending, is_withheld):
    book, source = Book(tmp_path), tmp_path / "Rules.docx"
    word.write(source, word.paragraph("Roll to hit. The vault code is 4471."))
    plan_book(book.folder, source, lambda _: None)[0].apply()
    book.add("index.md", "\nMine.\n")
    word.write(source, word.paragraph("Roll to hit. ", ending))
    assert sites.run(book.folder, "update").count("docs/index.md") == 1
    assert book.page("index.md").startswith("---\ndraft: true") == is_withheld
    assert book.page("index.md").endswith("4471.\n\nMine.\n")


@pytest.mark.parametrize(
    ("name", "text", "hidden"),
    [
        ("rules.html", "<p>The vault code is {}, they say.</p>", "<span hidden>4471</span>"),
        ("rules.qmd", "The vault code is {}, they say.", "[4471]{.hidden}"),
        ("rules.md", "寶庫的{}就在磨坊下面", "%%鑰匙%%不"),
    ],
)
def test_hidden_words_are_known_in_any_kind_of_source(tmp_path, name, text, hidden):
    book, source = Book(tmp_path), tmp_path / name
    sites.write(source, text.format("4471" if hidden.isascii() else "鑰匙"))
    plan_book(book.folder, source, lambda _: None)[0].apply()
    book.add("index.md", "\n\nMine.\n")
    sites.write(source, text.format(hidden))
    assert "now hides:\n  docs/index.md" in sites.run(book.folder, "update")


def rules(path, *, secret="", first=()):
    colours = [*first, "red"]
    return word.write(
        path,
        word.heading("Travel"),
        word.paragraph("Walk by day."),
        *(word.paragraph(word.picture(f"{one}.png")) for one in first),
        word.heading("Combat"),
        word.paragraph("Strike first. ", word.run("The reeve is a wight.", secret)),
        word.paragraph(word.picture("red.png")),
        media={f"{one}.png": word.png(one) for one in colours},
    )


def test_a_word_file_is_downloaded_again(tmp_path):
    book, first = Book(tmp_path), rules(tmp_path / "Rules.docx")
    sites.run(tmp_path, "new", "book", "--from", first, "--split", "1")
    book.add("combat.md", "\nMine.\n")
    before = contents(book.docs)
    rules(tmp_path / "Rules (1).docx", first=["blue"])
    os.utime(first, (0, 0))
    assert '--from "../Rules (1).docx"' in book.update()
    assert "Kept" not in book.update("--from", "../Rules (1).docx")
    after = contents(book.docs)
    assert {name for name in before if before[name] != after[name]} == {"travel.md"}
    (new,) = after.keys() - before.keys()
    assert after[new] == word.png("blue")
    assert new in book.page("travel.md")
    rules(tmp_path / "Rules (1).docx", secret=word.HIDDEN)
    assert "now hides:\n  docs/combat.md" in book.update()
    assert new not in contents(book.docs)
    assert "wight" not in book.site()
    assert "How it was read" not in book.update()
    word.write(tmp_path / "Rules (1).docx", word.paragraph(""))
    assert "no text" in book.update(status=1)


@pytest.mark.parametrize(
    ("first", "then", "before", "after"),
    [
        ("none", "1", '"index.md"', '"index.md", "travel.md", "beasts.md"'),
        ("none", "1", '"index.md#Newt"', '"beasts.md#newt"'),
        ("none", "2", '"index.md#beasts"', '"beasts.md", "beasts/newt.md"'),
        ("1", "none", '"beasts.md"', '"index.md#beasts"'),
    ],
)
def test_a_list_follows_its_entries_when_pages_are_split_or_joined(
    tmp_path, first, then, before, after
):
    book, source = Book(tmp_path), tmp_path / "fen.md"
    chapters = "# Travel\n\nGo by boat.\n\n# Beasts\n\n## Newt\n\n**Bite:** 2\n"
    sites.write(source, f"Welcome to the fen.\n\n{chapters}")
    sites.run(tmp_path, "new", "book", "--from", source, "--split", first)
    rules = book.folder / "rules/rulebook.toml"
    sites.write(rules, f"[lists.beasts]\nfrom = [{before}]\n")
    book.update("--split", then)
    assert rules.read_text(encoding="utf-8") == f"[lists.beasts]\nfrom = [{after}]\n"
