"""`rulepress new --from`, on one file, an archive, and folders that hold more than Markdown."""

from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import yaml

from rulepress.errors import RulepressError
from rulepress_macros.authoring.importing.book import plan_book
from rulepress_macros.authoring.importing.navigation import navigation
from rulepress_macros.sources import archive, gathering
from rulepress_macros.sources.source import Part
from tests.rulepress_macros.authoring.test_importing import PICTURE, contents, folder_of
from tests.support import sites


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


class Planned:
    def __init__(self, source, book=None):
        book = book or source.parent / "book"
        changes, imported = plan_book(book, source, lambda _: None)
        changes.apply()
        self.notes, self.docs = imported.notes, contents(book / "docs")
        del self.docs["print.md"], self.docs["random-tables.md"]
        self.config = yaml.safe_load((book / "mkdocs.yml").read_text(encoding="utf-8"))
        self.left_out = {str(path): reason for path, reason in self.notes.left_out}


def planned(folder, files):
    return Planned(folder_of(folder / "notes", files))


def test_one_file_brings_its_pictures_and_no_neighbour(tmp_path):
    page = "# Fen Law\n\n![](art/fen%20map.png) [plot](plot.md) [fees](fees.pdf)"
    others = {"plot.md": "SECRET", "fees.pdf": "SECRET", "art/other.png": PICTURE}
    folder_of(tmp_path, others | {"rules.md": page, "art/fen map.png": PICTURE})
    book = Planned(tmp_path / "rules.md", tmp_path / "book")
    assert sorted(book.docs) == ["art/fen map.png", "index.md"]
    assert book.config["site_name"] == "Fen Law"
    assert sorted(book.left_out) == ["fees.pdf"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_plain_text_is_a_page_in_any_usual_encoding(tmp_path, encoding):
    folder_of(tmp_path, {"house_rules.txt": "Café “noir”\r\nTea".encode(encoding)})
    book = Planned(tmp_path / "house_rules.txt")
    assert book.docs["index.md"].decode() == "Café “noir”  \nTea"
    assert book.config["site_name"] == "House rules"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("a.PDF", "the file that it was made from"),
        ("a.doc", "save it as a Word document"),
        ("a.rtf", "save it as a Word document"),
        ("a.pages", "Export To"),
        ("a.gdoc", "File, Download"),
        ("a.xlsx", "rulepress add"),
        ("a.zip", "cannot be unpacked"),
        ("a.md", "not a text file"),
    ],
)
def test_a_file_that_is_not_read_is_refused_with_advice(tmp_path, name, advice):
    with pytest.raises(RulepressError, match=advice):
        Planned(folder_of(tmp_path, {name: b"\0"}) / name)


def test_a_document_among_markdown_is_not_converted(tmp_path):
    files = {"index.md": "[Sheet](sheet.docx)", "sheet.docx": "A", "gm.docx": "B", "gm.html": "C"}
    book = planned(tmp_path, files | {"ideas.txt": "D"})
    assert sorted(book.docs) == ["index.md", "sheet.docx"]
    assert sorted(book.left_out) == ["gm.docx", "gm.html", "ideas.txt"]
    assert "--from" in book.left_out["gm.docx"]


def test_documents_of_one_name_both_arrive_and_links_follow(tmp_path):
    links = sites.word_file("See [one](<lore/the fen.docx#top>) and [two](<lore/the fen.html>).")
    files = {"lore/the fen.docx": sites.word_file("Newts"), "lore/the fen.html": "<p>Toads</p>"}
    book = planned(tmp_path, files | {"index.docx": links, "~$index.docx": "Locked"})
    assert b"Newts" in book.docs["lore/the fen.md"]
    assert b"Toads" in book.docs["lore/the fen-2.md"]
    assert b"lore/the%20fen.md#top" in book.docs["index.md"]
    assert b"lore/the%20fen-2.md" in book.docs["index.md"]
    assert not book.left_out


def test_privacy_holds_for_converted_pages(tmp_path):
    files = {
        "_config.yml": "exclude: [old.html]\n"
        "defaults: [{scope: {path: plot.html}, values: {published: false}}]",
        "gm/.meta.yml": "draft: true",
        "marked.html": "---\npublished: false\n---\n<p>A</p>",
    }
    pages = dict.fromkeys(("old.html", "plot.html", "gm/a.html", "open.html"), "<p>A</p>")
    book = planned(tmp_path, files | pages)
    assert [str(page.path) for page in book.notes.pages if not page.is_draft] == ["open.md"]
    assert "old.md" not in book.docs
    assert all(b"draft: true" in book.docs[name] for name in ("plot.md", "gm/a.md"))


def test_without_pandoc_there_is_one_message_and_no_book(tmp_path, monkeypatch):
    folder_of(tmp_path, dict.fromkeys(("notes/a.docx", "notes/b.docx"), sites.word_file("A")))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(gathering.PandocMissingError):
        Planned(tmp_path / "notes")
    assert not (tmp_path / "book").exists()


def test_the_sources_order_makes_the_menu(tmp_path):
    files = dict.fromkeys(("index.md", "a.md", "b.md", "c.md"), "A")
    notes = planned(tmp_path, files | {"gm.md": "---\ndraft: true\n---\nA"}).notes
    public = [page for page in notes.pages if not page.is_draft]
    c, old, gm = map(PurePosixPath, ("c.md", "old.md", "gm.md"))
    notes.book.order = [Part("Play <now>", [c, old, c]), Part("Secrets", [gm])]
    assert navigation(public, notes.book, {old: PurePosixPath("b.md")}) == [
        *("index.md", {"Play &lt;now>": ["c.md", "b.md"]}, "a.md")
    ]


def test_an_archive_is_a_folder_that_nothing_leaves(tmp_path):
    files = {"fen-main/index.md": "![](map.png)", "fen-main/map.png": PICTURE}
    inner = zipped(tmp_path / "part.zip", files | {"../up.md": "A", "fen-main\\..\\..\\b.md": "B"})
    book = Planned(zipped(tmp_path / "export.zip", {"part.zip": inner.read_bytes()}))
    assert book.docs == {"index.md": b"![](map.png)", "map.png": PICTURE}
    assert sorted(book.left_out) == ["../up.md", "fen-main/../../b.md"]


@pytest.mark.parametrize(
    ("module", "limit"),
    [(archive, "MOST_UNPACKED_BYTES"), (archive, "MOST_FILES"), (gathering, "MOST_PAGES")],
)
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(RulepressError, match="the limit of"):
        Planned(zipped(tmp_path / "a.zip", {"a.md": "A", "b.md": "B", "c.md": "C"}))


def test_every_file_left_behind_is_listed_outside_the_site(tmp_path):
    names = [f"notes/{number}.{kind}" for number in range(12) for kind in ("txt", "png")]
    folder_of(tmp_path, dict.fromkeys([*names, "notes/index.md"], "A"))
    assert "import-report.txt" in sites.run(tmp_path, "new", "book", "--from", "notes")
    whole = (tmp_path / "book" / "import-report.txt").read_text(encoding="utf-8")
    assert all(f" {name.removeprefix('notes/')}" in whole for name in names)


def test_the_report_says_each_thing_once(tmp_path):
    looks = "".join(
        f"## {name}\n\n| | Look |\n|--|--|\n| 1 | Ash |\n| 2 | Jet |\n| 3 | Red |\n| 4 | Odd |\n\n"
        for name in ("Hair", "Eyes", "Skin")
    )
    files = {"looks.md": looks, "plot.md": "---\ndraft: true\n---\n", "a.pdf": "", "b.pdf": ""}
    files["short.md"] = "# Short\n\n| d20 | Sky |\n|--|--|\n| 1-3 | Mist |\n| 4-6 | Rain |\n"
    folder_of(tmp_path / "notes", files)
    report = sites.run(tmp_path, "new", "book", "--from", "notes")
    assert "1 private page unpublished: plot.md." in report
    assert "  a.pdf and b.pdf: A PDF does not keep" in report
    assert report.count("does not roll") == 1
    assert "  docs/looks.md: line 3: “Hair” does not roll." in report
    assert report.count("“Short”") == 1
    assert "(2 more like it)" in report
