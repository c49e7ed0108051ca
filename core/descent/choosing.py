"""The quickest way to work out a descent that gives the loop's own steps."""

import numpy as np

from ..arrays import Floats
from ..objective.surface import Surface
from .closed_form import ClosedForm
from .descent import Descent
from .optimizer import Optimizer
from .recorded import Stepwise


def descent_of(surface: Surface, optimizer: Optimizer, start: Floats | None = None) -> Descent:
    if optimizer.decay(np.ones(1)):
        return ClosedForm(surface, optimizer, start)
    return Stepwise(surface, surface, optimizer, start)
