"""What each operator does to two values, and to two ranges of values."""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

Value = int | Fraction
End = int | Fraction | float  # The only floats are the two infinities.

COMPARISONS: dict[str, Callable[[End, End], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "==": operator.eq,
}


def _divide(a: Value, b: Value) -> Value:
    quotient = Fraction(a, b)
    return quotient.numerator if quotient.denominator == 1 else quotient


def _one_if(holds: Callable[[End, End], bool]) -> Callable[[Value, Value], Value]:
    return lambda a, b: int(holds(a, b))


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "min": min,
    "max": max,
    **{symbol: _one_if(holds) for symbol, holds in COMPARISONS.items()},
}


class Span(NamedTuple):
    """A range that holds every value of something, its ends included."""

    low: End
    high: End

    def holds(self, value: Value) -> bool:
        return self.low <= value <= self.high

    def negated(self) -> "Span":
        return Span(-self.high, -self.low)

    def floored(self) -> "Span":
        return Span(*(end if isinstance(end, float) else math.floor(end) for end in self))


def hull(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return Span(min(lows), max(highs))


def reach(symbol: str, a: Span, b: Span) -> Span:
    """Where `a symbol b` can fall. A divisor must lie to one side of zero."""
    match symbol:
        case "+":
            return Span(_plus(a.low, b.low), _plus(a.high, b.high))
        case "-":
            return reach("+", a, b.negated())
        case "*":
            corners = [_times(x, y) for x in a for y in b]
            return Span(min(corners), max(corners))
        case "/":
            return reach("*", a, Span(_reciprocal(b.high), _reciprocal(b.low)))
        case "min":
            return Span(min(a.low, b.low), min(a.high, b.high))
        case "max":
            return Span(max(a.low, b.low), max(a.high, b.high))
        case "==":
            always = a.low == a.high == b.low == b.high
            return Span(int(always), int(a.low <= b.high and b.low <= a.high))
    holds = COMPARISONS[symbol]
    answers = int(holds(a.low, b.high)), int(holds(a.high, b.low))
    return Span(min(answers), max(answers))


# Python would turn the other operand into a float, which a long integer overflows.
def _plus(x: End, y: End) -> End:
    return x if isinstance(x, float) else y if isinstance(y, float) else x + y


def _times(x: End, y: End) -> End:
    if x == 0 or y == 0:
        return 0
    if isinstance(x, float) or isinstance(y, float):
        return math.inf if (x > 0) == (y > 0) else -math.inf
    return x * y


def _reciprocal(x: End) -> End:
    return 0 if isinstance(x, float) else Fraction(1, x)
