"""The exact fit against rational arithmetic, and its statistics against statsmodels."""

import re
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core import MultipleLinearRegression, least_squares, score
from core.exact.inference import (
    Dependencies,
    Uncertainty,
    adjusted_r_squared,
    student_t,
    variance_inflation,
)
from core.examples import examples_of

rational = np.vectorize(Fraction, otypes=[object])


def solve_exactly(columns, y, penalty=0):
    """The normal equations by Gauss-Jordan elimination, with no rounding."""
    gram = columns.T @ columns + np.diag(rational(np.zeros(columns.shape[1]) + penalty))
    system = np.column_stack([gram, columns.T @ rational(y)])
    for pivot in range(len(system)):
        row = system[pivot] / system[pivot, pivot]
        system = system - np.outer(system[:, pivot], row)
        system[pivot] = row
    return system[:, -1].astype(float)


def with_ones(X):
    return rational(np.column_stack([np.ones(len(X)), X]))


@pytest.mark.parametrize("noise", [0, 1, 1e6])
@pytest.mark.parametrize(
    ("low", "high", "degree"),
    [
        (-9, -3, 10),
        (-9, -3, 12),
        (0, 1, 15),
        (500, 5000, 13),
        (1990, 2020, 4),
        (1e5, 3e6, 2),
        (1990, 2025, 9),
        (47.2, 47.8, 7),
    ],
)
def test_polynomials_have_14_digits(low, high, degree, noise):
    rng = np.random.default_rng(degree)
    x = rng.uniform(low, high, 40)
    y = np.sin(4 * (x - low) / (high - low)) + noise * rng.normal(size=40)
    fit = least_squares(x, y, [f"x1^{power + 1}" for power in range(degree)])
    centred = re.fullmatch(r"\(x1-(.+)\)\^2", fit.terms[1])
    centre = Fraction(float(centred[1])) if centred else 0
    powers = [(rational(x) - centre * (p > 1)) ** p for p in range(degree + 1)]
    exact = solve_exactly(np.column_stack(powers), y)
    assert [fit.b, *fit.w] == approx(exact, rel=1e-14, abs=0)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(26))
def test_nearly_collinear_columns_have_13_digits(seed, intercept):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 1)) + 10.0 ** -(seed / 2) * rng.normal(size=(30, 5))
    X = (X + rng.normal(size=5)) * 10.0 ** rng.uniform(-8, 8, 5)
    y = X / X.std(0) @ rng.normal(size=5) + rng.normal(size=30) * 10.0 ** rng.uniform(-9, 2)
    fit = least_squares(X, y, intercept=intercept)
    exact = solve_exactly(with_ones(X), y) if intercept else [0, *solve_exactly(rational(X), y)]
    assert [fit.b, *fit.w] == approx(exact, rel=1e-13, abs=0)


def test_high_powers_of_years_predict_as_well_as_centred_ones():
    year = np.arange(1990, 2025)
    y = 300 + 50 * np.sin(year / 3)
    fit = least_squares(year, y, [f"x1^{power + 1}" for power in range(8)])
    assert fit.predict(year) == approx(np.polynomial.Polynomial.fit(year, y, 8)(year), rel=1e-11)
    assert not fit.dependent


def test_many_ill_conditioned_rows_are_refined():
    x = np.random.default_rng(0).integers(1900, 2020, 100_000)
    y = 7 - 3 * x + 5 * x**2 + x**3
    fit = least_squares(x, y, ["x1", "x1^2", "x1^3"])
    assert [fit.b, *fit.w] == approx([7, -3, 5, 1], rel=1e-14)


@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_penalises_scaled_weights_and_never_the_bias(intercept):
    rng = np.random.default_rng(0)
    X = rng.normal(3, 1, size=(25, 3)) * [1000, 1, 0.01]
    X, y = np.column_stack([X, X[:, 0]]), rng.normal(50, 5, size=25)
    fit = least_squares(X, y, intercept=intercept, ridge=4, scaling="zscore")
    if intercept:
        exact = solve_exactly(with_ones(X), y, np.append(0, 4 * X.var(0)))
        descent = MultipleLinearRegression(0.1, 10**6, scaling="zscore", ridge=4).fit(X, y)
        assert [descent.b, *descent.w] == approx(exact, rel=1e-9)
    else:
        exact = [0, *solve_exactly(rational(X), y, 4 * X.var(0))]
    assert [fit.b, *fit.w] == approx(exact, rel=1e-12)


@pytest.mark.parametrize("rows", [30, 300_000])
def test_dependent_terms_are_named_and_do_no_harm(rows):
    rng = np.random.default_rng(0)
    a, b = rng.uniform(500, 5000, (2, rows))
    levels = np.eye(3)[rng.integers(0, 3, rows)]
    X = np.column_stack([a, b, 0.1 * a + b / 3, levels])
    y = a - b + rng.normal(size=rows)
    fit = least_squares(X, y, names=["a", "b", "mix", "red", "green", "blue"])
    assert fit.dependent == ["mix", "blue"]
    assert fit.predict(X) == approx(sm.OLS(y, np.delete(X, 2, axis=1)).fit().fittedvalues, abs=1e-6)
    new = np.array([[9e3, 3, 901, 0, 0, 1], [9e3, 3, 902, 0, 0, 1], [9e3, 3, 901, 0, 0, 0]])
    relations = Dependencies.of(fit)
    assert list(relations.dependent) == [2, 5]
    assert relations.broken(new).tolist() == [[False, False], [True, False], [False, True]]


def whole_numbers(rows, columns, seed=0):
    """Correlated columns, and a target whose errors cancel in pairs, so the best fit is known."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-99, 99, (rows // 2, columns)) + rng.integers(0, 999, (rows // 2, 1))
    w, errors = rng.integers(1, 9, columns), rng.integers(-9999, 9999, rows // 2)
    X = np.vstack([X, X])
    return X.astype(float), X @ w + 5000 + np.append(errors, -errors), w


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("columns", [3, 70])
def test_a_summary_of_several_blocks_has_the_rows_statistics(columns, order):
    X, y, w = whole_numbers(30_000 if columns == 3 else 5000, columns)
    fit = least_squares(np.asarray(X, order=order), y)
    summary, with_constant = fit.summary, sm.add_constant(X)
    assert summary.factor.T @ summary.factor == approx(np.cov(X.T, y, bias=True), rel=1e-12)
    assert np.array_equal([summary.lows, summary.highs], [X.min(0), X.max(0)])
    assert [fit.b, *fit.w] == approx([5000, *w], rel=1e-11)
    assert Uncertainty.of(fit).standard_errors == approx(sm.OLS(y, with_constant).fit().bse)


@pytest.mark.parametrize("offset", [0, 2e5, 1e9])
def test_exact_dependences_cost_no_digits_and_no_careful_pass(monkeypatch, offset):
    monkeypatch.delattr("core.exact.summary._factor_from_rows")
    X, y, w = whole_numbers(6000, 70)
    X += offset
    X = np.insert(X, [2, 40, 70], X[:, [0, 5, 69]] - 3 * X[:, [1, 39, 7]] + 10, axis=1)
    fit = least_squares(X, y)
    assert fit.dependent == ["x3", "x42", "x73"]
    assert fit.w[fit.w != 0] == approx(w, rel=1e-13, abs=0)
    assert fit.summary.factor.T @ fit.summary.factor == approx(np.cov(X.T, y, bias=True))


@pytest.mark.parametrize("gap", [1e-4, 1e-7, 1e-10, 1e-12])
def test_a_term_that_is_nearly_dependent_in_one_row_is_kept(gap):
    X, y, _ = whole_numbers(200, 3)
    X = np.column_stack([X, X[:, 0] + X[:, 1]])
    X[-1, -1] += 1e4 * gap
    fit = least_squares(X, y)
    assert [fit.b, *fit.w] == approx(solve_exactly(with_ones(X), y), rel=1e-13, abs=0)


def test_a_later_term_cannot_make_an_earlier_one_dependent():
    X, y, _ = whole_numbers(200, 2)
    nearly_first = X[:, 0] + X[:, 1] / 2**30
    assert least_squares(np.insert(X, 1, nearly_first, axis=1), y).dependent == ["x3"]


def test_a_term_lost_in_its_own_rounding_is_dependent_like_an_exact_copy():
    X, y, _ = whole_numbers(200, 2)
    faint = 2.0**52 + np.arange(200) % 16
    assert least_squares(np.column_stack([X, X[:, 0], faint]), y).dependent == ["x3", "x4"]


def test_ill_conditioning_that_no_pivot_shows_keeps_the_summarys_digits():
    """Kahan's kind of matrix: each term is well clear of the earlier ones, yet all are not."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 22)) @ (np.eye(22) - np.triu(np.ones((22, 22)), 1))
    y = rng.normal(size=60)
    fit = examples_of(X, y).unpenalised
    assert [fit.b, *fit.w] == approx(
        sm.OLS(y, sm.add_constant(X)).fit(method="qr").params, rel=1e-7
    )


@pytest.mark.parametrize("shared", [10**6, 10**9, 10**12])
def test_refinement_over_several_blocks_finds_every_digit(shared):
    rng = np.random.default_rng(0)
    X = rng.integers(-9, 9, (5001, 12)) + rng.integers(-shared, shared, (5001, 1))
    X, w, errors = np.vstack([X, X]), rng.integers(1, 9, 12), rng.integers(-999, 999, 5001)
    fit = least_squares(X, X @ w + 7 + np.append(errors, -errors))
    assert [fit.b, *fit.w] == approx([7, *w], rel=1e-15, abs=0)


def test_more_terms_than_rows_fit_every_row():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(5, 40)), rng.normal(size=5)
    fit = least_squares(X, y)
    assert fit.predict(X) == approx(y)
    assert len(fit.dependent) == 36
    assert Uncertainty.of(fit) is None


def test_statistics_agree_with_statsmodels():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 4)) @ rng.normal(size=(4, 4)) * [1000, 1, 1, 20] + 50
    y = X @ [0.1, 3, -2, 0] + rng.normal(size=40) * 9
    fit, theirs = least_squares(X, y), sm.OLS(y, sm.add_constant(X)).fit()
    sure = Uncertainty.of(fit)
    assert sure.standard_errors == approx(theirs.bse, rel=1e-9)
    assert np.append(fit.b, fit.w) + sure.margins == approx(theirs.conf_int()[:, 1], rel=1e-9)
    r_squared = score(y, fit.predict(X)).r_squared
    assert adjusted_r_squared(r_squared, 40, sure.freedom) == approx(theirs.rsquared_adj)
    inflation = [variance_inflation_factor(sm.add_constant(X), j) for j in range(1, 5)]
    assert variance_inflation(fit) == approx(inflation)
    distances = sure.cooks_distance(sure.leverage(X), y - fit.predict(X))
    assert distances == approx(theirs.get_influence().cooks_distance[0])
    new = X[:5] * 1.5
    upper = theirs.get_prediction(sm.add_constant(new)).conf_int(obs=True)[:, 1]
    assert fit.predict(new) + sure.prediction_margins(new) == approx(upper, rel=1e-9)


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 44, 1000, 5_000_000])
def test_student_t(freedom):
    assert student_t(freedom) == approx(stats.t.ppf(0.975, freedom), rel=1e-7)


def test_the_rank_is_never_more_than_the_rows_allow():
    random = np.random.default_rng(2856)  # its means dwarf its spreads, so rounding looks like data
    X = random.normal(size=(4, 6)) + 10.0 ** random.integers(0, 14, 6)
    assert len(least_squares(X, random.normal(size=4)).dependent) >= 3
