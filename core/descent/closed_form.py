"""Any step of descent on a bowl, without taking the steps before it.

Along each of the bowl's principal axes the distance to the bottom shrinks by itself, at a pace set
by α and that axis's curvature. So step t costs the same to find for any t and any number of rows.
Rates and steps broadcast against each other.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Mask
from ..lazy import lazy
from ..limits import MAX_ITERATIONS
from ..objective.surface import LARGEST_KNOWN_CONDITION, Surface, round_rate
from .decay import Decay, Geometric
from .descent import Descent, StepsFor
from .method import Method
from .optimizer import Optimizer
from .optimizers.plain import Plain
from .trajectory import (
    BLOWN_UP,
    Frames,
    Outcome,
    Trajectory,
    Update,
    Verdict,
    as_steps,
    check_rate_and_steps,
)

CRAWLING = 100  # a run crawls if it still needs this many times the steps that it has taken
LARGEST_KNOWN_STEPS = 1e24  # a larger count is only a lower bound


class ClosedForm(Descent):
    objective: Surface
    most_steps, is_affine = MAX_ITERATIONS, True

    def __init__(
        self, surface: Surface, optimizer: Optimizer = Plain(), start: Floats | None = None
    ) -> None:
        self.objective, self.optimizer, self.method = surface, optimizer, Method(optimizer)
        self.start = np.zeros(len(surface.optimum)) if start is None else start
        self.stable_rate = float(optimizer.stable_pull / surface.curvatures[0])
        self._distances = surface.distances(self.start)
        # Each axis's part of J(start) - J_best is the square of this.
        self._heights = np.sqrt(surface.curvatures / 2) * self._distances

    @property
    def suggested_rate(self) -> float:
        return round_rate(self.optimizer.suggested_pull / self.objective.curvatures[0])

    def run(self, rate: float, iterations: int | None) -> "Run":
        end = int(self._last_step(rate, iterations))
        return Run(self.objective, rate, end, self.optimizer, self.start)

    def sweep(
        self, rates: Floats, iterations: int | None, steps_for: StepsFor
    ) -> tuple[Frames, list[Outcome]]:
        needs = self.steps_to_converge(rates)
        ends = self._last_step(rates, iterations, needs)
        steps, each = steps_for(ends), rates[:, None]
        frames = Frames(
            self.objective, steps, self.parameters(each, steps), self.excess(each, steps)
        )
        runs = np.column_stack([rates, ends, needs, self.excess(rates, ends)]).tolist()
        return frames, [
            Outcome(rate, end, needed, excess, verdict_on(end, needed))
            for rate, end, needed, excess in runs
        ]

    def from_starts(self, starts: Floats, rate: float, steps: Floats) -> Frames:
        runs = [ClosedForm(self.objective, self.optimizer, start) for start in starts]
        parameters = np.array([run.parameters(rate, steps) for run in runs])
        excess = np.array([run.excess(rate, steps) for run in runs])
        return Frames(self.objective, np.tile(steps, (len(runs), 1)), parameters, excess)

    def overshoots(self, rate: float) -> bool:
        steepest = rate * self.objective.curvatures[0]
        return isinstance(self._decay(rate), Geometric) and bool(steepest > 1 + 1e-9)

    def diverges(self, rate: ArrayLike) -> Mask:
        # Exactly at the limit the weights swing for ever, so rounding must not decide that case.
        return np.asarray(rate) >= self.stable_rate * (1 - 1e-14)

    def parameters(self, rate: ArrayLike, steps: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            covered = self._decay(rate).covered(np.asarray(steps, dtype=float)[..., None])
            return np.asarray(self.start + (covered * self._distances) @ self.objective.axes)

    def excess(self, rate: ArrayLike, steps: ArrayLike) -> Floats:
        """J - J_best, found directly and not as the difference of two large numbers."""
        with np.errstate(over="ignore", invalid="ignore"):
            parts = self._decay(rate).size_left(np.asarray(steps, float)[..., None])
            parts *= self._heights
            parts[..., self._heights == 0] = 0  # an axis that never moved, even if that is 0 × inf
            return np.asarray(np.einsum("...i,...i", parts, parts))

    def gradient(self, rate: float, steps: ArrayLike) -> Floats:
        """From the distance that is left; near the bottom, subtracting would leave noise."""
        left = self._decay(rate).left(np.asarray(steps, dtype=float)[..., None])
        return np.asarray(
            -(self.objective.curvatures * self._distances * left) @ self.objective.axes
        )

    def steps_to_converge(self, rate: ArrayLike) -> Floats:
        """The first step from which the excess stays within the tolerance; inf if it diverges."""
        stable = np.where(self.diverges(rate), self.stable_rate / 2, rate)
        return np.where(self.diverges(rate), np.inf, np.ceil(self._time_to_converge(stable)))

    def rate_with_fewest_steps(self) -> float:
        """Not the fastest in the long run, but the one that reaches the tolerance first."""
        rates = np.geomspace(self.stable_rate / 1000, self.stable_rate * (1 - 1e-13), 129)
        for _ in range(12):  # the steps fall and then rise with α, so each look narrows the range
            best = int(np.argmin(self._time_to_converge(rates)))
            found = float(rates[best])
            rates = np.linspace(rates[max(best - 1, 0)], rates[min(best + 1, len(rates) - 1)], 33)
        return found

    def _time_to_converge(self, rate: ArrayLike) -> Floats:
        curvatures = self.objective.curvatures
        known = np.maximum(curvatures, curvatures[0] / LARGEST_KNOWN_CONDITION)
        with np.errstate(divide="ignore"):
            log_parts = 2 * np.log(np.abs(self._heights)) - math.log(self.objective.tolerance)
        return self._decay(rate, known).time_to_settle(log_parts)

    def _last_step(
        self, rate: ArrayLike, iterations: int | None, needs: Floats | None = None
    ) -> Floats:
        planned = np.asarray(float(iterations or 0))
        if iterations is None:
            needs = self.steps_to_converge(rate) if needs is None else needs
            planned = np.clip(needs, 1, MAX_ITERATIONS)
        # Ten steps are shown even of a violent blow-up, if float64 can hold them.
        growth = np.maximum(2 * self._decay(rate).log_factor.max(axis=-1), 1e-300)
        first = self.objective.best_cost + float(self._heights @ self._heights)
        holdable = np.floor(max(math.log(1e290 / max(first, 1e10)), 0) / growth)
        watchable = np.minimum(np.clip(np.floor(math.log(BLOWN_UP) / growth), 10, 1e6), holdable)
        return np.where(self.diverges(rate), np.minimum(planned, watchable), planned)

    def _decay(self, rate: ArrayLike, curvatures: Floats | None = None) -> Decay:
        curvatures = self.objective.curvatures if curvatures is None else curvatures
        with np.errstate(over="ignore"):
            decay = self.optimizer.decay(np.asarray(rate, dtype=float)[..., None] * curvatures)
        assert decay, f"{self.optimizer.name} has no closed form"
        return decay


class Run(Trajectory):
    """The same steps as the textbook loop takes. Steps past its end can be asked for too."""

    def __init__(
        self,
        surface: Surface,
        rate: float,
        iterations: int,
        optimizer: Optimizer = Plain(),
        start: Floats | None = None,
    ) -> None:
        check_rate_and_steps(rate, iterations, fewest=0)
        self.objective = self.surface = surface
        self.rate, self.iterations = float(rate), int(iterations)
        self._descent = ClosedForm(surface, optimizer, start)

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    @property
    def diverges(self) -> bool:
        return bool(self._descent.diverges(self.rate))  # without counting the steps

    @lazy
    def _outcome(self) -> Outcome:
        needed, taken = float(self._descent.steps_to_converge(self.rate)), self.iterations
        excess = float(self.excess_after(taken))
        return Outcome(self.rate, taken, needed, excess, verdict_on(taken, needed))

    def parameters_after(self, steps: ArrayLike) -> Floats:
        return self._descent.parameters(self.rate, as_steps(steps))

    def excess_after(self, steps: ArrayLike) -> Floats:
        return self._descent.excess(self.rate, as_steps(steps))

    def update(self, step: int) -> Update:
        old, new = self.parameters_after([step - 1, step])
        optimizer = self._descent.optimizer
        state, first = optimizer.init(np.zeros_like(old)), max(0, step - optimizer.memory)
        for t, gradient in enumerate(
            self._descent.gradient(self.rate, np.arange(first, step)), first + 1
        ):
            direction, state = optimizer.update(state, gradient, t)
        return Update(old, gradient, state, direction, self.rate, new)


def verdict_on(taken: float, needed: float) -> Verdict:
    """From the mathematics alone: a flat learning curve proves nothing."""
    if needed == np.inf:
        return "diverging"
    if needed <= taken:
        return "converged"
    return "crawling" if needed - taken > CRAWLING * taken else "converging"
