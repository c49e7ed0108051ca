"""Which columns a fit is drawn over."""

import numpy as np

from tabular.prepare import Problem

from ..sampling import sample

JUDGED_ROWS = 400


def number_columns(problem: Problem) -> list[str]:
    return [feature.columns[0] for feature in problem.data.features if feature.kind != "category"]


def by_strength(problem: Problem) -> list[str]:
    """The number columns, from the one that goes most closely with the target."""
    names, rows = number_columns(problem), sample(len(problem.y), JUDGED_ROWS)
    X = problem.X[rows][:, [problem.design.position[name] for name in names]]
    X, y = X - X.mean(axis=0), problem.y[rows] - problem.y[rows].mean()
    strength = np.abs(y @ X) / np.maximum(np.linalg.norm(X, axis=0), 1e-300)
    two_valued = ((X.min(axis=0) == X) | (X.max(axis=0) == X)).all(axis=0)
    strength[two_valued] /= 4  # a yes/no makes a poor axis
    return [names[index] for index in np.argsort(-strength, kind="stable")]


def strongest_columns(problem: Problem) -> list[str]:
    """The two strongest, in the features' order."""
    return sorted(by_strength(problem)[:2], key=number_columns(problem).index)


def fit_columns(problem: Problem, first: str, second: str) -> list[str]:
    """Up to two: the user's choices where they are columns, or else the strongest."""
    names, best = number_columns(problem), strongest_columns(problem)
    if not best:
        return []
    if first not in names:
        first = next((name for name in best if name != second), best[0])
    seconds = [name for name in (second, *best) if name in names and name != first]
    return [first, *seconds[:1]]
