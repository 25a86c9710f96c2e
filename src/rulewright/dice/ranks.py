"""The odds of keeping some dice by their rank, without listing the ways the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from math import comb, prod
from operator import add
from typing import NamedTuple

from rulewright.dice import polynomials
from rulewright.dice.budget import Budget
from rulewright.dice.table import Weights


class Group(NamedTuple):
    """Like dice. No two groups share a face."""

    size: int
    faces: Weights


def highest(group: Group, keep: int, budget: Budget) -> Weights:
    """The sum of the highest `keep` dice, found for each face that the last of them can show."""
    low, faces = polynomials.dense(group.faces, budget)
    bits = sum(faces).bit_length() * group.size
    budget.room(keep * len(faces), bits)
    budget.work(len(faces) * (25 * keep + len(faces) * (keep * keep - 1) // 2), bits)
    sums = [0] * (keep * (len(faces) - 1) + 1)
    lower = 0
    for face, weight in enumerate(faces):
        if not weight:
            continue
        *ways, none_higher = _ways(group.size, keep, weight, lower)
        part = [none_higher]
        if ways and face + 1 < len(faces):
            # Horner's rule, in the polynomial of how far one higher die stands above this face.
            one_more = polynomials.multiplier(faces[face + 1 :], budget)
            part = ways[:1]
            for each in [*ways[1:], none_higher]:
                part = [each, *one_more(part)]
        place = slice(face * keep, face * keep + len(part))
        sums[place] = map(add, sums[place], part)
        lower += weight
    return polynomials.by_value(low * keep, sums)


def _ways(size: int, keep: int, weight: int, lower: int) -> list[int]:
    """For keep - 1 down to 0 higher dice: the ways for the rest to fill the keep with one face."""
    dropped = size - keep
    filling = (weight + lower) ** dropped
    falling_short = lower ** (dropped + 1)
    ways = []
    for rest in range(dropped + 1, size + 1):
        filling = filling * (weight + lower) - comb(rest - 1, dropped) * falling_short
        falling_short *= weight
        ways.append(comb(size, rest) * filling)
    return ways


def within(
    groups: Sequence[Group], window: range, score: Callable[[int], int], budget: Budget
) -> Weights:
    """The summed scores of the dice at any window of ranks, lowest first.

    Faces are dealt out in order. A state is the number of dice that each group has yet to place.
    """
    size = sum(group.size for group in groups)
    faces = sorted(
        (face, index, weight)
        for index, group in enumerate(groups)
        for face, weight in group.faces.items()
    )
    if size - window.start < window.stop:
        faces.reverse()
        window = range(size - window.stop, size - window.start)
    undealt = [sum(group.faces.values()) for group in groups]
    bits = max(undealt).bit_length() * size
    states: dict[tuple[int, ...], dict[int, int]] = {tuple(each.size for each in groups): {0: 1}}
    finished: dict[int, int] = defaultdict(int)
    for (index, points), alike in groupby(faces, lambda face: (face[1], score(face[0]))):
        weight = sum(face[2] for face in alike)
        undealt[index] -= weight
        entries = sum(map(len, states.values()))
        budget.room(entries, bits)
        budget.work(entries * (2 + len(window) // 2 if undealt[index] else 2), bits)
        before, states = states, defaultdict(lambda: defaultdict(int))
        for left, sums in before.items():
            placed = size - sum(left)
            budget.work(
                (left[index] + 1) * (len(sums) + 20) if undealt[index] else 1, bits, bits // 4
            )
            for taken in range(0 if undealt[index] else left[index], left[index] + 1):
                after = (*left[:index], left[index] - taken, *left[index + 1 :])
                ways = comb(left[index], taken) * weight**taken
                kept = max(min(placed + taken, window.stop) - max(placed, window.start), 0)
                done = placed + taken >= window.stop
                if done:
                    ways *= prod(map(pow, undealt, after))
                target = finished if done else states[after]
                for total, so_far in sums.items():
                    target[total + kept * points] += so_far * ways
    return {total: weight for total, weight in finished.items() if weight}
