"""Descent as PyTorch's documentation writes it, with none of the project's code."""

import numpy as np


def cost_of(A, y, theta, cost="half_mse", ridge=0, delta=np.inf, **_):
    size = np.abs(A @ theta - y)
    losses = [e * e if e <= delta else 2 * delta * e - delta**2 for e in size]
    return (
        (sum(losses) + ridge * theta[:-1] @ theta[:-1]) / len(y) / (2 if cost == "half_mse" else 1)
    )


def literal_loop(A, y, rate, steps, optimizer="gd", momentum=0.9, batch_size=None, **options):
    """The parameters at each step, and the last step's gradient and state."""
    m, n = A.shape
    theta, v, s = np.array(options.get("start", np.zeros(n)), float), np.zeros(n), np.zeros(n)
    random, waiting, path = np.random.RandomState(options.get("seed", 0)), [], [theta]
    delta, double = options.get("delta", np.inf), 2 if options.get("cost") == "mse" else 1
    for t in range(1, steps + 1):
        waiting = waiting or list(random.permutation(m))
        rows, waiting = waiting[: batch_size or m], waiting[batch_size or m :]
        g = A[rows].T @ np.clip(A[rows] @ theta - y[rows], -delta, delta) / len(rows)
        g = double * (g + options.get("ridge", 0) * np.append(theta[:-1], 0) / m)
        hold = double * options.get("lasso", 0) / m
        for j in range(n - 1):
            g[j] += hold * np.sign(theta[j]) if theta[j] else -max(-hold, min(g[j], hold))
        if optimizer in ("momentum", "nesterov"):
            v = momentum * v + g
            direction = v if optimizer == "momentum" else g + momentum * v
        elif optimizer == "rmsprop":
            s = 0.99 * s + 0.01 * g * g
            direction = g / (np.sqrt(s) + 1e-8)
        elif optimizer == "adam":
            v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g * g
            direction = v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
        else:
            direction = g
        shrink = {"constant": 1, "step": 2 ** ((t - 1) // 50), "1/t": 1 + (t - 1) / 50}
        theta = theta - rate / shrink[options.get("schedule", "constant")] * direction
        if hold:
            theta[:-1][theta[:-1] * path[-1][:-1] < 0] = 0
        path.append(theta)
    return np.array(path), {"g": g, "v": v, "s": s, "rows": rows}
