"""Answers worked out from the `sales` table with none of the project's code."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import statsmodels.api as sm

FEATURES = ["area", "rooms", "garden"]


@dataclass
class Book:
    """The default split, gaps filled with the training median, and z-scores."""

    sales: pd.DataFrame
    log: bool = False

    def __post_init__(self):
        held = np.random.RandomState(0).permutation(len(self.sales))[: len(self.sales) // 5]
        is_held = np.isin(np.arange(len(self.sales)), held)
        self.training, self.held = self.sales[~is_held], self.sales[is_held]
        self.X, self.y = self.numbers(self.training), self.target(self.training)
        self.ols = sm.OLS(self.y, sm.add_constant(self.X, prepend=False)).fit()
        self.Z = self.scaled(self.X)

    def numbers(self, rows, learnt_from=None):
        median = (self.training if learnt_from is None else learnt_from)["area"].median()
        return np.column_stack(
            [rows["area"].fillna(median), rows["rooms"], rows["garden"] == "yes"]
        )

    def target(self, rows):
        return (np.log if self.log else np.asarray)(rows["SalePrice"].to_numpy())

    def scaled(self, X):
        return with_ones((X - self.X.mean(0)) / self.X.std(0))

    def fitted(self, rows):
        return with_ones(self.numbers(rows)) @ self.ols.params

    def original(self, scaled):
        w = scaled[:-1] / self.X.std(0)
        return np.append(w, scaled[-1] - w @ self.X.mean(0))

    def folds(self, count):
        fold = np.random.RandomState(0).permutation(len(self.training)) % count
        return [(self.training[fold != k], self.training[fold == k]) for k in range(count)]


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def descend(A, y, rate, steps):
    """The parameters at steps 0 to `steps`."""
    path = [np.zeros(A.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - rate * A.T @ (A @ path[-1] - y) / len(y))
    return np.array(path)


def cost(A, y, parameters):
    return np.mean((parameters @ A.T - y) ** 2, axis=-1) / 2


def curvatures(A):
    return np.linalg.eigvalsh(A.T @ A / len(A))


def steps_to_converge(A, y, rate):
    away, steps = np.linalg.lstsq(A, y)[0], 0
    while np.mean((A @ away) ** 2) > 1e-12 * y.var():
        away, steps = away - rate * A.T @ (A @ away) / len(y), steps + 1
    return steps


def read(text):
    return float(text.replace(",", "").replace("−", "-").rstrip("%."))
