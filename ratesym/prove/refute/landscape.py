"""Many points of a region at once, in floats: round ones, scattered ones, and the peaks of a climb."""

from collections.abc import Iterator

import numpy as np

from ratesym.algebra.facts import Relation
from ratesym.algebra.terms import Term
from ratesym.kernel.budget import Budget
from ratesym.prove.floats import Floats
from ratesym.prove.magnitudes import Mask, Values
from ratesym.prove.refute.axes import Axis, combinations
from ratesym.prove.refute.confirm import Point, Region
from ratesym.prove.refute.precise import polished

_CLIMBERS, _OFFSPRING = 24, 24
_PENALTY = 100


class Landscape:
    """How nearly the points of a region's ranges meet its facts. A set of points has a row for each variable."""

    def __init__(self, region: Region, budget: Budget, seed: int = 0, objective: Term | None = None) -> None:
        self.region, self.budget, self.objective = region, budget, objective
        self.axes = [Axis(x) for x in region.variables]
        self.random = np.random.default_rng(seed)

    def candidates(self, level: int) -> Iterator[Point]:
        yield from self.promising(self.round_points(400), ties=8)
        scattered = self.scattered(400 if level == 0 else 2000)
        yield from self.promising(scattered, ties=(4, 16, 40)[level])
        if level and self.axes:
            peaks = self.climbed(scattered, steps=(0, 25, 70)[level])
            yield from self.promising(peaks, ties=4)
            for peak in self.promising(peaks, ties=2 * level, slack=1e-6):
                yield from polished(self.region, peak)

    def exact(self, coordinates: Values) -> Point:
        return {x: a.exact(float(u)) for x, a, u in zip(self.region.variables, self.axes, coordinates, strict=True)}

    def round_points(self, count: int) -> Values:
        picks = combinations([len(axis.round) for axis in self.axes], count, self.random)
        return np.array([axis.round[row] for axis, row in zip(self.axes, picks, strict=True)]).reshape(picks.shape)

    def scattered(self, count: int) -> Values:
        """Points ever further out, with some of their coordinates round."""
        shape = len(self.axes), count
        spread = np.exp(np.linspace(0, 1, count) ** 3 * 11 * self.random.random(shape) ** 0.5)
        points = self.random.standard_normal(shape) * 1.5 * spread
        for row, axis in zip(points, self.axes, strict=True):
            chosen = self.random.random(count) < (0.25 if len(self.axes) > 1 else 0.02)
            row[chosen] = axis.round[(self.random.random(chosen.sum()) ** 2 * len(axis.round)).astype(int)]
        return points

    def floats(self, points: Values) -> Floats:
        columns = zip(self.region.variables, self.axes, points, strict=True)
        return Floats({x: axis.values(row) for x, axis, row in columns}.__getitem__, points.shape[1])

    @np.errstate(all="ignore")
    def _judged(self, points: Values, slack: float = 0) -> tuple[Mask, Mask]:
        """Where the facts seem to hold, and where floats do not rule that out."""
        floats, sure = self.floats(points), np.ones(points.shape[1], dtype=bool)
        possible = sure.copy()
        for fact in self.region.facts:
            margin, noise = floats.margin(fact)
            closed = fact.relation in (Relation.AT_LEAST, Relation.EQUAL)
            sure &= (margin >= -noise) & (noise < 1e-6) if closed else margin > noise
            possible &= ~(margin < -noise - slack)
        return sure, possible

    def promising(self, points: Values, ties: int, slack: float = 0) -> Iterator[Point]:
        """The first points that seem to lie in the region, and then some that are too close to call."""
        sure, possible = self._judged(points, slack)
        unsure = np.flatnonzero(possible & ~sure)
        spaced = unsure[ties // 2 :: max(1, 2 * len(unsure) // max(ties, 1))]
        for place in [*np.flatnonzero(sure)[:8], *unsure[: ties // 2], *spaced[: ties // 2]]:
            yield self.exact(points[:, place])

    @np.errstate(all="ignore")
    def heights(self, points: Values) -> Values:
        """The objective, or else the margin of the last fact; less a penalty for each other fact that fails."""
        floats, facts = self.floats(points), list(self.region.facts)
        if self.objective is None:
            margin, noise = floats.margin(facts.pop())
        else:
            value = floats.magnitude(self.objective)
            margin, noise = value.values, value.error
        height = np.arcsinh(np.clip(margin, -1e15, 1e15)) - noise
        for fact in facts:
            margin, noise = floats.margin(fact)
            height += _PENALTY * np.arcsinh(np.clip(margin + np.minimum(noise, 1e-9), -1e3, 0))
        return np.where(np.isnan(height), -np.inf, height)

    @np.errstate(all="ignore")
    def climbed(self, starts: Values, steps: int) -> Values:
        """Local peaks, the highest first, by an evolution strategy from the best start at each distance."""
        heights = self.heights(starts)
        bands = np.array_split(np.arange(len(heights)), _CLIMBERS)
        best = [band[heights[band].argmax()] for band in bands]
        points, heights, strides = starts[:, best], heights[best], np.ones(_CLIMBERS)
        heading, everyone = np.zeros_like(points), np.arange(_CLIMBERS)
        for _ in range(steps):
            self.budget.seconds_left()
            tried = strides[:, None] * np.exp(1.5 * self.random.standard_normal((_CLIMBERS, _OFFSPRING)))
            moves = self._moves(tried, heading)
            children = points[:, :, None] + moves
            reached = self.heights(children.reshape(len(points), -1)).reshape(tried.shape)
            winner = reached.argmax(axis=1)
            better = reached[everyone, winner] > heights
            points = np.where(better, children[:, everyone, winner], points)
            heights = np.where(better, reached[everyone, winner], heights)
            heading = np.where(better, 0.7 * heading + moves[:, everyone, winner], heading)
            strides = np.clip(np.where(better, np.sqrt(strides * tried[everyone, winner]), strides / 4), 1e-10, 1e4)
        return points[:, np.argsort(-heights, kind="stable")]

    def _moves(self, strides: Values, heading: Values) -> Values:
        """Random steps in some of the coordinates; a few go on along the way that the climber has come."""
        shape = len(self.axes), *strides.shape
        moves = self.random.standard_normal(shape) * strides
        if len(self.axes) > 1:
            moves *= self.random.random(shape) < 0.7
        moves[:, :, :3] = heading[:, :, None] * np.array([0.5, 2, 8])
        return moves
