"""Descent with no closed form: the steps are taken one by one, and written down."""

import math
from collections.abc import Iterator
from itertools import count, islice

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError
from ..lazy import lazy
from ..limits import MAX_RECORDED_STEPS, MAX_RECORDED_VALUES
from ..objective.objective import Objective
from ..objective.surface import Surface, round_rate
from .descent import Descent, StepsFor
from .optimizer import Optimizer, State
from .trajectory import Frames, Outcome, Trajectory, Update, as_steps, check_rate_and_steps
from .watching import Watch

PATIENCE = 5000  # steps, for a run that is to go on until it has converged
TRIAL_STEPS = 250
STRETCH = 100  # steps between looks at the cost


class Stepwise(Descent):
    def __init__(
        self,
        objective: Objective,
        bowl: Surface,
        optimizer: Optimizer,
        start: Floats | None = None,
    ) -> None:
        self.objective, self.bowl, self.optimizer = objective, bowl, optimizer
        self.start = np.zeros(len(bowl.optimum)) if start is None else start
        self.stable_rate = float(optimizer.stable_pull / bowl.curvatures[0])
        self.most_steps = min(MAX_RECORDED_STEPS, MAX_RECORDED_VALUES // len(self.start))

    def updates(self, rates: Floats) -> Iterator[tuple[Floats, Floats, State, Floats]]:
        """For ever: the new parameters, (rates, parameters), and how each step was made."""
        parameters, rate = np.tile(self.start, (len(rates), 1)), rates[:, None]
        state = self.optimizer.init(np.zeros_like(parameters))
        for step in count(1):
            gradient = self.objective.gradient(parameters)
            direction, state = self.optimizer.update(state, gradient, step)
            parameters = parameters - rate * direction
            yield parameters, gradient, state, direction

    @property
    def suggested_rate(self) -> float:
        return self._tried_rate

    @lazy
    def _tried_rate(self) -> float:
        """The gentlest round rate that does nearly as well as any in a short trial."""
        usual = self.optimizer.suggested_pull / self.bowl.curvatures[0]
        if self.stable_rate < math.inf:
            return round_rate(usual)
        reach = float(np.abs(self.objective.optimum - self.start).max()) or 1.0
        low, high = min(usual, reach / 1e4), reach / 4
        rates = np.unique([round_rate(rate) for rate in np.geomspace(low, high, 40)])
        tail = np.arange(TRIAL_STEPS - 24.0, TRIAL_STEPS + 1)
        frames, _ = self.sweep(rates, TRIAL_STEPS, lambda ends: np.minimum(tail, ends[:, None]))
        ends = np.nan_to_num(frames.excess.mean(axis=1), nan=np.inf)
        return float(rates[np.argmax(ends <= max(2 * ends.min(), 1e-3 * self.objective.best_cost))])

    def run(self, rate: float, iterations: int | None) -> "Recording":
        check_rate_and_steps(rate, iterations or 1)
        watch, path = self._watched(np.array([float(rate)]), iterations, None)
        (outcome,) = watch.outcomes()
        return Recording(self, outcome, path[: int(outcome.steps) + 1, 0])

    def sweep(
        self, rates: Floats, iterations: int | None, steps_for: StepsFor
    ) -> tuple[Frames, list[Outcome]]:
        # Where each run will end is not known yet, so all keep the frames of the longest.
        wanted = steps_for(np.array([float(iterations or PATIENCE)]))[0]
        watch, path = self._watched(rates, iterations, wanted)
        ended = wanted >= watch.ends[:, None]
        steps = np.where(ended, watch.ends[:, None], wanted)
        path = path[np.minimum(np.arange(len(wanted)), len(path) - 1)].swapaxes(0, 1)
        parameters = np.where(ended[..., None], watch.last[:, None], path)
        frames = Frames(self.objective, steps, parameters, self.objective.excess(parameters))
        return frames, watch.outcomes()

    def _watched(
        self, rates: Floats, iterations: int | None, wanted: Floats | None
    ) -> tuple[Watch, Floats]:
        """Take the steps. Returns what was seen, and the parameters at the wanted steps, or all."""
        if (planned := iterations or min(PATIENCE, self.most_steps)) > self.most_steps:
            raise InputError(
                f"iterations is {planned:,}. These steps are taken one by one, so the limit is "
                f"{self.most_steps:,}."
            )
        watch = Watch(self, rates, planned, stops_when_converged=iterations is None)
        kept, updates = [], self.updates(rates)
        stretch, first = np.tile(self.start, (1, len(rates), 1)), 0
        with np.errstate(all="ignore"):
            while True:
                watch.see(first, stretch)
                if wanted is None:
                    kept.append(stretch)
                else:
                    here = wanted[(first <= wanted) & (wanted < first + len(stretch))]
                    kept.append(stretch[here.astype(int) - first])
                first += len(stretch)
                if watch.is_over:
                    return watch, np.concatenate([*kept, stretch[-1:]])
                taken = islice(updates, min(STRETCH, planned + 1 - first))
                stretch = np.array([update[0] for update in taken])


class Recording(Trajectory):
    def __init__(self, descent: Stepwise, outcome: Outcome, path: Floats) -> None:
        self.objective, self.surface = descent.objective, descent.bowl
        self.rate, self.iterations = outcome.rate, int(outcome.steps)
        self._descent, self._outcome, self._path = descent, outcome, path

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    def parameters_after(self, steps: ArrayLike) -> Floats:
        return np.asarray(self._path[as_steps(steps, self.iterations).astype(int)])

    def excess_after(self, steps: ArrayLike) -> Floats:
        return self.objective.excess(self.parameters_after(steps))

    def update(self, step: int) -> Update:
        old, new = self.parameters_after([step - 1, step])
        replay = self._descent.updates(np.array([self.rate]))
        _, gradient, state, direction = next(islice(replay, step - 1, None))
        remembered = {name: values[0] for name, values in state.items()}
        return Update(old, gradient[0], remembered, direction[0], self.rate, new)
