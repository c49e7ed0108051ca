"""Factor a covariance matrix directly, where that keeps enough digits."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices, lengths

# Cross-products lose as many digits as the correlation matrix's condition number has.
CROSS_PRODUCT_CONDITION = 1e5
# A share of each variance. It outweighs rounding, so that a dependent column's pivot is positive.
NUDGE = 1e-11


@dataclass(frozen=True, eq=False)
class Cholesky:
    """`triangle.T @ triangle` is the covariance of the columns `kept`."""

    kept: Indices
    triangle: Floats
    inverse: Floats

    @classmethod
    def of(cls, covariance: Floats, columns: Indices) -> "Cholesky | None":
        """Leaves out columns that earlier ones nearly add up to. None if that is not enough."""
        matrix = _among(covariance, columns)
        triangle, clear = _factor(matrix)
        if len(clear) < len(columns):
            _, clear = _factor(matrix + np.diag(NUDGE * matrix.diagonal()))
            columns, matrix = columns[clear], _among(matrix, clear)
            triangle, clear = _factor(matrix)
            if not 0 < len(clear) == len(columns):
                return None
        inverse = np.zeros_like(triangle)
        _invert(triangle, inverse)
        return cls(columns, triangle, inverse) if _is_well_conditioned(matrix, inverse) else None

    def coordinates(self, covariances: Floats) -> Floats:
        """The factor's columns for other variables, from their covariances with the kept ones."""
        first = self.inverse.T @ covariances
        # Multiplying by an inverse rounds more than substitution does. One correction makes up.
        return first + self.inverse.T @ (covariances - self.triangle.T @ first)


def _among(matrix: Floats, columns: Indices) -> Floats:
    count = len(columns)
    if not count or columns[-1] == count - 1:  # the first few, which need no copy
        return matrix[:count, :count]
    return matrix.take(columns, 0).take(columns, 1)


def _factor(matrix: Floats) -> tuple[Floats, Indices]:
    """The upper triangle, and the columns that stand clear of earlier ones: none, on a failure."""
    try:
        triangle = np.asarray(np.linalg.cholesky(matrix.T).T, float)
    except np.linalg.LinAlgError:
        triangle = np.zeros_like(matrix)
    unexplained = triangle.diagonal() ** 2 / matrix.diagonal()
    return triangle, np.flatnonzero(unexplained * CROSS_PRODUCT_CONDITION > 1)


def _invert(triangle: Floats, out: Floats) -> None:
    """By halves, so that nearly all the work is matrix products. NumPy has no triangular solver."""
    if len(triangle) <= 32:
        out[:] = np.linalg.inv(triangle)
        return
    top, bottom = slice(len(triangle) // 2), slice(len(triangle) // 2, None)
    _invert(triangle[top, top], out[top, top])
    _invert(triangle[bottom, bottom], out[bottom, bottom])
    np.matmul(out[top, top], -triangle[top, bottom] @ out[bottom, bottom], out=out[top, bottom])


def _is_well_conditioned(matrix: Floats, inverse: Floats) -> bool:
    """Bounds on the correlation matrix's eigenvalues mostly save finding them."""
    deviations = np.sqrt(matrix.diagonal())
    largest = (np.abs(matrix) @ (1 / deviations) / deviations).max(initial=0)
    inflations = (lengths(inverse) * deviations) ** 2
    if largest * inflations.sum() < CROSS_PRODUCT_CONDITION:  # the sum is that of 1 / eigenvalues
        return True
    eigenvalues = np.linalg.eigvalsh(matrix / deviations / deviations[:, None])
    return bool(eigenvalues[0] * CROSS_PRODUCT_CONDITION > eigenvalues[-1])
