"""The weights and the cross-validated error along a whole range of penalties."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..design import Design
from ..errors import InputError
from ..scaling import Scaler, Scaling
from .lasso import lasso_path
from .moments import moments
from .summary import Summary, check_moments

Kind = Literal["lasso", "ridge"]
COUNT = 100
LASSO_RANGE = 1e-3  # from the λ that leaves no weight, down to this share of it


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    penalties: Floats  # λ, from the largest down
    w: Floats  # (penalties, terms), in the data's own units, from all the rows
    b: Floats
    cv_error: Floats  # the mean squared error of each row, predicted from the other folds
    terms: list[str]

    @property
    def best(self) -> float:
        return float(self.penalties[self.cv_error.argmin()])


def path_of(
    design: Design, X: Floats, y: Floats, kind: Kind, folds: int, scaling: Scaling, seed: int
) -> PenaltyPath:
    """Each row is read once. A fold's λ is in proportion to its rows."""
    if kind not in ("lasso", "ridge"):
        raise InputError(f"penalty is {kind!r}. Use 'lasso' or 'ridge'.")
    if not (isinstance(folds, Integral) and 2 <= folds <= len(y)):
        raise InputError(f"folds is {folds!r}. Use a whole number from 2 to the {len(y):,} rows.")
    fold = np.random.RandomState(seed).permutation(len(y)) % folds
    parts = [np.flatnonzero(fold == each) for each in range(folds)]
    with np.errstate(all="ignore"):
        found = [moments(design, X[rows], y[rows]) for rows in parts]
        means, spreads, lows, highs = map(np.array, zip(*found, strict=True))
        counts = np.array([len(rows) for rows in parts])
        mean, spread = _pooled(counts, means, spreads)
    lows, highs = lows.min(axis=0), highs.max(axis=0)
    constant = check_moments(design, X, y, spread, lows, highs)
    sizes = np.sqrt(spread.diagonal())[None]  # all that a scaling needs of the factor
    whole = Summary(len(y), mean[:-1], lows, highs, mean[-1], sizes, np.arange(0))
    scale = np.append(~constant / Scaler.of(whole, scaling).divisor, 1)
    penalties = _penalties(kind, spread * scale * scale[:, None])

    def fit(mean: Floats, spread: Floats) -> tuple[Floats, Floats]:
        scaled = spread * scale * scale[:, None]
        solve = lasso_path if kind == "lasso" else _ridge_path
        w = solve(scaled[:-1, :-1], scaled[:-1, -1], penalties) * scale[:-1]
        return w, mean[-1] - w @ mean[:-1]

    error = np.zeros(COUNT)
    for each in range(folds):
        w, b = fit(*_pooled(counts * (np.arange(folds) != each), means, spreads))
        misses = np.column_stack([w, -np.ones(COUNT)])
        own = np.vecdot(misses @ spreads[each], misses) + (misses @ means[each] + b) ** 2
        error += counts[each] / len(y) * np.maximum(own, 0)
    return PenaltyPath(penalties * len(y), *fit(mean, spread), error, [*map(str, design.terms)])


def _pooled(counts: Floats, means: Floats, spreads: Floats) -> tuple[Floats, Floats]:
    shares = counts / counts.sum()
    mean = shares @ means
    return mean, np.tensordot(shares, spreads, 1) + (means - mean).T * shares @ (means - mean)


def _penalties(kind: Kind, spread: Floats) -> Floats:
    """For each row."""
    varies = spread.diagonal()[:-1] > 0
    variances = spread.diagonal()[:-1][varies] if varies.any() else np.ones(1)
    if kind == "lasso":
        pulls = np.abs(spread[:-1, -1])
        if not pulls.any():
            return np.geomspace(1, LASSO_RANGE, COUNT)
        # Unscaled, it must go low enough for the term with the least spread to have a weight.
        least = (pulls[varies] / np.sqrt(variances)).max() * np.sqrt(variances.min())
        return np.geomspace(pulls.max(), LASSO_RANGE * least, COUNT)
    return np.geomspace(100 * variances.max(), 1e-5 * variances.min(), COUNT)


def _ridge_path(G: Floats, c: Floats, penalties: Floats) -> Floats:
    sizes = np.sqrt(G.diagonal())
    if sizes.max() > 1e3 * sizes[sizes > 0].min(initial=np.inf):  # small eigenvalues would be lost
        return np.array([np.linalg.solve(G + each * np.eye(len(c)), c) for each in penalties])
    variances, axes = np.linalg.eigh(G)
    return np.asarray(c @ axes / (np.maximum(variances, 0) + penalties[:, None]) @ axes.T)
