"""Iterative refinement: measure the gradient with 32 digits, step to where it vanishes, repeat."""

import math
from functools import cache, reduce

import numpy as np

from ..arrays import EPSILON, Floats, Indices, lengths, scratch
from ..design import Design
from ..factors import Factor
from .compensated import LONGEST_EXACT_SUM, Pair, add_up, cut, multiply, slices, two_sum

MAX_ROUNDS = 20
REFINED_CELLS = 40_000  # in a block, so that its slices stay in the processor's cache

# Slice i of a value times slice j of its weight is a whole number of units that depend only on
# i + j. So one product can sum each of the three largest levels exactly, and the rest as a fourth.
LEVELS = np.fromfunction(lambda level, i, j: np.minimum(i + j, 3) == level, (4, 4, 4)) * 1.0


def refine(
    design: Design,
    X: Floats,
    y: Floats,
    used: Indices,
    bounds: Floats,
    penalty: Floats,
    inverse: Floats,
    solution: Floats,
    is_from_products: bool,
) -> Floats:
    """Improve the weights of the columns `used` of [1, terms], none larger than its bound.

    `inverse @ inverse.T` is close to the inverse of (XᵀX + diag(penalty)) / m. Its error only slows
    the steps; where they end is decided by the precise gradient. That error grows with the
    condition number, or with its square if the factor `is_from_products` of the raw columns.
    """
    units = np.ldexp(1.0, np.frexp(bounds)[1])  # dividing by a power of two is exact
    high, low = solution, np.zeros_like(solution)
    reach = lengths(inverse)
    # About how much of the error one round leaves, at worst.
    contraction = min(1.0, 20 * EPSILON * float(reach @ bounds) ** (2 if is_from_products else 1))
    previous = np.inf
    for _ in range(MAX_ROUNDS):
        descent = _downhill(design, X, y, used, units, (high * units, low * units))
        parts = np.vstack([descent * units, -penalty * high, -penalty * low])
        pull = np.array([math.fsum(column) for column in parts.T.tolist()])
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
) -> Floats:
    """Rows that add up to Aᵀ(y - A·weights), where A is the used columns divided by their units."""
    levels = LEVELS @ -slices(*weights)
    n = len(used)
    size = min(LONGEST_EXACT_SUM, max(512, REFINED_CELLS // n // 8 * 8), len(y))
    space = scratch(4 * n, size)

    def products(rows: slice) -> Floats:
        stacked = space[:, : len(y[rows])]
        columns = stacked.reshape(4, n, -1)
        cut(columns, _columns(design, X[rows], used, units, columns[3]), 1.0)
        residual = add_up([y[rows], *levels.reshape(4, -1) @ stacked])
        return slices(*residual) @ stacked.T

    total = add_up(products(slice(start, start + size)) for start in range(0, len(y), size))
    return np.reshape(total, (-1, n))


def _columns(design: Design, X: Floats, used: Indices, units: Floats, out: Floats) -> Floats | None:
    """Fill `out`, (used, rows). Returns what rounding took from it, if anything."""
    first, scales = int(used[0] == 0), 1 / units[:, None]
    out[:first] = scales[:first]
    if design.is_plain:
        picked = X.T if len(used) - first == X.shape[1] else X.T[used[first:] - 1]
        np.multiply(picked, scales[first:], out=out[first:])
        return None

    @cache
    def known(factor: Factor) -> Pair:  # rounding x^10 to float64 would alone cost a fit 7 digits
        return factor.precisely(X[:, design.position[factor.column]], known)

    low = np.zeros_like(out)
    for place in range(first, len(used)):
        out[place], low[place] = reduce(multiply, map(known, design.terms[used[place] - 1].factors))
    known.cache_clear()  # it refers to itself, so it would linger
    out[first:] *= scales[first:]
    return low * scales
