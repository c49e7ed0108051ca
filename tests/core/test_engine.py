"""The closed form against the literal loop, and against 120-digit arithmetic."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from pytest import approx

from core import Run
from core.examples import examples_of
from core.loop import (
    compute_cost,
    compute_gradient,
    gradient_descent,
    gradient_descent_unvectorised,
)
from core.objective.contours import Slice
from core.objective.criterion import Criterion, Penalty
from core.objective.surface import Surface
from core.scaling import SCALINGS

KINDS = ["ordinary", "badly scaled", "collinear", "under-determined", "many blocks"]


def random_table(rng, kind):
    n = rng.integers(2, 7) + (20 if kind == "many blocks" else 0)
    m = {"under-determined": n, "many blocks": 17_000}.get(kind, rng.integers(12, 60))
    X = rng.normal(size=(m, n)) + rng.normal(size=n)
    y = X @ rng.normal(size=n) + rng.normal(size=m) + 5
    if kind == "badly scaled":
        X *= 10.0 ** rng.uniform(-5, 7, size=n)
    if kind == "collinear":
        X = np.column_stack([X, X[:, 0], 0.3 * X[:, 0] - X[:, 1]])
    return np.asarray(X, order=rng.choice(["C", "F"])), y


def scaled_by_the_book(X, scaling):
    span = X.max(0) - X.min(0)
    return {
        "none": X,
        "max": X / np.abs(X).max(0),
        "minmax": (X - X.min(0)) / span,
        "mean": (X - X.mean(0)) / span,
        "zscore": (X - X.mean(0)) / X.std(0),
        "sample": (X - X.mean(0)) / X.std(0, ddof=1),
    }[scaling]


def surface_of(X, y, scaling="none", cost="half_mse", ridge=0, terms=None):
    return Surface(examples_of(X, y, terms).summary, Criterion(scaling, cost, Penalty(ridge)))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_closed_form_takes_the_loops_steps(kind, scaling, seed):
    rng = np.random.default_rng([seed, KINDS.index(kind), SCALINGS.index(scaling)])
    X, y = random_table(rng, kind)
    cost, ridge = ["half_mse", "mse"][seed % 2], [0, 0, 3.5][seed % 3]
    surface = surface_of(X, y, scaling, cost, ridge)
    run = Run(surface, surface.stable_rate * rng.uniform(0.01, 1.05), int(rng.integers(1, 120)))
    scaled = scaled_by_the_book(X, scaling)
    w, b = gradient_descent(scaled, y, run.rate, run.iterations, cost, ridge)

    assert run.parameters == approx([*w, b], rel=1e-8, abs=1e-11 * np.abs(w).max())
    expected = compute_cost(scaled, y, w, b, cost, ridge)
    assert run.cost_after(run.iterations) == approx(expected, rel=1e-8, abs=1e-18)
    original_w, original_b = run.weights_after(run.iterations)
    assert X @ original_w + original_b == approx(scaled @ w + b, rel=1e-7, abs=1e-8)
    errors = surface.summary.mean_squared_error(original_w, original_b)
    assert errors == approx(np.mean((scaled @ w + b - y) ** 2), rel=1e-7, abs=1e-18)
    slope = np.append(*compute_gradient(scaled, y, w, b, cost, ridge))
    rounding = 1e-12 * np.abs(scaled.T @ y).max()
    assert run.update(run.iterations + 1).gradient == approx(slope, rel=1e-6, abs=rounding)


@pytest.mark.parametrize("seed", range(10))
def test_limit_and_step_count_are_the_loops(seed):
    rng = np.random.default_rng(seed)
    X, y = random_table(rng, "ordinary")
    surface, scaled = surface_of(X, y, "zscore"), scaled_by_the_book(X, "zscore")
    with_ones = np.column_stack([scaled, np.ones(len(y))])
    curvatures = np.linalg.eigvalsh(with_ones.T @ with_ones / len(y))
    assert surface.stable_rate == approx(2 / curvatures[-1])
    assert surface.condition_number == approx(curvatures[-1] / curvatures[0])
    assert 0.09 < surface.suggested_rate / surface.stable_rate < 0.25

    best = np.linalg.lstsq(with_ones, y)[0]
    rate = surface.stable_rate * rng.uniform(0.2, 0.98)
    steps = int(Run(surface, rate, 1).steps_to_converge)

    def converged(count):
        away = np.append(*gradient_descent(scaled, y, rate, count)) - best
        return np.mean((with_ones @ away) ** 2) <= 1e-12 * y.var()

    assert converged(steps) and not converged(steps - 1)
    verdicts = [Run(surface, rate, count).verdict for count in (steps - 1, steps)]
    assert verdicts == ["converging", "converged"]


@pytest.mark.parametrize(("degree", "doublings", "tolerance"), [(13, 10, 1e-11), (4, 39, 1e-6)])
def test_unscaled_polynomials_match_120_digits(degree, doublings, tolerance):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 20, 40)
    y = np.cos(x / 2) + 2
    surface = surface_of(x, y, terms=[f"x1^{power + 1}" for power in range(degree)])
    with localcontext(prec=120):
        rows = np.array([[Decimal(v) ** p for p in (*range(1, degree + 1), 0)] for v in x])
        pull = Decimal(surface.suggested_rate) / len(x)
        keep = np.eye(degree + 1, dtype=int) - pull * (rows.T @ rows)
        position = pull * (rows.T @ np.array([Decimal(v) for v in y]))
        for _ in range(doublings):  # from t steps to 2t
            position, keep = keep @ position + position, keep @ keep
    found = Run(surface, surface.suggested_rate, 2**doublings).parameters
    assert found == approx(position.astype(float), rel=tolerance, abs=0)


def test_the_unvectorised_loop_agrees():
    X, y = random_table(np.random.default_rng(0), "ordinary")
    slow = gradient_descent_unvectorised(X.tolist(), y.tolist(), 0.05, 30)
    assert np.append(*slow) == approx(np.append(*gradient_descent(X, y, 0.05, 30)))


def test_a_contour_has_one_cost():
    X, y = random_table(np.random.default_rng(1), "ordinary")
    surface = surface_of(X, y)
    view = Slice(surface, (0, 1))
    for point in view.contour(2.5, np.array([[9e9, 1e9], [-9e9, -1e9]]))[::7]:
        w = np.append(point, surface.optimum[2:-1])
        assert compute_cost(X, y, w, surface.optimum[-1]) == approx(surface.best_cost + 2.5)


@pytest.mark.parametrize("kind", KINDS)
def test_the_objective_gives_the_loops_cost_and_gradient_anywhere(kind):
    rng = np.random.default_rng(KINDS.index(kind))
    X, y = random_table(rng, kind)
    surface, scaled = surface_of(X, y, "zscore", "mse", 2.5), scaled_by_the_book(X, "zscore")
    *w, b = point = rng.normal(size=X.shape[1] + 1)
    assert surface.cost(point) == approx(compute_cost(scaled, y, np.array(w), b, "mse", 2.5))
    slope = np.append(*compute_gradient(scaled, y, np.array(w), b, "mse", 2.5))
    assert surface.gradient(point) == approx(slope)
    assert surface.gradient(surface.optimum) == approx(0, abs=1e-10)
