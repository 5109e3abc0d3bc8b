"""The links that nobody typed: entries in a table's results, and terms."""

import json
import re

import pytest

from rulepress.random_tables.draws import draw
from rulepress.random_tables.records import from_record
from rulepress.requests.changes import _with_amounts
from rulepress.requests.tables import account_entry
from rulepress.text.draws import account, result_in_words
from rulepress.text.words import language_of
from rulepress_macros.pages.linking.names import Names
from rulepress_macros.pages.parsing import parse
from tests.support import previews, sites

GERMAN = "Der Wald ist dunkel und die Wege sind nicht sicher, wenn man mit dem Pferd reist."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return previews.built(tmp_path_factory.mktemp("moor"))


def elements(site, page, tag):
    html = (site / page / "index.html").read_text(encoding="utf-8")
    article = parse(re.search(r"(?s)<article.*</article>", html)[0])
    return [one for one in article.descendants() if one.tag == tag]


def rolled(site, faces):
    table = from_record(json.loads(elements(site, "road", "rp-table")[0].get("data-record")))
    thrown = iter(faces)
    return table, draw(table, lambda count, _: [next(thrown) for _ in range(count)])


def links_in(element):
    links = (one for one in element.descendants() if one.tag == "a")
    return [(one.words(), one.get("href")) for one in links]


@pytest.mark.parametrize(
    ("names", "text", "prose", "expected"),
    [
        ("Wolf|Dire Wolf", "Two dire wolves and a wolf", "", ["Dire Wolf", "Wolf"]),
        ("Wolf|Rat", "A werewolf, at any rate", "", []),
        ("Dire Wolf", "It is dire. Wolves come", "", []),
        ("Harpy|Man-at-arms", "harpies chase men-at-arms", "", ["Harpy", "Man-at-arms"]),
        ("Brigand|Brigands", "brigands", "", ["Brigands"]),
        ("Wolf", "Ein Rudel Wölfe", GERMAN, ["Wolf"]),
        ("Loup géant|Cheval", "2d4 loups géants, 3 chevaux", "", ["Loup géant", "Cheval"]),
        ("Волк", "1d6 волков", "", ["Волк"]),
    ],
)
def test_names_are_whole_words_in_either_number(names, text, prose, expected):
    finder = Names(((one, one) for one in names.split("|")), language_of(prose))
    assert [mention.things[0] for mention in finder.within(text)] == expected


def test_a_printed_result_links_the_entries_that_it_surely_names(site):
    assert [links_in(row) for row in elements(site, "road", "tr")[1:7]] == [
        [("wolves", "../beasts/#wolf")],
        [("dire wolves", "../beasts/#dire-wolf"), ("wolf", "../beasts/#wolf")],
        [],  # light rain is no spell
        [("Light", "../spells/#light")],
        [("a stray", "../beasts/#wolf")],
        [("Weather", "#weather")],  # two entries are called Shade
    ]


@pytest.mark.parametrize(
    ("faces", "verdict", "links"),
    [
        ([1, 3, 4], "7 (2d4) wolves", [("wolves", "beasts/#wolf", 7)]),
        (
            [2],
            "3 hungry dire wolves and a wolf",
            [("dire wolves", "beasts/#dire-wolf", 3), ("wolf", "beasts/#wolf", None)],
        ),
        ([3], "A light rain", []),
        ([5], "Tracks of a stray", [("a stray", "beasts/#wolf", None)]),
    ],
)
def test_a_result_keeps_its_links_and_their_counts(site, faces, verdict, links):
    entry = account_entry(account(*rolled(site, faces)))
    pieces = entry.get("pieces", [{"text": verdict, "address": None}])
    assert entry["verdict"] == "".join(piece["text"] for piece in pieces) == verdict
    assert [tuple(piece.values()) for piece in pieces if piece["address"]] == links


def test_a_character_takes_only_the_words_of_a_result(site):
    (one,) = rolled(site, [1, 3, 4])[1][0]
    assert result_in_words(_with_amounts(one)) == "7 wolves"


def test_a_term_is_linked_where_each_section_first_mentions_it(site):
    assert [links_in(one) for one in elements(site, "fighting", "p")] == [
        [("dazed", "../conditions/#dazed"), ("Winded", "../conditions/#term-winded")],
        [],
        [("dazed", "../conditions/#dazed")],
        [("AC", "../conditions/#term-ac")],
    ]


def test_a_term_is_not_linked_in_its_own_definition(site):
    links = [links_in(one) for one in elements(site, "conditions", "p")]
    assert links == [[("winded", "./#term-winded")], [], [], []]


@pytest.mark.parametrize(
    ("place", "warning"),
    [
        ("secret.md", "“secret.md” is no public page"),
        ("conditons.md", "conditions.md"),
        ("conditions.md#nowhere", "has no terms"),
    ],
)
def test_terms_that_cannot_be_had_are_reported(tmp_path, place, warning):
    pages = {
        "index.md": "# Moor\n\nYou are dazed.\n",
        "conditions.md": "# Conditions\n\n## Dazed\n",
        "secret.md": "---\nprivate: true\n---\n\n# Secret\n\n## Dazed\n",
    }
    assert warning in sites.run(previews.write(tmp_path, pages, place, rules=""), "build")
    assert links_in(elements(tmp_path / "site", "", "p")[0]) == []
