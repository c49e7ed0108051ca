"""Terms, places, suspects and effects on tables small enough to work out by hand."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import InputError
from tabular.features import Treatment, encode, learn_feature
from tabular.guess import doubts_about, guess_selection
from tabular.model import effects, model_from_bytes
from tabular.model.frames import table_of
from tabular.model.making import error_quantiles
from tabular.places import bumps, coordinates, squeeze
from tabular.prepare import Selection, choose_rows, passes_filters
from tabular.suspects import suspects
from tabular.table import Habits
from tabular.terms import TermChoice, design_of
from tabular.validation import Comparison, best_degree, typical_error
from tests import models
from tests.towns import town

WILD, CODE = "is far beyond the rest", "looks like a code for “unknown”"


def learnt(values, kind="number", **how):
    return learn_feature("x", kind, pd.Series(values), Habits(), Treatment(**how))


def families(columns, how=Treatment(), **choice):
    table = table_of(pd.DataFrame(columns))
    features = tuple(
        learn_feature(name, kind, table.frame[name], Habits(), how)
        for name, kind in table.kinds.items()
    )
    design = design_of(features, TermChoice(**choice), encode(features, table.frame))
    return dict(zip((term.label for term in design.terms), design.families, strict=True))


def test_each_term_has_its_family_and_its_size():
    x, z = np.arange(21.0), np.arange(21.0) % 5
    columns = {"x": x, "z": z, "on": x % 2, "kind": pd.Categorical(["a", "b", "b"] * 7)}
    paired = {"interactions": ("x", "z"), "slopes": (("kind", "z"),), "ratios": (("x", "gone"),)}
    assert families(columns, bends=(("x", 3), ("z", 0), ("on", 2), ("gone", 1)), **paired) == {
        "x": ("numbers", approx(x.std())),
        "z": ("numbers", approx(z.std())),
        "on": ("levels", 1),
        "kind=a": ("levels", 1),
        **{f"max(0, x − {knot})": ("bends", approx(x.std())) for knot in (5, 10, 15)},
        "(x − 10)·(z − 2)": ("products", approx(x.std() * z.std())),
        "kind=a·(z − 2)": ("slopes", approx(z.std())),
    }
    marked = families({"x": [2.0] * 3 + [np.nan] * 5}, Treatment(marks_gaps=True))
    assert marked == {"x": ("numbers", 1), "x is missing": ("levels", 1)}


def test_a_bend_that_hardly_varies_is_small_and_a_kept_column_bends_as_it_is():
    x = np.array([1, 1, 1, 100, 101.0])
    made = families({"x": x}, bends=(("x", 2),), functions=(("x", "log"),))
    assert list(made) == ["x", "log(x)", "max(0, x − 100)"]
    assert made["max(0, x − 100)"] == ("bends", approx(20 * 0.4))


@pytest.mark.parametrize(("levels", "family"), [(13, "levels"), (14, "levels of c")])
def test_a_category_of_more_than_twelve_terms_is_its_own_family(levels, family):
    made = families({"c": pd.Categorical([f"a{i}" for i in range(levels)] * 2)})
    assert set(made.values()) == {(family, 1)}


@pytest.mark.parametrize(
    ("counts", "sloped"),
    [([200, 10, 9], [1]), ([41, 4, 5], [2]), ([99, *range(10, 42)], range(32, 2, -1))],
)
def test_the_thirty_commonest_levels_with_enough_rows_get_a_slope(counts, sloped):
    levels = pd.Categorical(np.repeat([f"a{i}" for i in range(len(counts))], counts))
    made = families({"c": levels, "x": np.arange(len(levels))}, slopes=(("c", "x"),))
    found = [label.split("·")[0] for label, (name, _) in made.items() if name == "slopes"]
    assert found == [f"c=a{i}" for i in sloped]


def test_a_location_needs_both_columns_and_its_bumps_have_size_one():
    columns = town(80)[["lat", "long"]]
    assert list(families(columns, location=("lat",))) == ["lat", "long"]
    made = families(columns, location=("lat", "long"), bumps=5)
    assert list(made.values())[2:] == [("broad bumps", 1)] * 5


def test_bumps_sit_on_equal_groups_and_reach_their_three_neighbours():
    # At 60° north a degree of longitude is half as long.
    across = np.array([0, 2, 6, 14, 30.0])
    points = np.column_stack(
        [np.full(20, 60.0), np.tile(across, 4) + np.repeat([-1, 1] * 2, 5) / 9]
    )
    centres, widths = bumps(points, 99)
    assert centres == approx(np.column_stack([np.full(5, 60), across]))
    reach = np.array([1 + 3 + 7, 1 + 2 + 6, 2 + 3 + 4, 4 + 6 + 7, 8 + 12 + 14]) / 3
    assert widths == approx(np.column_stack([reach, 2 * reach]))
    assert [len(bumps(points, count)[0]) for count in (0, 2, 3)] == [0, 0, 3]
    assert len(bumps(points[:19], 99)[0]) == 4
    found = [squeeze(np.array([each, np.nan, each, 0])) for each in (-60, 84, 85, -85)]
    assert found == approx([0.5, np.cos(np.radians(84)), 1, 1])


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ({"Longitude": 360, "Latitude": -90, "lat": 3}, ("Latitude", "Longitude")),
        ({"lat": -90.5, "lng": 5}, ()),
        ({"lat": 5, "lng": 360.5}, ()),
        ({"lat lon": 5}, ()),
        ({"flat": 5, "lon": 5}, ()),
    ],
)
def test_coordinates_go_by_name_and_range(columns, found):
    frame = pd.DataFrame({name: [x - 0.25, x, x + 0.25] for name, x in columns.items()})
    assert coordinates(table_of(frame)) == found
    assert coordinates(table_of(frame.round())) == ()


@pytest.mark.parametrize(
    ("name", "values", "found"),
    [
        ("x", [2] * 5 + [60], {}),
        ("x", [2] * 5 + [-61], {-61: WILD}),
        ("x", [2] * 4 + [61, np.nan], {61: WILD}),
        ("x", [0, 0, 2, 2, 2, 61], {}),
        ("x", [2] * 900 + [*range(70, 76)], dict.fromkeys(range(75, 70, -1), WILD)),
        ("x", [2] * 300 + [70] * 6, {}),
        ("x", [2] * 4 + [9999], {}),
        ("x", [2] * 5 + [9999], {9999: CODE}),
        ("id", [2] * 5 + [9999], {}),
        ("x", [1, 50, 50, 50, 50, 99], {}),
        ("x", [2, 50, 50, 50, 50, 99], {99: CODE}),
        ("x", [*[10, 11] * 100, 120, 99], {}),
        ("x", [3, 3, 3, 3, 7, -1], {}),
        ("x", [3, 3, 3, 3, 6, -1], {-1: CODE}),
        ("x", [*[10, 11] * 100, -20, -9], {}),
        ("x", [*range(10), -1], {}),
        ("x", [*range(11), -1], {-1: CODE}),
        ("x", [*range(11), -2, -1], {}),
        ("x", [0, 1501, 1900, 1900, 2099], {0: "is not a year"}),
        ("x", [0, 1500, 1900, 1900, 2099], {}),
        ("x", [0, 1501, 1900, 1900, 2100], {}),
        ("x", [0] * 5 + [np.nan, 99], {99: CODE}),
        ("rent", [0, 0, 5, 5, 5], {0: "is not a price"}),
        ("rent", [0, 0, 0, 5, 5], {}),
        ("rent", [-2, 0, 5, 5, 5], {}),
        ("x", [0, 0, 5, 5, 5], {}),
    ],
)
def test_each_kind_of_suspect_on_both_sides_of_its_limit(name, values, found):
    listed = suspects(table_of(pd.DataFrame({name: values})), name)
    assert [(each.value, each.reason) for each in listed] == list(found.items())


def test_only_the_targets_worst_value_is_a_doubt_and_only_its_zero_is_no_price():
    frame = pd.DataFrame({"cost": [0, 5] + [6] * 299, "price": [7] * 298 + [0, 5e6, 4e6]})
    table, selection = table_of(frame), Selection("price", ("cost",))
    assert {each.column for each in suspects(table, "price")} == {"price"}
    assert doubts_about(table, selection) == [
        f"price has a value that {WILD}, 5,000,000. It may spoil the fit."
    ]
    assert not doubts_about(table_of(frame[:299].replace({"cost": {5: 9999}})), selection)


def test_limits_marks_and_codes_of_a_number():
    assert learnt([3.0] * 999 + [1, 8], hold=True).limits == (1, 8)
    assert learnt([0.0, 1], "yes/no", hold=True).limits is None
    gaps = [1.0, 2] + [np.nan] * 4
    assert not learnt(gaps, marks_gaps=True).marks_gaps and not learnt([*gaps, np.nan]).marks_gaps
    feature = learnt([*gaps, 99], marks_gaps=True, codes=(99,))
    assert (feature.columns, feature.fill, feature.high) == (("x", "x is missing"), 1.5, 2)
    doubts = feature.doubts(pd.Series([99.0, 3, 2]))
    assert [list(each) for each in doubts.values()] == [[1, 0, 0], [0, 1, 0]]


def test_shrunk_levels_each_have_a_term_and_the_rare_ones_have_none():
    feature = learnt(list("cccbbaad"), "category", most_levels=9)
    assert (feature.columns, feature.pooled, feature.typical) == (
        ("x=a", "x=b", "x=c"),
        ("d",),
        "c",
    )
    assert encode((feature,), pd.DataFrame({"x": list("abcdz")})) == approx(np.eye(5, 3))
    assert learnt(list("cccbbaad"), "category", most_levels=2).levels == ("a", "c")
    assert learnt(list("cc"), "category", most_levels=2).columns == ()
    zips = learnt(["02134"] * 2 + ["99"] * 3, "category")
    assert list(encode((zips,), pd.DataFrame({"x": [2134.0, 99.0]}))[:, 0]) == [1, 0]


def test_filters_on_levels_and_codes_choose_the_rows():
    kinds = pd.Categorical(["a", "b", None, "a", "a"])
    table = table_of(pd.DataFrame({"c": kinds, "x": [2, 3, 4, 9, 5], "y": [9, 2, 3, 4, 5]}))
    plain = Selection("y", ("x",), held_out=0)

    def passing(name, levels, **more):
        return list(passes_filters(table, replace(plain, level_filters=((name, levels),), **more)))

    assert passing("c", ("a",)) == [1, 0, 0, 1, 1] and all(passing("c", ()))
    assert passing("c", ("b",), filter_gaps=True) == [0, 1, 1, 0, 0]
    with pytest.raises(InputError, match="x has no levels"):
        passing("x", ("a",))
    with pytest.raises(InputError, match="Widen the filter on c,"):
        choose_rows(table, replace(plain, level_filters=(("c", ("b",)),)), 0)
    for gaps, rows in (("mark", [0, 1, 2, 3, 4]), ("drop", [0, 1, 2, 4])):
        found = choose_rows(table, replace(plain, codes=(("x", 9),), gaps=gaps), 0)
        assert (list(found.training), found.with_gaps) == (rows, 1)


def test_a_comparisons_scores():
    y, predicted = np.array([10, 20, 40, 100.0]), np.array([11, 17.9, 60, 95])
    found = Comparison(np.array([7, 3, 5, 1]), y, predicted, y + 1)
    assert (found.typical_error, found.within_a_tenth) == approx((0.1025, 0.5))
    assert found.log_errors == approx(np.log(y / predicted))
    assert found.rmse(True) == approx(np.sqrt(np.mean(np.log(y / predicted) ** 2)))
    assert found.rmse(False) == approx(np.sqrt(np.mean((y - predicted) ** 2)))
    part = found.on(np.array([1, 7]))
    parts = part.rows, part.observed, part.predicted, part.guess
    assert [*map(list, parts)] == [[7, 1], [10, 100], [11, 95], [11, 101]]
    assert replace(found, observed=y - 10, predicted=predicted - 10).typical_error == approx(3.55)
    assert typical_error(y[:3], np.array([np.nan, 21, 43]), False) == 3
    sweep = [replace(found, predicted=each) for each in (y - 11, y + 5, 1.1 * y)]
    assert (best_degree(sweep), best_degree(sweep, True)) == (2, 3)


def test_a_frames_columns_get_their_kinds(monkeypatch):
    columns = {7: [1, np.inf, 2], "on": [True, False, True], "bit": [0, np.nan, 1], "no": np.nan}
    columns |= {"c": pd.Categorical([1, 2, 1]), "cost": ["$5", None, "$7"]}
    columns["day"] = pd.date_range("2020", periods=3, tz="UTC")
    table = table_of(frame := pd.DataFrame(columns).set_axis([5, 5, 2]))
    kinds = ["number", "yes/no", "yes/no", "category", "number", "date"]
    assert table.kinds == dict(zip(["7", "on", "bit", "c", "cost", "day"], kinds, strict=True))
    assert table.frame[["7", "cost"]].fillna(0).to_numpy().tolist() == [[1, 5], [0, 0], [2, 7]]
    assert table.habits["cost"].unit == "$" and table.frame["day"][0] == pd.Timestamp("2020")
    monkeypatch.setattr("tabular.model.frames.MAX_ROWS", 3)
    monkeypatch.setattr("tabular.model.frames.MAX_COLUMNS", 6)
    assert table_of(frame).kinds == table.kinds
    for large in (frame.assign(more=1), pd.concat([frame, frame[:1]])):
        with pytest.raises(InputError, match="at most 3 rows and 6 columns"):
            table_of(large)


def test_the_first_guess_takes_what_adds_most_and_keeps_coordinates_together():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(400, 14))).add_prefix("f")
    frame["y"] = frame.to_numpy()[:, :10] @ np.linspace(-9, -5, 10) + frame["f10"] / 2
    frame["twin"] = frame["f0"] + rng.normal(0, 0.01, 400)
    frame["kind"], frame["idle"] = rng.choice(["a", "b", "c"], (2, 400))
    frame["lat"], frame["long"] = rng.normal(size=(2, 400))

    def guessed(y):
        found = guess_selection(table_of(frame.assign(y=frame["y"] + y)), "y").features
        assert len(found) == 12 and len({"f0", "twin"} & set(found)) == 1
        return set(found) - {"twin", *(f"f{i}" for i in range(10))}

    assert guessed(8 * frame["lat"]) == {"lat", "long"}
    # The latitude would come twelfth, where there is no room for both.
    found = guessed(20 * (frame["kind"] == "b") + 1.5 * frame["lat"])
    assert "kind" in found and not found & {"lat", "long"}


def test_an_interval_from_errors_is_their_quantiles_around_the_fit():
    errors = error_quantiles(np.array([np.nan, -1, 0, 4, np.inf]))
    assert errors[[0, 100, 150, 200, 250, 400]] == approx([-1, -1, -0.5, 0, 2, 4])
    assert error_quantiles(np.array([np.nan])) is None
    model, house = models.trained("x,y\n1,2\n2,5\n3,5\n4,9", ridge=1.0), pd.DataFrame({"x": [2.5]})
    assert (model.target.low, model.target.high) == (2, 9)
    with pytest.raises(InputError, match="no interval"):
        model.interval(house)
    stored = json.loads(model.with_errors(errors).to_bytes())
    stored["errors"].reverse()
    again = model_from_bytes(json.dumps(stored).encode())
    assert np.ravel(again.interval(house, 0.25)) == approx([5.25 - 0.5, 5.25 + 2])


def test_every_kind_of_factor_and_feature_survives_the_file():
    frame = town(120)
    frame.loc[:5, "age"] = 9999
    model = models.trained(
        frame.to_csv(index=False),
        features=("area", "age", "lat", "long", "zipcode", "style", "garden"),
        codes=(("age", 9999),),
        gaps="mark",
        hold=True,
        as_categories=("zipcode",),
        most_levels=5,
        functions=(("area", "log"), ("age", "log1p")),
        degrees=(("area", 0), ("age", 2)),
        bends=(("area", 2), ("age", 1)),
        interactions=("area", "garden"),
        slopes=(("style", "age"),),
        ratios=(("age", "area"),),
        location=("lat", "long"),
        bumps=4,
        shrinkage=(("levels", 1.0),),
    )
    again = model_from_bytes(model.to_bytes())
    assert (again.features, again.design.terms) == (model.features, model.design.terms)
    assert list(again.predict(frame)) == list(model.predict(frame))
    assert "age is missing" in again.design.names and effects.located_by(again) == ("lat", "long")
    assert not len(model.dependencies.dependent)
    with pytest.raises(InputError):
        model_from_bytes(model.to_bytes().replace(b'"log"', b'"tan"'))


def curve_of(x, y, **changes):
    data = pd.DataFrame({"x": x, "y": y}).to_csv(index=False)
    workspace, settings = models.opened(data, **changes)
    model = workspace.model(settings)
    return effects.curve(model, workspace.problem(settings).X, model.features[0])


@pytest.mark.parametrize(
    ("x", "at"),
    [
        (np.arange(12.0) ** 2, np.arange(12) ** 2),
        (np.arange(13.0), np.linspace(0, 12, 50)),
        (np.arange(401.0), np.linspace(2, 398, 50)),
        (np.append(np.zeros(2000), np.arange(-6, 7)), np.linspace(-6, 6, 50)),
    ],
)
def test_a_numbers_curve_spans_its_usual_values(x, at):
    found = curve_of(x, 3 * x + 2)
    assert found.at == approx(at) and found.change == approx(3 * (at - x.mean()), abs=1e-9)


def test_a_curve_of_levels_has_the_twelve_commonest_and_none_that_is_empty():
    level = np.repeat(np.arange(14), np.arange(14) + 2)
    found = curve_of([f"a{i}" for i in level], level**2)
    assert found.at == [f"a{i}" for i in range(13, 1, -1)]
    assert found.change == approx(np.arange(13, 1, -1) ** 2 - np.mean(level**2))
    assert curve_of(list("abbabb"), [2, 5, 5] * 2, most_levels=5).at == ["b", "a"]
    found = curve_of(["yes", "no", "no", "no"], [6, 2, 2, 2])
    assert found.at == ["no", "yes"] and found.change == approx([-1, 3])
