"""How much each feature matters, and what it does, whatever terms it has.

All of it is on the scale of the fit, which is the log for a log target. X holds encoded rows.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..engine import Bell, Design, Floats, Indices
from ..features import Feature
from .formula import Formula

CURVE_POINTS, MOST_LEVELS = 50, 12


@dataclass(frozen=True)
class Importance:
    features: tuple[str, ...]  # latitude and longitude go together
    size: float  # the root mean square of the move when its values are shuffled, over √2


@dataclass(frozen=True, eq=False)
class Curve:
    at: Floats | list[str]  # values of the feature's column, or levels
    change: Floats  # from the average house


def ranked(model: Formula, X: Floats) -> list[Importance]:
    place = located_by(model)
    groups = [place] * bool(place) + [(f.name,) for f in model.features if f.name not in place]
    found = []
    for group in groups:
        part, moved = _Part(model, group), X.copy()
        moved[:, part.columns] = X[np.random.RandomState(0).permutation(len(X))][:, part.columns]
        size = np.sqrt(np.mean((part.of(moved) - part.of(X)) ** 2) / 2)
        found.append(Importance(group, float(np.nan_to_num(size))))
    return sorted(found, key=lambda each: -each.size)


def curve(model: Formula, X: Floats, feature: Feature) -> Curve:
    """The mean fit if every house had that value, and its own in all else."""
    part = _Part(model, [feature.name])
    own = X[:, part.columns]
    at: Floats | list[str]
    if feature.kind == "category":
        counts = np.append(own.sum(axis=0), len(own) - own.sum())
        order = [i for i in np.argsort(-counts, kind="stable")[:MOST_LEVELS].tolist() if counts[i]]
        names = [*feature.weighted_levels, feature.reference]
        values, at = np.eye(len(counts), own.shape[1])[order], [names[i] for i in order]
    else:
        seen = np.unique(own[:, 0])
        if len(seen) > 12:
            low, high = np.quantile(own[:, 0], [0.005, 0.995], method="nearest")
            low, high = (low, high) if low < high else (seen[0], seen[-1])
            seen = np.linspace(low, high, CURVE_POINTS)
        values = seen[:, None] * np.eye(1, own.shape[1])
        at = [("no", "yes")[int(each)] for each in seen] if feature.kind == "yes/no" else seen
    means = part.averaged(X, np.vstack([values, own]))
    return Curve(at, means[: len(values)] - means[len(values) :].mean())


def effect_at_each(model: Formula, X: Floats, names: Collection[str]) -> Floats:
    """What each row's own values of these features do, as a curve would show it."""
    part = _Part(model, names)
    means = part.averaged(X, X[:, part.columns])
    return np.asarray(means - means.mean())


def located_by(model: Formula) -> tuple[str, ...]:
    owner = {column: feature.name for feature in model.features for column in feature.columns}
    bumps = (term for term in model.design.terms if isinstance(term.factors[0], Bell))
    return next((tuple(owner[factor.column] for factor in term.factors) for term in bumps), ())


class _Part:
    """The terms that some features are in."""

    def __init__(self, model: Formula, names: Collection[str]) -> None:
        own = [column for f in model.features if f.name in names for column in f.columns]
        self.columns: Indices = np.array([model.design.position[column] for column in own], int)
        self._model, inside, terms = model, set(own), model.design.terms
        self._alone = [i for i, term in enumerate(terms) if term.columns <= inside]
        self._mixed = [
            i for i, term in enumerate(terms) if term.columns & inside and term.columns - inside
        ]

    def of(self, X: Floats) -> Floats:
        return self._sum(self._alone + self._mixed, X)

    def averaged(self, X: Floats, values: Floats) -> Floats:
        """For each row of values, the mean over houses that are given those values."""
        rows = np.zeros((len(values), X.shape[1]), order="F")
        rows[:, self.columns] = values
        total, position = self._sum(self._alone, rows), self._model.design.position
        for index in self._mixed:  # a product's other factors are the houses' own
            factors = self._model.design.terms[index].factors
            ours = [each for each in factors if position[each.column] in self.columns]
            theirs = [each.of(X[:, position[each.column]]) for each in factors if each not in ours]
            given = np.prod([each.of(rows[:, position[each.column]]) for each in ours], axis=0)
            total += self._model.w[index] * np.prod(theirs, axis=0).mean() * given
        return total

    def _sum(self, places: list[int], X: Floats) -> Floats:
        design = Design(
            self._model.design.names, tuple(self._model.design.terms[i] for i in places)
        )
        return np.asarray(design.matrix(X) @ self._model.w[places])
