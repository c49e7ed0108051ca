"""The two cost conventions that courses use, and the ridge penalty's range."""

from numbers import Real
from typing import Literal

from .errors import InputError
from .limits import MAX_MAGNITUDE

Cost = Literal["half_mse", "mse"]

# J = share × (Σe² + λΣw²) / m. The half cancels the 2 that differentiating brings down.
COST_SHARES: dict[Cost, float] = {"half_mse": 0.5, "mse": 1.0}


def cost_share(cost: Cost) -> float:
    if cost not in tuple(COST_SHARES):
        raise InputError(f"cost is {cost!r}. Use 'half_mse' or 'mse'.")
    return COST_SHARES[cost]


def check_ridge(ridge: object) -> None:
    if not (isinstance(ridge, Real) and 0 <= float(ridge) <= MAX_MAGNITUDE):
        raise InputError(f"ridge is {ridge!r}. Use 0 for no penalty, or a positive number.")
