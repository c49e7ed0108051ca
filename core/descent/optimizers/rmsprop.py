"""RMSProp: divide each parameter's gradient by its recent size, so all move about α a step."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ..optimizer import Optimizer, State


@dataclass(frozen=True)
class RMSProp(Optimizer):
    key, name, remembers = "rmsprop", "RMSProp", ("s",)
    formulas = (
        r"s \gets 0.99 s + 0.01 g^2",
        r"\theta \gets \theta - \alpha \frac{g}{\sqrt{s} + 10^{-8}}",
    )
    code = "s = 0.99 * s + 0.01 * g**2\ndirection = g / (np.sqrt(s) + 1e-8)"

    def update(self, state: State, g: Floats, t: int) -> tuple[Floats, State]:
        s = 0.99 * state["s"] + 0.01 * g**2
        return g / (np.sqrt(s) + 1e-8), {"s": s}
