"""The odds of an expression, as exact fractions."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from decimal import Context
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from rulewright.dice import tree_odds
from rulewright.dice.budget import Budget, check_digits
from rulewright.dice.table import Moments, Table, moments_of
from rulewright.dice.tree import Node

_ONE_IN = 10**12
"""What an open-ended roll does not list has less than one chance in this many."""


class _Ladder:
    """A table in order, with the weight that lies under each of its totals."""

    def __init__(self, root: Node, depth: int, budget: Budget) -> None:
        self.depth = depth
        self.table = tree_odds.table(root, depth, budget).floored()
        self.totals: list[int] = sorted(self.table.weights)

    @cached_property
    def _under(self) -> list[int]:
        return [0, *accumulate(map(self.table.weights.__getitem__, self.totals))]

    def outside(self, places: range) -> int:
        """The weight of everything but the totals at these places."""
        return self.table.total - self._under[places.stop] + self._under[places.start]

    def is_negligible(self, weight: int) -> bool:
        return weight * _ONE_IN < self.table.total

    def exact_places(self) -> range:
        """The places of the totals that come before an open end's gap."""
        gap = self.table.gap
        if gap is None:
            return range(len(self.totals))
        if gap.high == math.inf:
            return range(bisect_left(self.totals, gap.low))
        return range(bisect_left(self.totals, gap.high + 1), len(self.totals))

    @property
    def is_exact(self) -> bool:
        return self.table.gap is None or self.is_negligible(self.outside(self.exact_places()))

    @property
    def can_be_exact(self) -> bool:
        gap = self.table.gap
        one_open_end = gap is not None and isinstance(gap.low, float) != isinstance(gap.high, float)
        return one_open_end and self.table.is_sum

    @property
    def is_deep_enough(self) -> bool:
        if self.table.gap is None:
            return True
        largest = 1 if self.table.true_moments else max(-self.totals[0], self.totals[-1], 1)
        return self.is_negligible(self.table.missing * largest) and (
            self.is_exact or not self.can_be_exact
        )

    def splits_gap(self, total: int) -> bool:
        gap = self.table.gap
        return gap is not None and gap.low < total <= gap.high

    def at_least(self, total: int) -> Fraction:
        gap, under = self.table.gap, self._under[bisect_left(self.totals, total)]
        whole = self._under[-1] if gap and gap.low < total else self.table.total
        return Fraction(whole - under, self.table.total)

    def listed_places(self) -> range:
        """The fewest totals that leave out a negligible tail at each open end."""
        gap = self.table.gap
        places = self.exact_places() if self.is_exact else range(len(self.totals))
        while gap and len(places) > 1:
            shorter = [places[1:]] * (gap.low == -math.inf) + [places[:-1]] * (gap.high == math.inf)
            best = min(shorter, key=self.outside, default=None)
            if best is None or not self.is_negligible(self.outside(best)):
                break
            places = best
        return places


class _Chances(Mapping[int, Fraction]):
    """Reduces a fraction only when it is asked for: that costs more than finding it."""

    def __init__(self, table: Table, totals: list[int]) -> None:
        self._table = table
        self._totals = totals

    def __getitem__(self, total: int) -> Fraction:
        weight = self._table.weights[total]
        if not self._totals[0] <= total <= self._totals[-1]:
            raise KeyError(total)
        return Fraction(weight, self._table.total)

    def __iter__(self) -> Iterator[int]:
        return iter(self._totals)

    def __len__(self) -> int:
        return len(self._totals)

    def __repr__(self) -> str:
        return repr(dict(self))


class Distribution:
    """The chance of each total. `min` or `max` is None at an open end."""

    def __init__(self, root: Node) -> None:
        budget = Budget()
        ladder = _Ladder(root, tree_odds.FIRST_DEPTH, budget)
        while not ladder.is_deep_enough:
            ladder = _Ladder(root, ladder.depth * 3 // 2, budget)
        self._root = root
        self._ladder = self._deepest = ladder
        self._table = table = ladder.table
        self._places = places = ladder.listed_places()
        self.min, self.max = (None if isinstance(end, float) else int(end) for end in table.span)
        self.pmf: Mapping[int, Fraction] = _Chances(
            table, ladder.totals[places.start : places.stop]
        )
        """The chance of each listed total, lowest first."""
        self.tail = Fraction(ladder.outside(places) if table.gap else 0, table.total)
        """The chance of all the totals that `pmf` does not list: under 1e-12."""
        self.is_exact = ladder.is_exact
        """Whether each listed chance is exact. If not, it is short by no more than `tail`."""
        self.mean_is_exact = table.gap is None or table.true_moments is not None
        """If not, the mean is within 1e-9."""
        ends = ladder.totals[places[0]], ladder.totals[places[-1]]
        check_digits(self.tail.denominator, *(self.pmf[end].denominator for end in ends))

    @property
    def size(self) -> int:
        """About how many bytes this holds."""
        return self._table.size

    @cached_property
    def _moments(self) -> Moments:
        return self._table.moments or moments_of(self._table.weights)

    @property
    def mean(self) -> Fraction:
        return self._moments.mean

    @property
    def variance(self) -> Fraction:
        return self._moments.variance

    @property
    def spread(self) -> float:
        """The standard deviation."""
        context = Context()
        return float(context.sqrt(context.divide(*self.variance.as_integer_ratio())))

    def at_least(self, total: int) -> Fraction:
        """The chance of `total` or more. For a sum of open-ended dice it is exact however far out."""
        ladder = self._deepest
        if ladder.can_be_exact and ladder.splits_gap(total):
            budget = Budget()
            while ladder.splits_gap(total):
                check_digits(
                    Fraction(ladder.outside(ladder.exact_places()), ladder.table.total).denominator
                )
                ladder = _Ladder(self._root, ladder.depth * 2, budget)
            self._deepest = ladder
        return ladder.at_least(total)

    def at_most(self, total: int) -> Fraction:
        return 1 - self.at_least(total + 1)

    def between(self, low: int, high: int) -> float:
        """The chance of a total from `low` to `high`, as near as a chart needs it."""
        totals = self._ladder.totals
        places = range(bisect_left(totals, low), bisect_left(totals, high + 1))
        return (self._table.total - self._ladder.outside(places)) / self._table.total

    def __repr__(self) -> str:
        return f"<Distribution from {self.min} to {self.max}, mean {self.mean}>"
