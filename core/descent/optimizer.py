"""What an optimizer is: a rule for turning gradients into the direction of a step."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from ..arrays import Floats
from .decay import Decay

State = dict[str, Floats]


@dataclass(frozen=True)
class Optimizer(ABC):
    """A frozen value. What it remembers is passed in and returned, and starts at zero."""

    key: ClassVar[str]  # in the library's calls and in links
    name: ClassVar[str]
    remembers: ClassVar[tuple[str, ...]] = ()
    formulas: ClassVar[tuple[str, ...]]  # `update` in LaTeX
    code: ClassVar[str]  # `update` as lines of a script, which end by setting `direction`

    def init(self, zeros: Floats) -> State:
        return dict.fromkeys(self.remembers, zeros)

    @abstractmethod
    def update(self, state: State, g: Floats, t: int) -> tuple[Floats, State]:
        """Step t, counted from 1, moves the parameters by -α × the direction returned."""

    @property
    def stable_pull(self) -> float:
        """The αhmax past which it diverges on a bowl, if there is one."""
        return math.inf

    @property
    def suggested_pull(self) -> float:
        return 0.3

    @property
    def memory(self) -> int:
        """With a closed form: after this many steps, a gradient has left no trace in the state."""
        return 1

    def decay(self, pull: Floats) -> Decay | None:
        """A closed form for its steps on a bowl, if it has one. Otherwise they are taken."""
        return None
