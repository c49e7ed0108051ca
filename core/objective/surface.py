"""The squared error as a bowl, known from the summary of the rows alone."""

import math

import numpy as np

from ..arrays import EPSILON, Floats
from ..exact.summary import Summary
from ..lazy import lazy
from ..scaling import Scaler
from .criterion import Criterion
from .objective import Objective

# Converged: the cost is above its optimum by at most this share of a mean-only model's cost.
TOLERANCE = 1e-12
# One wild row can make that cost huge, so the excess must also be this small beside the best cost.
TOLERANCE_BESIDE_BEST = 1e-6

# float64 cannot measure a flatter direction than this, so a larger figure is only a lower bound.
LARGEST_KNOWN_CONDITION = 1e26


class Surface(Objective):
    """Along each of its principal axes the cost is a parabola, with its own curvature h.

    It has the criterion's ridge, but not its lasso or any other loss.
    """

    def __init__(self, summary: Summary, criterion: Criterion = Criterion()) -> None:
        self.summary, self.criterion, factor = summary, criterion, criterion.cost_factor
        self.scaler = Scaler.of(summary, criterion.scaling)
        self.strengths = criterion.penalty.on(summary.families, self.scaler.divisor)

        # A few rows stand in for all the data: J = factor × (|matrix @ θ - target|² + residual²).
        self.matrix, target = self._stand_in_rows()
        # With its columns sorted by size, the SVD keeps small curvatures accurate beside huge ones.
        order = np.argsort(-np.linalg.norm(self.matrix, axis=0))
        left, stretch, right = np.linalg.svd(self.matrix[:, order], full_matrices=False)
        stretch = np.maximum(stretch, 1e-150)
        along = left.T @ target

        self.axes = right[:, np.argsort(order)]  # a row for each principal axis
        self.curvatures = 2 * factor * stretch**2  # the Hessian's eigenvalues, largest first
        self._bottom = along / stretch  # the optimum's place on each axis
        self.optimum = self._bottom @ self.axes

        penalty = target - left @ along if self.strengths.ridge.any() else np.zeros(1)
        self.best_cost = factor * float(summary.factor[-1, -1] ** 2 + penalty @ penalty)
        self.fits_exactly = self.best_cost <= factor * self._rounding_of_a_prediction() ** 2
        # A constant target has no variance, so its size provides a floor.
        variance = max(summary.target_variance, TOLERANCE * summary.target_mean**2, 1e-280)
        self.tolerance = TOLERANCE * factor * variance
        if not self.fits_exactly:
            self.tolerance = min(self.tolerance, TOLERANCE_BESIDE_BEST * self.best_cost)

    def distances(self, parameters: Floats) -> Floats:
        """From the parameters to the bottom, along each axis."""
        along = parameters.reshape(-1, parameters.shape[-1]) @ self.axes.T  # one product, not many
        return np.asarray(
            np.subtract(self._bottom, along, out=along).reshape(*parameters.shape[:-1], -1)
        )

    def excess(self, parameters: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            heights = self.distances(parameters)
            heights *= self._root_curvatures
            return np.asarray(np.vecdot(heights, heights) / 2)

    def gradient(self, parameters: Floats) -> Floats:
        hessian, pull = self._normal_equations
        return np.asarray(parameters @ hessian - pull)

    @property
    def stable_rate(self) -> float:
        """2/hmax. Past it, each step of plain descent overshoots by more than it corrects."""
        return float(2 / self.curvatures[0])

    @property
    def fastest_rate(self) -> float:
        """In the long run."""
        return float(2 / (self.curvatures[0] + self.curvatures[-1]))

    @property
    def suggested_rate(self) -> float:
        """About 0.3/hmax: safe for plain descent, and slow enough to watch."""
        return round_rate(0.3 / self.curvatures[0])

    @property
    def condition_number(self) -> float:
        """hmax/hmin, over the directions that descent can move in."""
        return min(float(self.curvatures[0]) / float(self.curvatures[-1]), LARGEST_KNOWN_CONDITION)

    @lazy
    def _root_curvatures(self) -> Floats:
        return np.asarray(np.sqrt(self.curvatures))

    @lazy
    def _normal_equations(self) -> tuple[Floats, Floats]:
        matrix, target = self._stand_in_rows()
        slopes = 2 * self.criterion.cost_factor * matrix
        return matrix.T @ slopes, target @ slopes

    def _stand_in_rows(self) -> tuple[Floats, Floats]:
        summary, n = self.summary, len(self.summary.means)
        spread = summary.factor[:-1]
        matrix = np.zeros((len(spread) + 1, n + 1))
        matrix[0, :n], matrix[0, n] = self.scaler.scale(summary.means), 1
        matrix[1:, :n] = spread[:, :n] / self.scaler.divisor
        target = np.append(summary.target_mean, spread[:, n])
        if not self.strengths.ridge.any():
            return matrix, target
        shrinking = np.sqrt(self.strengths.ridge / summary.count) * np.eye(n, n + 1)
        return np.vstack([matrix, shrinking]), np.append(target, np.zeros(n))

    def _rounding_of_a_prediction(self) -> float:
        """A best fit whose errors are no larger than this has no errors."""
        with np.errstate(over="ignore"):
            parts = self.summary.size_of_parts(*self.scaler.to_original(self.optimum))
        return min(max(64 * EPSILON * parts, 1e-140), 1e150)


def round_rate(rate: float) -> float:
    """The nearest of 1, 2 and 5 times a power of ten."""
    aim = math.log10(rate)
    choices = (float(f"{digit}e{math.floor(aim)}") for digit in (1, 2, 5, 10))
    return min(choices, key=lambda choice: abs(math.log10(choice) - aim))
