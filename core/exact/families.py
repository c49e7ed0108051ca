"""Fit many terms that shrink by family, on all the rows and without each fold, all at once.

A ridge on every term keeps the cross-products well conditioned, so no rank has to be decided.
"""

from itertools import pairwise

import numpy as np

from ..arrays import Floats, Indices
from ..design import Design, check_finite
from ..objective.penalty import Penalty

WEAKEST = 1e-3  # of a family's λ
# Its most, in sums of squares of its least varied term. More would only make descent crawl.
STRONGEST = 100
JITTER = 1e-10  # for each row, on a term that has no λ
EXACT_ROUNDS, SETTLED = 300, 1e-22


class FamilyFits:
    """`ends` cut the rows into folds. Parameters are for centred terms of their family's size."""

    def __init__(self, design: Design, X: Floats, y: Floats, ends: Indices | None = None) -> None:
        self.design, self.y = design, y
        names, sizes = zip(*design.families, strict=True)
        self.names, self._family = np.unique(names, return_inverse=True)
        self._sizes, self.A = np.array(sizes), np.ones((len(y), len(sizes) + 1), order="F")
        self._means = np.empty(len(sizes))
        with np.errstate(all="ignore"):
            for place, term in enumerate(design.terms):  # each while it is still in the cache
                values = term.of(X, design.position)
                self._means[place] = values.mean()
                np.multiply(values - self._means[place], 1 / sizes[place], out=self.A[:, place])
            cuts = [0, *([len(y)] if ends is None else ends)]
            self._folds = [slice(*pair) for pair in pairwise(cuts)]
            products = [self.A[rows].T @ self.A[rows] for rows in self._folds]
        self._products = sum(products[1:], products[0])
        self._without = [self._products - own for own in products if ends is not None]
        if not np.isfinite(self._products).all():
            design.check(X)
        check_finite(y, "y")

    def learn(self, target: Floats, penalty: Penalty, rounds: int) -> Penalty:
        """Each family's λ, by MacKay's updates towards the one that makes `target` likeliest."""
        known, pull = dict(penalty.families), (target := target - target.mean()) @ self.A
        strengths = np.array([known.get(name, 10.0) for name in self.names])
        most = np.full(len(self.names), np.inf)
        np.minimum.at(most, self._family, STRONGEST * np.maximum(self._products.diagonal()[:-1], 1))
        for _ in range(rounds):
            ridges = np.append(strengths[self._family], 0)
            inverse = np.linalg.inv(self._products + np.diag(ridges))
            w = inverse @ pull
            used = np.bincount(self._family, (1 - ridges * inverse.diagonal())[:-1])
            left = max(target @ target - w @ pull - w**2 @ ridges, 1e-12 * target @ target, 1e-300)
            noise = left / max(len(target) - 1 - used.sum(), 1)
            sizes = np.maximum(np.bincount(self._family, w[:-1] ** 2), 1e-300)
            with np.errstate(over="ignore"):
                strengths = np.clip(used * noise / sizes, WEAKEST, most)
        return Penalty(families=tuple(zip(self.names.tolist(), strengths.tolist(), strict=True)))

    def squared(self, target: Floats, penalty: Penalty) -> Floats:
        """The least-squares parameters from all the rows."""
        shrunk = self._products + np.diag(self._ridges(penalty))
        return np.asarray(np.linalg.solve(shrunk, target @ self.A), float)

    def fit(self, penalty: Penalty, delta: float | None, rounds: int = EXACT_ROUNDS) -> Floats:
        """(1 + folds, parameters). `delta` is Huber's δ, or None for the squared error."""
        ridges, A, y = self._ridges(penalty), self.A, self.y
        inverses = np.linalg.inv(np.array([self._products, *self._without]) + np.diag(ridges))
        counts = np.ones((len(inverses), len(y)))
        for own, rows in zip(counts[1:], self._folds, strict=False):
            own[rows] = 0
        delta = delta or np.inf
        parameters = np.matvec(inverses, counts * (tamed(y) if delta < np.inf else y) @ A)
        errors, direction = parameters @ A.T - y, np.zeros_like(parameters)
        last, last_size = direction, np.full(len(counts), np.inf)
        # Conjugate gradients, with the squared error's curvature standing in for Huber's.
        for _ in range(rounds if delta < np.inf else min(rounds, 2)):
            pulls = counts * errors.clip(-delta, delta)
            gradient = pulls @ A + ridges * parameters
            newton = np.matvec(inverses, gradient)
            size = np.vecdot(gradient, newton) + 1e-300
            if (size <= SETTLED * np.vecdot(pulls, pulls) + 1e-300).all():
                break
            carried = np.maximum(np.vecdot(gradient - last, newton) / last_size, 0)
            direction, last, last_size = carried[:, None] * direction - newton, gradient, size
            change = direction @ A.T
            for _ in range(3):  # each of these moves can only lower the cost
                weights = counts * change / np.maximum(np.abs(errors) / delta, 1)
                slope = np.vecdot(weights, errors) + np.vecdot(ridges * parameters, direction)
                bend = np.vecdot(weights, change) + direction**2 @ ridges + 1e-300
                length = (slope / bend)[:, None]
                parameters, errors = parameters - length * direction, errors - length * change
        return np.asarray(parameters)

    def out_of_fold(self, parameters: Floats) -> Floats:
        """Each row's prediction by the fit that did not see it."""
        pairs = zip(self._folds, parameters[1:], strict=True)
        return np.concatenate([self.A[rows] @ own for rows, own in pairs])

    def weights(self, parameters: Floats) -> tuple[Floats, float]:
        """(w, b) in the data's own units."""
        w = parameters[:-1] / self._sizes
        return w, float(parameters[-1] - w @ self._means)

    def _ridges(self, penalty: Penalty) -> Floats:
        ridges = penalty.by_family(self.design.families) / self._sizes**2
        return np.append(np.where(ridges > 0, ridges, JITTER * len(self.y)), 0)


def tamed(y: Floats) -> Floats:
    """With wild values brought in, as a place for a robust fit to start."""
    low, high = np.quantile(y, [0.05, 0.95])
    return np.clip(y, low - (high - low) / 2, high + (high - low) / 2) if high > low else y
