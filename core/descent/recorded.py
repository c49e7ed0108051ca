"""Descent with no closed form: the steps are taken one by one, and written down."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, repeat

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError
from ..lazy import lazy
from ..limits import MAX_RECORDED_STEPS, MAX_RECORDED_VALUES
from ..objective.objective import Objective
from ..objective.penalty import stopped_at_zero
from ..objective.rows import Rows
from ..objective.surface import Surface, round_rate
from .descent import Descent, StepsFor
from .method import SCHEDULES, Method
from .optimizer import State
from .optimizers.plain import Plain
from .single_rows import single_row_steps
from .trajectory import Frames, Outcome, Trajectory, Update, as_steps, check_rate_and_steps
from .watching import Watch

PATIENCE = 2000  # steps, for a run that is to go on until it has converged
TRIAL_STEPS, TRIAL_ROWS = 250, 2000
STRETCH, SINGLE_ROW_STRETCH = 100, 3200  # steps that are taken between looks at the cost


class Stepwise(Descent):
    """`rows` are needed for batches, and for a loss other than the squared one."""

    def __init__(
        self, objective: Objective, bowl: Surface, method: Method, start: Floats, rows: Rows | None
    ) -> None:
        self.objective, self.bowl, self.method, self.start = objective, bowl, method, start
        self.most_steps = min(MAX_RECORDED_STEPS, MAX_RECORDED_VALUES // len(start))
        self._rows, self._limit = rows, float(method.optimizer.stable_pull / bowl.curvatures[0])
        is_steady = objective is bowl and not rows and method.schedule == "constant"
        self.stable_rate = self._limit if is_steady else math.inf
        self.is_affine = objective is bowl and self._limit < math.inf
        if self._limit == math.inf:
            self.bounded_up_to = math.inf
        elif objective.rows:  # the loss's pull has a greatest size, but a ridge's has none
            bend = 2 * objective.criterion.cost_factor * objective.strengths.ridge.max()
            pull = method.optimizer.stable_pull * bowl.summary.count
            self.bounded_up_to = float(pull / bend) if bend else math.inf
        is_plain = method.optimizer == Plain() and not objective.criterion.penalty
        self._takes_single_rows = is_plain and objective is bowl and method.batch_size == 1

    def seconds(self, steps: int, runs: int = 1) -> float:
        n, rows = len(self.start), self.method.batch_size or len(self._rows.y if self._rows else [])
        if self._takes_single_rows and runs == 1:
            return steps * (5e-7 + 1e-8 * n + 1e-10 * n * n)
        each = runs if self.objective.rows else min(runs, n)
        return steps * (
            2e-5 + runs * n * (2e-8 + 2e-10 * n) + rows * (2e-9 * n + each * (3e-9 + 2e-10 * n))
        )

    @property
    def suggested_rate(self) -> float:
        return self._suggested_rate

    def run(self, rate: float, iterations: int | None) -> "Recording":
        check_rate_and_steps(rate, iterations or 1)
        watch, path = self._watched(np.array([float(rate)]), self.start[None], iterations, None)
        (outcome,) = watch.outcomes()
        return Recording(self, outcome, path[: int(outcome.steps) + 1, 0])

    def sweep(
        self, rates: Floats, iterations: int | None, steps_for: StepsFor
    ) -> tuple[Frames, list[Outcome]]:
        # Where each run will end is not known yet, so all keep the frames of the longest.
        steps = steps_for(np.array([float(iterations or min(PATIENCE, self.most_steps))]))[0]
        watch, frames = self._frames(rates, np.tile(self.start, (len(rates), 1)), iterations, steps)
        return frames, watch.outcomes()

    def from_starts(self, starts: Floats, rate: float, steps: Floats) -> Frames:
        return self._frames(np.full(len(starts), rate), starts, max(int(steps.max()), 1), steps)[1]

    def updates(
        self, rates: Floats, starts: Floats
    ) -> Iterator[tuple[Floats, Floats, State, Floats]]:
        """For ever: the new parameters, (runs, parameters), and how each step was made."""
        method, parameters, rate = self.method, starts, rates[:, None]
        state, factor = (
            method.optimizer.init(np.zeros_like(starts)),
            SCHEDULES[method.schedule].factor,
        )
        batches = method.batches(self.bowl.summary.count) if method.batch_size else repeat(None)
        has_lasso = self.objective.criterion.penalty.lasso
        for step, batch in zip(count(1), batches):
            if self._rows:
                gradient = self._rows.gradient(parameters, batch)
            else:
                gradient = self.objective.gradient(parameters)
            direction, state = method.optimizer.update(state, gradient, step)
            moved = parameters - rate * factor(step) * direction
            parameters = stopped_at_zero(parameters, moved) if has_lasso else moved
            yield parameters, gradient, state, direction

    def gradient_at(self, parameters: Floats, step: int) -> Floats:
        """On that step's rows."""
        if not (self._rows and self.method.batch_size):
            return self.objective.gradient(parameters)
        (batch,) = self.method.batches_at(len(self._rows.y), [step])
        return self._rows.gradient(parameters, batch)

    @lazy
    def _suggested_rate(self) -> float:
        """The gentlest round rate that does nearly as well as any in a short trial."""
        usual = round_rate(self.method.optimizer.suggested_pull / self.bowl.curvatures[0])
        if self._limit < math.inf and not self._rows:
            return usual
        low, high = usual / 1000, usual * (30 if self.objective.rows else 1)
        if self._limit == math.inf:  # then α is about the length of a step
            reach = float(np.abs(self.objective.optimum).max()) or 1.0
            low, high = reach / 1e7, reach / 4
        rates = np.unique([round_rate(rate) for rate in np.geomspace(low, high, 40)])
        # From a flat fit, so that the suggestion stays put while a start is carried about.
        flat = self.start * (not self.start[:-1].any())
        starts, tail = np.tile(flat, (len(rates), 1)), np.arange(-24.0, 1) + TRIAL_STEPS
        watch, path = self._for_a_trial()._watched(rates, starts, TRIAL_STEPS, tail)
        with np.errstate(all="ignore"):
            ends = np.nan_to_num(self.objective.excess_nearby(path).mean(axis=0), nan=np.inf)
        ends[watch.ends < TRIAL_STEPS] = np.inf
        best, first = ends.min(), float(self.objective.excess_nearby(flat))
        # Where none comes near, twice the best would pass even a rate that goes nowhere.
        nearly = max(
            min(2 * best, best + 0.02 * abs(first - best)), 1e-4 * self.objective.best_cost
        )
        return float(rates[np.argmax(ends <= nearly)])

    def _for_a_trial(self) -> "Stepwise":
        """Batches this large, or all the rows of a large table, act much like a sample of them."""
        rows = self.method.batch_size or self.bowl.summary.count
        if not self._rows or rows <= TRIAL_ROWS:
            return self
        method = replace(self.method, batch_size=TRIAL_ROWS)
        return Stepwise(self.objective, self.bowl, method, self.start, self._rows)

    def _frames(
        self, rates: Floats, starts: Floats, iterations: int | None, steps: Floats
    ) -> tuple[Watch, Frames]:
        wanted, places = np.unique(steps, return_inverse=True)
        watch, path = self._watched(rates, starts, iterations, wanted)
        ended = steps >= watch.ends[:, None]
        path = path[np.minimum(places, len(path) - 1)].swapaxes(0, 1)
        parameters = np.where(ended[..., None], watch.last[:, None], path)
        steps = np.where(ended, watch.ends[:, None], steps)
        return watch, Frames(self.objective, steps, parameters, self.objective.excess(parameters))

    def _watched(
        self, rates: Floats, starts: Floats, iterations: int | None, wanted: Floats | None
    ) -> tuple[Watch, Floats]:
        """Take the steps. Returns what was seen, and the parameters at the wanted steps, or all."""
        if (planned := iterations or min(PATIENCE, self.most_steps)) > self.most_steps:
            raise InputError(
                f"iterations is {planned:,}. These steps are taken one by one, so the limit is "
                f"{self.most_steps:,}."
            )
        watch, first = Watch(self, rates, starts, planned, iterations is None), 0
        path, count = (
            np.empty((planned + 2 if wanted is None else len(wanted) + 1, *starts.shape)),
            0,
        )
        with np.errstate(all="ignore"):
            for stretch in self._stretches(rates, starts, planned):
                watch.see(first, kept := stretch)
                if wanted is not None:
                    here = wanted[(first <= wanted) & (wanted < first + len(stretch))]
                    kept = stretch[here.astype(int) - first]
                path[count : count + len(kept)] = kept
                first, count = first + len(stretch), count + len(kept)
                if watch.is_over:
                    break
        path[count] = stretch[-1]
        return watch, path[: count + 1]

    def _stretches(self, rates: Floats, starts: Floats, planned: int) -> Iterator[Floats]:
        """The parameters at each step from 0, as (steps, runs, parameters)."""
        yield starts[None]
        if self._takes_single_rows and len(rates) == 1 and planned > PATIENCE:
            yield from self._single_row_stretches(float(rates[0]), starts[0], planned)
        else:
            updates = islice(self.updates(rates, starts), planned)
            while stretch := [update[0] for update in islice(updates, STRETCH)]:
                yield np.array(stretch)

    def _single_row_stretches(self, rate: float, start: Floats, planned: int) -> Iterator[Floats]:
        assert self._rows
        A, y, passes = self._rows.A, self._rows.y, self.method.passes(len(self._rows.y))
        order = np.concatenate(list(islice(passes, -(-planned // len(y)))))[:planned]
        rates = SCHEDULES[self.method.schedule].factor(np.arange(1, planned + 1))
        rates *= 2 * self.objective.criterion.cost_factor * rate
        for first in range(0, planned, SINGLE_ROW_STRETCH):
            steps = slice(first, first + SINGLE_ROW_STRETCH)
            path = single_row_steps(
                A.take(order[steps], 0), y.take(order[steps]), rates[steps], start
            )
            start = path[-1]
            yield path[:, None]


class Recording(Trajectory):
    def __init__(self, descent: Stepwise, outcome: Outcome, path: Floats) -> None:
        self.objective, self.surface = descent.objective, descent.bowl
        self.rate, self.iterations = outcome.rate, int(outcome.steps)
        self._descent, self._outcome, self._path = descent, outcome, path

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    def parameters_after(self, steps: ArrayLike) -> Floats:
        return np.array(self._path[as_steps(steps, self.iterations).astype(int)])

    def excess_after(self, steps: ArrayLike) -> Floats:
        return self.objective.excess(self.parameters_after(steps))

    def update(self, step: int) -> Update:
        """The steps are taken again, unless the optimizer remembers nothing."""
        (old, new), descent = self.parameters_after([step - 1, step]), self._descent
        rate = self.rate * float(SCHEDULES[descent.method.schedule].factor(step))
        if not descent.method.optimizer.remembers:
            gradient = descent.gradient_at(old, step)
            return Update(
                old, gradient, {}, descent.method.optimizer.update({}, gradient, step)[0], rate, new
            )
        replay = descent.updates(np.array([self.rate]), descent.start[None])
        _, gradient, state, direction = next(islice(replay, step - 1, None))
        remembered = {name: values[0] for name, values in state.items()}
        return Update(old, gradient[0], remembered, direction[0], rate, new)
