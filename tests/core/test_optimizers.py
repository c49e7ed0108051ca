"""Every way of descending, against a literal loop."""

import pickle
from decimal import Decimal, localcontext

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize

from core import DivergenceError, InputError, MultipleLinearRegression
from tests.loops import cost_of, literal_loop

OPTIMIZERS = ["gd", "momentum", "nesterov", "rmsprop", "adam"]


def houses(seed=0, rows=40, wild=False):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3)) @ (np.eye(3) + 0.4 * rng.normal(size=(3, 3))) + 2
    y = X @ [3, -2, 1] + 10 + rng.normal(size=rows)
    y[:2] += 80 * wild
    return X, y, np.column_stack([(X - X.mean(0)) / X.std(0), np.ones(rows)])


def fitted(rate, steps, X, y, **options):
    return MultipleLinearRegression(rate, steps, scaling="zscore", **options).fit(X, y)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_each_takes_the_loops_steps(optimizer, seed):
    rng, (X, y, A) = np.random.default_rng(seed), houses(seed, wild=True)
    options = {
        "optimizer": optimizer,
        "momentum": [0.9, 0.0, 0.5, 0.99][seed % 4],
        "batch_size": [None, None, 1, 7, 40, 99][rng.integers(6)],
        "schedule": str(rng.choice(["constant", "constant", "step", "1/t"])),
        "cost": str(rng.choice(["half_mse", "mse"])),
        "ridge": float(rng.choice([0, 3])),
        "start": rng.normal(size=4) * rng.choice([0, 9]),
        "seed": seed,
    } | [{}, {}, {"loss": "huber", "delta": 14.0}][seed % 3]
    rate, steps = rng.uniform(0.0002, 0.002 if options["batch_size"] else 0.1), 130
    model = fitted(rate, steps, X, y, **options)
    path, last = literal_loop(A, y, rate, steps, **options)
    assert model.run.parameters_after(np.arange(steps + 1)) == approx(path, rel=1e-7, abs=1e-8)
    assert model.cost_after([0, 9, steps]) == approx(
        [cost_of(A, y, path[t], **options) for t in (0, 9, steps)]
    )
    assert model.predict(X) == approx(A @ path[-1], abs=1e-6)
    update = model.run.update(steps)
    assert update.gradient == approx(last["g"], rel=1e-5, abs=1e-8)
    assert all(
        values == approx(last[name], rel=1e-5, abs=1e-8) for name, values in update.state.items()
    )
    assert update.old - update.rate * update.direction == approx(update.new)
    assert pickle.loads(pickle.dumps(model)).w == approx(model.w)


@pytest.mark.parametrize(("schedule", "cost"), [("constant", "half_mse"), ("1/t", "mse")])
def test_thousands_of_single_rows_are_the_loops(schedule, cost):
    X, y, A = houses(rows=333)
    options = {"batch_size": 1, "schedule": schedule, "cost": cost, "seed": 5}
    path, _ = literal_loop(A, y, 0.02, 9001, **options)
    found = fitted(0.02, 9001, X, y, **options).run.parameters_after(np.arange(9002))
    assert found == approx(path, rel=1e-10, abs=1e-12)


@pytest.mark.parametrize("beta", [0, 0.3, 0.9])
@pytest.mark.parametrize("optimizer", ["momentum", "nesterov"])
@pytest.mark.parametrize("near_limit", [0.004, 0.1, 0.5, 0.98])
def test_momentums_limit_and_step_count_are_the_loops(optimizer, beta, near_limit):
    X, y, A = houses()
    options, steepest = (
        {"optimizer": optimizer, "momentum": beta},
        np.linalg.eigvalsh(A.T @ A / 40)[-1],
    )
    limit = 2 * (1 + beta) / steepest / (1 + 2 * beta if optimizer == "nesterov" else 1)
    with pytest.raises(DivergenceError) as caught:
        fitted(1.001 * limit, 10**6, X, y, **options)
    assert caught.value.stable_rate == approx(limit)
    run = fitted(near_limit * limit, 10**12, X, y, **options).run
    path, _ = literal_loop(A, y, near_limit * limit, int(run.steps_to_converge) + 400, **options)
    away = (path - np.linalg.lstsq(A, y)[0]) @ A.T
    assert np.flatnonzero((away**2).mean(axis=1) > 1e-12 * y.var())[-1] + 1 == run.steps_to_converge
    assert run.verdict == "converged" and run.parameters == approx(path[-1], rel=1e-5)


@pytest.mark.parametrize("optimizer", ["momentum", "nesterov"])
@pytest.mark.parametrize("rate", [1e-14, 0.0026334038989724, 1.0])
def test_momentum_keeps_its_digits_for_a_trillion_steps(optimizer, rate):
    """With λ = 1. The middle rate is where momentum begins to swing."""
    run = fitted(rate, 10**12, [-1, 1], [7, 7], optimizer=optimizer).run
    with localcontext(prec=80):
        a, beta = Decimal(rate), Decimal(0.9)  # noqa: RUF032
        push = (1 + beta, beta**2) if optimizer == "nesterov" else (1, beta)
        step = np.array([[1 - a * push[0], -a * push[1]], [1, beta]])  # on (distance, v)
        for doublings in range(40):
            assert run.parameters_after(2**doublings)[-1] == approx(
                float(7 - 7 * step[0, 0]), rel=1e-9, abs=0
            )
            step = step @ step


@pytest.mark.parametrize("ridge", [0, 30])
@pytest.mark.parametrize("delta", [None, 0.01, 1e3])
def test_hubers_optimum_resists_an_outlier(ridge, delta):
    X, y, A = houses(wild=True)
    objective = fitted(0.5, 1, X, y, loss="huber", ridge=ridge, delta=delta).run.objective
    options = {"loss": "huber", "delta": objective.delta, "ridge": ridge}
    theirs = minimize(
        lambda at: cost_of(A, y, at, **options), objective.optimum + 0.1, method="Powell", tol=1e-12
    )
    assert objective.best_cost == approx(cost_of(A, y, objective.optimum, **options))
    assert objective.best_cost <= theirs.fun + 1e-12
    assert objective.gradient(objective.optimum) == approx(0, abs=1e-9)
    if (delta, ridge) == (None, 0):
        assert 0.8 < objective.delta < 2  # the noise has a σ of 1
        assert fitted(0.5, 2000, X, y, loss="huber").w == approx([3, -2, 1], abs=0.4)


@pytest.mark.parametrize(
    ("options", "rate", "steps", "verdict"),
    [
        ({"optimizer": "adam"}, 1.0, 600, "converged"),
        ({"optimizer": "adam"}, 0.001, 200, "unsettled"),
        ({"optimizer": "adam"}, 1e4, 30, "unsettled"),
        ({"optimizer": "rmsprop"}, 0.1, 2000, "hovering"),
        ({"batch_size": 4}, 0.05, 1000, "hovering"),
        ({"batch_size": 4}, 0.0001, 1000, "unsettled"),
        ({"schedule": "step"}, 0.01, 3000, "unsettled"),
        ({"loss": "huber"}, 0.5, 2000, "converged"),
    ],
)
def test_a_recorded_verdict_says_what_was_seen(options, rate, steps, verdict):
    X, y, _ = houses()
    assert fitted(rate, steps, X, y, **options).run.verdict == verdict


@pytest.mark.parametrize("steps", [500, 50_000])
def test_a_noisy_run_that_blows_up_is_an_error_with_a_remedy(steps):
    X, y, _ = houses()
    with pytest.raises(DivergenceError, match="blown up by step") as caught:
        fitted(3.0, steps, X, y, batch_size=1)
    assert fitted(caught.value.suggested_rate, steps, X, y, batch_size=1).score(X, y) > 0.8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"optimizer": "momentum", "momentum": 1}, "momentum is 1"),
        ({"optimizer": "nesterov", "momentum": -0.1}, "momentum is -0.1"),
        ({"optimizer": "sgd"}, "optimizer is 'sgd'"),
        ({"batch_size": 0}, "batch_size is 0"),
        ({"batch_size": 2.5}, "batch_size is 2.5"),
        ({"schedule": "cosine"}, "schedule is 'cosine'"),
        ({"seed": -1}, "seed is -1"),
        ({"start": [1, 2]}, "start has shape.*4 parameters"),
        ({"start": [1, 2, 3, np.nan]}, "start must hold numbers"),
        ({"loss": "absolute"}, "loss is 'absolute'"),
        ({"loss": "huber", "delta": 0}, "delta is 0"),
        (
            {"optimizer": "adam", "iterations": 10**6 + 1},
            "iterations is 1,000,001.*limit is 1,000,000",
        ),
    ],
)
def test_a_bad_value_is_refused_by_name(options, message):
    X, y, _ = houses()
    with pytest.raises(InputError, match=message):
        MultipleLinearRegression(**options).fit(X, y)
