"""Momentum: keep some of the last step, as a heavy ball would. The rules are PyTorch's."""

from dataclasses import dataclass
from numbers import Real

from ...arrays import Floats
from ...errors import InputError
from ..decay import Decay
from ..optimizer import Optimizer, State
from ..swinging import Swinging


@dataclass(frozen=True)
class Momentum(Optimizer):
    momentum: float = 0.9  # β

    key, name, remembers = "momentum", "Momentum", ("v",)
    formulas = (r"v \gets \beta v + g", r"\theta \gets \theta - \alpha v")
    code = "v = {momentum!r} * v + g\ndirection = v"

    def __post_init__(self) -> None:
        if not (isinstance(self.momentum, Real) and 0 <= self.momentum < 1):
            raise InputError(f"momentum is {self.momentum!r}. Use a β from 0 to below 1, like 0.9.")

    def update(self, state: State, g: Floats, t: int) -> tuple[Floats, State]:
        v = self.momentum * state["v"] + g
        return v, {"v": v}

    @property
    def stable_pull(self) -> float:
        return 2 * (1 + self.momentum)

    @property
    def memory(self) -> int:
        return round(80 / (1 - self.momentum))

    def decay(self, pull: Floats) -> Decay:
        return Swinging(pull, damping=1 - self.momentum + pull, first_step=pull)
