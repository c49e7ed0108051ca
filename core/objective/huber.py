"""Huber's loss: a small error counts as its square, and a large one only in proportion."""

import numpy as np

from ..arrays import Floats
from ..exact.lasso import lasso_with_bias
from .lasso import crease_heights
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

    def __init__(self, bowl: Surface, rows: Rows, near: Floats | None = None) -> None:
        self.criterion, self.summary, self.scaler = bowl.criterion, bowl.summary, bowl.scaler
        self.strengths, self._bowl = bowl.strengths, bowl
        self.fits_exactly = bowl.fits_exactly and not self.criterion.penalty.lasso
        self._to_parameters = bowl.axes / np.sqrt(bowl.curvatures)[:, None]  # makes the bowl round
        self.delta = self.criterion.delta or _usual_delta(rows, bowl)
        self.rows = Rows(rows.A, rows.y, self.criterion, self.strengths, self.delta)
        self._hold = 2 * self.criterion.cost_factor / len(rows.y) * self.strengths.lasso
        self.optimum, self._hessian = self._minimum(bowl.optimum if near is None else near)
        self._slope = self._smooth_gradient(self.optimum)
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
        away = (parameters - self.optimum).reshape(-1, len(self.optimum))  # one product, not many
        away = away @ self._bowl.axes.T * np.sqrt(self._bowl.curvatures)
        excess = np.vecdot(away @ self._hessian, away).reshape(parameters.shape[:-1]) / 2
        if self.criterion.penalty.lasso:
            excess += crease_heights(parameters, self.optimum, self._slope, self._hold)
        return np.asarray(excess)

    def gradient(self, parameters: Floats) -> Floats:
        return self.rows.gradient(parameters)

    def _cost(self, parameters: Floats) -> Floats:
        penalty = self.strengths.value(parameters) / self.summary.count
        return np.asarray(self.criterion.cost_factor * (self.rows.mean_loss(parameters) + penalty))

    def _minimum(self, parameters: Floats) -> tuple[Floats, Floats]:
        """Newton's method. Once it has the right rows inside δ, one more step is exact."""
        A, y = self.rows.A, self.rows.y
        per_row, inside = 2 * self.criterion.cost_factor / len(y), None
        for _ in range(MOST_ROUNDS):
            errors = A @ parameters - y
            sides = np.sign(errors) * (np.abs(errors) > self.delta)
            if np.array_equal(sides, inside):  # type: ignore[arg-type]
                break
            flat = A[sides != 0] @ self._to_parameters.T  # rows outside δ add no curvature
            hessian = (1 + 1e-12) * np.eye(flat.shape[1]) - per_row * (flat.T @ flat)
            step = self._newton_step(parameters, hessian)
            length = self._best_length(parameters, step, errors)
            parameters, inside = parameters + length * step, sides if length > 0.999 else None
        return parameters, hessian

    def _newton_step(self, parameters: Floats, hessian: Floats) -> Floats:
        slope = self._smooth_gradient(parameters)
        if not self.criterion.penalty.lasso:
            along = np.linalg.solve(hessian, self._to_parameters @ slope)
            return np.asarray(-along @ self._to_parameters)
        back = self._bowl.axes * np.sqrt(self._bowl.curvatures)[:, None]
        bend = back.T @ (hessian + 1e-9 * np.eye(len(hessian))) @ back
        return lasso_with_bias(bend, bend @ parameters - slope, self._hold[0]) - parameters

    def _smooth_gradient(self, parameters: Floats) -> Floats:
        """Without the lasso's part."""
        A, y = self.rows.A, self.rows.y
        pull = np.clip(A @ parameters - y, -self.delta, self.delta) @ A
        total = pull + self.strengths.ridge * parameters
        return np.asarray(2 * self.criterion.cost_factor / len(y) * total)

    def _best_length(self, parameters: Floats, step: Floats, errors: Floats) -> float:
        """Up to the whole step. The slope along it only rises, so halving finds its zero."""
        change, penalty = self.rows.A @ step, self.strengths

        def slope(length: float) -> float:
            pulls = np.clip(errors + length * change, -self.delta, self.delta)
            return float(2 * pulls @ change + penalty.slope(parameters + length * step) @ step)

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
