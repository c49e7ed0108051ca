"""Find the columns that are sums of earlier ones, to within their own rounding."""

import numpy as np

from ..arrays import EPSILON, Floats, Indices

# Covers the rounding of the factor, and of a spreadsheet that saved 15 digits.
TOLERANCE = 32 * EPSILON


def drop_dependent(factor: Floats, means: Floats, most: float = np.inf) -> tuple[Floats, Indices]:
    """Rotate a factor of [n columns, y] into (rank + 1) rows; also return the independent columns.

    `means` were subtracted from the columns. They count here because a value's rounding is relative
    to its whole size. Of several dependent columns, the earliest are kept, and at `most` so many.
    """
    columns, target = factor[:, :-1], factor[:, -1]
    height, n = columns.shape
    sizes = np.hypot(np.linalg.norm(columns, axis=0), means)
    basis = np.zeros((n, height))  # orthonormal rows
    recipes = np.zeros((n, n))  # each basis row as a sum of the kept columns, each of size 1
    kept: list[int] = []
    for index in np.flatnonzero(sizes):
        rank = len(kept)
        rest, along = _split(columns[:, index] / sizes[index], basis[:rank])
        recipe = np.append(-along @ recipes[:rank, :rank], 1.0)
        distance = np.sqrt(rest @ rest)
        # Each column in the sum brings its own rounding, so big coefficients mean more noise.
        if rank < most and distance > TOLERANCE * np.sqrt(recipe @ recipe):
            basis[rank], recipes[rank, : rank + 1] = rest / distance, recipe / distance
            kept.append(int(index))
    rank = len(kept)
    reduced = np.zeros((rank + 1, n + 1))
    reduced[:rank, :n] = basis[:rank] @ columns
    reduced[:rank, kept] = np.triu(reduced[:rank, kept])
    residual, reduced[:rank, n] = _split(target, basis[:rank])
    reduced[rank, n] = np.sqrt(residual @ residual)
    return reduced, np.array(kept, dtype=np.intp)


def _split(vector: Floats, basis: Floats) -> tuple[Floats, Floats]:
    """What is left of a vector outside the basis, and its coordinates inside."""
    along = basis @ vector
    rest = vector - along @ basis
    again = basis @ rest  # a second sweep removes what rounding left behind
    return rest - again @ basis, along + again
