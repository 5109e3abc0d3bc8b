import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress import RulepressError
from rulepress.characters import sharing
from rulepress.characters.character import sample_character
from rulepress.characters.records import from_record, to_record

# Format 1, as readers have it stored. Every later release must open this unchanged.
FORMAT_1 = """{"kind": "rulepress-characters", "version": 1, "characters": [{
  "version": 1, "class": "burglar", "name": "Łucja", "level": 7, "xp": 70000,
  "str": 9, "dex": 16, "con": 10, "int": 12, "wis": 11, "cha": 8,
  "hp": -2, "max_hp": 19, "encumbered": true, "background": "A locksmith."}]}"""
(LUCJA,) = json.loads(FORMAT_1)["characters"]


def test_format_1_opens_whole(book):
    (record,) = sharing.from_file(book, "\ufeff" + FORMAT_1.replace("\n", "\r\n")).records
    character, problems = from_record(book, record)
    assert (to_record(character), problems) == (LUCJA, [])


@given(st.text(max_size=30), st.integers(0, 10**7), st.none() | st.integers(-9, 99), st.booleans())
def test_links_and_files_carry_the_whole_character(book, text, xp, hp, encumbered):
    character = sample_character(book, "burglar").with_xp(xp)
    values = {"name": text, "background": text, "hp": hp, "encumbered": encumbered}
    for key, value in values.items():
        character = character.with_value(key, value)
    link, record = sharing.link_fields(character), to_record(character)
    assert sharing.from_link(book, "burglar", link.items()) == (character, [])
    assert sharing.from_file(book, sharing.to_file([record])).records == [record]


def test_a_link_says_which_values_are_bad(book):
    link = {"Level": "7", "str": "lots", "DEX": "99", "con": "10", "int": "9", "wis": "9"}
    character, problems = sharing.from_link(book, "burglar", [*link.items(), ("utm_source", "x")])
    assert (character.level, character.xp) == (7, 62_000)
    assert problems == [
        "Dexterity must be a whole number from 3 to 18, not “99”.",
        "Strength must be a whole number from 3 to 18, not “lots”.",
        "It gives no Charisma.",
    ]


def test_one_unreadable_character_costs_no_other_and_is_kept(book):
    party = [LUCJA | {"class": "paladin"}, LUCJA | {"dex": 61, "name": ""}, LUCJA]
    content = json.loads(FORMAT_1) | {"characters": [*party, 7]}
    arrivals = sharing.from_file(book, json.dumps(content))
    assert arrivals.records == party
    kept, bad_score, stray = arrivals.problems
    assert "“Łucja” is kept, but cannot be played here. There is no class “paladin”" in kept
    assert bad_score.startswith("Character 2: Dexterity")
    assert stray.startswith("Entry 4 is not a character")


def test_a_character_that_is_here_already_is_passed_over(book):
    here = LUCJA | {"_history": [], "_deleted": False}
    assert sharing.from_file(book, FORMAT_1, [here]).records == []
    assert json.loads(sharing.to_file([here])) == json.loads(FORMAT_1)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("{", "line 1"),
        ("[]", "not a file of characters"),
        ("[" * 100_000, "not a file of characters"),
        (FORMAT_1.replace("70000", "1e999"), "not a file of characters"),
        (FORMAT_1.replace('"version": 1', '"version": 2'), "format “2”"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused(book, text, advice):
    with pytest.raises(RulepressError, match=advice):
        sharing.from_file(book, text)
