"""The tree of a page, and the one reader of its tables."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.parsing import parse

TAGS = st.sampled_from(["div", "p", "b", "span", "ul"])
WELL_FORMED = st.recursive(
    st.sampled_from(["a", "é &amp; b", "1 &lt; 2", "<br>", "<!-- <b> -->", "<img alt='>'>"]),
    lambda inside: st.builds(
        lambda tag, parts: f'<{tag} title="a &quot;>">{"".join(parts)}</{tag}>',
        TAGS,
        st.lists(inside, max_size=3),
    ),
)


@given(WELL_FORMED)
def test_the_tree_is_the_one_that_a_peer_reads(html):
    tree, peer = parse(html), BeautifulSoup(html, "html.parser")
    assert [(one.tag, dict(one.attributes), one.text()) for one in tree.descendants()] == [
        (one.name, one.attrs, one.get_text()) for one in peer(True)
    ]


def test_an_element_knows_its_line_in_the_authors_file():
    tree = parse('<ul data-rp-line="1"><li class="a" data-rp-line="2"><b>x</b></ul>', [4, 5, 9])
    assert [(one.line, dict(one.attributes)) for one in tree.descendants()] == [
        *((5, {}), (9, {"class": "a"}), (9, {}))
    ]


@pytest.mark.parametrize(
    ("rows", "texts"),
    [
        ("<tr><td>1<sup>2</sup><td><del>2d6 rats</del> An <b>oar", [["1²", "An oar"]]),
        ("<tr><td rowspan=2>a<td>b<tr><td>c", [["a", "b"], ["a", "c"]]),
        ("<tr><td>a<td rowspan=2>b<tr><td colspan=3>c", [["a", "b"], ["c", "b"]]),
        ("<thead><tr><th rowspan=9>a<tbody><tr><td>b", [["a"], ["b"]]),
        ("<tr><td>a<br>b<span hidden>c</span><td colspan=x>d", [["a b", "d"]]),
    ],
)
def test_cells_are_read_as_a_browser_shows_them(rows, texts):
    (table,) = parse(f"<table>{rows}</table>").elements()
    assert Grid(table).texts() == texts


def test_tags_past_the_deepest_cost_no_text():
    assert parse("<div>" * 5_000 + "a" + "</div>" * 5_000 + "b").words() == "a b"
