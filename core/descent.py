"""One run of gradient descent, and the verdict on it."""

from dataclasses import dataclass
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_floats
from .errors import InputError
from .lazy import lazy
from .limits import MAX_ITERATIONS
from .surface import Surface

Verdict = Literal["converged", "converging", "crawling", "diverging"]

CRAWLING = 100  # a run crawls if it still needs this many times the steps that it has taken


@dataclass(frozen=True, eq=False)
class Run:
    surface: Surface
    rate: float
    iterations: int

    def __post_init__(self) -> None:
        check_schedule(self.rate, self.iterations, fewest=0)

    @lazy
    def steps_to_converge(self) -> float:
        return float(self.surface.steps_to_converge(self.rate))

    @property
    def verdict(self) -> Verdict:
        return judge(self.iterations, self.steps_to_converge)

    @lazy
    def parameters(self) -> Floats:
        """The scaled [w..., b] at the end."""
        return self.surface.parameters(self.rate, self.iterations)

    def weights_after(self, steps: ArrayLike) -> tuple[Floats, Floats]:
        """(w, b) in the data's own units."""
        return self.surface.scaler.to_original(self.surface.parameters(self.rate, _steps(steps)))

    def cost_after(self, steps: ArrayLike) -> Floats:
        return self.surface.best_cost + self.surface.excess(self.rate, _steps(steps))


def judge(taken: float, needed: float) -> Verdict:
    """From the mathematics alone: a flat learning curve proves nothing."""
    if needed == np.inf:
        return "diverging"
    if needed <= taken:
        return "converged"
    return "crawling" if needed - taken > CRAWLING * taken else "converging"


def check_schedule(rate: object, iterations: object, fewest: int = 1) -> None:
    if not (isinstance(rate, Real) and 0 < float(rate) < np.inf):
        raise InputError(f"learning_rate is {rate!r}. Use a positive number, such as 0.01.")
    whole = isinstance(iterations, Real) and iterations % 1 == 0
    if not (whole and fewest <= iterations <= MAX_ITERATIONS):  # type: ignore[operator]
        raise InputError(f"iterations is {iterations!r}. Use a whole number from {fewest} to 1e12.")


def _steps(steps: ArrayLike) -> Floats:
    values = as_floats(steps, "steps")
    if (bad := ~np.isfinite(values) | (values < 0) | (values != np.floor(values))).any():
        raise InputError(f"steps holds {values[bad][0]:g}. Use whole numbers from 0 up.")
    return values
