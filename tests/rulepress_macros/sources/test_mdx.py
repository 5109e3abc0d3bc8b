"""MDX, and the sites of Docusaurus, Nextra and Starlight."""

import pytest

from tests.support.gathered_books import book_of, menu_of, page_of, pages_of

TABS = '=== "Day"\n\n    Sun.\n\n=== "Night"\n\n    - Owls\n      - Grey\n'


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("import {\n  A,\n} from 'a'\nexport const b = {\n\n  c: '}',\n}\n\nMud.", "Mud.\n"),
        ("Mud.{/* it's } a\n\nlie */}\n", "Mud.\n"),
        ("import duties are high, and 1 < 2.\n", "import duties are high, and 1 < 2.\n"),
        ("`<A b={c} />` \\{\n\n```js\nimport a from 'a'\n\n\n  {b}\n```\n",) * 2,
        ("export const hp = 4\n\nHP {hp}{' '}now.", "HP 4 now.\n"),
        ('A <a href="javascript:go()">bog</a>.', "A bog.\n"),
        ("{'{'}{'{'} 7 }}", "\\{\\{ 7 }}\n"),
        ("## Fen {#fen}\n## Bog {/* #bog */}\n", "## Fen {#fen}\n## Bog {#bog}\n"),
        (":::tip[Run]\nFar.\n:::\n", "> [!tip] Run\n> Far.\n"),
        ("::::note Run\n:::danger\nFar.\n:::\n::::\n", "> [!note] Run\n> > [!danger]\n> > Far.\n"),
        ('<Aside type="caution" title="Run">\n    Far.\n</Aside>', "> [!caution] Run\n> Far.\n"),
        ('<Callout type="warning">Far.</Callout>', "> [!warning]\n> Far.\n"),
        (
            '<Tabs>\n  <TabItem label="Day">Sun.</TabItem>\n  <TabItem label="Night">\n'
            "    - Owls\n      - Grey\n  </TabItem>\n</Tabs>",
            TABS,
        ),
        (
            "<Tabs items={['Day', 'Night']}>\n<Tabs.Tab>Sun.</Tabs.Tab>\n<Tabs.Tab>\n"
            "- Owls\n  - Grey\n</Tabs.Tab>\n</Tabs>",
            TABS,
        ),
        ("import map from './map.png'\n\n<Image src={map} alt='Map' />", "![Map](./map.png)\n"),
        (
            "<div style={{color: 'red'}}>\n    A <b className='x'>hit</b>.\n</div>",
            "A <b>hit</b>.\n",
        ),
    ],
)
def test_its_marks_become_ours(tmp_path, typed, plain):
    assert page_of(tmp_path, "fen.mdx", typed) == (plain, "")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            '<Own hitDice={2} className="a">\n\n## Newt\n\nSlimy.\n\n</Own>',
            "## Newt\n\n**Hit dice:** 2\n\nSlimy.\n",
        ),
        ('<Own title="<b>*Fen*" href="a b" />', "[&lt;b>\\*Fen\\*](a%20b)\n"),
        ('<Own target="One newt" />', "**Target:** One newt\n"),
        ("<Own x={{ true: 3 }} />", "**X:** True 3\n"),
        ('<Own height="3 ft" style="sly" width="2em" />', "**Height:** 3 ft\n\n**Style:** sly\n"),
        ('<Own href="javascript:go()">Fen</Own>', "Fen\n"),
        ("A <Own sides={6}>die</Own>.", "A die (Sides: 6).\n"),
        (
            "<Own rows={[{d2: 1, sky: 'Fog', secret: 'Hag'}, {d2: 2, sky: 'a|b'}]} />",
            "| D2 | Sky |\n|--|--|\n| 1 | Fog |\n| 2 | a\\|b |\n",
        ),
    ],
)
def test_an_authors_own_component_keeps_its_words_and_values(tmp_path, typed, plain):
    page, told = page_of(tmp_path, "fen.mdx", typed)
    assert page == plain
    assert "stand for these: Own." in told


@pytest.mark.parametrize(
    "gone",
    [
        "{isReferee && <p>The hag's lie</p>}",
        "<div hidden>hag</div>",
        "<div style={{ display: 'none' }}>\n\n<div>A</div>\n\nhag\n\n</div>",
        "<GMOnly>hag</GMOnly>",
        '<style>{`.x{display:none}`}</style>\n\n<div className="x">hag</div>',
        '<div className="d-none">hag</div>',
        "<div className={clsx('a', styles.hidden)}>hag</div>",
        "<div style={{maxHeight: 0, overflow: 'hidden'}}>hag</div>",
        ":::secret\nhag\n:::",
        '<Room gmNotes="hag" />',
        "<Room who={hag()} />",
        "<style>{`.hag { color: red }`}</style>",
    ],
)
def test_code_and_hidden_text_are_left_out_and_told(tmp_path, gone):
    page, told = page_of(tmp_path, "fen.mdx", f"Mud.\n\n{gone}\n\nReeds.\n")
    assert "hag" not in page
    assert page.startswith("Mud.\n")
    assert page.endswith("\nReeds.\n")
    assert "left out" in told


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("Mud. {/* The hag } lies.", "is never closed"), ("<A>" * 50, "nested over 40 deep")],
)
def test_a_page_that_cannot_be_read_is_refused(tmp_path, typed, reason):
    page, told = page_of(tmp_path, "fen.mdx", typed)
    assert not page
    assert reason in told


def test_what_is_left_out_for_its_name_is_named(tmp_path):
    typed = '<SecretDoor>Search.</SecretDoor>\n\n<Newt gmNotes="Lies." width="2" />'
    told = page_of(tmp_path, "fen.mdx", typed)[1]
    assert all(name in told for name in ("<SecretDoor>", "“gmNotes” of <Newt>", "width of <Newt>"))


@pytest.mark.parametrize("sign", ["{/* The hag lies. */}", "import Tabs from 'a'\n\n<Tabs />"])
def test_a_md_file_may_be_mdx(tmp_path, sign):
    page, told = page_of(tmp_path, "fen.md", f"Mud.\n\n{sign}\n")
    assert page == "Mud.\n"
    assert "read as MDX" in told


def test_an_import_that_nothing_uses_is_no_sign(tmp_path):
    typed = "import salt from 'Fen'\n\n    Code.\n\nRoll {1, 2}.\n"
    assert page_of(tmp_path, "fen.md", typed) == (typed, "")


def test_a_site_of_md_files_has_admonitions_and_its_sidebar_is_told(tmp_path):
    files = dict.fromkeys(["docusaurus.config.js", "sidebars.js"], "")
    book = book_of(tmp_path, files | {"docs/fen.md": ":::tip\nRoll {1, 2}.\n:::\n"})
    assert pages_of(book) == {"fen.md": "> [!tip]\n> Roll {1, 2}.\n"}
    assert book.remarks[0].startswith("sidebars.js: A sidebar here is not read.")


def test_a_sheet_that_a_page_imports_hides(tmp_path):
    typed = "import styles from './a.module.css'\n\nMud.<b className={styles.x}>Lies.</b>"
    book = book_of(tmp_path, {"fen.mdx": typed, "a.module.css": ".x { display: none }"})
    assert [*book.pages.values()] == ["Mud.\n"]


@pytest.mark.parametrize(
    "hiding",
    [
        {"_meta.json": '{"gm": {"display": "hidden"}}', "gm/hag.mdx": "Lies."},
        {"gm/hag.mdx": "---\nunlisted: true\n---\nLies."},
    ],
)
def test_a_hidden_page_is_not_included(tmp_path, hiding):
    book = book_of(tmp_path, hiding | {"fen.mdx": "import A from './gm/hag.mdx'\n\nMud.<A />"})
    assert pages_of(book)["fen.md"] == "Mud.\n"
    assert [*map(str, book.private)] == ["gm/hag.mdx"]


def test_the_original_has_the_words_values_and_pictures_that_a_reader_saw(tmp_path):
    typed = (
        "import A from 'a'\n\n<Newt hp={4} class='a' gmNotes='hag'>\n  1<sup>2</sup>{/* hag */}\n"
        "</Newt>\n\n<p hidden>hag</p>\n\n<img src='a.png' />"
    )
    (original,) = book_of(tmp_path, {"fen.mdx": typed}).originals.values()
    assert [one for one in original.passages if any(map(str.isalnum, one))] == ["4", "12"]
    assert original.pictures == 1


def test_an_imported_page_is_included(tmp_path):
    files = {"fen.mdx": "import Fog from './_fog.mdx'\n\n<Fog />\n", "_fog.mdx": "Fog.{/* a */}"}
    book = book_of(tmp_path, files | {"_hag.mdx": "Lies."})
    assert pages_of(book) == {"fen.md": "Fog.\n"}
    assert [str(path) for path, _ in book.left_out] == ["_hag.mdx"]


@pytest.mark.parametrize(
    "meta",
    [
        {"_meta.json": '{"play": "At the table","b":{"title":"Bog"}, "a":{"display":"hidden"}}'},
        {"_meta.js": "export default {\n play: 'At the table', b: 'Bog', a: {display: 'Hidden'},}"},
    ],
)
def test_nextra_gives_the_order_and_the_titles(tmp_path, meta):
    book = book_of(
        tmp_path, meta | dict.fromkeys(["a.mdx", "b.mdx", "c.mdx", "play/d.mdx"], "Mud.")
    )
    assert menu_of(book.order) == [{"At the table": ["play/d.md"]}, "b.md", "a.md", "c.md"]
    assert pages_of(book)["b.md"] == '---\ntitle: "Bog"\n---\n\nMud.\n'
    assert [*map(str, book.private)] == ["a.mdx"]


@pytest.mark.parametrize("meta", ['{"version": 2}', "[1, 2]", '[{"a": 1}]', ""])
def test_another_programs_meta_file_makes_no_site(tmp_path, meta):
    pages = {"fen.md": "[Fog](_fog)", "_fog.md": "Fog."}
    book = book_of(tmp_path, pages | {"_meta.json": meta})
    assert pages_of(book) == pages
    assert not book.order


def test_a_sites_pages_come_to_the_top_with_their_links(tmp_path):
    files = {
        "docusaurus.config.js": "",
        "README.md": "Run npm.",
        "static/img/map.png": "",
        "docs/intro.mdx": "[a](/docs/play/fog#wet) [b](./01-play/z.mdx) ![](/img/map.png) [c](/no)",
        "docs/01-play/_category_.json": '{"label": "At the table", "position": 1}',
        "docs/01-play/02-fog.mdx": "[Back](../intro)",
        "docs/01-play/z.mdx": "---\nsidebar:\n  order: 1\n---\n",
    }
    book = book_of(tmp_path, files)
    assert menu_of(book.order) == [
        {"At the table": ["01-play/z.md", "01-play/02-fog.md"]},
        "intro.md",
    ]
    assert pages_of(book)["intro.md"] == (
        "[a](01-play/02-fog.md#wet) [b](01-play/z.md) ![](static/img/map.png) [c](/no)\n"
    )
    assert pages_of(book)["01-play/02-fog.md"] == "[Back](../intro.md)\n"
    assert [str(path) for path, _ in book.left_out] == ["README.md"]


def test_a_folder_of_pages_needs_no_settings(tmp_path):
    files = {
        "pages/_meta.json": '{"index": "Home", "fen": "Fen"}',
        "pages/index.mdx": "# Home\n\n[Mud](/fen#mud)\n",
        "pages/fen.mdx": "# Fen\n\n## Deep mud [#mud]\n",
    }
    assert pages_of(book_of(tmp_path, files)) == {
        "index.md": "# Home\n\n[Mud](fen.md#mud)\n",
        "fen.md": "# Fen\n\n## Deep mud {#mud}\n",
    }
