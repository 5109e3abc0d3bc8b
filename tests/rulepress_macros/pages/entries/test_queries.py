"""Which of Dataview's queries are understood."""

import pytest

from rulepress_macros.pages.reading.queries import Query, query_in

BY_NAME = [("file.name", False)]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("LIST\r\nFROM #Zauber/Größe ", Query("Zauber/Größe", "", {}, BY_NAME)),
        ('list from "Old Road/Inns"', Query("", "Old Road/Inns", {}, BY_NAME)),
        (
            'table hit-dice AS "HD, or so",ascent from #a sort description, ascent descending',
            Query(
                "a",
                "",
                {"HD, or so": "hit-dice", "ascent": "ascent"},
                [("description", False), ("ascent", True)],
            ),
        ),
    ],
)
def test_a_simple_query_is_read_whole(text, query):
    assert query_in(text) == query


@pytest.mark.parametrize(
    "text",
    [
        "list",
        "list hp from #a",
        "list from #a and #b",
        "list from -#a",
        "list from [[A]]",
        "list from #a limit 3",
        "list from #a where hp > 3",
        "list from #a sort file.mtime",
        "list from #a sort hp group by size",
        "table without id hp from #a",
        "table hp * 2 from #a",
        "task from #a",
    ],
)
def test_any_other_is_not_guessed(text):
    assert query_in(text) is None
