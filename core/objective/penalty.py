"""What is added to Σe² for large weights. It never acts on b."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from ..arrays import Floats
from ..design import Family
from ..errors import InputError
from ..limits import MAX_MAGNITUDE


@dataclass(frozen=True)
class Penalty:
    """ridge·Σw² + 2·lasso·Σ|w| on the scaled weights, and a ridge for each family of terms."""

    ridge: float = 0.0
    lasso: float = 0.0
    families: tuple[tuple[str, float], ...] = ()

    def __post_init__(self) -> None:
        for name, value in (("ridge", self.ridge), ("lasso", self.lasso), *self.families):
            if not (isinstance(value, Real) and 0 <= value <= MAX_MAGNITUDE):
                raise InputError(
                    f"{name} is {value!r}. Use 0 for no penalty, or a positive number."
                )

    def __bool__(self) -> bool:
        return bool(self.ridge or self.lasso or self.families)

    def by_family(self, families: tuple[Family, ...]) -> Floats:
        """Each term's λ, for its weight in the data's own units. No scaling changes it."""
        own = dict(self.families)
        return np.array([own.get(name, 0) * size**2 for name, size in families])

    def on(self, families: tuple[Family, ...], divisor: Floats) -> "Strengths":
        ridges = np.full(len(divisor), float(self.ridge))
        if self.families and families:
            ridges += self.by_family(families) / divisor**2
        return Strengths(np.append(ridges, 0), np.append(np.full(len(divisor), self.lasso), 0))


@dataclass(frozen=True, eq=False)
class Strengths:
    """A penalty's two λ for each of the scaled [w..., b]."""

    ridge: Floats
    lasso: Floats

    def value(self, parameters: Floats) -> Floats:
        return np.asarray(parameters**2 @ self.ridge + 2 * np.abs(parameters) @ self.lasso)

    def slope(self, parameters: Floats) -> Floats:
        return np.asarray(2 * (self.ridge * parameters + self.lasso * np.sign(parameters)))


def past_the_corner(gradient: Floats, parameters: Floats, hold: Floats) -> Floats:
    """|w| has a corner at zero, which holds a weight until the gradient outweighs it."""
    return np.where(parameters == 0, gradient - np.clip(gradient, -hold, hold), gradient)


def stopped_at_zero(old: Floats, new: Floats) -> Floats:
    """Under the lasso, a weight that would cross zero stops there. b goes on."""
    crosses = np.sign(old) * np.sign(new) < 0
    crosses[..., -1] = False
    return np.where(crosses, 0, new)
