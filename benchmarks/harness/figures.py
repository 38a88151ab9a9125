"""What a benchmark yields, and how that is printed."""

from collections.abc import Generator, Sequence
from statistics import quantiles
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""  # "%" is for a share of 1.

    def __str__(self) -> str:
        if self.unit == "%":
            return f"{self.value:.1%}"
        is_whole = isinstance(self.value, int) or self.value >= 100
        return f"{self.value:,.{0 if is_whole else 2}f} {self.unit}".strip()


# Beside another commit, the two trees take turns at every `yield`, so that a noisy spell falls on
# both. A `yield None` only passes the turn. Both must yield the same things in the same order.
Measuring = Generator[Figure | None, None, None]


def percentile_95(values: Sequence[float]) -> float:
    return quantiles(values, n=20)[-1] if len(values) > 1 else values[0]


def heading(commit: str | None) -> str:
    cells = ["Figure", "This tree", *([commit, "Ratio"] if commit else [])]
    return f"| {' | '.join(cells)} |\n{'| --- ' * len(cells)}|"


def row(ours: Figure, theirs: Figure | None = None) -> str:
    if theirs is None:
        return f"| {ours.name} | {ours} |"
    ratio = f"{ours.value / theirs.value:.2f}" if theirs.value else ""
    return f"| {ours.name} | {ours} | {theirs} | {ratio} |"
