from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress import RulepressError, TypedDice, odds, roll
from tests.support import peers


@st.composite
def groups(draw):
    """Notation, the sides of each die, and a slow, obvious way to score a roll of them."""
    count, sides = draw(st.integers(1, 3)), draw(st.integers(1, 5))
    number = draw(st.integers(1, count))
    forms = {
        "": sum,
        f"kh{number}": lambda faces: sum(sorted(faces)[-number:]),
        f"kl{number}": lambda faces: sum(sorted(faces)[:number]),
        f"dl{number - 1}": lambda faces: sum(sorted(faces)[number - 1 :]),
        f"cs>={number}": lambda faces: sum(face >= number for face in faces),
        f"cs<{number}": lambda faces: sum(face < number for face in faces),
    }
    suffix = draw(st.sampled_from(list(forms)))
    return f"{count}d{sides}{suffix}", [sides] * count, forms[suffix]


JOINS = {
    "({})+({})": int.__add__,
    "({})-({})": int.__sub__,
    "({})*({})": int.__mul__,
    "({})/({}+1)": lambda left, right: left // (right + 1),
    "max({},{})": max,
    "min({},{})": min,
    "{{{},3,{}}}kh2": lambda left, right: left + right + 3 - min(left, right, 3),
    "{{{},3,{}}}kl2": lambda left, right: left + right + 3 - max(left, right, 3),
}


@given(groups(), st.sampled_from(list(JOINS)), groups(), st.integers(-3, 3))
def test_odds_and_rolls_agree_with_enumeration(left, join, right, constant):
    notation = f"{join.format(left[0], right[0])}+{constant}"
    split = len(left[1])
    totals = {
        faces: JOINS[join](left[2](faces[:split]), right[2](faces[split:])) + constant
        for faces in product(*(range(1, sides + 1) for sides in left[1] + right[1]))
    }
    assert odds(notation).distribution == peers.fractions(Counter(totals.values()))
    assert odds(notation).mean == Fraction(sum(totals.values()), len(totals))
    for faces in list(totals)[:: len(totals) // 7 + 1]:
        assert roll(notation, TypedDice(faces)).total == totals[faces]


@given(st.data(), st.integers(1, 4), st.integers(2, 7), st.booleans())
def test_rerolls_agree_with_icepool(data, count, sides, once):
    again = data.draw(st.sets(st.integers(1, sides), min_size=1, max_size=sides - 1))
    keep = data.draw(st.integers(1, count))
    die = icepool.d(sides).reroll(again, depth=1 if once else "inf")
    notation = f"{count}d{sides}" + "".join(f"r{'o' * once}{face}" for face in again)
    for ending, peer in {
        "": count @ die,
        f"kh{keep}": die.highest(count, keep),
        f"kl{keep}": die.lowest(count, keep),
        f"cs>={keep}": count @ (die >= keep),
    }.items():
        assert odds(notation + ending).distribution == peers.fractions(peer)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("notation", peers.CASES)
def test_peers_agree(notation):
    assert [peer() for peer in peers.CASES[notation]] == [peers.ours(notation)] * 2


def test_published_figures():
    four_keep_three = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]
    assert [chance * 1296 for chance in odds("4d6dl1").distribution.values()] == four_keep_three
    assert [chance * 7776 for chance in odds("5d6cs>=5").distribution.values()] == [
        1024,
        2560,
        2560,
        1280,
        320,
        32,
    ]
    assert odds("2d20kh1").mean == Fraction(553, 40)
    assert (len(odds("d66").distribution), odds("d66").mean) == (36, Fraction(77, 2))
    assert odds("1d6!").mean == Fraction(21, 5)


DEEP, DEEP_FOUR = icepool.d6.explode(depth=30), icepool.d4.explode(depth=40)


@pytest.mark.parametrize(
    ("notation", "peer"),
    [
        ("1d6!", DEEP),
        ("3d6!+2", 3 @ DEEP + 2),
        ("1d6!*3-1d8", DEEP * 3 - icepool.d8),
        ("1d4*1d6!+1d6!", icepool.d4 * DEEP + DEEP),
        ("max(1d4!,1d6!)", icepool.highest(DEEP_FOUR, DEEP)),
        ("min(1d4!+3,1d6!)", icepool.lowest(DEEP_FOUR + 3, DEEP)),
        ("max(2d6!-1d20,1d4!*2,5)", icepool.highest(2 @ DEEP - icepool.d20, DEEP_FOUR * 2, 5)),
        ("max(1d6!+1d4!,1d6!)-9", icepool.highest(DEEP + DEEP_FOUR, DEEP) - 9),
        ("(2d6!-7)/4", (2 @ DEEP - 7) // 4),
        ("min(1d6!,2d8)*-1+1d4!", DEEP_FOUR - icepool.lowest(DEEP, 2 @ icepool.d8)),
    ],
)
def test_exploding_dice_are_exact_up_to_a_last_row_of_n_or_more(notation, peer):
    exact = odds(notation)
    assert exact.distribution == peers.fractions(peer.clip(None, exact.ceiling))
    assert float(exact.mean) == pytest.approx(float(peer.mean()), abs=1e-12)
    assert float(exact.standard_deviation) == pytest.approx(peer.sd(), abs=1e-5)
    for target in (-9, 1, 7, 25):
        assert odds(f"{notation}>={target}").probability == peer.probability(">=", target)
        assert odds(f"{notation}<={target}").probability == peer.probability("<=", target)


def test_the_mean_of_a_choice_of_exploding_dice_is_a_true_fraction():
    # The lower of two d2! passes 2k+1, and so 2k+2, with a chance of 1/4 to the power k+1.
    lower = 1 + 2 * Fraction(1, 3)
    assert (odds("min(d2!,d2!)").mean, odds("max(d2!,d2!)").mean) == (lower, 2 * 3 - lower)


@pytest.mark.parametrize(
    "notation", ["1d6!-1d6!", "4d6!kh3", "1d6!*-2", "1d6!/-2", "{d6!,d6,d4}kh2", "min(-d6!,3)"]
)
def test_odds_that_are_not_offered_say_so_and_still_roll(notation):
    with pytest.raises(RulepressError, match="not offered"):
        odds(notation)
    assert "not offered" in str(roll(f"{notation}>=3"))


@pytest.mark.parametrize(
    "notation",
    [
        "1000d1000",
        "500d100kh250",
        "d1000*d1000*d1000",
        "1d2!>=999999999",
        "500d6+500d8",
        "100d100ro1",
        "max(d997!,d991!)",
        "{d100,d100,d100,d100}kh3",
        "d6!/999999999",
    ],
)
def test_work_past_the_budget_is_refused(notation):
    with pytest.raises(RulepressError, match="too much work"):
        peers.ours(notation)
    assert roll(notation).dice


@pytest.mark.parametrize(
    "notation", ["1000d6", "100d100", "50d20kh10", "1000dF", "max(d12!,d10!,d8!)"]
)
def test_the_budget_allows_what_the_manual_says(notation):
    assert sum(odds(notation).distribution.values()) == 1
