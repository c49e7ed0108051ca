"""The exact optimum: the weights that gradient descent is heading for."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import EPSILON, Floats, Indices, lengths
from ..design import Design
from ..objective.criterion import Criterion
from ..scaling import Scaler
from .lasso import lasso_path
from .rank import drop_dependent
from .refinement import refine
from .summary import Summary

# Refinement reads the rows again. Up to this size it runs whenever a 13th digit is in doubt;
# above it, only when a term's variance inflation factor is past the next figure.
CHEAP_CELLS = 200_000
WELL_CONDITIONED = 1000


@dataclass(frozen=True, eq=False)
class ExactFit:
    design: Design
    summary: Summary
    w: Floats
    b: float
    used: Indices  # the columns of [1, terms] that have a weight
    inverse: Floats  # inverse @ inverse.T is (XᵀX / m)⁻¹ for those columns, if there is no penalty
    is_sparse: bool = False  # whether a lasso chose the terms

    @property
    def terms(self) -> list[str]:
        """What each of `w` multiplies."""
        return [str(term) for term in self.design.terms]

    @property
    def dependent(self) -> list[str]:
        """Terms that add nothing to the earlier ones. Their weights are 0."""
        used = range(len(self.w) + 1) if self.is_sparse else set(self.used.tolist())
        return [str(term) for index, term in enumerate(self.design.terms, 1) if index not in used]

    def predict(self, X: ArrayLike) -> Floats:
        return self.design.predict(X, self.w, self.b)


def solve(design: Design, summary: Summary, intercept: bool, criterion: Criterion) -> ExactFit:
    """The optimum from the summary alone: as accurate as its float64 factor allows."""
    if criterion.penalty.lasso:
        w, b = lasso_weights(summary, criterion, intercept)
        used = np.flatnonzero(np.append(intercept, w))
        return ExactFit(design, summary, w, b, used, np.empty((0, 0)), is_sparse=True)
    if intercept and not criterion.penalty and summary.inverse is not None:
        return _from_inverse(design, summary, summary.inverse)
    rows, n = uncentred_factor(summary), len(summary.means)
    if criterion.penalty:
        penalty = _penalty(summary, criterion)
        rows = np.vstack([rows, np.eye(n + 1, n + 2) * np.sqrt(penalty / summary.count)[:, None]])
    if intercept and not criterion.penalty:
        used = np.append(0, summary.independent + 1)
        triangle = rows[:, np.append(used, -1)]
    else:
        first = 0 if intercept else 1
        reduced, kept = drop_dependent(rows[:, first:], np.zeros(n + 1 - first))
        used, triangle = kept + first, reduced[:, np.append(kept, -1)]
    # On a triangle, `solve` is plain back substitution.
    both = np.linalg.solve(
        triangle[:-1, :-1], np.column_stack([np.eye(len(used)), triangle[:-1, -1]])
    )
    return _fit(design, summary, used, both[:, :-1], both[:, -1])


def _from_inverse(design: Design, summary: Summary, centred: Floats) -> ExactFit:
    """The plain fit, where the summary has already inverted its triangle."""
    kept, rows = summary.independent, summary.factor[:-1]
    w = np.zeros(len(summary.means))
    for _ in range(2):  # the second time makes up for the rounding of the first
        w[kept] += centred @ (rows[:, -1] - rows[:, :-1] @ w)
    inverse = np.zeros((len(kept) + 1,) * 2, order="F")
    inverse[0, 0], inverse[0, 1:], inverse[1:, 1:] = 1, -summary.means[kept] @ centred, centred
    b = float(summary.target_mean - w @ summary.means)
    return ExactFit(design, summary, w, b, np.append(0, kept + 1), inverse)


def lasso_weights(
    summary: Summary, criterion: Criterion, intercept: bool = True
) -> tuple[Floats, float]:
    """(w, b) in the data's own units."""
    divisor, penalty = Scaler.of(summary, criterion.scaling).divisor, criterion.penalty
    rows = uncentred_factor(summary)[int(intercept) :, 1:] / np.append(divisor, 1)
    shrinking = np.diag(np.sqrt(penalty.on(summary.families, divisor).ridge / summary.count))
    terms, target = np.vstack([rows, shrinking])[:, :-1], np.append(rows[:, -1], 0 * shrinking[0])
    level = penalty.lasso / summary.count
    (w,) = lasso_path(terms.T @ terms, target @ terms, np.array([level]))
    # The path settles which weights there are, and their signs. This finds their last digits.
    basis, triangle = np.linalg.qr(terms[:, w != 0])
    pull = np.linalg.solve(triangle.T, level * np.sign(w[w != 0]))
    w[w != 0] = np.linalg.solve(triangle, target @ basis - pull)
    w /= divisor
    return w, float(summary.target_mean - w @ summary.means) if intercept else 0.0


def polish(fit: ExactFit, X: Floats, y: Floats, criterion: Criterion) -> ExactFit:
    """Go back to the rows for the last digits, where the summary may have lost some."""
    summary, used = fit.summary, fit.used
    if not len(used) or fit.is_sparse:
        return fit
    solution = np.append(fit.b, fit.w)[used]
    bounds = np.append(1, np.maximum(-summary.lows, summary.highs))[used]
    reach = lengths(fit.inverse)  # how far each weight moves for an error in y
    spreads = np.append(0, summary.deviations)[used] if used[0] == 0 else bounds
    inflation = max(1.0, float((reach * spreads).max()) ** 2)
    noise = EPSILON * (np.abs(solution) @ bounds + np.sqrt(summary.target_variance))
    in_doubt = (noise * np.sqrt(inflation) * reach > 5e-14 * np.abs(solution)).any()
    if not in_doubt or (len(y) * len(used) > CHEAP_CELLS and inflation <= WELL_CONDITIONED):
        return fit
    penalty = _penalty(summary, criterion)[used]
    is_fast = summary.inverse is not None
    solution = refine(fit.design, X, y, used, bounds, penalty, fit.inverse, solution, is_fast)
    return _fit(fit.design, summary, used, fit.inverse, solution)


def uncentred_factor(summary: Summary) -> Floats:
    """A few rows with the same mean cross-products as [1, terms, y]."""
    rows = np.zeros((len(summary.factor) + 1, len(summary.means) + 2))
    rows[0, 0], rows[0, 1:-1], rows[0, -1] = 1, summary.means, summary.target_mean
    rows[1:, 1:] = summary.factor
    return rows


def _penalty(summary: Summary, criterion: Criterion) -> Floats:
    """The ridge penalty on each of [b, w...] in the data's own units."""
    divisor = Scaler.of(summary, criterion.scaling).divisor
    return np.append(0, criterion.penalty.on(summary.families, divisor).ridge[:-1] * divisor**2)


def _fit(
    design: Design, summary: Summary, used: Indices, inverse: Floats, solution: Floats
) -> ExactFit:
    everything = np.zeros(len(design.terms) + 1)
    everything[used] = solution
    return ExactFit(design, summary, everything[1:], float(everything[0]), used, inverse)
