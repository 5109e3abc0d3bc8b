"""What counts as private, as people really type it."""

import pytest

from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading.source import Source

MARKS = [
    *("publish: false", "published: false", "dg-publish: false", "draft: true", "private: true"),
    *('publish: "false"', "publish: 'False'", "publish: “false”", "publish:false", "Draft:  YES"),
    *('"publish": false', "publish: no # later", "publish:\n  - false", "publish : off"),
]
NEIGHBOURS = [
    *("", "published: 2024-01-05", "publish: true", "title: Reeve: the truth"),
    *("created: {{date}}", "\ttags: a", 'title: "unclosed'),
]


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_holds_whatever_is_beside_it(mark):
    for other in NEIGHBOURS:
        for lines in (f"{mark}\n{other}", f"{other}\n{mark}"):
            found = private_mark(f"---\n{lines}\n---\nText")
            assert found and not found.doubt, lines


@pytest.mark.parametrize(
    "page",
    [
        "\ufeff---\r\ndraft: true\r\n---\r\nText",
        "\n\n--- \ndraft: true\n...\nText",
        "---\n{title: A, publish: false}\n---\nText",
        "---\ntitle: A\n\ndraft: true\n# Never closed",
        "—\ndraft: true\n—\nText",
        "+++\ndraft = true\n+++\nText",
        "draft: true\n\nText",
        "---\ntitle: A\n---\n---\ndraft: true\n---\nText",
        "%% to do %%\n\n---\ndraft: true\n---\nText",
    ],
)
def test_a_mark_holds_whatever_is_round_it(page):
    assert private_mark(page)


@pytest.mark.parametrize(
    "page",
    [
        "---\npublish:\ntags:\n  - no\n---\nText",
        "---\npublish: \ndraft: false\n---\nText",
        "---\npublished: 2024-01-05\n---\nText",
        "---\npublisher: no\nrepublish: false\n---\nText",
        "---\nship:\n  draft: 6 ft\n---\nText",
        "---\n# draft: true\nrooms:\n  private: 1\n---\nText",
        "# Pay by rank\n- Private: 1",
        "Draft: yes, ale on tap",
        "Draft: a horse that pulls\n\nText",
        "# Drafts\n\n```\n---\ndraft: true\n---\n```",
        "---\ntitle: A\n---\nWrite this:\n\ndraft: true\n\n---\n",
    ],
)
def test_what_is_public(page):
    assert private_mark(page) is None


@pytest.mark.parametrize(
    "line", ["publish: flase", "publish: nein", "draft: maybe", "\tdraft: true"]
)
def test_in_doubt_a_page_is_private_and_its_author_is_told(line):
    mark = private_mark(f"---\ntitle: A\n{line}\n---\nText")
    assert mark.line == 3
    assert line.strip() in mark.doubt


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("The reeve`s %%SECRET%%dog`s", "The reeve`s dog`s"),
        ("`Tis %%SECRET%%so, as `code` is", "`Tis so, as `code` is"),
        ("Two `%%`s and <a hidden door>, <a href=b>c</a>",) * 2,
        ("a{% # SECRET %}b<p style='color: red; display:none'>SECRET</p>c", "abc"),
        ("a{% comment %}%%SECRET%% SECRET{% endcomment %}b", "ab"),
        ("a{%- comment -%}{% comment %}x{% endcomment %}SECRET{% endcomment %}b", "ab"),
        ("a{::comment}\nSECRET\n{:/comment}b{::comment}SECRET{:/}c", "abc"),
        ("a<div hidden><div>x</div>SECRET</div>b<img src='SECRET.png' hidden>c", "abc"),
        (
            "<p class='hidden'>a</p> <your hidden name>",
            "<p class='hidden'>a</p> <your hidden name>",
        ),
        ("> ```\n> a\n\nb%%SECRET%%\n\n```\nc\n```", "> ```\n> a\n\nb\n\n```\nc\n```"),
        ("- ```\n  a\n\nb%%SECRET%%\n\n```\nc\n```", "- ```\n  a\n\nb\n\n```\nc\n```"),
        ("```statblock\nextends: A%%SECRET%%\n```", "```statblock\nextends: A\n```"),
        ("`%%a%%` ``{::comment}`` \n~~~\n%% b\n~~~", "`%%a%%` ``{::comment}`` \n~~~\n%% b\n~~~"),
    ],
)
def test_comments_are_hidden_and_code_is_not(typed, shown):
    assert Source.read(typed).public_text == shown


@pytest.mark.parametrize("title", ["No", "12:30", "007", "1.10", "2024-01-05", "0x1F"])
def test_a_title_is_what_was_typed(title):
    front = Source.read(f"---\ntitle: {title}\nspread: yes\n---\n").front_matter
    assert front.settings == {"title": title, "spread": True}


@pytest.mark.parametrize(
    "broken", ["title: Reeve: the truth", "created: {{date}}", "\tb: 1", "b:1"]
)
def test_the_broken_line_of_front_matter_is_named(broken):
    assert Source.read(f"---\na: []\n{broken}\nc: 2\n---\n").faults[0].line == 3


def test_a_title_that_yaml_wrote_as_null_is_none():
    assert Source.read("---\ntitle: null\n---\n").front_matter.settings == {"title": None}
