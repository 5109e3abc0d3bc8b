import pytest

from rulepress.rules.classes.character_class import CharacterClass, ExperienceBonus
from rulepress.rules.classes.hit_dice import HitDice
from rulepress.rules.classes.progression import Formula, value_at


def test_the_burglars_published_table(book, expected):
    rules = book.classes["burglar"]
    for row in expected["burglar_levels"]:
        level = row["level"]
        assert row == {
            "level": rules.level_for(row["xp"]),
            "xp": rules.xp_for(level),
            "hit_dice": rules.hit_dice.cell(level).replace("−", "-"),
            "save": rules.columns["save"].value(level),
            **{key: value_at(ability.bonus, level) for key, ability in rules.abilities.items()},
        }
        assert rules.level_for(row["xp"] - 1) == max(1, level - 1)


def test_level_one_hundred(book):
    rules = book.classes["burglar"]
    assert rules.xp_for(100) == 417_000 + 88 * 75_000
    assert (rules.level_for(10**9), rules.xp_to_next_level(10**9)) == (100, None)
    assert [value_at(rules.abilities[key].bonus, 100) for key in ("climbing", "stealth")] == [
        66,
        99,
    ]
    assert str(rules.hit_dice.line(100)) == "9d6+82"


@pytest.mark.parametrize(
    ("award", "dexterity", "earned"), [(100, 13, 115), (10, 13, 11), (100, 12, 100)]
)
def test_the_prime_bonus_rounds_down(book, award, dexterity, earned):
    assert book.classes["burglar"].xp_earned(award, {"dex": dexterity}) == earned


def test_two_prime_attributes():
    primes = {"str": 13, "int": 13}
    rules = CharacterClass(
        1,
        "Spellblade",
        1,
        experience_bonus=(ExperienceBonus(5, primes, "any"), ExperienceBonus(10, primes)),
    )
    assert [
        rules.bonus_percent({"str": one, "int": two}) for one, two in ((9, 9), (9, 13), (13, 13))
    ] == [0, 5, 10]


def test_steps_that_begin_off_the_beat():
    assert [Formula(0, 1, every=3, first_at=4).at(level) for level in range(1, 9)] == [
        0,
        0,
        0,
        1,
        1,
        1,
        2,
        2,
    ]


def test_hit_dice_are_text_until_the_die_is_named():
    assert HitDice(values=("1", "1+1", "2")).line(2) is None
    named = HitDice(values=("1", "1+1", "2"), die="d6")
    assert (str(named.line(2)), str(named.gain(3))) == ("1d6+1", "1d6-1")
