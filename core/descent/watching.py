"""Watch the cost of runs as their steps are taken: when to stop each, and what was seen."""

import math

import numpy as np

from ..arrays import Floats
from .descent import Descent
from .trajectory import BLOWN_UP, Outcome, Verdict

# A run hovers if its last quarter is no better than the one before, and this near the optimum.
NEAR_BESIDE_BEST, NEAR_BESIDE_MEAN_ONLY = 1.0, 0.02
RUNAWAY = 1e3  # a run that ends with its cost this many times the start's is on its way out


class Watch:
    def __init__(
        self, descent: Descent, rates: Floats, starts: Floats, planned: int, until_converged: bool
    ) -> None:
        self._objective, self._rates, self._planned = descent.objective, rates, planned
        self._limit, self._until_converged = descent.stable_rate, until_converged
        self._can_blow_up = rates > descent.bounded_up_to
        # From a start near the optimum, noise alone would look like growth.
        self._usual = self._objective.excess_nearby(np.stack([starts, 0 * starts])).max(axis=0)
        self._usual += self._objective.best_cost + self._objective.tolerance
        self._excesses: list[Floats] = []
        self._running = np.ones(len(rates), bool)
        self._blown_up = ~self._running
        self.ends, self.last = np.zeros(len(rates)), starts.copy()

    @property
    def is_over(self) -> bool:
        return not self._running.any()

    def see(self, first: int, stretch: Floats) -> None:
        """`stretch` is (steps, runs, parameters), from step `first`."""
        excess = self._objective.excess_nearby(stretch)
        steps = first + np.arange(len(stretch))[:, None]
        self._excesses.append(excess)
        # Ten steps are shown even of a violent blow-up, if float64 can hold them.
        too_large = ~(excess < 1e290)
        blown = too_large | ((excess > BLOWN_UP * self._usual) & (steps >= 10) & self._can_blow_up)
        stops = blown | (steps == self._planned)
        if self._until_converged and first:  # one that only passes through the bottom goes on
            stops[-1] |= (excess[-len(excess) // 4 :] <= self._objective.tolerance).all(axis=0)
        runs, is_stopping = np.flatnonzero(self._running), stops.any(axis=0)
        stop = np.where(is_stopping, stops.argmax(axis=0), len(stretch) - 1)[runs]
        self._blown_up[runs], self._running[runs] = blown[stop, runs], ~is_stopping[runs]
        last = stop - too_large[stop, runs]
        runs, last = runs[last >= 0], last[last >= 0]
        self.ends[runs], self.last[runs] = first + last, stretch[last, runs]

    def outcomes(self) -> list[Outcome]:
        seen, finals = np.concatenate(self._excesses).T, self._objective.excess(self.last).tolist()
        outcomes = []
        for run, (rate, end) in enumerate(
            zip(self._rates.tolist(), self.ends.tolist(), strict=True)
        ):
            verdict, needed = self._verdict(run, excess := seen[run, : int(end) + 1])
            outcomes.append(Outcome(rate, end, needed, finals[run], verdict, _falls(excess, 0.9)))
        return outcomes

    def _verdict(self, run: int, excess: Floats) -> tuple[Verdict, float]:
        ran_away = self._can_blow_up[run] and excess[-1] > RUNAWAY * self._usual[run]
        if self._blown_up[run] or ran_away or self._rates[run] >= self._limit * (1 - 1e-14):
            return "diverging", math.inf
        if excess[-2:].max() <= self._objective.tolerance:
            outside = np.flatnonzero(excess > self._objective.tolerance)
            return "converged", float(outside[-1] + 1 if len(outside) else 0)
        return "hovering" if self._hovers(excess) else "unsettled", math.nan

    def _hovers(self, excess: Floats) -> bool:
        if len(excess) < 20 or _falls(excess, 0.5):
            return False
        last = excess[-(len(excess) // 4) :]
        objective = self._objective
        mean_only = objective.criterion.cost_factor * objective.summary.target_variance
        near = NEAR_BESIDE_BEST * objective.best_cost
        near = NEAR_BESIDE_MEAN_ONLY * mean_only if objective.fits_exactly else near
        # A run that merely crawls has never been much nearer than it is now.
        return bool(2 * excess.min() < last.mean() <= near and not (np.diff(last) < 0).all())


def _falls(excess: Floats, share: float) -> bool:
    """Whether the last quarter is under this share of the quarter before."""
    quarter = max(len(excess) // 4, 1)
    with np.errstate(over="ignore"):
        return bool(excess[-quarter:].sum() < share * excess[-2 * quarter : -quarter].sum())
