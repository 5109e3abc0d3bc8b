"""In how many ways a handful of like dice gives each result."""

from math import comb


def sums(count: int, sides: int) -> list[int]:
    """Ways to roll each total, from the lowest up.

    These are the coefficients of f = ((1 - x^sides) / (1 - x))^count. Equating coefficients in
    f's differential equation gives each from three earlier ones, and the second half mirrors
    the first, so the work grows only with the number of totals.
    """
    span = count * (sides - 1)
    ways = [0] * sides + [1]  # padded, so that looking back never runs off the start
    for step in range(1, span // 2 + 1):
        back = ways[-sides - 1] * (span + sides + 1 - step)
        back += ways[-sides] * (step - sides - count * sides)
        ways.append((ways[-1] * (step - 1 + count) + back) // step)
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]


def highest(count: int, sides: int, keep: int) -> list[int]:
    """Ways for the highest `keep` dice to give each total, from the lowest up.

    Rolls are split by the face of the lowest kept die and by how many dice show more than it.
    Those are free to sum as smaller dice; the other kept dice all show that face.
    """
    ways = [0] * (keep * (sides - 1) + 1)
    for face in range(1, sides + 1):
        for above in range(keep if face < sides else 1):
            rest = count - above
            too_few_ties = sum(
                comb(rest, ties) * (face - 1) ** (rest - ties) for ties in range(keep - above)
            )
            arrangements = comb(count, above) * (face**rest - too_few_ties)
            lowest = keep * (face - 1) + above
            for index, free in enumerate(sums(above, sides - face) if above else [1], lowest):
                ways[index] += arrangements * free
    return ways


def successes(count: int, hits: int, misses: int) -> list[int]:
    """Ways for 0, 1, 2… dice to land on one of `hits` faces."""
    if not misses:
        return [0] * count + [hits**count]
    ways = [misses**count]
    for found in range(count):
        ways.append(ways[-1] * (count - found) * hits // ((found + 1) * misses))
    return ways


def exploding(count: int, sides: int, ceiling: int) -> tuple[dict[int, int], int]:
    """Ways to roll each total under `ceiling` with exploding dice, and all the ways there are.

    A total is some number of top faces, plus one last roll of a smaller die for each die.
    """
    most_tops = max(0, (ceiling - 1 - count) // sides)
    last_rolls = sums(count, sides - 1)
    ways: dict[int, int] = {}
    for tops in range(most_tops + 1):
        weight = comb(tops + count - 1, tops) * sides ** (most_tops - tops)
        for total, last in zip(range(count + tops * sides, ceiling), last_rolls, strict=False):
            ways[total] = ways.get(total, 0) + weight * last
    return ways, sides ** (most_tops + count)
