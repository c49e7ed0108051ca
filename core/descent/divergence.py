"""The error for a run that blows up."""

import math

from .trajectory import Trajectory


class DivergenceError(ValueError):
    """`run` holds the run. `stable_rate` is inf for a way of descending that has no such limit."""

    def __init__(self, run: Trajectory, stable_rate: float, suggested_rate: float) -> None:
        super().__init__(run, stable_rate, suggested_rate)  # so that it can be pickled
        self.run, self.stable_rate, self.suggested_rate = run, stable_rate, suggested_rate

    def __str__(self) -> str:
        cause = f"the largest stable rate for this data is {self.stable_rate:.6g}"
        if self.stable_rate == math.inf:
            cause = f"the cost had blown up by step {self.run.iterations:,}"
        return (
            f"Gradient descent diverges at learning rate {self.run.rate}: {cause}. "
            f"Try {self.suggested_rate:g}, or another scaling."
        )
