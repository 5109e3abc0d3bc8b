"""One line of the benchmark's table, and the interleaving that makes its ratios fair."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    target: float
    basis: str
    unit: str = "×"
    at_least: bool = False

    def __str__(self):
        met = self.value >= self.target if self.at_least else self.value <= self.target
        value = f"{self.value:.2f}" if self.unit == "×" and self.value < 10 else f"{self.value:.0f}"
        goal = f"{'≥' if self.at_least else '≤'} {self.target:g}{self.unit}"
        return (
            f"| {self.name} | {value}{self.unit} | {goal} | "
            f"{'yes' if met else 'NO'} | {self.basis} |"
        )


def ratio(name, ours, theirs, target, unit):
    return Result(name, ours / theirs, target, f"{ours:.2f} {unit} against {theirs:.2f} {unit}")


def interleaved(rounds, *measurements):
    """Take turns, so that a busy spell of the machine falls on every side alike."""
    return list(zip(*([measure() for measure in measurements] for _ in range(rounds)), strict=True))
