"""Adam: momentum and RMSProp together, each corrected for having started at zero."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ..optimizer import Optimizer, State


@dataclass(frozen=True)
class Adam(Optimizer):
    key, name, remembers = "adam", "Adam", ("v", "s")
    formulas = (
        r"v \gets 0.9 v + 0.1 g",
        r"s \gets 0.999 s + 0.001 g^2",
        r"\theta \gets \theta - \alpha \frac{v / (1 - 0.9^t)}{\sqrt{s / (1 - 0.999^t)} + 10^{-8}}",
    )
    code = (
        "v = 0.9 * v + 0.1 * g\n"
        "s = 0.999 * s + 0.001 * g**2\n"
        "direction = v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)"
    )

    def update(self, state: State, g: Floats, t: int) -> tuple[Floats, State]:
        v = 0.9 * state["v"] + 0.1 * g
        s = 0.999 * state["s"] + 0.001 * g**2
        return v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8), {"v": v, "s": s}
