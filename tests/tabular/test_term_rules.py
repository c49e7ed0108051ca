"""Each term's values, family and size, on tables small enough to work out by hand."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular.features import Treatment, encode, learn_feature
from tabular.model.frames import table_of
from tabular.table import Habits
from tabular.terms import TermChoice, design_of
from tests import models
from tests.towns import town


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


def terms_of(frame, **changes):
    workspace, settings = models.opened(frame, **changes)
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
