import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress import RulepressError
from rulepress.characters import sharing
from rulepress.characters.character import sample_character
from rulepress.characters.records import to_record

# Format 1, as readers have it stored. Every later release must open this unchanged.
FORMAT_1 = """{"kind": "rulepress-characters", "version": 1, "characters": [{
  "version": 1, "class": "burglar", "name": "Łucja", "level": 7, "xp": 70000,
  "str": 9, "dex": 16, "con": 10, "int": 12, "wis": 11, "cha": 8,
  "hp": -2, "max_hp": 19, "encumbered": true, "background": "A locksmith."}]}"""


def test_format_1_opens_whole(book):
    (character,) = sharing.from_file(book, "\ufeff" + FORMAT_1.replace("\n", "\r\n"))
    assert to_record(character) == json.loads(FORMAT_1)["characters"][0]


@given(st.text(max_size=30), st.integers(0, 10**7), st.none() | st.integers(-9, 99), st.booleans())
def test_links_and_files_carry_the_whole_character(book, text, xp, hp, encumbered):
    character = replace(
        sample_character(book, "burglar").with_xp(xp),
        name=text,
        background=text,
        hp=hp,
        encumbered=encumbered,
    )
    assert sharing.from_link(book, "burglar", sharing.link_fields(character).items()) == (
        character,
        [],
    )
    assert sharing.from_file(book, sharing.to_file([to_record(character)])) == [character]


def test_a_link_says_which_values_are_bad(book):
    pairs = [
        ("Level", "7"),
        ("str", "lots"),
        ("DEX", "99"),
        ("con", "10"),
        ("int", "9"),
        ("wis", "9"),
        ("utm_source", "chat"),
    ]
    character, problems = sharing.from_link(book, "burglar", pairs)
    assert (character.level, character.xp) == (7, 62_000)
    assert problems == [
        "Dexterity must be a whole number from 3 to 18, not “99”.",
        "Strength must be a whole number from 3 to 18, not “lots”.",
        "It gives no Charisma.",
    ]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("{", "line 1"),
        ("[]", "not a file of characters"),
        ("[" * 100_000, "not a file of characters"),
        (FORMAT_1.replace('"version": 1', '"version": 2'), "format “2”"),
        (FORMAT_1.replace("16", "61"), "Character 1: Dexterity"),
        (FORMAT_1.replace("burglar", "paladin"), "no class “paladin”"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused(book, text, advice):
    with pytest.raises(RulepressError, match=advice):
        sharing.from_file(book, text)
