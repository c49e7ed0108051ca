"""What counts as a good fit: J = factor × (Σe² + penalty) / m, on scaled terms."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Literal, get_args

import numpy as np

from ..errors import InputError
from ..scaling import SCALINGS, Scaling
from .penalty import Penalty

Cost = Literal["half_mse", "mse"]
Loss = Literal["squared", "huber"]

# The two conventions that courses use. The half cancels the 2 that differentiating brings down.
COST_FACTORS: dict[Cost, float] = {"half_mse": 0.5, "mse": 1.0}


def factor_of(cost: Cost) -> float:
    if cost not in tuple(COST_FACTORS):
        raise InputError(f"cost is {cost!r}. Use 'half_mse' or 'mse'.")
    return COST_FACTORS[cost]


@dataclass(frozen=True)
class Criterion:
    scaling: Scaling = "none"
    cost: Cost = "half_mse"
    penalty: Penalty = Penalty()
    loss: Loss = "squared"
    delta: float | None = None  # where Huber's loss turns straight; None takes it from the data

    def __post_init__(self) -> None:
        factor_of(self.cost)
        if self.loss not in get_args(Loss):
            raise InputError(f"loss is {self.loss!r}. Use 'squared' or 'huber'.")
        if self.delta is not None and not (
            isinstance(self.delta, Real) and 0 < self.delta < np.inf
        ):
            raise InputError(f"delta is {self.delta!r}. Use a positive number, or None.")
        if self.scaling not in SCALINGS:
            raise InputError(f"scaling is {self.scaling!r}. Use one of {', '.join(SCALINGS)}.")

    @property
    def cost_factor(self) -> float:
        return factor_of(self.cost)

    @property
    def for_the_optimum(self) -> "Criterion":
        """Equal for criteria that have the same best weights."""
        is_on_scaled = self.penalty.ridge or self.penalty.lasso
        return replace(self, scaling=self.scaling if is_on_scaled else "none", cost="half_mse")

    @property
    def is_least_squares(self) -> bool:
        return self.loss == "squared" and not self.penalty
