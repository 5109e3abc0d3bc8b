from fractions import Fraction
from itertools import product

import icepool
import pytest

from rulepress import TypedDice
from rulepress.mechanics.kinds.pool import NOT_ANNOUNCED, PoolCheck
from rulepress.mechanics.situation import Options, Situation
from rulepress.requests import answer
from rulepress.text.rolls import verdict


def form(book, name, values, *switches, modifier=0):
    return book.form_check(book.mechanics[name], values, Options(modifier, frozenset(switches)))


def adding(book, amount, *switches):
    situation = Situation(("added", amount), options=Options(switches=frozenset(switches)))
    return book.mechanics["ability_roll"].check(situation)


def test_ability_roll(book, expected):
    for row in expected["ability_roll_by_amount_added"]:
        for dice in ("3d6", "d20"):
            switches = ["criticals", "alternative_dice"] if dice == "d20" else ["criticals"]
            outcomes = adding(book, row["added"], *switches).chances()
            assert {name: str(outcomes[name]) for name in row[dice]} == row[dice]


def test_pool(book, expected):
    for row in expected["pool"]:
        values = {
            "skilled": row["dice"] > 1,
            "bonus": row["dice"] > 2,
            "difficulty": row["difficulty"],
        }
        check = form(book, "pool", values)
        assert (str(check.odds()), str(check.botch())) == (row["success"], row["botch"])
        assert list(map(str, check.by_successes())) == row["exactly_k_successes"]


def test_saving_roll(book, expected):
    for row in expected["saving_roll_by_amount_needed_on_dice"]:
        check = form(book, "saving_roll", {"score": 30 - row["needed"], "level": 3})
        assert str(check.odds()) == row["success"]


def test_saving_roll_against_icepool(book):
    def again_on_doubles(first, second):
        return first + second + icepool.Again if first == second else first + second

    peer = icepool.map(again_on_doubles, icepool.d6, icepool.d6, again_depth=20, again_end=0)
    assert form(book, "saving_roll", {"score": 3, "level": 4}).odds() == peer.probability(">=", 32)


@pytest.mark.parametrize(
    ("name", "values", "dice", "succeeds"),
    [
        (
            "ability_roll",
            {"score": 12, "bonus": 2, "modifier": -4},
            [6] * 3,
            lambda faces: sum(faces) + 10 >= 20,
        ),
        (
            "earlier_roll",
            {"score": 10, "bonus": 4, "modifier": 0},
            [6] * 3,
            lambda faces: sum(faces) + 14 > 24,
        ),
        ("d20_under", {"score": 13}, [20], lambda faces: faces[0] <= 13),
        ("d100_under", {"score": 13}, [100], lambda faces: faces[0] <= 65),
        (
            "pool",
            {"skilled": True, "bonus": True, "difficulty": 5},
            [6] * 3,
            lambda faces: max(faces) >= 5,
        ),
    ],
)
def test_every_roll_resolves_as_the_rule_says(book, name, values, dice, succeeds):
    check = form(book, name, values)
    rolls = list(product(*(range(1, sides + 1) for sides in dice)))
    assert [check.resolve(TypedDice(faces)).success for faces in rolls] == list(
        map(succeeds, rolls)
    )
    assert check.odds() == Fraction(sum(map(succeeds, rolls)), len(rolls))


@pytest.mark.parametrize(
    ("added", "criticals", "words"),
    [
        (20, True, "Critical success by 10"),
        (20, False, "Success by 10"),
        (19, True, "Success by 9"),
        (0, True, "Critical failure by 10"),
        (1, True, "Failure by 9"),
    ],
)
def test_criticals_are_on_the_total(book, added, criticals, words):
    check = adding(book, added, *(["criticals"] if criticals else []))
    assert verdict(check.resolve(TypedDice([3, 3, 4]))) == words


def test_doubles_add_and_roll_again(book):
    result = form(book, "saving_roll", {"score": 5, "level": 1}).resolve(
        TypedDice([1, 1, 4, 4, 2, 3])
    )
    assert (result.total, result.success) == (20, True)
    request = {"action": "roll_aside", "mechanic": "saving_roll", "values": {"score": 12}}
    assert answer(book, request | {"typed": "4"})["entry"]["verdict"] == "Talent level 16"


def test_botches_and_secret_difficulties(book):
    pool = book.mechanics["pool"]
    assert verdict(PoolCheck(pool, 2, 4).resolve(TypedDice([1, 1]))) == "Botch"
    assert verdict(PoolCheck(pool, 2, 4).resolve(TypedDice([1, 2]))) == "Failure"
    secret = PoolCheck(pool, 3, NOT_ANNOUNCED).resolve(TypedDice([4, 5, 1]))
    assert verdict(secret) == "Difficulty 4: 2 successes; 5: 1 success; 6: failure"
