"""The same questions, put to icepool and dyce. Dice are made anew, so none brings a cache."""

from fractions import Fraction

import dyce
import icepool

from rulepress import odds


def ours(notation):
    exact = odds(notation)
    return exact.probability or exact.distribution


def fractions(counts):
    total = sum(counts.values())
    return {outcome: Fraction(count, total) for outcome, count in counts.items() if count}


def die(sides):
    return icepool.Die(range(1, sides + 1))


CASES = {
    "3d6": (lambda: fractions(3 @ die(6)), lambda: fractions(dict(3 @ dyce.H(6)))),
    "100d6": (lambda: fractions(100 @ die(6)), lambda: fractions(dict(100 @ dyce.H(6)))),
    "4d6kh3": (
        lambda: fractions(die(6).highest(4, 3)),
        lambda: fractions(dict((4 @ dyce.P(6)).at(slice(-3, None)))),
    ),
    "10d10kh3": (
        lambda: fractions(die(10).highest(10, 3)),
        lambda: fractions(dict((10 @ dyce.P(10)).at(slice(-3, None)))),
    ),
    "20d6cs>=5": (
        lambda: fractions(20 @ (die(6) >= 5)),
        lambda: fractions(dict(20 @ dyce.H(6).ge(5))),
    ),
    # Three explosions are the fewest that decide this exactly.
    "1d6!>=20": (
        lambda: die(6).explode(depth=3).probability(">=", 20),
        lambda: fractions(dict(dyce.explode_n(dyce.H(6), n=3).ge(20)))[True],
    ),
}
