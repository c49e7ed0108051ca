"""The rules of the search, each on both sides of its limit."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import skew

from core.objective.criterion import Criterion
from core.objective.penalty import Penalty
from tabular import InputError, improve
from tabular.improving.ideas import IDEAS
from tabular.improving.search import Search, rows_only
from tabular.improving.survey import survey_of
from tabular.improving.trial import Recipe, Trial, rows_to_search, try_recipe
from tabular.model.frames import table_of
from tabular.prepare import Rows, Selection
from tests.towns import town

IDEA = {idea.key: idea for idea in IDEAS}
TOWN = town(200)


def noise(rows, columns, seed=0):
    values = np.random.default_rng(seed).normal(size=(rows, len(columns)))
    return pd.DataFrame(values, columns=list(columns))


def surveyed(frame, target="price", held=0):
    rows = Rows(np.arange(len(frame) - held), np.arange(len(frame) - held, len(frame)))
    return survey_of(table_of(frame), Selection(target, ()), rows, rows)


def proposed(key, survey, features, room=1000, terms=0, **changes):
    """The features are given from the weakest to the strongest."""
    recipe = Recipe(Selection("price", tuple(features))).changed(**changes)
    strength = {name: float(place) for place, name in enumerate(features)}
    best = SimpleNamespace(recipe=recipe, terms=terms, strength=strength)
    return IDEA[key].propose(replace(survey, most_terms=room), best)


def test_the_survey_sorts_columns_by_their_use():
    row = np.arange(200)
    frame = TOWN.assign(
        age=TOWN["age"].mask(row == 0),
        same=3,
        thirty=pd.Categorical([f"a{i % 30}" for i in row]),
        more=pd.Categorical([f"a{i % 31}" for i in row]),
        fifth=pd.Categorical([f"a{i // 2 if i < 40 else i}" for i in row]),
        fewer=pd.Categorical([f"a{max(i, 38)}" for i in row]),
        gappy=pd.Categorical([None, "a"] * 100),
        block=row % 7 + 0.5,
    )
    frame.loc[1, "gappy"] = None
    frame["gappy"] = frame["gappy"].cat.add_categories("b").mask(row == 3, "b")
    survey = surveyed(frame)
    ones = dict.fromkeys(["area", "lat", "long", "garden"], 1)
    assert survey.narrow == ones | {"age": 2, "style": 3, "thirty": 30, "gappy": 3}
    assert survey.wide == ["zipcode", "more", "fifth"]
    shared = (TOWN["zipcode"].value_counts() > 1).sum()
    counts = {"zipcode": shared, "style": 3, "thirty": 30, "more": 31, "fifth": 20, "gappy": 2}
    assert survey.levels == counts
    assert survey.left_out["fewer"] == "is different in nearly every row"
    assert survey.left_out["block"] == "numbers the rows" and "same" not in survey.left_out
    assert survey.coordinates == ("lat", "long") and survey.room_for_location == 50
    assert replace(survey, most_terms=100).room_for_location == 40
    flat = surveyed(TOWN.assign(lat=47.5))
    assert (flat.coordinates, flat.room_for_location) == ((), 0)


def test_the_survey_ranks_by_size_of_correlation_and_needs_a_log_in_every_row():
    frame = noise(100, "abc").eval("y = 50 + a - 9 * b + 4 * c")
    survey = surveyed(frame, "y", held=10)
    assert list(survey.narrow) == ["b", "c", "a"] and survey.is_positive
    assert [*survey.observed, *survey.held] == list(frame["y"]) and len(survey.training) == 90
    frame.loc[99, "y"] = 0
    assert not surveyed(frame, "y", held=10).is_positive
    assert not surveyed(frame.assign(y=1), "y").is_positive


@pytest.mark.parametrize(
    ("rows", "target", "name", "blur", "is_copy"),
    [
        (30, "price", "guess", 0, True),
        (29, "price", "guess", 0, False),
        (200, "price", "guess", 0.04, True),
        (200, "price", "guess", 0.13, False),
        (30, "price", "area", 0, False),
        (30, "rent", "guess", 0, True),
        (30, "y", "guess", 0, False),
        (30, "height", "guess", 0, False),
    ],
)
def test_a_column_that_ranks_houses_as_the_price_does_is_a_copy(rows, target, name, blur, is_copy):
    z = noise(rows, "abc")
    frame = pd.DataFrame({name: -z["a"] - blur * z["b"], "c": z["c"], target: np.exp(z["a"])})
    assert list(surveyed(frame, target).left_out) == [name] * is_copy
    assert not surveyed(frame.drop(columns="c"), target).left_out


def test_each_of_the_first_ideas_changes_its_own_setting():
    survey, plain = surveyed(TOWN), Recipe(Selection("price", ("area",)))
    made = [proposed(idea.key, survey, ["area"])[0] for idea in IDEAS[:4]]
    assert made == [
        Recipe(replace(plain.selection, log_target=True)),
        replace(plain, resists=True),
        Recipe(replace(plain.selection, hold=True, gaps="mark")),
        replace(plain, shrinks=True),
    ]
    assert proposed("log", replace(survey, is_positive=False), ["area"]) is None


def test_more_features_fill_half_the_room_and_skip_what_does_not_fit():
    survey = replace(surveyed(TOWN), narrow={"area": 1, "a": 2, "b": 4, "c": 3, "d": 1})
    recipe, said = proposed("features", survey, ["area"], room=13, terms=1)
    assert (recipe.selection.features, said) == (("area", "a", "c"), "It adds a and c.")
    assert proposed("features", survey, ["area"], room=13, terms=6) is None


def test_logs_are_for_skewed_numbers_that_have_one():
    even = np.linspace(0, 1, 100)
    long, six = np.exp(6 * even), np.array([1] * 90 + [2, 3, 4, 5, 9] * 2)
    columns = {"a": long, "zero": long - 1, "below": long - 1.5, "six": six}
    columns |= {"five": np.minimum(six, 5), "over": 1 + even**3.1, "under": 1 + even**2.6}
    assert skew(columns["under"]) < 1 < skew(columns["over"])
    columns |= {"coded": np.append(-9, long[1:]), "left": 500 - long}
    survey = surveyed(pd.DataFrame(columns | {"price": 5 + np.sin(long)}))
    recipe, said = proposed("logs", survey, [*columns][::-1], codes=(("coded", -9),))
    names = ["a", "zero", "six", "over", "coded"]
    assert recipe.terms.functions == tuple((n, "log1p" if n == "zero" else "log") for n in names)
    assert recipe.terms.degrees == tuple((name, 0) for name in names)
    assert said == "A doubling counts the same anywhere in a, zero, six, over and coded."


@pytest.mark.parametrize(
    ("last", "hold", "key"), [(0, False, "log1p"), (-1, False, None), (-1, True, "log")]
)
def test_a_held_out_value_needs_a_log_unless_extremes_are_held_in(last, hold, key):
    frame = noise(51, ["price"]).assign(a=np.append(np.geomspace(1, 400, 50), last))
    found = proposed("logs", surveyed(frame, held=1), ["a"], hold=hold)
    assert (found and found[0].terms.functions[0][1]) == key


@pytest.mark.parametrize(("rows", "count"), [(20, 2), (392, 2), (393, 3), (20_000, 8)])
def test_the_number_of_bends_grows_with_the_rows(rows, count):
    row = np.arange(rows)
    survey = surveyed(noise(rows, ["a", "price"]).assign(three=row % 3, four=row % 4))
    recipe, said = proposed("bends", survey, ["a", "three", "four"])
    assert recipe.terms.bends == (("four", count), ("a", count))
    assert said == f"The line may turn at up to {count} places in four and a."


def test_bends_and_products_take_the_strongest_numbers_that_there_is_room_for():
    names = list("abcdefghijkl")
    survey = surveyed(noise(40, [*names, "price"]))

    def taken(key, **limits):
        found = proposed(key, survey, names[::-1], **limits)
        return found and len(found[0].terms.bends + found[0].terms.interactions)

    assert [taken("bends", room=room) for room in (9, 10, 39, 40)] == [None, 1, 3, 4]
    assert [taken("bends", terms=terms) for terms in (996, 997, 999)] == [2, 1, None]
    assert [taken("products", room=room) for room in (15, 16, 63, 64, 999)] == [None, 2, 3, 4, 10]
    assert taken("products", terms=995) == 3
    recipe, said = proposed("products", surveyed(TOWN), ["zipcode", "style", "area", "garden"])
    assert recipe.terms.interactions == ("garden", "area")
    assert said == "What one of garden and area is worth may depend on another."


def test_levels_share_the_room_that_is_left():
    levels = {"style": 3, "zipcode": 900}
    survey = replace(surveyed(TOWN), levels=levels)
    # 200 − 10 in use − 20 spare − 50 for the map + 1 given back, of which the style takes 3.
    recipe, said = proposed("levels", survey, ["area", "style"], room=200, terms=10)
    assert recipe.selection == Selection(
        "price", ("area", "style", "zipcode"), as_categories=("zipcode",), most_levels=118
    )
    assert said == (
        "Every level of zipcode and style that two rows share has a weight, up to 118 each."
    )
    assert proposed("levels", survey, ["area"])[0].selection.most_levels == 400
    assert proposed("levels", survey, ["area"], 200, 128)[0].selection.most_levels == 2
    assert proposed("levels", survey, ["area"], 200, 129) is None
    assert proposed("levels", replace(survey, wide=[]), ["area"]) is None


def test_slopes_pair_the_four_strongest_categories_with_the_two_strongest_numbers():
    survey = surveyed(TOWN.assign(rooms=TOWN["age"] % 5))
    survey = replace(survey, levels={"a": 2, "b": 2, "c": 2, "d": 2, "e": 99})
    survey.table.kinds.update(dict.fromkeys("abcde", "category"))
    features = [*"abcde", "rooms", "age", "area", "lat"]
    recipe, said = proposed("slopes", survey, features)
    pairs = tuple((category, number) for number in ("area", "age") for category in "edcb")
    assert recipe.terms.slopes == pairs
    assert said == "Each level has its own slope: e × area, d × area, c × area and 5 more."
    # The map keeps 50 terms. Then e takes 30, and d takes 3.
    assert proposed("slopes", survey, features, terms=917)[0].terms.slopes == pairs[:2]
    assert proposed("slopes", survey, features, terms=918)[0].terms.slopes == pairs[:1]
    assert proposed("slopes", survey, features, terms=921) is None


def test_the_map_gets_a_bump_for_four_rows_within_its_limits():
    survey = surveyed(TOWN)
    recipe, said = proposed("location", survey, ["lat", "area"])
    assert (recipe.selection.features, recipe.terms.bumps) == (("lat", "area", "long"), 50)
    assert said == "50 bumps on the map of lat and long price each place."
    assert proposed("location", survey, ["area"], terms=986)[0].terms.bumps == 10
    assert proposed("location", survey, ["area"], terms=987) is None
    assert proposed("location", replace(survey, coordinates=()), ["area"]) is None
    large = replace(survey, rows=Rows(np.arange(4000), np.arange(0)))
    assert proposed("location", large, ["area"])[0].terms.bumps == 500


def outcome_of(monkeypatch, key, before, after, frame=TOWN):
    """When the first guess and the idea predict these functions of the true values."""
    search, made = Search(table_of(frame), Selection("price", (), held_out=0)), [before, after]

    def tried(table, rows, recipe, earlier):
        predicted = made.pop(0)(search.survey.observed)
        return Trial(recipe, Criterion(), 1, 0.0, predicted, np.empty(0), {"area": 1.0})

    monkeypatch.setattr("tabular.improving.search.try_recipe", tried)
    steps = search.steps(IDEA.keys() - {key})
    step = next(step for step in steps if step.idea.key == key)
    assert step.after is (step.tried if step.outcome == "kept" else search.start)
    return step.outcome


@pytest.mark.parametrize(
    ("key", "limit"),
    [("log", 1.1), ("outliers", 1.01), ("extremes", 1.01), ("shrinkage", 1.03), ("bends", 0.999)],
)
def test_an_idea_is_kept_only_if_its_error_is_under_its_limit(monkeypatch, key, limit):
    for share, outcome in ((limit - 0.0002, "kept"), (limit + 0.0002, "no help")):
        after = lambda y, share=share: y * (1 - 0.2 * share)  # noqa: E731
        assert outcome_of(monkeypatch, key, lambda y: 1.2 * y, after) == outcome


@pytest.mark.parametrize(("error", "outcome"), [(0.24, "kept"), (0.26, "no help")])
def test_no_row_counts_for_more_than_half(monkeypatch, error, outcome):
    odd = np.arange(200) % 2
    moves = lambda y: y * (1 + 9 * odd), lambda y: y * (1 + error)
    assert outcome_of(monkeypatch, "bends", *moves) == outcome
    # Without logs, an error is a share of six standard deviations.
    frame = TOWN[["area"]].assign(price=np.linspace(-1, 1, 200))
    moves = lambda y: y + 99 * odd, lambda y: y + error * 6 * y.std()
    assert outcome_of(monkeypatch, "bends", *moves, frame) == outcome


@pytest.mark.parametrize(
    ("key", "least", "outcome"),
    [("log", 0, "kept"), ("log", 1, "no help"), ("bends", 0, "no help")],
)
def test_the_log_is_kept_if_a_price_was_predicted_not_positive(monkeypatch, key, least, outcome):
    moves = lambda y: np.append(least, y[1:]), lambda y: 1.3 * y
    assert outcome_of(monkeypatch, key, *moves) == outcome


def test_a_search_takes_ten_rows_and_only_the_choices_about_rows():
    rows = {"filters": (("a", 0, 1),), "filter_gaps": True, "held_out": 5}
    rows |= {"level_filters": (("b", ("c",)),), "codes": (("a", 9),)}
    mine = Selection("y", ("a",), log_target=True, hold=True, gaps="drop", most_levels=3, **rows)
    assert rows_only(mine) == Selection("y", (), **rows)
    frame, everything = noise(10, "ay"), Selection("y", (), held_out=0)
    assert len(Search(table_of(frame), everything).start.validated) == 10
    with pytest.raises(InputError, match=r"^9 training rows .* It takes 10\.$"):
        Search(table_of(frame[:9]), everything)
    found = rows_to_search(Rows(np.arange(9), 9 + np.arange(5)), 3)
    assert list(found.training) == list(np.random.RandomState(3).permutation(9))
    assert list(found.held) == list(9 + np.random.RandomState(3).permutation(5))


def tried_on_fifty(**changes):
    frame = noise(60, "abe").eval("y = exp(3 + 0.5 * a - 0.2 * b + 0.1 * e)")
    recipe = Recipe(Selection("y", ("a", "b"), log_target=True)).changed(**changes)
    found = try_recipe(table_of(frame), Rows(np.arange(50), np.arange(50, 60)), recipe, Penalty())
    return found, frame[["a", "b"]].assign(one=1).to_numpy(), np.log(frame["y"].to_numpy())[:50]


def test_a_plain_trial_is_least_squares_in_five_folds():
    found, A, y = tried_on_fifty()
    own, fold = A[:50], np.arange(50) // 10
    w = np.linalg.lstsq(own, y)[0]
    apart = [own[fold == k] @ np.linalg.lstsq(own[fold != k], y[fold != k])[0] for k in range(5)]
    assert found.validated == approx(np.exp(np.hstack(apart)))
    assert found.held == approx(np.exp(A[50:] @ w))
    assert (found.terms, found.middle, found.criterion) == (2, np.median(y), Criterion())
    assert found.strength == approx(dict(zip("ab", (abs(w) * own.std(axis=0))[:2], strict=True)))


def test_a_features_strength_sums_its_own_terms_and_no_products():
    found, A, y = tried_on_fifty(degrees=(("a", 2),), products=("a", "b"))
    a, b, one = A[:50].T
    w = np.linalg.lstsq(np.column_stack([a, a * a, b, a * b, one]), y)[0]
    assert found.strength == approx({"a": (w[0] * a + w[1] * a * a).std(), "b": (w[2] * b).std()})


def test_delta_is_the_median_error_and_lambda_is_the_likeliest():
    found, A, y = tried_on_fifty(resists=True)
    errors = y - A[:50] @ np.linalg.lstsq(A[:50], y)[0]
    assert found.criterion == Criterion(loss="huber", delta=float(f"{np.median(abs(errors)):.2g}"))
    Z = (A[:50, :2] - A[:50, :2].mean(axis=0)) / A[:50, :2].std(axis=0)
    w = np.linalg.lstsq(Z, y)[0]
    # With so little noise, it is the noise's variance over the weights' mean square.
    likeliest = errors @ errors / 47 / np.mean(w**2)
    squared, robust = (
        dict(tried_on_fifty(shrinks=True, resists=resists)[0].criterion.penalty.families)
        for resists in (False, True)
    )
    assert squared == approx({"numbers": likeliest}, rel=0.03)
    clipped = errors.clip(-3 * found.criterion.delta, 3 * found.criterion.delta)
    inside = np.mean(abs(errors) <= found.criterion.delta)
    expected = likeliest * inside * clipped.var() / errors.var()
    assert robust == approx({"numbers": expected}, rel=0.08)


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
