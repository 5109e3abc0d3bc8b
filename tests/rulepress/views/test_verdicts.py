import pytest

from rulepress import RulepressError
from rulepress.rules.claims import Claim
from rulepress.views.verdicts import judge


@pytest.mark.parametrize(
    ("figure", "holds"),
    [
        ("63%", True),
        ("62%", False),
        ("62.5%", True),
        ("62.50%", True),
        ("63.0%", False),
        ("5/8", True),
        ("10/16", True),
        ("over 50%", True),
        ("under 62.5%", False),
    ],
)
def test_a_chance_is_checked_to_the_precision_stated(book, figure, holds):
    assert judge(book, Claim("…", dice="3d6>=10", chance=figure)).holds is holds


@pytest.mark.parametrize(
    ("figure", "holds"),
    [("10.5", True), ("21/2", True), ("11", True), ("10", False), ("11.0", False)],
)
def test_a_mean(book, figure, holds):
    assert judge(book, Claim("…", dice="3d6", mean=figure)).holds is holds


def test_tasks_and_values(book):
    assert judge(
        book, Claim("…", class_="burglar", task="stealth.open", level=1, score=15, chance="1/2")
    ).holds
    assert judge(book, Claim("…", class_="burglar", task="save", level=1, chance="30%")).holds
    assert judge(book, Claim("…", class_="burglar", column="xp", level=2, value=1750)).holds
    assert judge(
        book, Claim("…", class_="burglar", column="hit_dice", level=13, value="9d6-5")
    ).holds


def test_the_posts_claims(book):
    verdicts = [judge(book, claim) for claim in book.claims]
    wrong = [(one.exact, one.better_target) for one in verdicts if not one.holds]
    assert wrong == [
        ("95.4% (103/108)", 25),
        ("62.5% (5/8)", 21),
        ("50% (1/2)", None),
        ("48.1% (13/27)", None),
        ("+8", None),
    ]
    assert sum(one.holds for one in verdicts) == 9 + 4


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"dice": "3d6", "chance": "50%"}, "comparison"),
        ({"dice": "3d6>9", "chance": "0.5"}, "not a figure"),
        ({"dice": "3d6"}, "A claim gives"),
    ],
)
def test_a_claim_that_cannot_be_checked(book, keys, advice):
    with pytest.raises(RulepressError, match=advice):
        judge(book, Claim("…", **keys))
