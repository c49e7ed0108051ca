"""Nesterov's momentum: look ahead to where the ball is rolling, and brake in time."""

from dataclasses import dataclass

from ...arrays import Floats
from ..decay import Decay
from ..optimizer import State
from ..swinging import Swinging
from .momentum import Momentum


@dataclass(frozen=True)
class Nesterov(Momentum):
    key, name = "nesterov", "Nesterov"
    formulas = (r"v \gets \beta v + g", r"\theta \gets \theta - \alpha (g + \beta v)")
    code = "v = {momentum!r} * v + g\ndirection = g + {momentum!r} * v"

    def update(self, state: State, g: Floats, t: int) -> tuple[Floats, State]:
        v = self.momentum * state["v"] + g
        return g + self.momentum * v, {"v": v}

    @property
    def stable_pull(self) -> float:
        return 2 * (1 + self.momentum) / (1 + 2 * self.momentum)

    def decay(self, pull: Floats) -> Decay:
        first_step = (1 + self.momentum) * pull
        return Swinging(pull, damping=1 - self.momentum + first_step, first_step=first_step)
