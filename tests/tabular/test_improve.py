"""The model that `improve` gives, and the input that it refuses."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import InputError, improve, load_model, read_table
from tabular.improving.search import Search
from tabular.model.frames import table_of
from tabular.model.scoring import score_file
from tabular.prepare import Selection
from tests.noise import noise
from tests.tabular.searching import HOUSES
from tests.towns import town

NEW = town(2000, seed=1)


@pytest.fixture(scope="module")
def model():
    return improve(HOUSES, "price")


def test_it_comes_near_the_noise_and_its_intervals_hold(model):
    predicted = model.predict(NEW.drop(columns=["price", "id", "price per sqft"]))
    assert np.median(abs(predicted / NEW["price"] - 1)) < 0.042  # the noise alone gives 0.034
    low, high = model.interval(NEW, 0.9)
    assert 0.87 < np.mean((low <= NEW["price"]) & (NEW["price"] <= high)) < 0.93
    assert all(word in model.method for word in ("log of the target", "bends", "location"))


def test_its_file_prices_a_frame_or_a_file_alike(model, tmp_path):
    model.save(path := tmp_path / "model.json")
    again, odd = load_model(path), NEW.head(50).astype({"area": float})
    odd.loc[0, ["area", "age", "zipcode", "lat"]] = [-5, 10**6, 11111, 0]
    odd.loc[1, "area"] = np.nan
    predicted = model.predict(odd)
    assert (predicted > 10_000).all() and list(again.predict(odd)) == list(predicted)
    assert np.array(again.interval(odd)) == approx(np.array(model.interval(odd)))
    scored = score_file(again, odd.to_csv(index=False, sep=";", decimal=",").encode(), "new.csv")
    assert list(scored.results["prediction"]) == approx(predicted)
    assert "zipcode: category not seen" in again.flags(odd)[0]
    assert json.loads(path.read_text())["version"] == 2


def test_a_frame_from_pandas_or_from_the_reader_gives_one_model():
    data = HOUSES.head(150).assign(sold=pd.date_range("2020", periods=150)).to_csv(index=False)
    table, frame = read_table(data.encode(), "a.csv"), pd.read_csv(io.StringIO(data))
    first, *others = (improve(each, "price").predict(frame) for each in (table, table.frame, frame))
    assert all(each == approx(first) for each in others)


@pytest.mark.parametrize("rows", [20, 300])
def test_a_target_that_is_no_price(rows):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "c"])
    frame["y"] = 5 * frame["a"] - 3 * frame["b"] + rng.normal(0, 0.1, rows)
    model = improve(frame, "y")
    assert not model.target.log
    assert model.predict(pd.DataFrame({"a": [-1], "b": 1, "c": 0})) == approx([-8], abs=0.4)


def test_a_wild_price_does_not_spoil_it_and_a_missing_one_is_counted():
    frame = HOUSES[:400].copy()
    frame.loc[[3, 4, 5], "price"] = [1.8e12, np.nan, np.nan]
    model = improve(frame, "price")
    assert np.median(abs(model.predict(NEW) / NEW["price"] - 1)) < 0.06
    assert "2 rows with no price were left out" in model.method


@pytest.mark.parametrize(
    ("frame", "target", "message"),
    [
        (HOUSES, "cost", "no column cost"),
        (HOUSES, "style", "style is not a number"),
        (HOUSES[:6], "price", "6 training rows are too few"),
        (HOUSES[["price"]], "price", "at least one feature"),
        (HOUSES[["area", "area", "price"]], "price", "two columns named area"),
        (HOUSES.to_numpy(), "price", "Pass a pandas DataFrame"),
    ],
)
def test_bad_input_is_refused_by_cause(frame, target, message):
    with pytest.raises(InputError, match=message):
        improve(frame, target)


def test_intervals_from_twenty_rows_are_wide_enough():
    covered = []
    for seed in range(8):
        low, high = improve(town(20, seed + 2), "price").interval(NEW, 0.9)
        covered.append(np.mean((low <= NEW["price"]) & (NEW["price"] <= high)))
    assert np.mean(covered) > 0.84


def test_the_library_takes_a_price_of_zero_for_none_and_says_so():
    model = improve(HOUSES[:400].assign(price=HOUSES["price"] * (HOUSES["id"] > 30)), "price")
    assert model.target.log and "30 rows with no price, or one of 0, were left out" in model.method


@pytest.mark.parametrize("target", ["exp(3 + a + 0.1 * e)", "a + 0.1 * exp(e)"])
def test_improve_keeps_the_errors_of_its_best_trial_and_names_what_it_kept(target):
    frame = noise(301, "ae").eval(f"y = {target}").drop(columns="e")
    model, search = (
        improve(frame, "y", seed=4),
        Search(table_of(frame), Selection("y", (), held_out=0), 4),
    )
    steps, scale = list(search.steps()), np.log if model.target.log else np.asarray
    errors = scale(search.survey.observed) - scale(steps[-1].after.validated)
    assert model.errors[[0, 200, 400]] == approx(np.quantile(errors, [0, 0.5, 1]))
    assert model.target.log == target.startswith("exp") and "left out" not in model.method
    for step in steps:
        assert (step.idea.title.lower() in model.method) == (step.outcome == "kept")
