"""Plain descent on one row at a time, with the loop's own steps but without its Python.

Each step changes the next rows' errors by a known amount. So within a block of rows, the errors
that the loop would meet solve (I + L·diag(α)) e = Xθ - y, where L is the part of XXᵀ below its
diagonal. That is solved for many blocks at once, and for any θ, before θ is known.
"""

import numpy as np

from ..arrays import Floats

BLOCK = 16
SO_FAR = np.column_stack([np.ones(BLOCK), -np.tri(BLOCK)])


def single_row_steps(X: Floats, y: Floats, rates: Floats, start: Floats) -> Floats:
    """θ after each row of X, (rows, parameters), where a step is θ -= rate × error × row."""
    count, n = X.shape
    if padding := -count % BLOCK:  # rows of zeros, which move nothing
        X, y, rates = (
            np.concatenate([a, np.zeros((padding, *a.shape[1:]))]) for a in (X, y, rates)
        )
    rows = X.reshape(-1, BLOCK, n)
    gains = _gains(rows, rates.reshape(-1, BLOCK).T)
    pushes = gains.transpose(0, 2, 1) @ rows  # what each error at a block's start moves θ by

    starts, errors = np.empty((len(rows) + 1, n)), y.reshape(-1, BLOCK).copy()
    here = starts[0] = start
    for following, block, error, push in zip(starts[1:], rows, errors, pushes, strict=True):
        here = np.subtract(here, np.subtract(block.dot(here), error, error).dot(push), following)

    # Each θ is its block's start less the moves so far, and one product adds them up.
    moves = np.empty((len(rows), BLOCK + 1, n))
    moves[:, 0] = starts[:-1]
    np.einsum("bj,bjn->bjn", np.matvec(gains, errors), rows, out=moves[:, 1:])
    return np.asarray((SO_FAR @ moves).reshape(-1, n)[:count])


def _gains(rows: Floats, rates: Floats) -> Floats:
    """diag(α)·(I + L·diag(α))⁻¹ for each block. With the blocks last, NumPy's loops are long."""
    overlaps = (rows @ rows.transpose(0, 2, 1).copy()).transpose(1, 2, 0).copy()
    gains = np.zeros_like(overlaps)
    for row, rate in enumerate(rates):
        gains[row, :row] = -rate * np.einsum("jb,jkb->kb", overlaps[row, :row], gains[:row, :row])
        gains[row, row] = rate
    return gains.transpose(2, 0, 1).copy()
