"""Huber's loss: a small error counts as its square, and a large one only in proportion."""

import numpy as np

from ..arrays import Floats
from .objective import Objective
from .rows import Rows
from .surface import TOLERANCE_BESIDE_BEST, Surface

# δ is this many robust standard deviations, which keeps 95% of the precision on normal errors.
DEVIATIONS, MEDIAN_TO_DEVIATION = 1.345, 1.4826
# Of the target's own median deviation. No step can be much longer than δ, so it must not vanish.
LEAST_DELTA = 0.05
MOST_ROUNDS, SCALE_ROWS = 100, 50_000


class Huber(Objective):
    """`bowl` is the squared error on the same rows, whose axes serve as coordinates."""

    rows: Rows

    def __init__(self, bowl: Surface, rows: Rows) -> None:
        self.criterion, self.summary, self.scaler = bowl.criterion, bowl.summary, bowl.scaler
        self.fits_exactly, self._bowl = bowl.fits_exactly, bowl
        self._to_parameters = bowl.axes / np.sqrt(bowl.curvatures)[:, None]  # makes the bowl round
        self.delta = self.criterion.delta or _usual_delta(rows, bowl)
        self.rows = Rows(rows.A, rows.y, self.criterion, self.delta)
        self.optimum, self._hessian = self._minimum()
        self.best_cost = float(self._cost(self.optimum))
        self.tolerance = bowl.tolerance
        if not self.fits_exactly:
            self.tolerance = min(bowl.tolerance, TOLERANCE_BESIDE_BEST * self.best_cost)

    def excess(self, parameters: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            found, near = self._cost(parameters) - self.best_cost, self.excess_nearby(parameters)
        return np.where(np.abs(found) < 1e-11 * self.best_cost, near, found)  # rounding, otherwise

    def excess_nearby(self, parameters: Floats) -> Floats:
        """Near the optimum no row crosses δ, so the cost is a bowl there too."""
        away = (parameters - self.optimum) @ self._bowl.axes.T * np.sqrt(self._bowl.curvatures)
        return np.asarray(np.vecdot(away @ self._hessian, away) / 2)

    def gradient(self, parameters: Floats) -> Floats:
        return self.rows.gradient(parameters)

    def _cost(self, parameters: Floats) -> Floats:
        penalty = self.criterion.penalty.value(parameters) / self.summary.count
        return np.asarray(self.criterion.cost_factor * (self.rows.mean_loss(parameters) + penalty))

    def _minimum(self) -> tuple[Floats, Floats]:
        """Newton's method. Once it has the right rows inside δ, one more step is exact."""
        A, y, parameters = self.rows.A, self.rows.y, self._bowl.optimum
        per_row, inside = 2 * self.criterion.cost_factor / len(y), None
        for _ in range(MOST_ROUNDS):
            errors = A @ parameters - y
            sides = np.sign(errors) * (np.abs(errors) > self.delta)
            flat = A[sides != 0] @ self._to_parameters.T  # rows outside δ add no curvature
            hessian = (1 + 1e-12) * np.eye(flat.shape[1]) - per_row * flat.T @ flat
            if np.array_equal(sides, inside):  # type: ignore[arg-type]
                break
            slope = self._to_parameters @ self.gradient(parameters)
            step = -np.linalg.solve(hessian, slope) @ self._to_parameters
            length = self._best_length(parameters, step, errors)
            parameters, inside = parameters + length * step, sides if length > 0.999 else None
        return parameters, hessian

    def _best_length(self, parameters: Floats, step: Floats, errors: Floats) -> float:
        """Up to the whole step. The slope along it only rises, so halving finds its zero."""
        change, penalty = self.rows.A @ step, self.criterion.penalty

        def slope(length: float) -> float:
            pulls = np.clip(errors + length * change, -self.delta, self.delta)
            return float(2 * pulls @ change + penalty.gradient(parameters + length * step) @ step)

        if slope(0.9999) <= 0:
            return 1.0
        low, high = -60.0, 0.0  # powers of two, since a flat stretch can make the step vast
        for _ in range(14):
            middle = (low + high) / 2
            low, high = (middle, high) if slope(2**middle) < 0 else (low, middle)
        return float(2**low)


def _usual_delta(rows: Rows, bowl: Surface) -> float:
    """From the median error of a robust fit with no penalty, to two digits."""
    rows = rows.sample(SCALE_ROWS)
    y, spread = rows.y, float(np.median(np.abs(rows.y - np.median(rows.y))))
    floor = LEAST_DELTA * (spread or np.sqrt(bowl.summary.target_variance)) or 1.0
    basis, sizes, _ = np.linalg.svd(_balanced(rows.A), full_matrices=False)
    basis, weights, delta = basis[:, sizes > 1e-12 * sizes[0]], np.ones(len(y)), 0.0
    for _ in range(MOST_ROUNDS):
        weighted = basis.T * weights
        errors = np.abs(basis @ np.linalg.lstsq(weighted @ basis, weighted @ y)[0] - y)
        previous, delta = delta, DEVIATIONS * MEDIAN_TO_DEVIATION * float(np.median(errors))
        if delta < floor or abs(delta - previous) < 1e-3 * delta:
            break
        weights = delta / np.maximum(errors, delta)
    return float(f"{max(delta, floor):.2g}")


def _balanced(A: Floats) -> Floats:
    """The same span of columns whatever the scaling was, with each of size 1."""
    centred = A - np.append(A[:, :-1].mean(axis=0), 0)
    return np.asarray(centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-300))
