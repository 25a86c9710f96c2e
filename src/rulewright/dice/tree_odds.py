"""The odds of a whole expression, from those of its parts."""

import math
from collections import defaultdict
from fractions import Fraction

from rulewright.dice import pool_odds
from rulewright.dice.arithmetic import hull
from rulewright.dice.budget import Budget, check_digits
from rulewright.dice.combining import combined
from rulewright.dice.pool import Pool
from rulewright.dice.table import Moments, Table, certain
from rulewright.dice.tree import Chain, Dice, Negation, Node, Number

FIRST_DEPTH = 56
"""Open-ended dice are first followed until less than 2 ** -56 is left."""


def table(node: Node, depth: int, budget: Budget) -> Table:
    if isinstance(node, Number):
        return certain(node.value)
    if isinstance(node, Dice):
        counts = table(node.number, depth, budget).floored()
        if counts.gap is None and len(counts.weights) == 1:
            return pool_odds.table(node.pool, next(iter(counts.weights)), depth, budget)
        return _mixed(node.pool, counts, depth, budget)
    if isinstance(node, Chain):
        so_far = table(node.first, depth, budget)
        for symbol, operand in node.rest:
            held = so_far.size
            budget.held += held
            other = table(operand, depth, budget)
            budget.held -= held
            so_far = _reduced(combined(symbol, so_far, other, budget), budget)
        return so_far
    inner = table(node.inner, depth, budget)
    return inner.negated() if isinstance(node, Negation) else inner


def _reduced(found: Table, budget: Budget) -> Table:
    """In lowest terms, once the weights are long enough for that to matter."""
    bits = found.total.bit_length()
    if bits < 1000 or found.gap:
        return found
    budget.work(len(found.weights), bits, 60)
    common = math.gcd(found.total, *found.weights.values())
    check_digits(found.total // common)
    return Table({v: w // common for v, w in found.weights.items()}, found.total // common)


def _mixed(pool: Pool, counts: Table, depth: int, budget: Budget) -> Table:
    """A pool whose number of dice is itself rolled."""
    weights: dict[int, int] = defaultdict(int)
    gaps = [pool.span(counts.gap)] if counts.gap else []
    moments = []
    total, is_steady = 1, counts.is_steady and not (counts.gap and pool.keeps)
    # The most dice come first: they settle the denominator, and whether this is too much.
    for done, count in enumerate(sorted(counts.weights, reverse=True)):
        part = pool_odds.table(pool, count, depth, budget)
        bits = part.total.bit_length() + counts.total.bit_length()
        budget.work(len(part.weights) * (len(counts.weights) - done), bits, bits // 4)
        if (growth := part.total // math.gcd(total, part.total)) > 1:
            budget.work(len(weights), total.bit_length(), growth.bit_length())
            weights = defaultdict(int, {value: each * growth for value, each in weights.items()})
            total *= growth
        budget.room(len(weights) + len(part.weights), total.bit_length() + counts.bits)
        scale = counts.weights[count] * (total // part.total)
        for value, weight in part.weights.items():
            weights[value] += weight * scale
        if part.gap:
            gaps.append(part.gap)
            moments.append((Fraction(counts.weights[count], counts.total), part.true_moments))
        is_steady = is_steady and part.is_steady
    if not gaps:
        return Table(dict(weights), total * counts.total)
    one, number = pool_odds.moments_of_one(pool, depth, budget), counts.moments
    known = one.summed(number) if one and number else _mixed_moments(moments)
    return Table(dict(weights), total * counts.total, hull(gaps), known, is_steady).closed()


def _mixed_moments(parts: list[tuple[Fraction, Moments | None]]) -> Moments | None:
    known = [(chance, each) for chance, each in parts if each]
    if sum(chance for chance, _ in known) != 1:
        return None
    mean = sum((chance * each.mean for chance, each in known), Fraction(0))
    return Moments(mean, sum(chance * each.mean_square for chance, each in known) - mean**2)
