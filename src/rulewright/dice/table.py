"""Chances as integer weights, and arithmetic between independent rolls."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from rulewright.dice import polynomials
from rulewright.dice.arithmetic import COMPARISONS, OPERATORS, Span, Value, hull, reach
from rulewright.dice.budget import Budget, size

Weights = Mapping[Any, int]  # By value: an int, or a Fraction after a division.

_STEPS_FOR_A_FRACTION = 40


class Moments(NamedTuple):
    mean: Fraction
    variance: Fraction

    @property
    def mean_square(self) -> Fraction:
        return self.variance + self.mean**2

    def summed(self, count: "Moments") -> "Moments":
        """Of the sum of a random number of such rolls."""
        variance = count.mean * self.variance + count.variance * self.mean**2
        return Moments(count.mean * self.mean, variance)


def moments_of(weights: Weights) -> Moments:
    total = sum(weights.values())
    mean = Fraction(sum(value * weight for value, weight in weights.items()), total)
    square = Fraction(sum(value * value * weight for value, weight in weights.items()), total)
    return Moments(mean, square - mean**2)


class Table(NamedTuple):
    """Each value's chance is its weight over `total`.

    An open-ended roll cannot list everything. What it leaves out lies within `gap`, so the
    weight of any value outside the gap is exact.
    """

    weights: Weights
    total: int
    gap: Span | None = None
    true_moments: Moments | None = None  # Where there is a gap and a formula for them.
    is_sum: bool = True  # Whether looking deeper moves the gap outward at an even pace.

    @property
    def missing(self) -> int:
        return self.total - sum(self.weights.values())

    @property
    def span(self) -> Span:
        listed = Span(min(self.weights), max(self.weights))
        return hull([listed, self.gap]) if self.gap else listed

    @property
    def moments(self) -> Moments | None:
        return self.true_moments if self.gap else moments_of(self.weights)

    @property
    def bits(self) -> int:
        """About how long an entry is, value and weight together."""
        ends = (min(self.weights), max(self.weights))
        longest = max(end.numerator.bit_length() + end.denominator.bit_length() for end in ends)
        return self.total.bit_length() + int(longest)

    @property
    def size(self) -> int:
        return size(len(self.weights), self.bits)

    @property
    def is_whole(self) -> bool:
        return set(map(type, self.weights)) == {int}

    def negated(self) -> "Table":
        known = self.true_moments
        return self._replace(
            weights={-value: weight for value, weight in self.weights.items()},
            gap=self.gap and self.gap.negated(),
            true_moments=known and Moments(-known.mean, known.variance),
        )

    def floored(self) -> "Table":
        gap = self.gap and self.gap.floored()
        if self.is_whole:
            return self._replace(gap=gap).closed()
        weights = gathered((math.floor(value), weight) for value, weight in self.weights.items())
        return Table(weights, self.total, gap, None, self.is_sum).closed()

    def closed(self) -> "Table":
        """The table with nothing left out, if its gap holds only one value."""
        if self.gap is None or (self.gap.low != self.gap.high and self.missing):
            return self
        rest = [(self.gap.low, self.missing)]
        return Table(gathered([*self.weights.items(), *rest]), self.total)


def certain(value: int) -> Table:
    return Table({value: 1}, 1)


def combined(symbol: str, a: Table, b: Table, budget: Budget) -> Table:
    """The table of `a symbol b`."""
    if symbol == "-":
        return combined("+", a, b.negated(), budget)
    pace = 1 if a.is_whole and b.is_whole and symbol != "/" else _STEPS_FOR_A_FRACTION
    budget.work((len(a.weights) + len(b.weights)) * 8 * pace, a.bits, b.bits)
    if symbol in COMPARISONS:
        weights = _compared(symbol, a.weights, b.weights)
    elif symbol in ("min", "max"):
        weights = _extreme(a.weights, b.weights, lowest=symbol == "min")
    else:
        added = _added(a.weights, b.weights, budget) if symbol == "+" else None
        weights = added or _paired(symbol, a, b, pace, budget)
    table = Table(weights, a.total * b.total)
    return _with_gap(table, symbol, a, b, budget) if a.gap or b.gap else table


def gathered(entries: Iterable[tuple[Any, int]]) -> Weights:
    weights: dict[Value, int] = {}
    for value, weight in entries:
        if weight:
            weights[value] = weights.get(value, 0) + weight
    return weights


def _paired(symbol: str, a: Table, b: Table, pace: int, budget: Budget) -> Weights:
    pairs, operate = len(a.weights) * len(b.weights), OPERATORS[symbol]
    budget.work(pairs * 4 * pace, a.bits + b.bits)
    budget.work(pairs, max(a.bits, b.bits), min(a.bits, b.bits))
    weights: dict[Value, int] = defaultdict(int)
    bits = a.bits + b.bits + (0 if pace == 1 else 700)
    checked = 0
    for x, x_weight in a.weights.items():
        if len(weights) + len(b.weights) > checked:
            checked = len(weights) + len(b.weights) + 1000
            budget.room(checked, bits)
        for y, y_weight in b.weights.items():
            weights[operate(x, y)] += x_weight * y_weight
    return dict(weights)


def _added(a: Weights, b: Weights, budget: Budget) -> Weights | None:
    """The sum as a product of polynomials, unless the values are too scattered for that."""
    if len(a) * len(b) <= 4 * (len(a) + len(b)):
        return None
    scale = 1
    for denominator in {value.denominator for value in (*a, *b)}:
        scale = math.lcm(scale, denominator)
        if scale > len(a) * len(b):
            return None
    offsets = [
        [int((value - low) * scale) for value in side] for side in (a, b) for low in [min(side)]
    ]
    step = math.gcd(*offsets[0], *offsets[1])
    if 4 * (max(offsets[0]) + max(offsets[1])) // step > len(a) * len(b):
        return None
    x, y = (
        polynomials.dense(
            {at // step: weight for at, weight in zip(places, side.values(), strict=True)}, budget
        )[1]
        for places, side in zip(offsets, (a, b), strict=True)
    )
    low, stride = min(a) + min(b), OPERATORS["/"](step, scale)
    sums = polynomials.product(x, y, budget)
    return {low + at * stride: weight for at, weight in enumerate(sums) if weight}


def _compared(symbol: str, a: Weights, b: Weights) -> Weights:
    values = sorted(b)
    under = [0, *accumulate(b[value] for value in values)]
    holds = COMPARISONS[symbol]
    if_over, if_level, if_under = holds(1, 0), holds(0, 0), holds(0, 1)
    yes = 0
    for value, weight in a.items():
        less, no_more = under[bisect_left(values, value)], under[bisect_right(values, value)]
        yes += weight * (
            if_over * less + if_level * (no_more - less) + if_under * (under[-1] - no_more)
        )
    return gathered([(0, sum(a.values()) * under[-1] - yes), (1, yes)])


def _extreme(a: Weights, b: Weights, *, lowest: bool) -> Weights:
    weights = {}
    a_so_far = b_so_far = both = 0
    for value in sorted({*a, *b}, reverse=lowest):
        a_so_far += a.get(value, 0)
        b_so_far += b.get(value, 0)
        before, both = both, a_so_far * b_so_far
        if both > before:
            weights[value] = both - before
    return weights


def _with_gap(table: Table, symbol: str, a: Table, b: Table, budget: Budget) -> Table:
    """Place what `a` and `b` left out. Some of it may have a known result, as in min(1d6!, 3)."""
    budget.work((len(a.weights) + len(b.weights)) * 60, a.bits, b.bits)
    a_missing, b_missing = a.missing, b.missing
    pieces = []
    if a.gap:
        pieces += [(reach(symbol, a.gap, Span(y, y)), a_missing * w) for y, w in b.weights.items()]
    if b.gap:
        pieces += [(reach(symbol, Span(x, x), b.gap), w * b_missing) for x, w in a.weights.items()]
    if a.gap and b.gap:
        pieces.append((reach(symbol, a.gap, b.gap), a_missing * b_missing))
    known = [(span.low, weight) for span, weight in pieces if span.low == span.high]
    unknown = [span for span, _ in pieces if span.low != span.high]
    weights = gathered([*table.weights.items(), *known])
    if not unknown:
        return Table(weights, table.total)
    scales = symbol in ("*", "/") and 1 in (len(a.weights), len(b.weights))
    is_sum = a.is_sum and b.is_sum and (symbol == "+" or (scales and (symbol == "*" or not b.gap)))
    return Table(weights, table.total, hull(unknown), _moments(symbol, a, b), is_sum)


def _moments(symbol: str, a: Table, b: Table) -> Moments | None:
    if symbol not in ("+", "*") or not (x := a.moments) or not (y := b.moments):
        return None
    if symbol == "+":
        return Moments(x.mean + y.mean, x.variance + y.variance)
    mean = x.mean * y.mean
    return Moments(mean, x.mean_square * y.mean_square - mean**2)
