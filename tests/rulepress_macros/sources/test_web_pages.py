"""What web pages become, alone and as a site."""

from pathlib import PurePosixPath

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.authoring.importing.listing import listed
from rulepress_macros.sources.gathering import gathered
from tests.support.documents import read, site
from tests.support.word_files import png


@pytest.fixture
def convert(tmp_path):
    def converted(html, encoding="utf-8"):
        (tmp_path / "marsh.html").write_text(html, encoding=encoding)
        return read(tmp_path / "marsh.html")

    return converted


def test_nothing_that_a_browser_hides_arrives(convert):
    page = convert(
        """<style>
        .referee, #plot, main > .late p { display: none } .faint { opacity: 0 }
        .referee.told { display: block } .firm { display: none !important }
        @media screen { [data-secret] { visibility: hidden } }
        @media print { .screen { display: none } }
        </style><script>traitor()</script><main><!-- Traitor -->
        <p hidden>Traitor<p class="referee">Traitor<img src="lair.png"><p id="plot">Traitor
        <div class="late"><p>Traitor</div><p class="faint">Traitor<p data-secret>Traitor
        <p style="DISPLAY : None">Traitor<p style="font-size:0">Traitor
        <p class="firm" style="display:block">Traitor<p style="color:transparent">Traitor
        <p style="position:absolute;left:-9999px">Traitor</p><template>Traitor</template>
        <p class="referee told">Row <del>Traitor</del><ins>east</ins>.<p class="screen">Wade.
        </main><!-- Traitor"""
    )
    assert page.markdown == "Row east.\n\nWade.\n"
    assert page.original.passages == ["Row east.", "Wade."]
    assert page.remarks == [
        "Hidden text, comments and deleted text were left out.",
        "Hidden text was left out, even any that a click would show (words: 11).",
    ]


def test_a_rule_for_some_widths_is_judged_on_a_laptop(convert):
    page = convert(
        """<style>.a, .b { display: none } @media (min-width: 3000px) { .a { display: block } }
        @media (min-width: 40em) { .b { display: block } }
        @media (max-width: 9999px) { .c { display: none } }
        </style><p class="a">Traitor<p class="b">Row.<p class="c">Traitor
        <p style="font: 0/0 a">Traitor"""
    )
    assert page.markdown == "Row.\n"


@pytest.mark.parametrize("style", ["color:#fff", "color:black;background:rgb(0, 0, 0)"])
def test_text_in_the_colour_behind_it_is_left_out_and_that_is_said(convert, style):
    page = convert(f'<body bgcolor="white"><p>Row.<span style="{style}"><b>Traitor')
    assert page.markdown == "Row.\n"
    assert "taken to be hidden" in page.remarks[0]


def test_prose_that_goes_with_a_menu_is_quoted(convert):
    page = convert('Row.<footer>A punt sinks under more than two riders. <a href="/">Home</a>')
    assert page.markdown == "Row.\n"
    assert "“A punt sinks under more than two riders.”" in page.remarks[1]


@pytest.mark.parametrize("declared", ["iso-8859-1", "utf-16", "no-such", "hex"])
def test_a_declared_encoding_is_read_as_a_browser_reads_it(convert, declared):
    assert convert(f'<meta charset="{declared}">“Café”', "cp1252").markdown == "“Café”\n"


def test_menus_breadcrumbs_and_links_for_turning_the_page_go(convert):
    page = convert(
        '<nav><a href="/">Home</a></nav><p><a href="/">Home</a> > Rules</p>'
        '<ol class="breadcrumb"><li>Rules</ol><h1 id="t">Travel<a href="#t">¶</a></h1>'
        '<div id="knave-breadcrust"><p>Roll <button>1d6</button>.</p></div>'
        '<ul class="knave"><li><a href="https://x.test">Lockpicks</a></ul>'
        '<p><a href="https://x.test/beasts">Beasts »</a></p>'
    )
    assert page.markdown == "# Travel\n\nRoll 1d6.\n\n- [Lockpicks](https://x.test)\n"
    assert "menus" in page.remarks[0]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<i>Roll <b>STR</b>, then</i> <b>go <i>on</i>!</b>", "*Roll **STR**, then* **go *on*!**"),
        ("<p>{{ x }} &lt;b&gt; *a*", r"{\{ x }} &lt;b> \*a\*"),
        ('<ol start="3"><li>A<li value="7">B<li>C</ol>', "3. A\n\n7) B\n8) C"),
        ("<ul><p>A</p><div><li>B<li>C</div><p>D</p></ul>", "A\n\n- B\n\n- C\n\n  D"),
        ('<a href="https://x.test/bog-\nnewt">A</a>', "[A](https://x.test/bog-newt)"),
        ("<ol reversed><li>A<li>B</ol>", "2. A\n\n1) B"),
        ("<textarea>Row *1*</textarea>", "```\nRow *1*\n```"),
        ("<details><summary>Plot</summary>Meg lies.</details>", "> [!note]- Plot\n> Meg lies."),
        ('<a href="java&#13;script:x()">Row</a> <a href="&#1;javascript:x()">on</a>', "Row on"),
        ('<p style="background:#000"><font color="white">Row', "Row"),
        ('<body style="color:#fff"><p>Row', "Row"),
        ('<img src="a.png" style="right:-980px;width:2800px">', "![](a.png)"),
        (
            '<header><h2>Boats</h2><p>Row hard, or <a href="https://x.test">sink</a>.</header>',
            "## Boats\n\nRow hard, or [sink](https://x.test).",
        ),
        (
            "<table><tr><td rowspan=0>1<td>Newt<tr><td>Eel</table>",
            '<table>\n<tbody>\n<tr><td rowspan="2">1</td><td>Newt</td></tr>\n'
            "<tr><td>Eel</td></tr>\n</tbody>\n</table>",
        ),
        ('<a class="md-skip" href="#r">Skip</a><a href="/edit">&#xE3C9;</a><p id="r">Row', "Row"),
        ("<pre>a  b\n c</pre>", "```\na  b\n c\n```"),
        ('<p style="display:flex"><b>STR</b><span>12</span>', "**STR** 12"),
        ('<p>1<span style="display:block">2</span>3', "1  \n2  \n3"),
        ('<header><h1><a href="https://x.test"></a>Marsh</h1></header>Row.', "# Marsh\n\nRow."),
        ("<ul><li>A</li><ul><li>B</ul></ul>", "- A\n  - B"),
        (
            "<table><tr><td>Boat<th>Crew<tr><th>Punt<td>One</table>",
            "| Boat | Crew |\n|--|--|\n| Punt | One |",
        ),
        (
            "<table><tr><td>Bite<td>Lash<tr><td colspan=2>Newt</table>",
            "<table>\n<tbody>\n<tr><td>Bite</td><td>Lash</td></tr>\n"
            '<tr><td colspan="2">Newt</td></tr>\n</tbody>\n</table>',
        ),
        ("<table><tr><td><h1>Boats</h1><p>Row.<td>Wade.</table>", "# Boats\n\nRow.\n\nWade."),
        ('<img src="a.png" data-src="https://x.test/a.png">', "![](a.png)"),
        ('Lose <math alttext="1/2"><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', "Lose `1/2`"),
        (
            '<div><p><font size="5">Boats</font><p>Row until the light fails.</div>',
            "# Boats\n\nRow until the light fails.",
        ),
    ],
)
def test_markup_becomes_plain_markdown(convert, html, markdown):
    assert convert(html).markdown == f"{markdown}\n"


def test_an_export_of_google_docs(convert):
    def items(depth, start, words):
        return (
            f'<ol class="c2 lst-kix_ab-{depth}" start="{start}"><li><span>{words}</span></li></ol>'
        )

    page = convert(
        '<style>.c1{font-weight:700}</style><p class="c0 title"><span>Marsh</span></p>'
        '<h1 id="h.x1"><span class="c1">Travel</span></h1><p><span class="c1">Row</span>'
        '<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup>'
        '<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup><span>&nbsp;to </span>'
        '<a href="https://www.google.com/url?q=https://x.test/fen&amp;sa=D">the fen</a></p>'
        f"{items(0, 1, 'Wake')}{items(1, 1, 'Yawn')}{items(2, 1, 'Twice')}{items(1, 2, 'Rise')}"
        f"{items(0, 2, 'Eat')}<p>At dusk:</p>{items(0, 3, 'Camp')}"
        '<h1>Beasts</h1><hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a>&nbsp;Or wade.</p></div>'
        '<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>Traitor</p><p>Traitor too</p></div>'
    )
    assert page.markdown == (
        "# Marsh\n\n## Travel\n\n**Row**[^1] to [the fen](https://x.test/fen)\n\n"
        "1. Wake\n   1. Yawn\n      1. Twice\n   2. Rise\n2. Eat\n\nAt dusk:\n\n3. Camp\n\n"
        "## Beasts\n\n[^1]: Or wade.\n"
    )


def test_a_page_that_word_saved(convert):
    def item(level, mark, words):
        return (
            f"<p class=MsoListParagraph style='mso-list:l0 level{level} lfo1'><![if !supportLists]>"
            f"<span style='mso-list:Ignore'>{mark}<span>&nbsp; </span></span><![endif]>{words}</p>"
        )

    page = convert(
        '<meta charset="windows-1251">'
        f"{item(1, '1.', 'Топь')}{item(2, 'a.', 'Row')}"
        f"{item(2, 'b.', 'Wade')}{item(1, '2.', 'Eat')}"
        "<p><span style='mso-hide:all'>Traitor</span></p>",
        "cp1251",
    )
    assert page.markdown == "1. Топь\n   1. Row\n   2. Wade\n2. Eat\n"


def test_a_page_that_a_browser_saved(tmp_path):
    book = site(
        tmp_path,
        {
            "Marsh.html": "<!-- saved from url=(0020)https://x.test/marsh -->"
            '<link rel="stylesheet" href="./Marsh_files/load.php"><h1>Marsh</h1>'
            '<p>Row.<a id="r" href="https://x.test/marsh#n">[1]</a><p class="referee">Traitor'
            '<iframe src="./Marsh_files/frame.html"></iframe></p><iframe></iframe>'
            '<ol><li id="n"><a href="https://x.test/marsh#r">^</a> Or wade.</ol>',
            "Marsh_files/load.php": ".referee{display:none}",
            "Marsh_files/frame.html": "<p>Buy now",
        },
    )
    assert book.pages == {PurePosixPath("index.md"): "# Marsh\n\nRow.[^1]\n\n[^1]: Or wade.\n"}
    assert any("drawings were left out (1 in all)" in one for one in book.remarks)


def test_one_named_page_has_its_sheets_sheets_and_its_pictures(tmp_path):
    (beside := tmp_path / "Marsh_files").mkdir()
    (beside / "first.css").write_text('@import "second.css";')
    (beside / "second.css").write_text(".referee { display: none }")
    (beside / "unnamed").write_bytes(png("red"))
    (tmp_path / "Marsh.html").write_text(
        '<link rel="stylesheet" href="Marsh_files/first.css"><img src="Marsh_files/unnamed">'
        '<p class="referee">Traitor'
    )
    with listed(tmp_path / "Marsh.html", tmp_path / "book") as listing:
        book = gathered(listing.folder, lambda _: None)
    assert [*book.pages.values()] == ["![](pictures/marsh-html-1.png)\n"]
    assert book.files == {PurePosixPath("pictures/marsh-html-1.png"): png("red")}


def test_a_site_keeps_its_links_and_the_order_of_its_menu(tmp_path):
    menu = '<nav><a href="travel.html">Travel</a><a href="beasts/">Beasts</a></nav>'
    book = site(
        tmp_path,
        {
            "README.md": "How to publish this site.",
            "index.html": f"{menu}<h1>Marsh</h1>",
            "travel.html": f'{menu}<h1>Travel</h1><p>Mind the <a href="/beasts/#b1">newt</a>.',
            "beasts/index.html": '<h1>Beasts</h1><h2 id="b1">Newt</h2>',
        },
    )
    assert [str(page) for page in book.order] == ["index.md", "travel.md", "beasts/index.md"]
    assert [book.pages[page] for page in book.order[1:]] == [
        "# Travel\n\nMind the [newt](beasts/index.md#b1).\n",
        "# Beasts\n\n## Newt { #b1 }\n",
    ]
    (remark,) = book.remarks
    assert remark.startswith("index.html and others, 2 pages in all: Its menus")


def test_a_style_sheet_outside_the_source_is_not_read_and_that_is_said(tmp_path):
    (tmp_path / "outer.css").write_text("p { font-weight: bold }")
    html = '<link rel="stylesheet" href="../outer.css"><p>Row.<p class="d-none">Traitor'
    book = site(tmp_path / "site", {"marsh.html": html})
    assert [*book.pages.values()] == ["Row.\n"]
    assert any("“outer.css” is not in the folder" in one for one in book.remarks)


@pytest.mark.parametrize(
    ("html", "said"),
    [("<script>draw()</script>", "shows no text"), ("<div>" * 300, "never closed")],
    ids=["empty", "deep"],
)
def test_a_page_that_cannot_be_read_is_refused(convert, html, said):
    with pytest.raises(RulepressError, match=said):
        convert(html)
