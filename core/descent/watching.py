"""Watch the cost of runs as their steps are taken: when to stop each, and what was seen."""

import math

import numpy as np

from ..arrays import Floats
from .descent import Descent
from .trajectory import BLOWN_UP, Outcome, Verdict

# A run hovers if its last quarter is no better than the one before, and this near the optimum.
NEAR_BESIDE_BEST, NEAR_BESIDE_MEAN_ONLY = 1.0, 0.02


class Watch:
    def __init__(
        self, descent: Descent, rates: Floats, planned: int, stops_when_converged: bool
    ) -> None:
        self._objective, self._rates, self._planned = descent.objective, rates, planned
        self._limit, self._stops = descent.stable_rate, stops_when_converged
        self._first_cost = float(self._objective.cost(descent.start)) + self._objective.tolerance
        self._excesses: list[Floats] = []
        self._running = np.ones(len(rates), bool)
        self._blown_up = ~self._running
        self.ends = np.zeros(len(rates))
        self.last = np.tile(descent.start, (len(rates), 1))

    @property
    def is_over(self) -> bool:
        return not self._running.any()

    def see(self, first: int, stretch: Floats) -> None:
        """`stretch` is (steps, rates, parameters), from step `first`."""
        excess, steps = self._objective.excess(stretch), first + np.arange(len(stretch))[:, None]
        self._excesses.append(excess)
        # Ten steps are shown even of a violent blow-up, if float64 can hold them.
        too_large = ~(excess < 1e290)
        blown = too_large | ((excess > BLOWN_UP * self._first_cost) & (steps >= 10))
        stops = blown | (steps == self._planned)
        if self._stops and first:  # one that only passes through the bottom goes on
            stops[-1] |= (excess[-len(excess) // 4 :] <= self._objective.tolerance).all(axis=0)
        for run in np.flatnonzero(self._running & stops.any(axis=0)).tolist():
            place = int(stops[:, run].argmax())
            self._running[run], self._blown_up[run] = False, blown[place, run]
            self._end(run, first, stretch, place - int(too_large[place, run]))
        for run in np.flatnonzero(self._running).tolist():
            self._end(run, first, stretch, len(stretch) - 1)

    def outcomes(self) -> list[Outcome]:
        excesses = np.concatenate(self._excesses).T
        return [
            self._outcome(run, excesses[run, : int(end) + 1]) for run, end in enumerate(self.ends)
        ]

    def _end(self, run: int, first: int, stretch: Floats, place: int) -> None:
        if place >= 0:
            self.ends[run], self.last[run] = first + place, stretch[place, run]

    def _outcome(self, run: int, excess: Floats) -> Outcome:
        rate, taken, needed = float(self._rates[run]), len(excess) - 1, math.nan
        verdict: Verdict = "hovering" if self._hovers(excess) else "unsettled"
        if self._blown_up[run] or rate >= self._limit * (1 - 1e-14):
            verdict, needed = "diverging", math.inf
        elif excess[-2:].max() <= self._objective.tolerance:
            outside = np.flatnonzero(excess > self._objective.tolerance)
            verdict, needed = "converged", float(outside[-1] + 1 if len(outside) else 0)
        return Outcome(rate, taken, needed, float(excess[-1]), verdict)

    def _hovers(self, excess: Floats) -> bool:
        if (quarter := len(excess) // 4) < 5:
            return False
        before, last = excess[-2 * quarter : -quarter], excess[-quarter:]
        objective = self._objective
        mean_only = objective.criterion.cost_factor * objective.summary.target_variance
        near = max(NEAR_BESIDE_BEST * objective.best_cost, NEAR_BESIDE_MEAN_ONLY * mean_only)
        still_falling = last.mean() < before.mean() / 2 or (np.diff(last) < 0).all()
        return bool(last.mean() <= near and not still_falling)
