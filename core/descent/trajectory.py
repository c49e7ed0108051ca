"""A run of descent, however it was worked out: its state at any step, and a verdict."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_floats
from ..errors import InputError
from ..lazy import lazy
from ..limits import MAX_ITERATIONS
from ..objective.objective import Objective
from ..objective.surface import Surface
from .optimizer import State

# A closed form knows the future, so it can say the first four. A recorded run says what it saw.
Verdict = Literal["converged", "converging", "crawling", "diverging", "hovering", "unsettled"]

BLOWN_UP = 1e12  # a diverging run that is planned stops once its cost has grown this much


@dataclass(frozen=True)
class Outcome:
    rate: float
    steps: float
    needed: float  # to converge: inf if it never will, NaN if that was not seen
    excess: float  # at the end
    verdict: Verdict
    is_falling: bool = True  # at the end


@dataclass(frozen=True, eq=False)
class Frames:
    """One run if `steps` is (frames,); a run for each rate if it is (rates, frames)."""

    objective: Objective
    steps: Floats
    parameters: Floats  # the scaled [w..., b], in one more axis
    excess: Floats  # J - J_best
    following: Floats | None = None  # the parameters one step later, if they were asked for

    @lazy
    def weights(self) -> tuple[Floats, Floats]:
        return self.objective.scaler.to_original(self.parameters)

    @property
    def cost(self) -> Floats:
        return self.objective.best_cost + self.excess

    def first(self, count: int) -> "Frames":
        return Frames(
            self.objective, self.steps[:count], self.parameters[:count], self.excess[:count]
        )


@dataclass(frozen=True, eq=False)
class Update:
    """The inside of one step: new = old - rate × direction."""

    old: Floats
    gradient: Floats
    state: State
    direction: Floats
    rate: float
    new: Floats


class Trajectory(ABC):
    objective: Objective
    surface: Surface  # the squared error's bowl, which is the objective unless the loss is another
    rate: float
    iterations: int

    @property
    @abstractmethod
    def outcome(self) -> Outcome: ...

    @abstractmethod
    def parameters_after(self, steps: ArrayLike) -> Floats:
        """The scaled [w..., b]."""

    @abstractmethod
    def excess_after(self, steps: ArrayLike) -> Floats: ...

    @abstractmethod
    def update(self, step: int) -> Update:
        """The one that ends at this step, from 1 up."""

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @property
    def diverges(self) -> bool:
        return self.verdict == "diverging"

    @property
    def steps_to_converge(self) -> float:
        return self.outcome.needed

    @lazy
    def parameters(self) -> Floats:
        """At the end."""
        return self.parameters_after(self.iterations)

    def weights_after(self, steps: ArrayLike) -> tuple[Floats, Floats]:
        """(w, b) in the data's own units."""
        return self.objective.scaler.to_original(self.parameters_after(steps))

    def cost_after(self, steps: ArrayLike) -> Floats:
        return self.objective.best_cost + self.excess_after(steps)

    def frames(self, steps: Floats) -> Frames:
        return Frames(self.objective, steps, self.parameters_after(steps), self.excess_after(steps))


def check_rate_and_steps(rate: object, iterations: object, fewest: int = 1) -> None:
    if not (isinstance(rate, Real) and 0 < float(rate) < math.inf):
        raise InputError(f"learning_rate is {rate!r}. Use a positive number, such as 0.01.")
    whole = isinstance(iterations, Real) and iterations % 1 == 0
    if not (whole and fewest <= iterations <= MAX_ITERATIONS):  # type: ignore[operator]
        raise InputError(f"iterations is {iterations!r}. Use a whole number from {fewest} to 1e12.")


def as_steps(steps: ArrayLike, last: float = math.inf) -> Floats:
    values = as_floats(steps, "steps")
    bad = ~np.isfinite(values) | (values < 0) | (values > last) | (values != np.floor(values))
    if bad.any():
        end = "up" if last == math.inf else f"to {last:,.0f}, where the run ends"
        raise InputError(f"steps holds {values[bad][0]:g}. Use whole numbers from 0 {end}.")
    return values
