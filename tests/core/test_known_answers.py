import numpy as np
import pytest
from pytest import approx

from core import DivergenceError, InputError, MultipleLinearRegression, least_squares, score
from core.descent.closed_form import ClosedForm

HOUSES = [[2104, 5, 45], [1416, 3, 40], [852, 2, 35]]
PRICES = [460, 232, 178]
SIZES, LINE = [[1000], [2000], [3000]], [150, 250, 350]


def test_three_houses():
    model = MultipleLinearRegression(1e-7, 100).fit(HOUSES, PRICES)
    assert model.w == approx([0.2022030278, 0.0005311422, 0.0036655021], abs=1e-10)
    assert model.b == approx(7.521114e-5, rel=1e-6)
    assert model.cost_after(100) == approx(696.8651467)
    assert model.run.surface.stable_rate == approx(8.37708e-7, rel=1e-6)
    assert model.run.surface.best_cost == approx(0, abs=1e-20)
    assert model.run.verdict == "crawling"


def test_mse_at_half_the_rate_takes_the_same_path_at_twice_the_cost():
    half = MultipleLinearRegression(1e-7, 100).fit(HOUSES, PRICES)
    whole = MultipleLinearRegression(5e-8, 100, cost="mse").fit(HOUSES, PRICES)
    assert whole.w == approx(half.w, rel=1e-12)
    assert whole.cost_after([0, 7, 100]) == approx(2 * half.cost_after([0, 7, 100]))


def test_unscaled_cubic():
    x = np.arange(20)
    model = MultipleLinearRegression(1e-7, 10_000, terms=["x1", "x1^2", "x1^3"]).fit(x, x**2)
    assert [*model.w, model.b] == approx([0.082375, 0.535521, 0.027522, 0.010562], abs=1e-6)


def test_either_side_of_the_limit():
    stable = MultipleLinearRegression(4.2e-7, 200).fit(SIZES, LINE)
    assert stable.cost_after(200) == approx(178.57, abs=0.01)
    assert ClosedForm(stable.run.surface).overshoots(4.2e-7)
    with pytest.raises(DivergenceError, match=r"4\.4e-07.*4\.28571e-07") as caught:
        MultipleLinearRegression(4.4e-7, 200).fit(SIZES, LINE)
    assert caught.value.run.verdict == "diverging"
    assert caught.value.run.cost_after(200) > caught.value.run.cost_after(0)


def test_training_scaling_is_replayed_and_weights_are_in_original_units():
    model = MultipleLinearRegression(0.5, 200, scaling="zscore").fit(SIZES, LINE)
    assert model.predict([[2500]]) == approx([300])
    assert model.predict([[2500], [9e9]])[0] == approx(300)
    assert [*model.w, model.b] == approx([0.1, 50])
    assert model.run.parameters == approx([81.6497, 250], abs=1e-4)


@pytest.mark.parametrize("scaling", ["max", "minmax", "mean", "zscore"])
@pytest.mark.parametrize("constant", [[0.1, 0.1, 0.1], [0.3, 0.1 + 0.2, 0.3], [0, 0, 0]])
def test_a_constant_column_changes_nothing(scaling, constant):
    X = np.column_stack([SIZES, constant])
    model = MultipleLinearRegression(0.1, 10**6, scaling=scaling).fit(X, LINE)
    assert model.predict([2500, constant[0]]) == approx([300])
    assert list(model.run.surface.summary.constant) == [False, True]
    assert least_squares(X, LINE).dependent == ["x2"]


def test_integer_powers_do_not_overflow():
    fit = least_squares(np.array([[60000], [0]]), [1.296e19, 0], ["x1^4"])
    assert fit.w == approx([1])


def test_a_cubic_in_years_is_exact_but_descent_has_not_converged():
    year = np.arange(2000, 2011)
    y, terms = (year - 2005) ** 3 + 500, ["x1", "x1^2", "x1^3"]
    fit = least_squares(year, y, terms)
    assert [*fit.w, fit.b] == [3 * 2005**2, -3 * 2005, 1, 500 - 2005**3]
    model = MultipleLinearRegression(0.1, 10_000, scaling="zscore", terms=terms).fit(year, y)
    assert score(y, model.predict(year)).r_squared == approx(0.849, abs=1e-3)
    assert model.run.verdict == "crawling"


@pytest.mark.parametrize("level", [0, 7.5])
def test_a_constant_target_converges(level):
    model = MultipleLinearRegression(0.5, 200, scaling="zscore").fit(SIZES, [level] * 3)
    assert model.run.verdict == "converged"
    assert model.b == approx(level)


def test_r_squared_sees_what_correlation_misses():
    scores = score([1, 2, 3], [0.1, 0.2, 0.3])
    assert scores.pearson_squared == approx(1)
    assert scores.r_squared == approx(1 - 0.81 * 14 / 2)
    assert (scores.rmse, scores.mae) == approx(((0.81 * 14 / 3) ** 0.5, 1.8))


def test_names_may_hold_the_symbols_of_terms():
    X = np.array([[1, 2], [2, 3], [3, 5], [5, 6], [7, 4]])
    fit = least_squares(X, 3 * X[:, 0] + X[:, 1] ** 2, ["a*b", "m^2^2"], names=["a*b", "m^2"])
    assert fit.w == approx([3, 1])


@pytest.mark.parametrize(
    ("options", "X", "y", "message"),
    [
        ({"terms": ["sqrt(x1)"]}, [1, -4, -9], LINE, r"x1 is negative.*2 rows \(such as -4\)"),
        ({"terms": ["log(x1)"]}, [1, 0, 2], LINE, r"x1 is zero or negative.*1 row"),
        ({"terms": ["x1^16"]}, SIZES, LINE, "power from 1 to 15"),
        ({"terms": ["x1^15"]}, [1e30, 1, 2], LINE, "x1\\^15 is beyond"),
        ({"terms": ["x9"]}, SIZES, LINE, "'x9' is not understood"),
        ({"terms": "x1"}, SIZES, LINE, "Pass a list"),
        ({"terms": ["x1"] * 1001}, SIZES, LINE, "1,001 terms"),
        ({"scaling": "unit"}, SIZES, LINE, "scaling is 'unit'"),
        ({"cost": "mae"}, SIZES, LINE, "cost is 'mae'"),
        ({"ridge": -1}, SIZES, LINE, "ridge is -1"),
        ({"learning_rate": 0}, SIZES, LINE, "learning_rate is 0"),
        ({"iterations": 10**12 + 1}, SIZES, LINE, "from 1 to 1e12"),
        ({"iterations": 2.5}, SIZES, LINE, "whole number"),
        ({}, [1, np.nan, 3], LINE, "x1 is not a number in 1 row"),
        ({}, [1e-200, 0, 0], LINE, "x1 varies by less"),
        ({}, SIZES, [1, np.inf, 3], "y is not a number"),
        ({}, SIZES, [1, 2], "there are 3 rows"),
        ({}, [["a"], ["b"], ["c"]], LINE, "real numbers"),
        ({}, np.empty((0, 1)), [], "0 rows"),
    ],
)
def test_bad_input_names_its_cause(options, X, y, message):
    with pytest.raises(InputError, match=message):
        MultipleLinearRegression(**options).fit(X, y)


def test_predict_refuses_what_it_cannot_use():
    with pytest.raises(InputError, match="Call fit"):
        MultipleLinearRegression().predict(SIZES)
    fit = least_squares(SIZES, LINE, ["sqrt(x1)"])
    with pytest.raises(InputError, match="such as -4"):
        fit.predict([[-4]])
    with pytest.raises(InputError, match=r"\(rows, 1\) is expected"):
        fit.predict(HOUSES)
