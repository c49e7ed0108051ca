"""What callers pass in, and what they can do with what comes back."""

import pickle
import threading

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pytest import approx
from scipy import sparse

from core import DivergenceError, InputError, MultipleLinearRegression, Run, least_squares
from core.descent.closed_form import ClosedForm
from core.lazy import lazy
from core.terms import Term

HOUSES = pd.DataFrame({"size": [1000, 1500, 2100, 900, 3000], "beds": [2, 4, 3, 1, 4]})
PRICES = 0.2 * HOUSES["size"] + 10 * HOUSES["beds"] + 50
NEW = {"note": ["sunny"], "beds": [3], "size": [2000]}


def descend(X, y, **options):
    return MultipleLinearRegression(0.3, 10**5, scaling="zscore", **options).fit(X, y)


@pytest.fixture(params=[least_squares, descend])
def fit(request):
    return request.param


@pytest.mark.parametrize(
    "new",
    [
        pd.DataFrame(NEW),
        pd.DataFrame(NEW).iloc[0],
        pd.DataFrame(NEW)[["beds", "size"]],
        pd.DataFrame(NEW).convert_dtypes(),
        pd.DataFrame(NEW).to_records(),
        pa.table(NEW),
        NEW,
        {"beds": 3, "size": 2000},
        [[2000, 3]],
        pd.DataFrame([[2000, 3]]),
    ],
)
def test_columns_go_by_name_wherever_there_are_names(fit, new):
    assert fit(HOUSES, PRICES).predict(new) == approx([480])
    assert fit(HOUSES.to_numpy(), PRICES, names=["size", "beds"]).predict(new) == approx([480])


def test_a_frames_names_serve_for_terms_and_messages(fit):
    assert fit(HOUSES, PRICES, terms=["beds", "size"]).w == approx([10, 0.2])
    assert fit(HOUSES, PRICES, terms=["x2", "x1"]).w == approx([10, 0.2])
    with pytest.raises(InputError, match="beds is not a number in 1 row"):
        fit(HOUSES.assign(beds=[1, 2, None, 4, 5]), PRICES)
    with pytest.raises(InputError, match="town must hold real numbers"):
        fit(HOUSES.assign(town="Leeds"), PRICES)
    with pytest.raises(InputError, match=r"no column beds\. It has size, rooms"):
        fit(HOUSES, PRICES).predict(pd.DataFrame({"size": [1], "rooms": [2]}))
    with pytest.raises(InputError, match="two columns named size"):
        fit(HOUSES[["size", "size"]], PRICES)


def test_given_names_pick_a_frames_columns_or_else_rename_them(fit):
    assert fit(HOUSES, PRICES, names=["beds", "size"]).w == approx([10, 0.2])
    renamed = fit(HOUSES, PRICES, names=["a", "b"], terms=["b", "a"])
    assert renamed.predict(NEW) == approx([480])
    assert renamed.predict({"b": 3, "a": 2000}) == approx([480])


def test_a_model_of_unnamed_columns_takes_a_frame_in_order(fit):
    assert fit(HOUSES.to_numpy(), PRICES).predict(HOUSES) == approx(PRICES)


@pytest.mark.parametrize("kind", ["csr_matrix", "coo_array", "dok_matrix", "dok_array"])
def test_a_sparse_matrix_is_refused_with_the_remedy(fit, kind):
    X = getattr(sparse, kind)(HOUSES.to_numpy())
    for use in (lambda: fit(X, PRICES), lambda: fit(HOUSES, PRICES).predict(X)):
        with pytest.raises(InputError, match=r"X is a sparse matrix. Pass X.toarray\(\)"):
            use()


def test_masked_values_are_refused_as_gaps_are(fit):
    masked = np.ma.masked_equal(HOUSES.to_numpy(), 900)
    for X in (masked, list(masked)):
        with pytest.raises(InputError, match="x1 is not a number in 1 row"):
            fit(X, PRICES)
    with pytest.raises(InputError, match="y is not a number"):
        fit(HOUSES, np.ma.masked_greater(PRICES, 600))
    with pytest.raises(InputError, match="size is not a number"):
        fit(HOUSES, PRICES).predict(masked)
    assert fit(np.ma.asarray(HOUSES), PRICES).w == approx([0.2, 10])


@pytest.mark.parametrize("ridge", [0, 1])
def test_the_weights_reproduce_the_prediction_on_the_terms_that_are_named(ridge):
    year = np.arange(1990.0, 2021)
    y = 30_000 + 9000 * np.sin(year / 3)
    options = {"names": ["year"], "ridge": ridge, "scaling": "zscore"}
    terms = [f"year^{power + 1}" for power in range(8)]
    fit = least_squares(year, y, terms, **options)
    assert fit.terms == ["year", *(f"(year-2005)^{power}" for power in range(2, 9))]
    by_hand = np.column_stack([year, *((year - 2005) ** power for power in range(2, 9))])
    assert by_hand @ fit.w + fit.b == approx(fit.predict(year), rel=1e-12)
    assert least_squares(year, y, fit.terms, **options).w == approx(fit.w)
    descent = MultipleLinearRegression(0.1, 10**12, terms=terms, **options).fit(year, y)
    assert descent.terms_ == fit.terms
    assert descent.predict(year) == approx(fit.predict(year), rel=1e-9)


def test_one_wild_row_does_not_make_a_run_look_converged():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.uniform(500, 4000, 300), rng.integers(1, 6, 300)])
    y = X @ [150, 3000] + rng.normal(0, 20_000, 300)
    X[0, 0] = y[0] = 999_999_999_999
    run = MultipleLinearRegression(0.2, 70, scaling="zscore").fit(X, y).run
    assert run.verdict == "converging"
    w, _ = run.weights_after(run.steps_to_converge)
    assert w == approx(least_squares(X, y).w, rel=0.05)


@pytest.mark.parametrize("seed", range(8))
def test_no_rate_converges_sooner_than_the_one_with_fewest_steps(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 5)) @ rng.normal(size=(5, 5))
    descent = ClosedForm(descend(X, X[:, 0] + rng.normal(size=40)).run.surface)
    others = descent.steps_to_converge(np.linspace(0.001, 1, 5000) * descent.stable_rate)
    assert descent.steps_to_converge(descent.rate_with_fewest_steps()) <= others.min()


def test_errors_are_input_errors_and_survive_a_pickle():
    with pytest.raises(DivergenceError) as caught:
        MultipleLinearRegression(1.0).fit(HOUSES, PRICES)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.stable_rate) == (str(caught.value), caught.value.stable_rate)
    for rate, iterations in ((-1, 10), (np.nan, 10), (0.1, -1), (0.1, 2.5)):
        with pytest.raises(InputError):
            Run(copy.run.surface, rate, iterations)
    with pytest.raises(InputError, match="needs a column age"):
        least_squares(HOUSES, PRICES, [Term.single("age")])


def test_one_slow_lazy_value_holds_up_no_other():
    both_inside = threading.Barrier(2, timeout=20)

    class Slow:
        @lazy
        def value(self):
            return both_inside.wait()

    first, second = Slow(), Slow()
    thread = threading.Thread(target=lambda: first.value)
    thread.start()
    mine = second.value
    thread.join()
    assert {first.value, mine} == {0, 1} and second.value == mine
