"""One way down one objective. Each learning rate makes a run of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from ..arrays import Floats
from ..objective.objective import Objective
from .optimizer import Optimizer
from .trajectory import Frames, Outcome, Trajectory

StepsFor = Callable[[Floats], Floats]  # from each run's end, (rates,), to (rates, frames)


class Descent(ABC):
    """`iterations` of None means until it has converged. A run that blows up stops early."""

    objective: Objective
    optimizer: Optimizer
    start: Floats
    stable_rate: float  # inf where there is no such limit
    most_steps: int

    @property
    @abstractmethod
    def suggested_rate(self) -> float: ...

    @abstractmethod
    def run(self, rate: float, iterations: int | None) -> Trajectory: ...

    @abstractmethod
    def sweep(
        self, rates: Floats, iterations: int | None, steps_for: StepsFor
    ) -> tuple[Frames, list[Outcome]]:
        """Many runs at once, for little more than the price of one."""

    def overshoots(self, rate: float) -> bool:
        """Whether the weights are known to zig-zag on every step. It is not a fault."""
        return False
