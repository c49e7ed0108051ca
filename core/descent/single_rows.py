"""Plain descent on one row at a time, with the loop's own steps but without its Python.

Each step changes the next rows' errors by a known amount. So within a block of rows, the errors
that the loop would meet solve (I + L·diag(α)) e = Xθ - y, where L is the part of XXᵀ below its
diagonal. That is solved for many blocks at once, and for any θ, before θ is known.
"""

import numpy as np

from ..arrays import Floats

BLOCK = 16


def single_row_steps(X: Floats, y: Floats, rates: Floats, start: Floats) -> Floats:
    """θ after each row of X, (rows, parameters), where a step is θ -= rate × error × row."""
    count, n = X.shape
    padding = -count % BLOCK  # rows of zeros, which move nothing
    rows = np.zeros((count + padding, n + 1))
    rows[:count, :n], rows[:count, n] = X, -y
    pushes = (rows[:, :n] * np.append(rates, np.zeros(padding))[:, None]).reshape(-1, BLOCK, n)
    errors = rows.reshape(-1, BLOCK, n + 1)  # each as a multiple of [θ, 1] at its block's start
    effects = errors[..., :n] @ pushes.transpose(0, 2, 1)
    for row in range(1, BLOCK):
        errors[:, row] -= (effects[:, row, None, :row] @ errors[:, :row])[:, 0]

    starts = np.ones((len(errors) + 1, n + 1))
    starts[0, :n] = start
    met = np.empty((len(errors), BLOCK))
    for here, following, own, error, push in zip(
        starts, starts[1:, :n], met, errors, pushes, strict=False
    ):
        np.subtract(here[:n], np.dot(np.dot(error, here, own), push), following)

    pushes *= -met[..., None]
    pushes[:, 0] += starts[:-1, :n]
    for row in range(1, BLOCK):
        pushes[:, row] += pushes[:, row - 1]
    return pushes.reshape(-1, n)[:count]
