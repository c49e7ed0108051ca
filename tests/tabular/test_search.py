"""Whole searches on a made-up town: what they leave out, and what may not sway them."""

import numpy as np
import pytest
from pytest import approx

from tabular import improve
from tabular.improving import trial
from tabular.improving.search import Search
from tabular.model.frames import table_of
from tabular.prepare import Problem, Selection, prepare
from tests.tabular.searching import HOUSES


def searched(frame, target="price", **choices):
    search = Search(table_of(frame), Selection(target, (), **choices))
    return search, list(search.steps())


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


def test_a_large_table_is_searched_on_a_sample_and_kept_within_the_limits(monkeypatch):
    monkeypatch.setattr(trial, "MOST_ROWS", 500)
    monkeypatch.setattr("tabular.improving.survey.MAX_CELLS", 1200 * 60)
    search, _ = searched(HOUSES)
    assert len(search.survey.observed) == 500 and 30 < len(improve(HOUSES, "price").w) <= 60


def test_a_held_out_price_of_zero_changes_no_choice():
    search, steps = searched(frame := HOUSES[:200].copy())
    frame.loc[search.rows.held[0], "price"] = 0
    other, other_steps = searched(frame)
    assert list(other.unscored) == [search.rows.held[0]]
    assert list(other_steps[-1].after.validated) == list(steps[-1].after.validated)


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
