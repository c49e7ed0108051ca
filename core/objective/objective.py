"""What every objective offers. Parameters are the scaled [w..., b], in the last axis."""

from abc import ABC, abstractmethod

from ..arrays import Floats
from ..exact.summary import Summary
from ..scaling import Scaler
from .criterion import Criterion
from .penalty import Strengths
from .rows import Rows


class Objective(ABC):
    criterion: Criterion
    summary: Summary
    scaler: Scaler
    strengths: Strengths
    optimum: Floats  # with dependent terms, the best parameters nearest to zero
    best_cost: float
    fits_exactly: bool  # whether the best cost is 0, but for rounding
    tolerance: float  # a run has converged once its excess stays below this
    rows: Rows | None = None  # if the summary is not enough for it

    @abstractmethod
    def excess(self, parameters: Floats) -> Floats:
        """J - J_best."""

    @abstractmethod
    def gradient(self, parameters: Floats) -> Floats: ...

    def excess_nearby(self, parameters: Floats) -> Floats:
        """Exact near the optimum, and found without reading the rows."""
        return self.excess(parameters)

    @property
    def seconds_for_a_cost(self) -> float:
        """Roughly, on a laptop, where many are found at once."""
        return len(self.rows.y) * (1e-8 + 5e-11 * len(self.optimum)) if self.rows else 0

    def cost(self, parameters: Floats) -> Floats:
        return self.best_cost + self.excess(parameters)
