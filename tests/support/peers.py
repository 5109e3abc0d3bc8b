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


def rerolled_once(one, faces):
    return dyce.expand(lambda result: one if result.outcome in faces else result.outcome, one)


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
    "10d6ro<3": (
        lambda: fractions(10 @ die(6).reroll([1, 2], depth=1)),
        lambda: fractions(dict(10 @ rerolled_once(dyce.H(6), (1, 2)))),
    ),
    "40dF": (
        lambda: fractions(40 @ icepool.Die([-1, 0, 1])),
        lambda: fractions(dict(40 @ dyce.H([-1, 0, 1]))),
    ),
    # The d12 reaches 13 just when it explodes, and the d6 when it does so twice.
    "max(1d12!,1d6!)>=13": (
        lambda: icepool.highest(die(12).explode(depth=1), die(6).explode(depth=2)).probability(
            ">=", 13
        ),
        lambda: fractions(
            dict(
                dyce.P(dyce.explode_n(dyce.H(12), n=1), dyce.explode_n(dyce.H(6), n=2))
                .at(-1)
                .ge(13)
            )
        )[True],
    ),
    # Three explosions are the fewest that decide this exactly.
    "1d6!>=20": (
        lambda: die(6).explode(depth=3).probability(">=", 20),
        lambda: fractions(dict(dyce.explode_n(dyce.H(6), n=3).ge(20)))[True],
    ),
}
