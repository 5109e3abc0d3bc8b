"""From a tree to its exact distribution, within one budget."""

from collections import Counter
from itertools import compress, product
from math import prod

from rulepress.dice import counting
from rulepress.dice.distribution import Distribution
from rulepress.dice.expression import Arithmetic, Choice, Dice, Digits, Fudge, Node, bounds, endless
from rulepress.dice.limits import Budget


class Evaluation(Budget):
    def whole(self, node: Node) -> Distribution:
        """Every total of a node that is not endless."""
        match node:
            case Dice():
                return self.dice(node)
            case Arithmetic():
                return self.combine(node, self.whole(node.left), self.whole(node.right))
            case Choice():
                highest = bounds(node)[1]
                return self.choose(node, [self.capped(part, highest) for part in node.parts])
            case Digits():
                totals = [int("".join(faces)) for faces in product("123456", repeat=node.count)]
                return Distribution(dict.fromkeys(totals, 1), len(totals))
            case Fudge():
                ways = counting.sums(node.count, 3)
                self.spend(len(ways), 2 * node.count)
                return Distribution(dict(enumerate(ways, -node.count)), 3**node.count)
        return Distribution({node: 1}, 1)

    def capped(self, node: Node, ceiling: int) -> Distribution:
        """If the node is endless, its totals from `ceiling` up are counted as one."""
        if not endless(node):
            return self.whole(node)
        if isinstance(node, Arithmetic):
            left, right = map(self.capped, (node.left, node.right), _shares(node, ceiling))
            listed = self.combine(node, left, right)
        elif isinstance(node, Choice):
            listed = self.choose(node, [self.capped(part, ceiling) for part in node.parts])
        else:
            assert isinstance(node, Dice)
            listed = self.exploding(node, ceiling)
        counts = {total: ways for total, ways in listed.counts.items() if total < ceiling}
        counts[ceiling] = listed.denominator - sum(counts.values())
        return Distribution(counts, listed.denominator, ceiling)

    def dice(self, dice: Dice) -> Distribution:
        count, sides, keep, weights = dice.count, dice.sides, dice.keep, dice.weights()
        denominator: int = sum(weights) ** count
        bits = denominator.bit_length()
        unevenness = sides if dice.reroll and (keep or count) > 1 else 1  # slower to add up
        if dice.counting:
            self.spend(count + sides, bits)
            hits = sum(compress(weights, map(dice.counting.holds, range(1, sides + 1))))
            lowest, ways = 0, counting.successes(count, hits, sum(weights) - hits)
        elif keep is None or keep == count:
            self.spend(count * sides * (1 + unevenness), bits, outcomes=count * (sides - 1) + 1)
            lowest, ways = count, counting.weighted_sums(count, weights)
        else:
            steps = keep**2 * sides * (sides * unevenness // 4 + 4 + bits // 100)
            self.spend(steps, bits, outcomes=keep * sides)
            if dice.keep_lowest:
                lowest, ways = keep, counting.highest(count, weights[::-1], keep)[::-1]
            else:
                lowest, ways = keep, counting.highest(count, weights, keep)
        counts = {total: way for total, way in enumerate(ways, lowest) if way}
        return Distribution(counts, denominator)

    def exploding(self, dice: Dice, ceiling: int) -> Distribution:
        """Only the totals under `ceiling`."""
        tops = max(0, ceiling - dice.count) // dice.sides + 1
        bits = (tops + dice.count) * dice.sides.bit_length()
        self.spend(tops * dice.count * dice.sides * (1 + bits // 400), bits, outcomes=ceiling)
        ways, denominator = counting.exploding(dice.count, dice.sides, ceiling)
        return Distribution(dict(sorted(ways.items())), denominator)

    def combine(self, node: Arithmetic, left: Distribution, right: Distribution) -> Distribution:
        denominator = left.denominator * right.denominator
        shorter = min(left.denominator, right.denominator).bit_length()
        pairs = len(left.counts) * len(right.counts)
        self.spend(pairs * (1 + shorter // 200), denominator.bit_length())
        counts: dict[int, int] = {}
        for first, first_ways in left.counts.items():
            for second, second_ways in right.counts.items():
                total = node.apply(first, second)
                counts[total] = counts.get(total, 0) + first_ways * second_ways
            self.spend(0, 0, outcomes=len(counts))
        return Distribution(dict(sorted(counts.items())), denominator)

    def choose(self, node: Choice, parts: list[Distribution]) -> Distribution:
        denominator = prod(part.denominator for part in parts)
        choose = self.best if node.keep == 1 else self.several
        counts = choose(node, parts, denominator.bit_length())
        return Distribution(dict(sorted(counts.items())), denominator)

    def best(self, node: Choice, parts: list[Distribution], bits: int) -> dict[int, int]:
        """The best of all is no better than a total just when each part is no better."""
        totals = {total for part in parts for total in part.counts}
        self.spend(len(totals) * len(parts) * 2, bits, outcomes=len(totals))
        no_better, before, counts = [0] * len(parts), 0, {}
        for total in sorted(totals, reverse=node.keep_lowest):
            for index, part in enumerate(parts):
                no_better[index] += part.counts.get(total, 0)
            so_far = prod(no_better)
            if so_far > before:
                counts[total] = so_far - before
            before = so_far
        return counts

    def several(self, node: Choice, parts: list[Distribution], bits: int) -> dict[int, int]:
        """Take the parts in turn, and remember only the totals that would be kept so far."""
        hands = Counter[tuple[int, ...]]({(): 1})
        for part in parts:
            self.spend(len(hands) * len(part.counts) * (4 + node.keep), bits)
            earlier, hands = hands, Counter()
            for (hand, hand_ways), (total, ways) in product(earlier.items(), part.counts.items()):
                hands[tuple(node.kept((*hand, total)))] += hand_ways * ways
        counts = Counter[int]()
        for hand, ways in hands.items():
            counts[sum(hand)] += ways
        self.spend(0, 0, outcomes=len(counts))
        return counts


def _shares(node: Arithmetic, ceiling: int) -> tuple[int, int]:
    """For each side, the total at which the whole reaches `ceiling` whatever the other rolls."""
    (left_low, _), (right_low, right_high) = bounds(node.left), bounds(node.right)
    match node.operator:
        case "+":
            left, right = ceiling - right_low, ceiling - left_low
        case "-":
            left, right = ceiling + right_high, right_high
        case "*":
            left, right = -(-ceiling // right_low), -(-ceiling // left_low)
        case "/":
            left, right = max(ceiling * right_low, ceiling * right_high), right_high
    return max(left, left_low), max(right, right_low)
