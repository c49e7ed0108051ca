"""Iterative refinement: measure the gradient with 32 digits, step to where it vanishes, repeat."""

from functools import cache, reduce

import numpy as np

from ..arrays import EPSILON, Floats, Indices
from ..design import BLOCK_CELLS, Design
from ..factors import Factor
from .compensated import LONGEST_EXACT_SUM, Pair, add_up, multiply, slices, two_sum

MAX_ROUNDS = 20


def refine(
    design: Design,
    X: Floats,
    y: Floats,
    used: Indices,
    bounds: Floats,
    penalty: Floats,
    inverse: Floats,
    solution: Floats,
) -> Floats:
    """Improve the weights of the columns `used` of [1, terms], none larger than its bound.

    `inverse @ inverse.T` is close to the inverse of (XᵀX + diag(penalty)) / m. Its error only slows
    the steps; where they end is decided by the precise gradient.
    """
    units = np.ldexp(1.0, np.frexp(bounds)[1])  # dividing by a power of two is exact
    high, low = solution, np.zeros_like(solution)
    reach = np.linalg.norm(inverse, axis=1)
    # About how much of the error one round leaves, at worst.
    contraction = min(1.0, 100 * EPSILON * float(reach @ bounds) ** 2)
    previous = np.inf
    for _ in range(MAX_ROUNDS):
        descent = _downhill(design, X, y, used, units, (high * units, low * units))
        pull = (descent[0] * units - penalty * high) + (descent[1] * units - penalty * low)
        progress = pull / len(y) @ inverse
        size = float(np.linalg.norm(progress))
        if not size < previous:
            break
        high, low = two_sum(high, inverse @ progress + low)
        # A weight that is truly zero never settles in relative terms, so it gets a floor.
        settled = EPSILON * np.maximum(np.abs(high), EPSILON * np.abs(high * units).max() / units)
        if (contraction * size * reach <= 4 * settled).all():
            break
        previous = size
    return high


def _downhill(
    design: Design, X: Floats, y: Floats, used: Indices, units: Floats, weights: Pair
) -> Pair:
    """Aᵀ(y - A·weights), where A is the used columns divided by their units."""
    weight_slices = slices(*weights, np.abs(weights[0]).max())
    size = min(LONGEST_EXACT_SUM, max(512, BLOCK_CELLS // 8 // len(used)))
    total = np.zeros((2, len(used)))
    for start in range(0, len(y), size):
        high, low = _columns(design, X[start : start + size], used, units)
        columns = slices(high, low, 1.0)  # (4, columns, rows)
        fitted = (weight_slices @ columns).reshape(16, -1)
        residual = add_up(np.vstack([y[start : start + size], -fitted]))
        residual_slices = slices(*residual, np.abs(residual[0]).max())
        products = (columns @ residual_slices.T).transpose(0, 2, 1).reshape(16, -1)
        total = np.array(add_up(np.vstack([total, products])))
    return total[0], total[1]


def _columns(
    design: Design, X: Floats, used: Indices, units: Floats
) -> tuple[Floats, Floats | float]:
    high = np.ones((len(design.terms) + 1, len(X)))
    if design.is_plain:
        high[1:] = X.T
        return high[used] / units[:, None], 0.0

    @cache
    def known(factor: Factor) -> Pair:  # rounding x^10 to float64 would alone cost a fit 7 digits
        return factor.precisely(X[:, design.position[factor.column]], known)

    low = np.zeros_like(high)
    for index in used[used > 0]:
        high[index], low[index] = reduce(multiply, map(known, design.terms[index - 1].factors))
    known.cache_clear()  # it refers to itself, so it would linger
    return high[used] / units[:, None], low[used] / units[:, None]
