"""The quickest way to work out a descent that gives the loop's own steps."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_floats
from ..errors import InputError
from ..examples import Examples
from ..limits import MAX_MAGNITUDE
from ..objective.objective import Objective
from ..objective.surface import Surface
from .closed_form import ClosedForm
from .descent import Descent
from .method import Method
from .recorded import Stepwise


def descent_of(
    examples: Examples,
    bowl: Surface,
    objective: Objective,
    method: Method,
    start: ArrayLike | None = None,
) -> Descent:
    """`objective` is the bowl itself, unless there is another loss or a lasso."""
    first = _checked(start, len(bowl.optimum))
    if method.steps_a_pass(len(examples.y)) == 1:
        method = replace(method, batch_size=None)
    is_smooth = objective is bowl and not method.batch_size
    if is_smooth and method.schedule == "constant" and method.optimizer.decay(np.ones(1)):
        return ClosedForm(bowl, method.optimizer, first)
    rows = objective.rows or (examples.rows(bowl) if method.batch_size else None)
    return Stepwise(objective, bowl, method, first, rows)


def _checked(start: ArrayLike | None, count: int) -> Floats:
    values = np.zeros(count) if start is None else as_floats(start, "start").copy()
    if values.shape != (count,):
        raise InputError(
            f"start has shape {values.shape}, but there are {count} parameters. "
            "Pass the scaled weights, then b."
        )
    if not (np.abs(values) <= MAX_MAGNITUDE).all():
        raise InputError(f"start must hold numbers no larger than {MAX_MAGNITUDE:g}.")
    return values
