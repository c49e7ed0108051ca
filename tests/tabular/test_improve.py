"""`improve`, its search, and the terms and suspects that it works with."""

import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import InputError, improve, load_model, read_table
from tabular.improving import trial
from tabular.improving.search import Search
from tabular.model.frames import table_of
from tabular.model.scoring import score_file
from tabular.prepare import Problem, Selection, prepare
from tabular.suspects import suspects
from tests import models
from tests.towns import town

HOUSES, NEW = town(1200), town(2000, seed=1)


@pytest.fixture(scope="module")
def model():
    return improve(HOUSES, "price")


def searched(frame, target="price", **choices):
    search = Search(table_of(frame), Selection(target, (), **choices))
    return search, list(search.steps())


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


def test_ids_and_giveaways_are_named_and_left_out():
    frame = HOUSES.assign(
        estimate=HOUSES["price"] + 500 * HOUSES["age"] ** 0.5, note=[f"n {i}" for i in range(1200)]
    )
    search, steps = searched(frame)
    assert search.survey.left_out == {
        "id": "numbers the rows",
        "note": "is different in nearly every row",
        **dict.fromkeys(["price per sqft", "estimate"], "gives the answer away"),
    }
    used = {name for step in steps for name in step.tried.recipe.selection.features}
    assert used == {"area", "age", "lat", "long", "zipcode", "garden", "style"}


def test_held_out_rows_take_no_part_in_any_choice():
    search, steps = searched(HOUSES[:500])
    spoilt = HOUSES[:500].copy()
    held = search.rows.held
    for name in ("price", "area", "lat", "zipcode"):
        spoilt.loc[held, name] = spoilt[name].to_numpy()[held[::-1]] + (name != "lat") * 7
    other, other_steps = searched(spoilt)
    for one, two in zip(steps, other_steps, strict=True):
        assert (one.outcome, one.tried.recipe, one.tried.criterion) == (
            two.outcome,
            two.tried.recipe,
            two.tried.criterion,
        )
        assert list(one.tried.validated) == list(two.tried.validated)
    assert other.typical_error(other_steps[-1].after, True) > 2 * search.typical_error(
        steps[-1].after, True
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_target_gets_no_apparent_skill(seed):
    frame = HOUSES.drop(columns="price per sqft")
    frame["price"] = np.random.default_rng(seed).permutation(frame["price"])
    search, steps = searched(frame, held_out=40)
    truth, guess = search.survey.held, np.median(search.survey.observed)
    errors = np.log(steps[-1].after.held / truth)
    assert np.mean(errors**2) > 0.98 * np.log(truth).var()
    assert search.typical_error(steps[-1].after, True) > 0.93 * np.median(abs(guess / truth - 1))


def test_each_step_scores_the_model_that_its_settings_give():
    search, steps = searched(HOUSES[:400])
    for step in steps[1::3]:
        data = prepare(search.table, step.tried.recipe.selection, search.survey.rows)
        problem = Problem(data, step.tried.recipe.terms)
        fitted = problem.design.predict(
            data.X[data.held], *problem.best_weights(step.tried.criterion)
        )
        assert np.exp(fitted) == approx(step.tried.held, rel=0.03)


def test_an_idea_that_is_off_is_not_used_and_earlier_trials_are_not_repeated():
    search, steps = searched(HOUSES[:400])
    known = list(search.steps(["bends"], only_known=True))
    assert known[-1].outcome == "off" and not search.is_over(["bends"]) and search.is_over([])
    assert [step.tried for step in known[:-1]] == [step.tried for step in steps[: len(known) - 1]]
    assert not list(search.steps(["bends"]))[-1].after.recipe.terms.bends
    assert steps[-1].after.recipe.terms.bends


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


def test_a_large_table_is_searched_on_a_sample_and_kept_within_the_limits(monkeypatch):
    monkeypatch.setattr(trial, "MOST_ROWS", 500)
    monkeypatch.setattr("tabular.improving.survey.MAX_CELLS", 1200 * 60)
    search, _ = searched(HOUSES)
    assert len(search.survey.observed) == 500 and 30 < len(improve(HOUSES, "price").w) <= 60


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


def test_suspect_values_are_listed_with_their_rows():
    frame = HOUSES[:200].assign(
        built=2020 - HOUSES["age"], change=HOUSES["age"] - 50, rooms=HOUSES["age"] % 4
    )
    assert not suspects(table_of(frame), "price")
    for row, name, value in [
        (1, "age", 9999),
        (7, "age", 9999),
        (2, "area", -999),
        (3, "built", 0),
        (4, "price", 1.8e12),
        (5, "price", 0),
        (6, "area", 999),
    ]:
        frame.loc[row, name] = value
    found = [
        (each.column, each.value, list(each.rows), each.reason[:12])
        for each in suspects(table_of(frame), "price")
    ]
    assert found == [
        ("price", 1.8e12, [4], "is far beyon"),
        ("price", 0, [5], "is not a pri"),
        ("area", -999, [2], "looks like a"),
        ("age", 9999, [1, 7], "looks like a"),
        ("built", 0, [3], "is not a yea"),
    ]


def terms_of(frame, **changes):
    workspace, settings = models.opened(frame.to_csv(index=False), **changes)
    problem = workspace.problem(settings)
    return dict(
        zip(
            (term.label for term in problem.design.terms),
            problem.design.matrix(problem.X).T,
            strict=True,
        )
    )


def test_each_new_term_is_what_its_label_says():
    x, z = np.arange(21.0), np.arange(21.0) % 5
    frame = pd.DataFrame({"x": x, "z": z, "kind": ["a", "b", "b"] * 7, "y": x * z})
    shaped = {"functions": (("x", "log1p"),), "degrees": (("x", 0),), "bends": (("x", 1), ("z", 1))}
    paired = {"interactions": ("x", "z"), "slopes": (("kind", "z"),), "ratios": (("x", "z"),)}
    made, past = terms_of(frame, **shaped, **paired), np.log1p(x) - np.log(11)
    expected = {
        "log(1 + x)": np.log1p(x),
        "z": z,
        "kind=a": x % 3 == 0,
        "x·(1/z)": x * (z > 0) / np.maximum(z, 1),
        "max(0, log(1 + x) − 2.3979)": np.maximum(past, 0),
        "max(0, z − 2)": np.maximum(z - 2, 0),
        "(log(1 + x) − 2.3979)·(z − 2)": past * (z - 2),
        "kind=a·(z − 2)": (x % 3 == 0) * (z - 2),
    }
    assert list(made) == list(expected)
    assert np.array([*made.values()]) == approx(np.array([*expected.values()]))


def test_codes_gaps_extremes_and_levels():
    x = np.append(np.arange(993.0), [9999] * 6 + [1e6])
    frame = pd.DataFrame({"x": x, "zip": [1, 1, 1, 2, 2] * 199 + [3, 3, 4, 5, 6], "y": 1.0})
    changes = {"codes": (("x", 9999),), "gaps": "mark", "hold": True}
    made = terms_of(frame, as_categories=("zip",), most_levels=5, **changes)
    assert list(made) == ["x", "x is missing", "zip=1", "zip=2", "zip=3"]
    assert list(made["x"][[0, 5, 993, 999]]) == [2, 5, 496.5, 991]
    assert list(made["x is missing"]) == list(x == 9999)
    assert list(terms_of(frame, as_categories=("zip",), most_levels=2)) == ["x", "zip=1", "zip=2"]


def test_a_bump_is_a_bell_on_the_map_that_is_round_on_the_ground():
    workspace, settings = models.opened(
        HOUSES.to_csv(index=False), features=("lat", "long"), location=("lat", "long"), bumps=30
    )
    design = workspace.problem(settings).design
    assert [name for name, _ in design.families] == ["numbers"] * 2 + ["broad bumps"] * 24 + [
        "narrow bumps"
    ] * 6
    up, across = design.terms[5].factors
    assert up.width / across.width == approx(np.cos(np.radians(47.5)), rel=0.01)
    points = np.array([[up.at, across.at], [up.at + up.width, across.at - 2 * across.width]])
    assert replace(design, terms=design.terms[5:6]).matrix(points).ravel() == approx(
        [1, np.exp(-2.5)]
    )


def test_intervals_from_twenty_rows_are_wide_enough():
    covered = []
    for seed in range(8):
        low, high = improve(town(20, seed + 2), "price").interval(NEW, 0.9)
        covered.append(np.mean((low <= NEW["price"]) & (NEW["price"] <= high)))
    assert np.mean(covered) > 0.84


def test_a_held_out_price_of_zero_changes_no_choice():
    search, steps = searched(frame := HOUSES[:200].copy())
    frame.loc[search.rows.held[0], "price"] = 0
    other, other_steps = searched(frame)
    assert list(other.unscored) == [search.rows.held[0]]
    assert list(other_steps[-1].after.validated) == list(steps[-1].after.validated)


def test_the_library_takes_a_price_of_zero_for_none_and_says_so():
    model = improve(HOUSES[:400].assign(price=HOUSES["price"] * (HOUSES["id"] > 30)), "price")
    assert model.target.log and "30 rows with no price, or one of 0, were left out" in model.method


def test_an_index_that_measures_is_kept_and_a_copy_of_any_target_is_named():
    frame = HOUSES[:200].rename(columns={"lat": "school index"}).drop(columns="price per sqft")
    frame = frame.assign(score=np.log(frame["price"]), key=frame["id"] * 7)
    for target, is_left_out in (("rent", True), ("y", False)):
        survey = Search(
            table_of(frame.rename(columns={"price": target})), Selection(target, ())
        ).survey
        assert set(survey.left_out) == {"id", "key", *["score"] * is_left_out}
        assert survey.doubtful == ["score"] * (not is_left_out)


def test_the_first_guess_takes_a_telling_column_with_many_gaps():
    frame = HOUSES[["area", "age", "price"]].assign(area=HOUSES["area"].where(HOUSES["id"] % 5 < 2))
    assert "area" in Search(table_of(frame), Selection("price", ())).start.recipe.selection.features


def test_the_first_guess_is_made_from_the_training_rows_alone():
    frame = HOUSES[["area", "age", "price"]][:200].astype(float)
    held = Search(table_of(frame), Selection("price", ())).rows.held
    frame["floors"] = np.where(frame.index.isin(held), frame.index % 3 + 1.5, 2.5)
    assert Search(table_of(frame), Selection("price", ())).start.recipe.selection.features == (
        "area",
        "age",
    )


def test_resisting_outliers_learns_its_penalties_from_the_target_with_wild_errors_brought_in(
    monkeypatch,
):
    targets, real = [], trial.FamilyFits.learn

    def learn(fits, target, *rest):
        targets.append((fits.y, target))
        return real(fits, target, *rest)

    monkeypatch.setattr(trial.FamilyFits, "learn", learn)
    searched(HOUSES[:400])
    y, target = targets[-1]
    assert 0.8 < np.mean(np.isclose(target, y)) < 1
