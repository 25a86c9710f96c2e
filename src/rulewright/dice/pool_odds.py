"""The odds of one pool, by the algorithm that suits its shape."""

import math
from collections import defaultdict

from rulewright.dice import ranks
from rulewright.dice.arithmetic import Span, hull, reach
from rulewright.dice.budget import FRACTION_BITS, Budget, too_many_digits
from rulewright.dice.explosions import OpenDie, by_extra_dice, open_sum, plain_sum
from rulewright.dice.pool import Pool, any_holds
from rulewright.dice.ranks import Group
from rulewright.dice.table import Moments, Table, Weights, certain, combined


def table(pool: Pool, count: int, depth: int, budget: Budget) -> Table:
    """The total of `count` dice, leaving out a chance of about 2 ** -depth if it is open-ended."""
    span = pool.span(Span(count, count))
    if span.low == span.high:
        return certain(int(span.low))
    die = _die(pool, budget)
    if pool.compound and die.again and (pool.keeps or pool.success):
        return _compounded(pool, die, count, depth, budget)
    if pool.keeps and die.again:
        return _grown_and_kept(pool, die, count, depth, budget)
    if len(pool.window(count)) < count:
        _check_digits(die, count)
        return Table(_kept(pool, Group(count, die.last), budget), die.ways**count)
    die = _scored(pool, die)
    _check_digits(die, count)
    if pool.daro:
        doubles = {face * count: weight**count for face, weight in die.last.items()}
        sums = plain_sum(die.last, count, budget)
        others = {v: w - doubles.get(v, 0) for v, w in sums.items() if w > doubles.get(v, 0)}
        return open_sum(OpenDie(others, doubles), 1, depth, budget)
    return open_sum(die, count, depth, budget)


def moments_of_one(pool: Pool, depth: int, budget: Budget) -> Moments | None:
    """Of one die, if the pool's total is a sum over its dice one by one."""
    return None if pool.keeps or pool.daro else table(pool, 1, depth, budget).moments


def _check_digits(die: OpenDie, count: int) -> None:
    if count * math.log2(die.ways) > FRACTION_BITS:
        raise too_many_digits()


def _die(pool: Pool, budget: Budget) -> OpenDie:
    """One die after its rerolls."""
    budget.room(pool.highest - pool.lowest + 1, 0)
    sides = [
        {face: 1 for run in pool.runs(exploding=exploding) for face in run}
        for exploding in (False, True)
    ]
    if pool.reroll_once:
        faces = len(sides[0]) + len(sides[1])
        budget.work(faces * (5 + 3 * len(pool.reroll_once)))
        once = {face for side in sides for face in side if any_holds(pool.reroll_once, face)}
        sides = [{face: len(once) + faces * (face not in once) for face in side} for side in sides]
    return _reduced(*sides)


def _scored(pool: Pool, die: OpenDie) -> OpenDie:
    if pool.success is None:
        return die
    last, again = defaultdict[int, int](int), defaultdict[int, int](int)
    for scores, side in ((last, die.last), (again, die.again)):
        for face, weight in side.items():
            scores[pool.score(face)] += weight
    return _reduced(dict(last), dict(again))


def _reduced(last: Weights, again: Weights) -> OpenDie:
    common = math.gcd(*last.values(), *again.values())
    if common == 1:
        return OpenDie(last, again)
    return OpenDie(*({v: w // common for v, w in side.items()} for side in (last, again)))


def _kept(pool: Pool, group: Group, budget: Budget) -> Weights:
    window = pool.window(group.size)
    if pool.success is None and window.stop == group.size:
        return ranks.highest(group, len(window), budget)
    if pool.success is None and window.start == 0:
        mirrored = Group(group.size, {-face: weight for face, weight in group.faces.items()})
        return {-v: w for v, w in ranks.highest(mirrored, len(window), budget).items()}
    return ranks.within([group], window, pool.score, budget)


def _compounded(pool: Pool, die: OpenDie, count: int, depth: int, budget: Budget) -> Table:
    """`!!` with a keep or a count of successes: each die is a little open-ended roll."""
    one = open_sum(die, 1, depth + count.bit_length(), budget)
    span = pool.span(Span(count, count))
    window = pool.window(count)
    if pool.success and len(window) == count:
        one = combined(pool.success.symbol, one, certain(pool.success.number), budget)
        if one.gap is None:
            return table_of_sum(one.weights, count, budget)
    if count * math.log2(one.total) > FRACTION_BITS:
        raise too_many_digits()
    if pool.success and len(window) == count:
        return Table(plain_sum(one.weights, count, budget), one.total**count, span, is_sum=False)
    weights = _kept(pool, Group(count, one.weights), budget)
    if one.gap is None:
        return Table(weights, one.total**count)
    if pool.success is None and window.stop == count and one.gap.high == math.inf:
        # A die that was left out is the highest, so it is kept.
        others = len(window) - 1
        span = reach("+", one.gap, reach("*", one.span, Span(others, others)))
    return Table(weights, one.total**count, span, is_sum=False)


def table_of_sum(faces: Weights, count: int, budget: Budget) -> Table:
    die = _reduced(faces, {})
    _check_digits(die, count)
    return Table(plain_sum(die.last, count, budget), die.ways**count)


def _grown_and_kept(pool: Pool, die: OpenDie, count: int, depth: int, budget: Budget) -> Table:
    """`!` with a keep. Each first die ends in one that does not explode; the rest all do."""
    most = pool.most_kept(math.inf)
    endless = pool.window(count + sum(keep.number for keep in pool.keeps) + 1)
    if min(die.again) > max(die.last) and most != math.inf and endless.stop <= count:
        first_keep = pool.keeps[0]
        if first_keep.kind == "kl" and first_keep.number <= count:
            # Dice that explode are higher than any of the lowest.
            _check_digits(die, count)
            weights = _kept(pool, Group(count, die.last), budget)
            return Table(weights, sum(die.last.values()) ** count)

    def given(extra: int) -> Weights:
        groups = [Group(count, die.last), Group(extra, die.again)]
        return ranks.within(groups, pool.window(count + extra), pool.score, budget)

    _check_digits(die, count)
    found, left_out = by_extra_dice(die, count, given, depth, budget)
    window = pool.window(count + left_out)
    only_exploded = window.start >= count and min(die.again) > max(die.last)
    faces = [*die.again] if only_exploded else [*die.last, *die.again]
    scores = hull(Span(score, score) for score in set(map(pool.score, faces)))
    return found._replace(gap=reach("*", Span(len(window), most), scores)).closed()
