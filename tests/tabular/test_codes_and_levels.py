"""How features and filters treat codes for a gap, extremes and levels."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import InputError
from tabular.features import Treatment, encode, learn_feature
from tabular.model.frames import table_of
from tabular.prepare import Selection, choose_rows, passes_filters
from tabular.table import Habits


def learnt(values, kind="number", **how):
    return learn_feature("x", kind, pd.Series(values), Habits(), Treatment(**how))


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
