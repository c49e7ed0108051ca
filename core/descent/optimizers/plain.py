"""Gradient descent: step straight downhill."""

from dataclasses import dataclass

from ...arrays import Floats
from ..decay import Decay, Geometric
from ..optimizer import Optimizer, State


@dataclass(frozen=True)
class Plain(Optimizer):
    key, name = "gd", "Gradient descent"
    formulas = (r"\theta \gets \theta - \alpha g",)
    code = "direction = g"

    def update(self, state: State, g: Floats, t: int) -> tuple[Floats, State]:
        return g, state

    @property
    def stable_pull(self) -> float:
        return 2

    def decay(self, pull: Floats) -> Decay:
        return Geometric(pull)
