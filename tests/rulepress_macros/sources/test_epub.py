"""What an e-book becomes."""

from pathlib import PurePosixPath

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.sources import archive
from rulepress_macros.sources.gathering import gathered
from rulepress_macros.sources.source import Folder
from tests.support.documents import epub, read
from tests.support.word_files import png


@pytest.fixture
def convert(tmp_path):
    return lambda parts=None, **chapters: read(epub(tmp_path / "marsh.epub", chapters, parts))


def test_chapters_come_in_the_spines_order_with_plain_links(convert):
    page = convert(
        travel='<section id="a"><h1>Travel</h1><p><span class="x" id="s1">Mind the</span> '
        '<a href="beasts.xhtml#a">newt</a> and <a href="beasts.xhtml">all</a>.</p></section>',
        beasts='<h1>Beasts</h1><span epub:type="pagebreak">12</span><h2 id="a">Bog newt</h2>',
    )
    assert page.markdown == (
        "# Marsh\n\n## Travel\n\nMind the [newt](#bog-newt) and [all](#beasts).\n\n"
        "## Beasts\n\n### Bog newt\n"
    )


@pytest.mark.parametrize("box", ["nav", "div"])
def test_a_contents_page_goes_whether_or_not_it_is_marked(convert, box):
    names = ("Travel", "Beasts", "Loot")
    items = "".join(f'<li><a href="{name}.xhtml">{name}</a></li>' for name in names)
    chapters = {name: f"<h1>{name}</h1><p>Text.</p>" for name in names}
    page = convert(front=f"<{box}><h1>Contents</h1><ol>{items}</ol></{box}>", **chapters)
    assert page.markdown == (
        "# Marsh\n\n## Travel\n\nText.\n\n## Beasts\n\nText.\n\n## Loot\n\nText.\n"
    )
    assert len(page.remarks) == 1


def test_notes_in_another_chapter_and_pictures_arrive_without_what_is_hidden(convert):
    page = convert(
        {
            "OEBPS/style.css": ".referee { display: none }",
            "OEBPS/boat.png": png("red"),
            "OEBPS/lair.png": png("blue"),
        },
        travel='<p>Row.<a epub:type="noteref" href="notes.xhtml#n">1</a></p>'
        '<p><img src="../boat.png" alt="A boat"/></p>'
        '<p class="referee">Traitor<img src="../lair.png"/></p>',
        notes='<aside epub:type="footnote" id="n"><p>Or wade.</p></aside>',
    )
    assert page.markdown == (
        "# Marsh\n\nRow.[^1]\n\n![A boat](pictures/marsh-epub-1.png)\n\n[^1]: Or wade.\n"
    )
    assert page.files == {"pictures/marsh-epub-1.png": png("red")}


def test_a_picture_outside_the_e_book_is_not_read(convert, tmp_path):
    (tmp_path / "lair.png").write_bytes(png("red"))
    page = convert(one=f'<img src="../../lair.png"/><img src="{tmp_path}/lair.png"/>')
    assert not page.files


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"META-INF/encryption.xml": '<a><CipherReference URI="one.xhtml"/></a>'}, "DRM"),
        ({"META-INF/container.xml": "<container/>"}, "damaged"),
        ({"OEBPS/vast.png": bytes(2**20 + 1)}, "limit of 1 MB once unpacked"),
    ],
)
def test_one_that_cannot_be_read_is_refused(convert, monkeypatch, parts, said):
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(RulepressError, match=said):
        convert(parts, one="<p>Row.</p>")


@pytest.mark.parametrize(
    ("kind", "listed"),
    [
        (
            'media-type="application/xhtml+xml" properties="nav"',
            '<ol><li><a href="text/fen.xhtml">Fen</a><ol><li><a href="text/boats.xhtml#a">Boats</a>'
            '</li></ol></li><li><a href="text/loot.xhtml">Loot</a></li></ol>',
        ),
        (
            'media-type="application/x-dtbncx+xml"',
            '<navPoint><content src="text/fen.xhtml"/><navPoint><content src="text/boats.xhtml"/>'
            '</navPoint></navPoint><navPoint><content src="text/loot.xhtml"/></navPoint>',
        ),
    ],
    ids=["epub 3", "epub 2"],
)
def test_a_chapter_stands_under_the_part_that_the_contents_put_it_in(tmp_path, kind, listed):
    chapters = {"fen": "<h1>Fen</h1>", "boats": "<h1>Boats</h1><h2>Oars</h2>"}
    path = epub(
        tmp_path / "marsh.epub",
        chapters | {"loot": "<h1>Loot</h1>"},
        {"OEBPS/contents": listed},
        f'<item id="contents" href="contents" {kind}/>',
    )
    assert read(path).markdown == "# Marsh\n\n## Fen\n\n### Boats\n\n#### Oars\n\n## Loot\n"


def test_a_picture_with_no_address_is_not_the_chapter(convert):
    page = convert(one='<p>Row.<img alt="A boat"/></p>')
    assert (page.markdown, page.remarks) == ("# Marsh\n\nRow.\n", [])


def test_the_menu_has_a_page_for_each_chapter_of_a_part(tmp_path):
    names = ("fen", "boats", "beasts", "loot", "gods")
    chapters = {name: f"<h1>{name}</h1><p>{'Mud. ' * 900}</p>" for name in names}
    fen, boats, beasts, *_ = (f'<li><a href="text/{name}.xhtml">{name}</a>' for name in names)
    listed = {"OEBPS/nav": f"<ol>{fen}<ol>{boats}</li>{beasts}</li></ol></li></ol>"}
    epub(tmp_path / "a.epub", chapters, listed, '<item href="nav" properties="nav"/>')
    book = gathered(Folder(tmp_path, [PurePosixPath("a.epub")]), lambda _: None)
    _, part, *rest = book.order
    assert [*map(str, part.items)] == ["fen.md", "fen/boats.md", "fen/beasts.md"]
    assert [*map(str, rest)] == ["loot.md", "gods.md"]
