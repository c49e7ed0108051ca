"""What is left of a column after its fit by others. Only the rows can show a tiny leftover."""

from dataclasses import replace

import numpy as np

from ..arrays import EPSILON, Floats, Indices, lengths
from ..design import Design
from .cholesky import Cholesky
from .moments import shifted_blocks
from .rank import TOLERANCE

NEGLIGIBLE = 1e-9  # a part of a sum, beside the whole. The cross-products leave such noise


def as_sums(
    design: Design,
    X: Floats,
    y: Floats,
    means: Floats,
    covariance: Floats,
    cholesky: Cholesky,
    suspects: Indices,
) -> Floats | None:
    """(kept, suspects): how much of each kept term makes each suspect. None if that is in doubt."""
    kept, deviations = cholesky.kept, np.sqrt(covariance.diagonal())
    rough = _rough_fit(covariance, cholesky, suspects)
    parts = np.abs(rough) * deviations[kept, None] / deviations[suspects]
    unexplained = 1 - (lengths((cholesky.triangle @ rough).T) / deviations[suspects]) ** 2
    if (unexplained > 1000 * EPSILON * (1 + lengths(parts.T) ** 2)).any():
        return None  # the cross-products already show that a term is only nearly dependent

    # A sum mostly has few parts, and only those columns need be read again.
    is_part = (parts > NEGLIGIBLE).any(axis=1)
    if not (few := Cholesky.of(covariance, kept[is_part])):
        return None
    sums = np.zeros_like(rough)
    sums[is_part], left = fit_from_rows(design, X, y, means, covariance, few, suspects)

    # The test of `drop_dependent`, which is left to decide anything near its tolerance.
    sizes = np.hypot(deviations, means)
    are_dependent = left <= TOLERANCE / 2 * np.hypot(sizes[suspects], lengths(sums.T * sizes[kept]))
    are_independent = 2 * TOLERANCE * lengths(cholesky.inverse.T * sizes[kept]) < 1
    return sums if are_dependent.all() and are_independent.all() else None


def fit_from_rows(
    design: Design,
    X: Floats,
    y: Floats,
    means: Floats,
    covariance: Floats,
    cholesky: Cholesky,
    wanted: Indices,
) -> tuple[Floats, Floats]:
    """For some of [terms, y]: their weights on the earlier kept terms, and the leftovers' σ."""
    kept, w = cholesky.kept, _rough_fit(covariance, cholesky, wanted)
    recipes = np.zeros((len(means), len(wanted)))
    recipes[wanted], recipes[kept] = np.eye(len(wanted)), -w

    read = np.union1d(kept, [*wanted, len(means) - 1])
    if len(read) < len(means):
        design = replace(design, terms=tuple(design.terms[i] for i in read[:-1]), families=())
    products, squares = np.zeros((len(read) + 1, len(wanted))), np.zeros(len(wanted))
    for _, centred in shifted_blocks(design, X, y, means[read]):
        leftovers = recipes[read].T @ centred[:, :-1].T
        products += (leftovers @ centred).T / len(y)
        squares += np.vecdot(leftovers, leftovers) / len(y)

    # Some of what is left comes from the rough weights' own errors.
    missed = (kept[:, None] < wanted) * (cholesky.inverse.T @ products[read.searchsorted(kept)])
    left = squares - products[-1] ** 2 - lengths(missed.T) ** 2
    return w + cholesky.inverse @ missed, np.sqrt(np.maximum(left, 0))


def _rough_fit(covariance: Floats, cholesky: Cholesky, wanted: Indices) -> Floats:
    is_earlier = cholesky.kept[:, None] < wanted
    along = is_earlier * cholesky.coordinates(covariance[:, wanted][cholesky.kept])
    return np.asarray(cholesky.inverse @ along)
