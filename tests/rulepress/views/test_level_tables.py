from dataclasses import replace

import pytest

from rulepress.errors import RulepressError
from rulepress.requests import answer
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice
from rulepress.rules.classes.level_zero import LevelZero
from rulepress.views.levels import advancement_tables

SAVES = ["Venom", "Rays", "Stone", "Fire", "Charms"]
SKILLS = ["Climb", "Creep", "Hide", "Listen", "Locks", "Pockets", "Traps", "Track"]
CIRCLES = ["1", "2", "3", "4", "5", "6"]


def class_of(columns):
    keyed = {f"column_{index}": column for index, column in enumerate(columns)}
    return CharacterClass(
        format=1, name="Rover", highest_level=2, xp=(0, 900), columns=keyed, notes=("A note.",)
    )


@pytest.fixture
def rover():
    return class_of(
        [Column(name, (14, 13), "save") for name in SAVES]
        + [Column(name, (10, 20), "chance") for name in SKILLS]
        + [Column(name, (0, 1), group="Spells") for name in CIRCLES]
    )


def outline(tables):
    return [(table.caption, [one.text for one in table.headings]) for table in tables]


def test_a_wide_table_is_split_between_its_topics(rover):
    tables = advancement_tables("rover", rover)
    assert outline(tables) == [
        ("Rover advancement", ["Level", "XP", *SAVES]),
        ("Rover skills", ["Level", *SKILLS]),
        ("Rover spells", ["Level", *CIRCLES]),
    ]
    assert [table.notes for table in tables] == [(), (), ("A note.",)]
    assert len(advancement_tables("rover", rover, split=False)[0].headings) == 21


def test_one_topic_too_wide_is_split_evenly():
    rules = class_of([Column(f"Skill {index}", (10, 20), "chance") for index in range(14)])
    assert [len(table.headings) for table in advancement_tables("rover", rules)] == [9, 8]


def test_an_author_chooses_columns_and_groups(rover):
    assert outline(advancement_tables("rover", rover, ["Spells"])) == [
        ("Rover spells", ["Level", *CIRCLES])
    ]
    assert outline(advancement_tables("rover", rover, ["hide", "xp", "Hide"], caption="Mine")) == [
        ("Mine", ["Level", "Hide", "XP"])
    ]
    with pytest.raises(RulepressError, match="Did you mean “spells”"):
        advancement_tables("rover", rover, ["spels"])


def test_a_level_zero_roll_says_when_it_takes_no_advantage(book):
    zero = LevelZero(cells={"column_0": 11})
    rover = replace(class_of([Column("Save", (9, 8), "save")]), level_zero=zero)
    save = advancement_tables("rover", rover)[0].rows[0].cells[-1]
    request = save.roll | {"options": {"advantage": True}, "typed": "12"}
    assert "Advantage" in answer(replace(book, classes={"rover": rover}), request)["entry"]["note"]


def test_level_zero_comes_first_and_a_word_is_explained_not_rolled():
    turning = Column("Ghoul", (9, "T"), "save", "2d6", words={"T": "It flees."})
    zero = LevelZero("NM", hit_dice="1d4", cells={"column_0": 11})
    rules = replace(class_of([turning]), hit_dice=HitDice(each_level="1d6"), level_zero=zero)
    (table,) = advancement_tables("rover", rules)
    label, xp, hit_dice, save = table.rows[0].cells
    assert (label, xp, hit_dice.roll["dice"], save.text) == ("NM", "–", "1d4", "11")
    assert save.roll == {"action": "roll_level_zero", "class": "rover", "check": "column_0"}
    assert [bool(row.cells[-1].roll) for row in table.rows] == [True, True, False]
    assert table.notes == ("T: It flees.", "A note.")
