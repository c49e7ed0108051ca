"""A recipe's run, step by step, so that it can be drawn beside a right one."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..descent.trajectory import Outcome, Trajectory, Update, as_steps
from ..objective.surface import Surface
from .diagnosis import Task
from .recipes import Recipe, after, one_step


class RecipeRun(Trajectory):
    """`surface` has the recipe's rows and scaling. A scaled target is put back in its own units."""

    def __init__(self, task: Task, recipe: Recipe, surface: Surface) -> None:
        self.objective = self.surface = surface
        self.rate, self.iterations = task.rate, task.iterations + recipe.extra_steps
        self._data = task.seen_by(recipe)
        self._step = one_step(recipe, self._data, task.rate)

    @property
    def outcome(self) -> Outcome:
        first, last = self.excess_after([0, self.iterations]).tolist()
        verdict = "unsettled" if last <= first else "diverging"
        return Outcome(self.rate, self.iterations, np.nan, last, verdict)  # type: ignore[arg-type]

    def parameters_after(self, steps: ArrayLike) -> Floats:
        counts = as_steps(steps)
        with np.errstate(all="ignore"):
            found = np.array([after(self._step, int(count)) for count in counts.flat])
            return self._data.in_target_units(found).reshape(*counts.shape, -1)

    def as_printed(self, original_units: bool) -> Floats:
        """The last [w..., b], scaled as the loop has them or in the data's own units."""
        with np.errstate(all="ignore"):
            last = after(self._step, self.iterations)
            return self._data.in_original_units(last) if original_units else last

    def excess_after(self, steps: ArrayLike) -> Floats:
        return self.surface.excess(self.parameters_after(steps))

    def update(self, step: int) -> Update:
        old, new = self.parameters_after([step - 1, step])
        return Update(old, self.surface.gradient(old), {}, (old - new) / self.rate, self.rate, new)
