"""The lasso, the penalty paths and shrinkage by family, against scikit-learn and by hand."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats
from sklearn.linear_model import Lasso, Ridge

from core import InputError, MultipleLinearRegression, least_squares, penalty_path
from core.design import Design
from core.exact.families import FamilyFits
from core.exact.inference import f_tail
from core.examples import Examples
from core.objective.criterion import Criterion
from core.objective.penalty import Penalty
from core.objective.surface import Surface
from core.terms import Term
from tests.loops import cost_of, literal_loop

EXACTLY = {"tol": 1e-15, "max_iter": 10**6}


def rows(seed, m=60, n=8):
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(m, n)) + rng.normal(size=(m, 1))) * rng.uniform(0.5, 3, n) + rng.normal(
        size=n
    )
    return X, X @ (rng.normal(size=n) * (rng.random(n) < 0.6)) + 4 + rng.normal(size=m)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("intercept", [True, False])
def test_the_lasso_is_scikit_learns(seed, intercept):
    X, y = rows(seed, *[(60, 8), (15, 25), (200, 40)][seed % 3])
    penalty = [0.5, 5, 60, 1e5][seed % 4]
    ours = least_squares(X, y, intercept=intercept, lasso=penalty)
    theirs = Lasso(penalty / len(y), fit_intercept=intercept, **EXACTLY).fit(X, y)
    assert (ours.w, ours.b) == (approx(theirs.coef_, abs=1e-8), approx(theirs.intercept_, abs=1e-8))
    assert list(ours.w == 0) == list(theirs.coef_ == 0) and not ours.dependent


@pytest.mark.parametrize("seed", range(20))
def test_repeated_and_constant_terms_leave_the_lasso_at_its_optimum(seed):
    X, y = rows(seed, 40)
    levels = np.eye(4)[np.random.default_rng(seed).integers(0, 4, 40)]
    X = np.column_stack([X, X[:, 0], X[:, 1] + X[:, 2], levels, np.ones(40), -X[:, 3]])
    fit = least_squares(X, y, lasso=0.3, ridge=seed % 2, scaling="zscore")
    sigma = np.where(X.std(0) > 0, X.std(0), 1)
    pulls = (X - X.mean(0)).T @ (y - fit.predict(X)) / sigma - seed % 2 * fit.w * sigma
    assert pulls[fit.w != 0] == approx(0.3 * np.sign(fit.w[fit.w != 0]))
    assert np.abs(pulls).max() < 0.3 + 1e-8


@pytest.mark.parametrize("kind", ["lasso", "ridge"])
@pytest.mark.parametrize("stretch", [1, 1e5])
def test_a_path_has_each_penaltys_weights_and_cross_validated_error(kind, stretch):
    X, y = rows(1, 53)
    X[:, 0] *= stretch
    path, fold = (
        penalty_path(X, y, kind, folds=4, seed=2),
        np.random.RandomState(2).permutation(53) % 4,
    )

    def fitted(penalty, kept):
        share = penalty / 53
        model = (
            Lasso(share, **EXACTLY) if kind == "lasso" else Ridge(share * kept.sum(), solver="svd")
        )
        return model.fit(X[kept], y[kept])

    for place in (0, 30, 99):
        whole = fitted(path.penalties[place], fold >= 0)
        assert np.append(path.w[place], path.b[place]) == approx(
            [*whole.coef_, whole.intercept_], abs=1e-7
        )
        errors = [
            fitted(path.penalties[place], fold != k).predict(X[fold == k]) - y[fold == k]
            for k in range(4)
        ]
        assert path.cv_error[place] == approx(np.mean(np.hstack(errors) ** 2))
    assert (
        path.best == path.penalties[path.cv_error.argmin()] and (np.diff(path.penalties) < 0).all()
    )
    assert kind == "ridge" or (not path.w[0].any() and path.w[1].any())


def test_a_paths_best_penalty_means_the_same_to_the_exact_fit():
    X, y = rows(3)
    path = penalty_path(X, y, scaling="zscore", terms=["x1", "x2^2", "x3*x4"])
    fit = least_squares(X, y, path.terms, lasso=path.best, scaling="zscore")
    assert fit.w == approx(path.w[path.cv_error.argmin()])


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam"])
@pytest.mark.parametrize("more", [{}, {"batch_size": 7, "cost": "mse"}, {"ridge": 3.0}])
def test_descent_under_the_lasso_takes_the_loops_steps(optimizer, more):
    X, y = rows(4)
    model = MultipleLinearRegression(0.003, 60, lasso=25.0, optimizer=optimizer, **more).fit(X, y)
    A = np.c_[X, np.ones(60)]
    path = literal_loop(A, y, 0.003, 60, optimizer, lasso=25, **more)[0]
    assert model.run.parameters_after(np.arange(61)) == approx(path, abs=1e-9)
    added = 25 * np.abs(path[-1][:-1]).sum() / 60 * (2 if "cost" in more else 1)
    assert model.cost_after(60) == approx(cost_of(A, y, path[-1], **more) + added)


def test_descent_ends_at_the_lassos_exact_zeros():
    X, y = rows(5)
    model = MultipleLinearRegression(0.1, 3000, lasso=20.0, scaling="zscore").fit(X, y)
    exact = least_squares(X, y, lasso=20.0, scaling="zscore")
    assert model.run.verdict == "converged" and model.w == approx(exact.w)
    assert list(model.w == 0) == list(exact.w == 0) and (exact.w == 0).any()


@pytest.mark.parametrize("seed", range(5))
def test_the_lasso_with_hubers_loss_is_at_its_optimum(seed):
    X, y = rows(seed)
    y[:3] += 40
    run = MultipleLinearRegression(0.01, 1, lasso=8.0, loss="huber", delta=1.0).fit(X, y).run
    w, b = run.objective.optimum[:-1], run.objective.optimum[-1]
    pulls = np.c_[X, np.ones(60)].T @ np.clip(y - X @ w - b, -1, 1)
    assert pulls[:-1][w != 0] == approx(8 * np.sign(w[w != 0]), abs=1e-5)
    assert abs(pulls[-1]) < 1e-5 and np.abs(pulls).max() < 8 + 1e-5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"penalty": "net"}, "penalty is 'net'"),
        ({"folds": 1}, "folds is 1"),
        ({"folds": 61}, "60 rows"),
        ({"scaling": "z"}, "scaling is"),
    ],
)
def test_a_bad_value_is_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        penalty_path(*rows(0), **options)
    with pytest.raises(InputError, match="lasso is -1"):
        least_squares(*rows(0), lasso=-1)


def in_families(count, sizes):
    names = tuple(f"x{place}" for place in range(count))
    families = tuple(("ab"[2 * place // count], size) for place, size in enumerate(sizes))
    return Design(names, tuple(map(Term.single, names)), families=families)


@pytest.mark.parametrize("delta", [None, 0.4])
def test_shrinkage_by_family_has_one_optimum_by_either_route(delta):
    X, y = rows(6)
    y[0] += 1e6 * bool(delta)
    design, penalty = in_families(8, X.std(0)), Penalty(families=(("a", 2.0), ("b", 50.0)))
    criterion = Criterion(
        "minmax", penalty=penalty, loss="huber" if delta else "squared", delta=delta
    )
    examples = Examples(design, X, y)
    w, b = examples.best_weights(criterion)
    pulls = np.clip(y - X @ w - b, -(delta or np.inf), delta or np.inf)
    assert X.T @ pulls == approx(np.repeat([2, 50], 4) * X.var(0) * w, abs=1e-7)
    objective = examples.objective(Surface(examples.summary, criterion))
    assert np.append(*objective.scaler.to_original(objective.optimum)) == approx([*w, b])

    fits = FamilyFits(design, X, y, np.array([20, 45, 60]))
    predicted = fits.out_of_fold(fits.fit(penalty, delta))
    w, b = Examples(design, np.delete(X, np.s_[20:45], 0), np.delete(y, np.s_[20:45])).best_weights(
        criterion
    )
    assert predicted[20:45] == approx(X[20:45] @ w + b)


def test_each_familys_penalty_makes_the_data_likeliest():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 30))
    y = X @ (rng.normal(size=30) * np.repeat([2, 0.3], 15)) + rng.normal(size=80)
    learnt = FamilyFits(in_families(30, [1.0] * 30), X, y).learn(y, Penalty(), 60)
    X, y = X - X.mean(0), y - y.mean()

    def unlikeliness(logs):
        spread = np.eye(80) + X / np.repeat(np.exp(logs), 15) @ X.T
        return np.linalg.slogdet(spread)[1] + 79 * np.log(y @ np.linalg.solve(spread, y))

    best = np.exp(optimize.minimize(unlikeliness, [0, 0]).x)
    assert [value for _, value in learnt.families] == approx(best, rel=1e-3)


@pytest.mark.parametrize("below", [1, 7, 400, 5_000_000])
@pytest.mark.parametrize("above", [1, 4, 900])
def test_the_tail_of_f(above, below):
    values = [0, 1e-9, 0.3, 0.98, 1.02, 1.1, 4, 60, np.inf]
    assert [f_tail(f, above, below) for f in values] == approx(
        stats.f.sf(values, above, below), rel=1e-6, abs=1e-290
    )


def unscaled(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(200, 6)) * [1, 10, 1000, 0.01, 1, 1] + [0, 5, 2000, 0, 0, 0]
    return X, X @ [3, 0.2, 0.001, 50, 0, 0] + rng.normal(size=200)


@pytest.mark.parametrize("penalty", [0.01, 0.1])
def test_a_weight_that_leaves_can_come_back_with_the_other_sign(penalty):
    for seed in range(60):
        theirs = Lasso(penalty / 200, tol=1e-11, max_iter=10**5).fit(*unscaled(seed))
        assert least_squares(*unscaled(seed), lasso=penalty).w == approx(theirs.coef_, abs=1e-7)


def test_an_unscaled_path_goes_low_enough_for_the_smallest_term():
    path = penalty_path(*unscaled(0))
    assert path.w[path.cv_error.argmin(), 3] == approx(50, rel=0.3)
