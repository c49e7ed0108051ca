"""The training rows, scaled, for the descents that a summary cannot serve."""

from functools import reduce

import numpy as np

from ..arrays import Floats, Indices
from ..design import Design
from ..scaling import Scaler
from .criterion import Criterion
from .penalty import Strengths, past_the_corner

BLOCK_CELLS = 100_000  # rows × sets of parameters: few enough to stay in a processor's cache


class Rows:
    """Each has a 1 for the bias at its end. An error beyond `delta` counts in a straight line."""

    def __init__(
        self,
        A: Floats,
        y: Floats,
        criterion: Criterion,
        strengths: Strengths,
        delta: float = np.inf,
    ) -> None:
        self.A, self.y, self.delta = A, y, delta
        self.criterion, self.strengths = criterion, strengths

    @classmethod
    def of(
        cls, design: Design, X: Floats, y: Floats, scaler: Scaler, criterion: Criterion
    ) -> "Rows":
        # Huber's loss reads every row at every step, and BLAS is slow along short rows.
        by_columns = criterion.loss == "huber" and len(design.terms) < 64
        A = np.empty((len(y), len(design.terms) + 1), order="F" if by_columns else "C")
        for rows, block in design.blocks(X, BLOCK_CELLS // A.shape[1] + 256):
            A[rows, :-1] = block if criterion.scaling == "none" else scaler.scale(block)
            A[rows, -1] = 1
        return cls(A, y, criterion, criterion.penalty.on(design.families, scaler.divisor))

    def sample(self, most: int) -> "Rows":
        if (stride := -(-len(self.y) // most)) == 1:
            return self
        return Rows(
            self.A[::stride].copy(),
            self.y[::stride].copy(),
            self.criterion,
            self.strengths,
            self.delta,
        )

    def mean_loss(self, parameters: Floats) -> Floats:
        """Of e², or of 2δ|e| - δ² where |e| is beyond δ."""
        flat = parameters.reshape(-1, parameters.shape[-1])
        total = np.zeros(len(flat))
        for rows in self._blocks(len(self.y), len(flat)):
            errors = flat @ self.A[rows].T
            errors -= self.y[rows]
            pulls = np.clip(errors, -self.delta, self.delta)
            total += 2 * np.vecdot(pulls, errors) - np.vecdot(pulls, pulls)
        return total.reshape(parameters.shape[:-1]) / len(self.y)

    def gradient(self, parameters: Floats, batch: Indices | None = None) -> Floats:
        """Of the cost, with the mean over a batch standing in for the mean over all the rows."""
        A, y = (self.A, self.y) if batch is None else (self.A[batch], self.y[batch])
        sets = parameters.size // A.shape[1]
        if self.delta == np.inf and A.shape[1] < min(sets, len(y)):  # the same, in fewer operations
            total = parameters @ (A.T @ A) - y @ A
        else:
            blocks = self._blocks(len(y), max(sets, A.shape[1]))  # each is read twice
            total = reduce(np.add, (self._pull(parameters, A[rows], y[rows]) for rows in blocks))
        factor, penalty = self.criterion.cost_factor, self.criterion.penalty
        slope, share = total * (2 * factor / len(y)), factor / len(self.y)
        if penalty:
            slope += share * self.strengths.slope(parameters)
        if penalty.lasso:
            return past_the_corner(slope, parameters, 2 * share * self.strengths.lasso)
        return np.asarray(slope)

    def _pull(self, parameters: Floats, A: Floats, y: Floats) -> Floats:
        errors = parameters @ A.T
        errors -= y
        if self.delta < np.inf:
            errors.clip(-self.delta, self.delta, out=errors)
        return np.asarray(errors @ A)

    @staticmethod
    def _blocks(rows: int, sets: int) -> list[slice]:
        size = max(64, BLOCK_CELLS // sets)
        return [slice(first, first + size) for first in range(0, rows, size)]
