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
