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


def weighted_sums(count: int, weights: list[int]) -> list[int]:
    """The same for dice whose faces have these weights, by J. C. P. Miller's rule for a power."""
    if weights.count(1) == len(weights):
        return sums(count, len(weights))
    if count == 1:
        return weights
    skipped = next(face for face, weight in enumerate(weights) if weight)
    first, *others = weights[skipped:]
    ways = [first**count]
    for step in range(1, count * len(others) + 1):
        back = 0
        for distance, weight in enumerate(others[:step], 1):
            back += ((count + 1) * distance - step) * weight * ways[-distance]
        ways.append(back // (step * first))
    return [0] * (count * skipped) + ways


def highest(count: int, weights: list[int], keep: int) -> list[int]:
    """Ways for the highest `keep` dice to give each total, from the lowest up.

    Rolls are split by the face of the lowest kept die and by how many dice show more than it.
    Those are free to sum as smaller dice; the other kept dice all show that face.
    """
    ways = [0] * (keep * (len(weights) - 1) + 1)
    below = 0
    for face, weight in enumerate(weights):
        higher = weights[face + 1 :]
        for above in range(keep if any(higher) else 1):
            rest = count - above
            too_few_ties = 0
            for ties in range(keep - above):
                too_few_ties += comb(rest, ties) * weight**ties * below ** (rest - ties)
            arrangements = comb(count, above) * ((below + weight) ** rest - too_few_ties)
            free_sums = weighted_sums(above, higher) if above else [1]
            for index, free in enumerate(free_sums, keep * face + above):
                ways[index] += arrangements * free
        below += weight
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
