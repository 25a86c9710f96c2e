"""What one trial of a balance study found, as figures and as tables for any front to lay out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from rulewright.analysis.report import Z, percent
from rulewright.analysis.solvers.chain import Floats
from rulewright.engine.events import counted
from rulewright.engine.study import Build, Trial


class Rated(NamedTuple):
    build: Build
    win_rate: float
    """Its mean chance of winning, over all whom it fights."""
    draw_rate: float
    margin: float
    """Half the width of the win rate's 95% interval. 0 if all its duels are exact."""

    @property
    def edge(self) -> float:
        """How much more often it wins than it would in an even match."""
        return self.win_rate - (1 - self.draw_rate) / 2


class Grid(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()
    """A share for each row, to be drawn beside it."""


@dataclass(frozen=True, eq=False)
class Finding:
    trial: Trial
    wins: Floats
    """The chance that each row's build beats each column's; NaN if the two do not meet."""
    fights: Floats
    """How many fights each of those was sampled from; 0 if it is exact."""

    @cached_property
    def ranking(self) -> list[Rated]:
        """Best first."""
        met = np.sum(~np.isnan(self.wins), axis=1)
        won, lost = (np.nansum(self.wins, axis=axis) / met for axis in (1, 0))
        # Agresti and Coull's two more wins and losses keep a margin for a duel that was never won.
        middling = (self.wins * self.fights + 2) / (self.fights + 4)
        variance = np.where(self.fights, middling * (1 - middling) / (self.fights + 4), 0)
        margins = Z * np.sqrt(variance.sum(axis=1)) / met
        figures = np.stack([won, 1 - won - lost, margins], axis=1).clip(0, 1).round(12).tolist()
        rated = [
            Rated(build, *each) for build, each in zip(self.trial.builds, figures, strict=False)
        ]
        return sorted(rated, key=lambda each: -each.win_rate)

    @cached_property
    def groups(self) -> dict[str, list[Rated]]:
        """Each group's builds, the best group and its best build first."""
        groups: dict[str, list[Rated]] = {}
        for each in self.ranking:
            groups.setdefault(each.build.group, []).append(each)
        return dict(sorted(groups.items(), key=lambda group: -_mean_rate(group[1])))

    @property
    def rates(self) -> dict[str, float]:
        return {name: _mean_rate(members) for name, members in self.groups.items()}

    @property
    def pairs(self) -> int:
        return int(np.sum(~np.isnan(self.wins))) // 2

    @property
    def stats(self) -> list[str]:
        return list(dict.fromkeys(stat for each in self.trial.builds for stat in each.stats))

    @property
    def levels(self) -> list[int]:
        by = self.trial.by
        return sorted({each.stats[by] for each in self.trial.builds}) if by else []

    def against(self, group: str, other: str, level: int | None = None) -> float:
        """The mean chance that a build of one group beats a build of the other."""

        def members(name: str) -> list[int]:
            builds = enumerate(self.trial.builds)
            by = self.trial.by or ""
            return [at for at, b in builds if b.group == name and level in (None, b.stats.get(by))]

        return float(np.nanmean(self.wins[np.ix_(members(group), members(other))]))

    @property
    def how(self) -> str:
        """Sentences on the way of fighting, and on whether the figures are exact."""
        said = f"{len(self.trial.builds):,} builds and {counted(self.pairs, 'duel')}"
        if sampled := int(np.count_nonzero(self.fights)) // 2:
            widest = max(each.margin for each in self.ranking)
            said += (
                f", of which {sampled:,} are sampled from {self.fights.max():,.0f} fights each. "
                f"A build's rate is within {widest * 100:.1f} points, with 95% confidence."
            )
        else:
            said += ", all exact."
        if all(each.uses for each in self.trial.builds):
            return f"Each side makes one attack a turn, and nothing else. {said}"
        return said

    def document(self) -> dict[str, Any]:
        trial, is_sampled = self.trial, bool(self.fights.any())
        document: dict[str, Any] = {
            "title": trial.title,
            "method": "sampled" if is_sampled else "exact",
            "builds": len(trial.builds),
            "pairs": self.pairs,
            "classes": self.rates,
            "ranking": [
                {"class": build.group, "stats": dict(build.stats), "win_rate": won}
                | {"draw_rate": drawn}
                | ({"margin": margin} if is_sampled else {})
                | ({"cost": build.cost} if build.cost else {})
                for build, won, drawn, margin in self.ranking
            ],
        }
        if trial.by:
            document["matchups"] = {str(level): self._matchups(level) for level in self.levels}
        elif not trial.rival:
            document["matchups"] = self._matchups(None)
        return document

    def _matchups(self, level: int | None) -> dict[str, dict[str, float]]:
        groups = self.groups
        return {a: {b: self.against(a, b, level) for b in groups if b != a} for a in groups}

    def summary(self) -> Iterator[Grid]:
        """The tables that fit on a screen."""
        trial, groups = self.trial, list(self.groups)
        if len(groups) == len(trial.builds):
            yield self.listing("", self.ranking)
            return
        rows = [
            [name, percent(_mean_rate(members)), *(percent(members[at].win_rate) for at in (0, -1))]
            for name, members in self.groups.items()
        ]
        yield Grid("", [trial.kind, "wins", "best", "worst"], rows, list(self.rates.values()))
        if trial.by:
            pairs = list(combinations(groups, 2))
            rows = [
                [str(level), *(percent(self.against(a, b, level)) for a, b in pairs)]
                for level in self.levels
            ]
            yield Grid(f"By {trial.by}", [trial.by, *(f"{a} beats {b}" for a, b in pairs)], rows)
            return
        rows = [
            [a, *("" if a == b else percent(self.against(a, b)) for b in groups)] for a in groups
        ]
        yield Grid("The chance that the row beats the column", ["", *groups], rows)
        yield self.listing(
            f"The best of each {trial.kind}", [each[0] for each in self.groups.values()]
        )

    def listing(self, title: str, rated: Sequence[Rated]) -> Grid:
        """Builds, less the stats in which none of them differ."""
        builds = self.trial.builds
        stats = [stat for stat in self.stats if len({each.stats.get(stat) for each in builds}) > 1]
        headings = [
            self.trial.kind,
            *(each[:3] if len(stats) > 4 else each for each in stats),
            "wins",
        ]
        rows = [
            [build.group, *(str(build.stats.get(stat, "")) for stat in stats), percent(won)]
            for build, won, _, _ in rated
        ]
        if all(each.cost for each in builds):
            headings += ["over even", "cost", "for each point"]
            for row, each in zip(rows, rated, strict=True):
                cost = each.build.cost or 1
                row += [f"{each.edge:+z.1%}", str(cost), f"{each.edge / cost:+z.1%}"]
        return Grid(title, headings, rows, [each.win_rate for each in rated])


def _mean_rate(members: Sequence[Rated]) -> float:
    return fmean(each.win_rate for each in members)
