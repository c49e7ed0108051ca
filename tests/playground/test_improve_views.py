"""What the views of Improve, the effects and the report hold, without a page."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import Ridge

from core.objective.criterion import Criterion
from core.objective.penalty import Penalty
from playground import choices, pinned_models, words
from playground.session import Session
from playground.settings import Settings
from playground.views import effects, feature_table, improving, penalties, scores
from playground.views.report import report
from playground.views.similar import similar_houses
from playground.workspace import Workspace
from tabular.datasets.samples import KING_COUNTY_CREDIT
from tabular.improving.ideas import IDEAS
from tabular.improving.search import Step
from tabular.improving.trial import Recipe, Trial
from tabular.prepare import Selection
from tabular.suspects import Suspect
from tabular.terms import TermChoice
from tests import models
from tests.towns import town

TOWN = town(100)
SHAPED = {
    "features": ("area", "age", "lat", "long", "zipcode", "garden", "style"),
    "level_filters": (("style", ("flat", "farm")),),
    "codes": (("age", 9999),),
    "as_categories": ("zipcode",),
    "functions": (("area", "log"),),
    "degrees": (("area", 0), ("age", 2), ("lat", 1)),
    "products": ("area", "age"),
    "bends": (("age", 2),),
    "interactions": ("area", "garden"),
    "slopes": (("style", "age"),),
    "ratios": (("age", "area"),),
    "location": ("lat", "long"),
}


def opened(frame=TOWN, **changes):
    return models.opened(frame.to_csv(index=False), **changes)


def noise(rows, columns):
    values = np.random.default_rng(0).normal(size=(rows, len(columns)))
    return pd.DataFrame(values, columns=list(columns)).round(4)


def test_every_new_setting_goes_into_a_link_by_place_and_comes_back():
    workspace, settings = opened(**SHAPED)
    table = workspace.table(settings.data)
    short = choices.numbered(settings, list(table.kinds))
    written = str([short[key] for key in SHAPED])
    assert not any(repr(name) in written for name in SHAPED["features"])
    assert (short["slopes"], short["ratios"]) == ((("7", "2"),), (("2", "1"),))
    assert choices.fitted_to(short, table) == (settings, [])
    assert choices.numbers_and_categories(settings, table) == (
        ["area", "age", "lat", "long"],
        ["zipcode", "style"],
    )
    fresh = choices.starting_over(
        settings.changed(shrinkage=(("bends", 1),), delta=2.0), Selection("price", ("age",))
    )
    assert (fresh["shrinkage"], fresh["delta"]) == ((), None)


@pytest.mark.parametrize(
    ("name", "value", "lost"),
    [
        ("level_filters", (("age", ("a",)),), "age"),
        ("codes", (("style", 9),), "style"),
        ("as_categories", ("garden", "id"), "garden and id"),
        ("bends", (("zipcode", 2),), "zipcode"),
        ("interactions", ("style", "id"), "style and id"),
        ("slopes", (("age", "area"), ("style", "garden")), "age and style"),
        ("ratios", (("age", "style"), ("garden", "area")), "age and garden"),
        ("location", ("lat", "style"), "lat and style"),
    ],
)
def test_a_choice_that_a_column_cannot_meet_is_dropped_and_named(name, value, lost):
    workspace, settings = opened(**SHAPED | {name: value})
    fitted, (notice,) = choices.fitted_to(settings, workspace.table(settings.data))
    assert fitted[name] == ()
    assert set(notice.removesuffix(".").split(": ")[1].split(", ")) == set(lost.split(", "))


def test_each_edit_in_the_table_of_features_can_be_taken_back():
    workspace, settings = opened(features=("area",), bends=(("area", 1),))
    table = workspace.table(settings.data)

    def edited(start, **cells):
        return feature_table.changed(start, table, "age", cells)[0]

    plain = edited(settings, Use=True)
    assert plain == settings.changed(features=("area", "age"))
    root = edited(settings, Transform="√(x)")
    assert root == plain.changed(functions=(("age", "sqrt"),), degrees=(("age", 0),))
    category, bent = edited(root, Transform="a category"), edited(edited(plain, Bends=2), Bends=3)
    assert category == plain.changed(as_categories=("age",))
    assert bent["bends"] == (("area", 1), ("age", 3))
    assert edited(root, Transform="as it is") == edited(category, Transform="as it is") == plain
    assert edited(bent, Bends=0) == edited(bent, Bends=None) == plain
    assert feature_table.changed(bent, table, "age", {"Use": False}) == (settings, [])


def test_the_table_of_features_describes_each_column_but_the_target():
    frame = noise(40, "ay").assign(same=3, c=[f"a{i % 20}" for i in range(40)])
    frame.loc[:2, "a"] = np.nan
    both = (("a", "sqrt"), ("a", "log"), ("same", "log"))
    view = opened(frame, target="y", features=("a",), functions=both, degrees=(("a", 0),))
    assert feature_table.rows(*view).to_dict("list") == {
        "Use": [True, False, False],
        "Column": ["a", "same", "c"],
        "Kind": ["number", "number", "category"],
        "Histogram": [list(np.histogram(frame["a"][3:], 16)[0]), [40], [2] * 16],
        "Gaps": [3, 0, 0],
        "Transform": ["√(x)", "as it is", "as it is"],
        "Bends": [0, 0, 0],
    }


def trial_of(search, validated, held=0.0):
    """With every prediction too high by these shares."""
    observed = search.survey
    return replace(
        search.start, validated=observed.observed * (1 + validated), held=observed.held * (1 + held)
    )


def test_the_steps_in_words_and_as_stairs():
    search = improving.search_of(*opened(held_out=20))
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
        f"{first:.2g}% typical error → 5.7%, on 20 held-out rows"
    )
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
    search = improving.search_of(*opened(frame, target="y"))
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
    assert improving.headline(search, []) == (
        f"{error:.3g} typical error → {error:.3g}, in cross-validation, as no rows are held out"
    )


def test_steps_come_one_at_a_time_and_the_search_follows_the_rows_alone():
    workspace, settings = opened(noise(30, "ay"))
    search = improving.search_of(workspace, settings)

    def counts(is_stopped):
        return [len(each) for each in improving.steps_so_far(search, settings, is_stopped)]

    assert counts(True) == [0] and len(improving.notes(search)) == 1
    assert counts(False) == [0, 1, 2, 3, 4] and counts(False) == counts(True) == [4]
    assert improving.search_of(workspace, settings.changed(hold=True)) is search
    other = improving.search_of(workspace, settings.changed(seed=5))
    assert list(other.survey.rows.training) == list(np.random.RandomState(5).permutation(30))
    assert len(improving.search_of(workspace, settings.changed(seed=5, held_out=10)).rows.held) == 3


@pytest.mark.parametrize(("resists", "start"), [(True, (("b", 12.3),)), (False, ())])
def test_a_trial_replaces_every_setting_of_the_model(resists, start):
    recipe = Recipe(Selection("price", ("age",)), TermChoice(bends=(("age", 2),)), resists=resists)
    criterion = Criterion(penalty=Penalty(families=(("bends", 3.0),)), loss="huber", delta=0.5)
    trial = Trial(recipe, criterion, 3, 12.345, np.empty(0), np.empty(0), {})
    mine = Settings().changed(ridge=1.0, lasso=2.0, rate=0.1, model="descent", start=(("b", 1),))
    used = improving.settings_with(mine, trial)
    assert used.descent.criterion == replace(criterion, scaling="zscore") and used["start"] == start
    assert used["rate"] is None and used["model"] == "exact"
    assert (used["features"], used["bends"]) == (("age",), (("age", 2),))
    assert improving.is_in_use(used, trial) and not improving.is_in_use(mine, trial)


@pytest.mark.parametrize(
    ("count", "rows"),
    [(1, "row 1"), (4, "rows 1, 2, 3 and 4"), (7, "rows 1, 2, 3, 4 and 3 more")],
)
def test_a_suspect_names_four_rows(count, rows):
    suspect = Suspect("age", 99.0, np.arange(count), "is odd")
    assert improving.in_words(suspect) == f"age = 99 is odd: data {rows}"


def test_the_ranking_stops_at_fourteen_and_the_curves_at_six():
    frame = noise(200, "abcdefghijklmnop")
    workspace, settings = opened(frame.assign(y=frame @ 2.0 ** np.arange(16, 0, -1)))
    ranking = effects.ranking(workspace, settings)
    assert (ranking.names, ranking.label) == (list("abcdefghijklmn"), "typical move")
    note = "How far each feature moves the predicted y, between houses."
    assert ranking.note == f"{note} 2 more matter less."
    for asked, shown in (("p", "pabcde"), ("c", "cabdef"), ("gone", "abcdef")):
        curves = effects.curves(workspace, settings.changed(effect_of=asked))
        assert [each.label for each in curves] == list(shown)
    ranking = effects.ranking(*opened(frame[["a"]].eval("y = exp(a)"), log_target=True))
    assert (ranking.label, ranking.note) == ("typical move (%)", note)


def test_a_dates_curve_is_in_years_and_levels_are_sorted_by_their_effect():
    days, level = np.arange(300) * 5, np.arange(300) % 5
    frame = pd.DataFrame({"sold": pd.Timestamp("2020") + pd.to_timedelta(days, "D"), "one": "x"})
    frame["c"], y = np.array(list("aaabc"))[level], days + np.array([9, 9, 9, 1, 20])[level]
    sold, levels = effects.curves(*opened(frame.assign(y=[f"${each}" for each in y])))
    assert sold.at == approx(2020 + np.linspace(5, 1490, 50) / 365.25)
    assert (
        sold.seen == approx(2020 + days[1:200] / 365.25) and sold.change_label == "change in y ($)"
    )
    assert levels.at == ["c", "a", "b"] and levels.change == approx(np.array([20, 9, 1]) - 9.6)


def test_the_maps_of_a_sample_with_a_gap_and_a_target_that_can_be_negative(monkeypatch):
    monkeypatch.setattr(effects, "ROWS", 60)
    frame = TOWN[["lat", "long", "age"]].assign(y=lambda f: 7 * f["lat"] - 330 + f["age"] / 9)
    place, errors = effects.maps(*opened(frame))
    rows = frame.iloc[np.sort(np.random.default_rng(0).choice(100, 60, replace=False))]
    assert (place.title, place.labels) == ("What the location does", ["long", "lat"])
    assert place.points == approx(rows[["long", "lat"]].to_numpy().T) and place.value_label == "y"
    assert place.values == approx(7 * (rows["lat"] - rows["lat"].mean()).to_numpy())
    assert place.squeeze == approx(np.cos(np.radians(rows["lat"].median())))
    assert errors.title == "Errors: training. A sample of 60 of 100 rows is drawn"
    few = frame[:30].assign(y=frame["y"] - 6, lat=frame["lat"][1:])
    (errors,) = effects.maps(*opened(few, features=("age",)))
    fitted = np.polyval(np.polyfit(few["age"], few["y"], 1), few["age"])
    assert errors.values == approx((fitted - few["y"].to_numpy())[1:])
    assert (errors.title, errors.value_label) == ("Errors: training", "too high")
    assert effects.maps(*opened(frame.drop(columns="lat"))) == []


@pytest.mark.parametrize("style", ["flat", "villa", "farm"])
def test_similar_houses_are_nearest_by_what_matters(style):
    frame = TOWN[["area", "age", "lat", "long", "style", "price"]].copy()
    frame["price"] += 3e5 * (frame["style"] == "villa")
    view = opened(frame, location=("lat", "long"), bumps=4)
    house = {"area": 1500.0, "age": 30.0, "lat": 47.3, "long": -121.2, "style": style}
    distance, order = np.zeros(100), []
    for each in effects.importances(*view):
        for name in each.features:
            apart = frame[name] != house[name]
            if name != "style":
                apart = (
                    abs(frame[name] - house[name]) / abs(frame[name] - frame[name].median()).mean()
                )
            distance += each.size * apart.to_numpy() * (5 if name in ("lat", "long") else 1)
            order.append(name)
    found = similar_houses(*view, house).frame
    assert list(found) == ["Data row", "price", *order]
    assert list(found["Data row"]) == list(np.argsort(distance)[:5] + 1)
    assert {each.label for each in effects.curves(*view)} == {"area", "age", "style"}


def test_similar_houses_show_seven_features_and_no_more_rows_than_there_are():
    frame = noise(40, "abcdefghi")
    view = opened(frame.assign(y=frame @ 3.0 ** np.arange(9, 0, -1)))
    assert list(similar_houses(*view, dict(frame.iloc[0])).frame)[2:] == list("abcdefg")
    found = similar_houses(*models.opened("Data row,y\n2,1\n9,4\n5,2"), {"Data row": 8.0}).frame
    assert (list(found["Data row "]), list(found["Data row"])) == ([2, 3, 1], [9, 5, 2])


def test_the_path_of_a_ridge_and_of_the_lasso_in_words():
    frame = noise(60, "abce").eval("y = a - 5 * c + 2 * e").drop(columns="e")
    workspace, settings = opened(frame, path_of="ridge", folds=3, seed=2)
    path = penalties.path(workspace, settings).result()
    X, y = frame[["a", "b", "c"]].to_numpy(), frame["y"].to_numpy()
    Z, fold = (X - X.mean(axis=0)) / X.std(axis=0), np.random.RandomState(2).permutation(60) % 3

    def error(penalty):
        fits = [Ridge(penalty * 2 / 3).fit(Z[fold != k], y[fold != k]) for k in range(3)]
        misses = [fits[k].predict(Z[fold == k]) - y[fold == k] for k in range(3)]
        return np.sqrt(np.mean(np.square(misses)))

    best = path.penalties[path.errors.argmin()]
    assert path.sentence == (
        f"λ = {best:.3g} has the lowest 3-fold error, {error(best):.4g}. With almost no penalty "
        f"it is {error(path.penalties[-1]):.4g}. "
        "Using it replaces any other penalty, and Huber's loss."
    )
    assert list(path.weights) == ["c", "a", "b"]
    lasso = penalties.path(workspace, settings.changed(path_of="lasso")).result()
    kept = sum(w[lasso.errors.argmin()] != 0 for w in lasso.weights.values())
    assert f", and keeps {kept} of 3 terms. With" in lasso.sentence
    for change in ({"folds": 4}, {"scaling": "max"}):
        penalties.path(workspace, settings).result()
        other = penalties.path(workspace, settings.changed(**change)).result()
        assert other.errors[10] != approx(path.errors[10])
    mine = settings.changed(lasso=1.0, shrinkage=(("numbers", 1.0),))
    assert penalties.settings_with(mine, 7.0) == settings.changed(ridge=7.0)


def test_the_report_lists_each_choice_and_each_caveat_that_applies():
    frame = TOWN.copy()
    frame.loc[0, ["age", "area", "price per sqft"]] = [9999, 9999999, -999]
    more = {"log_target": True, "hold": True, "gaps": "mark", "most_levels": 3, "bumps": 4}
    view = opened(frame, file_name="a.csv", **SHAPED, **more)
    made = report(*view)
    assert made.title == "price in a.csv"
    assert made.data[-1] == "Features: area, age, lat, long, zipcode, garden and style."
    assert made.steps == [
        f"The model is {view[0].model(view[1]).method}.",
        "It fits the log of the target.",
        "Each number is held inside its usual range.",
        "A filled gap has a weight of its own.",
        "Up to 3 levels of each category have a weight.",
        "Up to 4 bumps cover the map of lat and long.",
        "Taken as categories: zipcode.",
        "Taken as gaps: age = 9999.",
        "Functions: log(area).",
        "Powers: age up to 2.",
        "Bends in: age.",
        "Products of: area, age and garden.",
        "Slopes: style × age.",
        "Ratios: age / area.",
    ]
    assert made.caveats[2:] == [
        "No rows were held out, so the training scores flatter the model.",
        "With a log target, a prediction is a median and not a mean.",
        *filter(None, [scores.outlier_note(*view)]),
        "Kept, though area = 9,999,999 looks like a code for “unknown”: data row 1.",
    ]
    plain = report(*opened(noise(50, "ay"), held_out=20))
    assert (len(plain.steps), len(plain.caveats)) == (1, 2)
    assert "cross-validation" in plain.scores.frame.to_string()
    assert not any("King County" in each for each in plain.data)
    assert "cross-validation" not in report(*opened(noise(3, "ay"))).scores.frame.to_string()


def test_the_report_names_ten_suspects_and_credits_king_county():
    frame = noise(30, "abcdefghijky")
    frame.iloc[0, :11] = 9999
    assert sum(each.startswith("Kept") for each in report(*opened(frame)).caveats) == 10
    made = report(Workspace(), Settings().changed(source="king county", features=("bedrooms",)))
    assert made.data[-2:] == [KING_COUNTY_CREDIT, "Features: bedrooms."]


def pinned(**runs):
    pins = [
        SimpleNamespace(name=name, settings=settings, size=(50, 1, [1]))
        for name, settings in runs.items()
    ]
    return pinned_models.compared(Session(), pins)


def test_pinned_models_are_scored_on_the_rows_that_they_share():
    one = Settings().changed(features=("size",), rows=50)
    frame = Session().workspace.table(one.data).frame
    x, y, most = frame["size"].to_numpy(), frame["price"].to_numpy(), frame["size"].median()
    two = one.changed(filters=(("size", None, most),))
    others = {"A": one.changed(target="age"), "B": one.changed(rows=60)}
    listing, note = pinned(**others, C=one.changed(features=()), D=one, E=two).result()
    held, small = np.isin(np.arange(50), np.random.RandomState(0).permutation(50)[:10]), x <= most
    fits = [np.polyfit(x[rows], y[rows], 1) for rows in (~held, ~held & small)]
    errors = np.array([(np.polyval(fit, x) - y)[held & small] for fit in fits])
    assert list(listing.frame["Run"]) == ["D", "E"]
    assert list(listing.frame["Held-out RMSE"]) == approx(np.sqrt(np.mean(errors**2, axis=1)))
    assert listing.writers["Held-out typical error"](0.12345) == "12.3%"
    assert listing.frame["Model"][0].startswith("exact")
    assert note == (
        f"Each model is scored on the same {sum(small & ~held)} cross-validated rows and "
        f"{sum(small & held)} held-out rows. Another table or target, so not scored here: A and B. "
        "C cannot be scored. Choose at least one feature, other than the target."
    )
    listing, note = pinned(A=one, B=one.changed(held_out=0)).result()
    assert note == "Each model is scored on the same 40 cross-validated rows."
    listing, note = pinned(A=two, B=one.changed(filters=(("size", most + 1, None),))).result()
    assert listing is None and note == "These models have no rows in common to be scored on."
    assert "in common" not in pinned(A=one.changed(features=())).result()[1]
    changes = {}, {"folds": 3}, {"ridge": 1.0}
    assert len({pinned(A=one.changed(**each)).key for each in changes}) == 3


def test_a_pin_that_passes_over_its_rows_is_expected_to_take_ten_times_as_long():
    plain, robust = (Settings().changed(loss=loss) for loss in ("squared", "huber"))
    assert pinned(A=plain, B=robust).seconds == approx(11 * pinned(A=plain).seconds)
