"""One way down one objective. Each learning rate makes a run of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from ..arrays import Floats
from ..objective.objective import Objective
from .method import Method
from .trajectory import Frames, Outcome, Trajectory

StepsFor = Callable[[Floats], Floats]  # from each run's end, (rates,), to (rates, frames)


class Descent(ABC):
    """`iterations` of None means until it has converged. A run that blows up stops early."""

    objective: Objective
    method: Method
    start: Floats
    stable_rate: float  # inf where there is no such limit
    most_steps: int
    is_affine: bool  # whether each step's parameters are a fixed blend of the start's
    bounded_up_to = 0.0  # the α below which no run can blow up, since its steps have a longest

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

    @abstractmethod
    def from_starts(self, starts: Floats, rate: float, steps: Floats) -> Frames:
        """A run from each of (runs, parameters), at these steps."""

    def seconds(self, steps: int, runs: int = 1) -> float:
        """Roughly how long that takes on a laptop."""
        return 0

    def overshoots(self, rate: float) -> bool:
        """Whether the weights are known to zig-zag on every step. It is not a fault."""
        return False
