"""Gradient descent as the textbook writes it. `descent/` takes the same steps without looping."""

import numpy as np

from .arrays import Floats
from .objective.criterion import Cost, factor_of


def compute_cost(
    X: Floats, y: Floats, w: Floats, b: float, cost: Cost = "half_mse", ridge: float = 0.0
) -> float:
    """J(w, b) = (Σe² + λΣw²) / 2m, or twice that for "mse"."""
    errors = X @ w + b - y
    return float(factor_of(cost) * (errors @ errors + ridge * w @ w) / len(y))


def compute_gradient(
    X: Floats, y: Floats, w: Floats, b: float, cost: Cost = "half_mse", ridge: float = 0.0
) -> tuple[Floats, float]:
    """dJ/dw = (Xᵀe + λw) / m and dJ/db = Σe / m, or twice those for "mse"."""
    errors = X @ w + b - y
    per_row = 2 * factor_of(cost) / len(y)
    return per_row * (X.T @ errors + ridge * w), per_row * float(errors.sum())


def gradient_descent(
    X: Floats, y: Floats, rate: float, iterations: int, cost: Cost = "half_mse", ridge: float = 0.0
) -> tuple[Floats, float]:
    """Start at zero and step downhill. X is (rows, terms), already scaled."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(iterations):
        dj_dw, dj_db = compute_gradient(X, y, w, b, cost, ridge)
        w, b = w - rate * dj_dw, b - rate * dj_db  # all at once, from the old values
    return w, b


def gradient_descent_unvectorised(
    X: list[list[float]], y: list[float], rate: float, iterations: int
) -> tuple[list[float], float]:
    """The same for "half_mse", one multiplication at a time."""
    m, n = len(X), len(X[0])
    w, b = [0.0] * n, 0.0
    for _ in range(iterations):
        dj_dw, dj_db = [0.0] * n, 0.0
        for i in range(m):
            error = b - y[i]
            for j in range(n):
                error += w[j] * X[i][j]
            for j in range(n):
                dj_dw[j] += error * X[i][j] / m
            dj_db += error / m
        w, b = [w[j] - rate * dj_dw[j] for j in range(n)], b - rate * dj_db
    return w, b
