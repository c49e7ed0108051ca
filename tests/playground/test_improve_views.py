"""What the view of Improve's search holds, without a page."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core.objective.criterion import Criterion
from core.objective.penalty import Penalty
from playground import words
from playground.settings import Settings
from playground.views import improving
from playground.workspace import Workspace
from tabular.improving.ideas import IDEAS
from tabular.improving.search import Step
from tabular.improving.trial import Recipe, Trial
from tabular.prepare import Selection
from tabular.suspects import Suspect
from tabular.terms import TermChoice
from tests.models import opened
from tests.noise import noise
from tests.playground.viewed import TOWN


def search_with(rows):
    return Workspace().search(Settings().changed(rows=rows, held_out=0))


def trial_of(search, validated, held=0.0):
    """With every prediction too high by these shares."""
    observed = search.survey
    return replace(
        search.start, validated=observed.observed * (1 + validated), held=observed.held * (1 + held)
    )


def test_the_steps_in_words_and_as_stairs():
    search = Workspace.search(*opened(TOWN, held_out=20))
    worse, better = trial_of(search, 0.2345), trial_of(search, 0.1234, 0.0567)
    kept = Step(IDEAS[0], "kept", "", worse, better)
    steps = [
        kept,
        Step(IDEAS[1], "no help", "", better, worse),
        Step(IDEAS[2], "off", "", better, None),
        Step(IDEAS[3], "kept", "", better, better),
        Step(IDEAS[6], "kept", "", better, better),
    ]
    assert [improving.outcome(search, step)[6:] for step in steps] == [
        "→ 12.3%",
        f"→ {words.error(search.typical_error(worse), True, 3)}, not kept",
        "ed off",
        "→ 12.3%, kept as a safeguard",
        "→ 12.3%, kept for its mean error",
    ]
    first = 100 * np.median(abs(search.start.held / search.survey.held - 1))
    assert improving.headline(search, steps[:3]) == (
        f"{first:.2g}% typical error → 5.7%, on 20 held-out rows",
        False,
    )
    assert improving.headline(
        search, [replace(steps[0], outcome="kept", tried=trial_of(search, 0, 0.9))]
    ).is_worse
    stairs = improving.staircase(search, steps)
    assert stairs.labels == ["First guess", "The log of the target", "Shrinkage", "Bends"]
    assert stairs.validated[1:] == approx([12.34] * 3) and stairs.label == "typical error (%)"
    assert stairs.held == approx([first, 5.67, 5.67, 5.67])
    pair = improving.before_and_after(search, kept)
    before, after = pair.predicted.values()
    assert (before, after) == (approx(1.2345 * pair.actual), approx(1.1234 * pair.actual))
    assert (pair.label, pair.is_log, [*pair.predicted][1]) == ("price", True, "After: 12.3%")


def test_the_notes_on_a_sample_of_a_target_that_can_be_negative(monkeypatch):
    monkeypatch.setattr("tabular.improving.trial.MOST_ROWS", 30)
    frame = noise(40, "aby").assign(id=range(40), key=range(5, 45))
    search = Workspace.search(*opened(frame, target="y"))
    y = frame["y"].to_numpy()[np.random.RandomState(0).permutation(40)[:30]]
    assert improving.notes(search) == [
        "It starts from a first guess of 2 features. Always guessing the median y gives "
        f"{np.median(abs(y - np.median(y))):.3g}. Held-out rows decide nothing.",
        "Ideas are tried on a sample of 30 training rows. "
        "The model that you use is fitted to them all.",
        "Left out: id and key, as each numbers the rows.",
    ]
    error, stairs = np.median(abs(search.start.validated - y)), improving.staircase(search, [])
    assert (list(stairs.validated), stairs.held, stairs.label) == ([error], None, "typical error")
    assert improving.headline(search, []).text == (
        f"{error:.3g} typical error → {error:.3g}, in cross-validation, as no rows are held out"
    )


def test_steps_come_one_at_a_time_and_the_search_follows_the_rows_alone():
    workspace, settings = opened(noise(30, "ay"))
    search = workspace.search(settings)

    def counts(is_stopped):
        return [len(each) for each in improving.steps_so_far(search, settings, is_stopped)]

    assert counts(True) == [0] and len(improving.notes(search)) == 1
    assert counts(False) == [0, 1, 2, 3, 4] and counts(False) == counts(True) == [4]
    assert workspace.search(settings.changed(hold=True)) is search
    other = workspace.search(settings.changed(seed=5))
    assert list(other.survey.rows.training) == list(np.random.RandomState(5).permutation(30))
    assert len(workspace.search(settings.changed(seed=5, held_out=10)).rows.held) == 3


@pytest.mark.parametrize(("resists", "start"), [(True, (("b", 12.3),)), (False, ())])
def test_a_trial_replaces_every_setting_of_the_model(resists, start):
    recipe = Recipe(Selection("price", ("age",)), TermChoice(bends=(("age", 2),)), resists=resists)
    criterion = Criterion(penalty=Penalty(families=(("bends", 3.0),)), loss="huber", delta=0.5)
    trial = Trial(recipe, criterion, 3, 12.345, np.empty(0), np.empty(0), {})
    mine = Settings().changed(ridge=1.0, lasso=2.0, rate=0.1, model="descent", start=(("b", 1),))
    search = search_with(30)
    used = improving.settings_with(mine, search, trial)
    assert used.descent.criterion == replace(criterion, scaling="zscore") and used["start"] == start
    assert used["rate"] is None and used["model"] == "exact"
    assert (used["features"], used["bends"]) == (("age",), (("age", 2),))
    assert improving.is_in_use(used, search, trial) and not improving.is_in_use(mine, search, trial)


@pytest.mark.parametrize(
    ("resists", "terms", "mine", "batch"),
    [
        (True, 1000, None, None),
        (True, 1001, None, 256),
        (True, 1001, 8, 8),
        (False, 1001, None, None),
    ],
)
def test_descent_on_a_large_robust_model_takes_batches(resists, terms, mine, batch):
    search = search_with(1000)
    trial = replace(search.start, terms=terms, recipe=search.start.recipe.changed(resists=resists))
    used = improving.settings_with(Settings().changed(batch_size=mine), search, trial)
    assert used["batch_size"] == batch


@pytest.mark.parametrize(
    ("count", "rows"),
    [(1, "row 1"), (4, "rows 1, 2, 3 and 4"), (7, "rows 1, 2, 3, 4 and 3 more")],
)
def test_a_suspect_names_four_rows(count, rows):
    suspect = Suspect("age", 99.0, np.arange(count), "is odd")
    assert improving.in_words(suspect) == f"age = 99 is odd: data {rows}"


def test_intervals_on_few_rows_allow_for_the_choices_that_improve_made():
    held = []
    for seed in range(2):
        rng = np.random.default_rng(seed)
        frame = pd.DataFrame(rng.normal(size=(1040, 60))).add_prefix("x")
        frame["price"] = 100 + rng.normal(size=1040)
        workspace, settings = opened(frame[:40], held_out=0)
        search = workspace.search(settings)
        used = improving.settings_with(settings, search, [*search.steps()][-1].after)
        assert used["shrinkage"]
        low, high = workspace.model_with_intervals(used).interval(frame[40:], 0.9)
        held.append(frame["price"][40:].between(low, high).mean())
    assert 0.85 < np.mean(held) < 0.97
