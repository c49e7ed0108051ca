"""The built-in tables, the choice of rows and the features, at their edges."""

import io
import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import InputError, ReadOptions, generate_houses, prepare, read_table
from tabular.datasets import samples
from tabular.export import to_csv
from tabular.features import encode, learn_feature
from tabular.prepare import Problem, Selection, choose_rows, passes_filters
from tabular.script import script_archive
from tabular.table import Habits
from tabular.terms import TermChoice
from tabular.validation import Comparison, best_degree, folds
from tests.models import opened

SMALL = read_table(
    b"a,sold,zone,same,zone=q,price\n"
    b"1,1970-01-02 23:00,p,u,1,1\n2,1970-01-03 01:00,q,u,2,0\n,1970-01-04 01:00,p,u,4,0.5\n"
    b"4,,q,u,3,7\n9,1970-01-09 01:00,p,u,3,3\n",
    "a.csv",
)


def prepared(table=SMALL, features=("a",), target="price", **changes):
    selection = Selection(target, features, **{"held_out": 0} | changes)
    return prepare.prepare(table, selection, choose_rows(table, selection, 0))


def category(*cells):
    return learn_feature("z", "category", pd.Series(cells, dtype="str"), Habits())


def test_a_seed_always_gives_the_same_houses():
    """Links rest on this order of draws."""
    draw = np.random.RandomState(3)
    size = draw.randint(500, 5001, 400)
    bedrooms = (1.2 + size / 1500 + draw.uniform(-1.5, 1.5, 400)).round().clip(1, 5)
    floors, age, front, depth = (
        draw.randint(a, b + 1, 400) for a, b in ((1, 3), (0, 80), (20, 120), (40, 250))
    )
    price = 80 + 0.11 * size + 40 * bedrooms + 15 * floors - 1.2 * age + draw.normal(0, 7, 400)
    dear = draw.choice(400, 20, replace=False)
    price[dear] *= draw.uniform(2, 3, 20)
    table = generate_houses(400, 7, 0.05, seed=3)
    assert (
        approx(np.array([size, bedrooms, floors, age, front, depth, price]))
        == table.frame.to_numpy().T
    )
    assert [each.unit for each in table.habits.values()] == [
        "sq ft",
        "",
        "",
        "years",
        "ft",
        "ft",
        "$1000s",
    ]
    for shape, formula in {
        "product": 90 + 0.04 * front * depth,
        "root": 16 * size**0.5 - 250,
        "cubic": np.polyval([2.6e-8, -2e-4, 0.55, -80], size),
    }.items():
        assert generate_houses(400, 0, 0, shape, 3).frame["price"].to_numpy() == approx(formula)


def test_the_small_samples():
    assert samples.three_houses().frame.to_dict("list") == {
        "size": [2104, 1416, 852],
        "bedrooms": [5, 3, 2],
        "age": [45, 40, 35],
        "price": [460, 232, 178],
    }
    size, rooms = np.repeat(np.arange(1000, 5000, 500), 5), np.tile(np.arange(1, 6), 8)
    price = np.random.RandomState(0).normal(60 + size / 10 + 40 * rooms, 15)
    expected = np.array([size, rooms, size / 100 - 27.5, rooms - 3, price])
    assert approx(expected) == samples.valley_houses().frame.to_numpy().T
    assert (
        samples.king_county(ReadOptions(kinds=(("zipcode", "number"),))).kinds["zipcode"]
        == "number"
    )


@pytest.mark.parametrize(
    ("filters", "gaps", "rows"),
    [
        ([("a", 2, 4)], False, [1, 3]),
        ([("a", 2, None)], True, [1, 2, 3, 4]),
        ([("a", None, 2)], False, [0, 1]),
        ([("a", None, None)], False, [0, 1, 2, 3, 4]),
        ([("price", None, 0)], False, [1]),
        ([("sold", 2, 3)], False, [1, 2]),
        ([("sold", 1, 3), ("a", 2, 9)], False, [1]),
    ],
)
def test_filters(filters, gaps, rows):
    selection = Selection("price", ("a",), tuple(filters), gaps)
    assert list(np.flatnonzero(passes_filters(SMALL, selection))) == rows


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"features": ("gone",)}, "no column gone"),
        ({"filters": (("gone", 1, 2),)}, "no column gone"),
        ({"filters": (("zone", 1, 2),)}, "zone has no range"),
        ({"target": "zone"}, "zone is not a number"),
        ({"features": ()}, "at least one feature"),
        ({"features": ("a", "price")}, "other than the target"),
        ({"filters": (("a", 9, None),)}, "1 of 5 rows are left.* Widen the filter on a, fill"),
        ({"filters": (("price", 0, 0.5),), "gaps": "drop"}, "1 of 5 rows are left"),
        ({"log_target": True}, "zero or negative.* in 1 "),
        ({"features": ("same",)}, "just one value"),
        ({"features": ("zone", "zone=q")}, "named like a category's level"),
    ],
)
def test_a_choice_that_gives_no_model_is_explained(changes, cause):
    with pytest.raises(InputError, match=cause):
        Problem(prepared(**changes), TermChoice())


def test_with_no_filter_the_remedy_names_none():
    with pytest.raises(InputError, match=r"needs 2\. Fill the gaps"):
        prepared(read_table(b"a,b,price\n1,1,2\n,2,3\n", "a.csv"), gaps="drop")


def test_dropped_rows_take_no_part_in_the_split(sales, sales_csv):
    table, whole = read_table(sales_csv, "a.csv"), np.flatnonzero(sales["area"].notna())
    for gaps, rows in (("drop", whole), ("fill", np.arange(120))):
        found = choose_rows(table, Selection("SalePrice", ("area",), gaps=gaps, held_out=40), 5)
        count = {"drop": 47, "fill": 48}[gaps]
        assert list(found.held) == sorted(np.random.RandomState(5).permutation(rows)[:count])


@pytest.mark.parametrize("low", [1, 2, 4])
def test_two_rows_are_always_left_to_train_on(low):
    rows = prepared(filters=(("a", low, None),), held_out=100).rows
    assert len(rows.training) == 2


def test_the_limits_on_size_are_inclusive(monkeypatch):
    monkeypatch.setattr(prepare, "MAX_TERMS", 3)
    monkeypatch.setattr(prepare, "MAX_CELLS", 15)
    assert len(Problem(prepared(), TermChoice((("a", 3),))).design.terms) == 3
    with pytest.raises(InputError, match="4 terms, and the limit is 3"):
        Problem(prepared(), TermChoice((("a", 4),)))
    with pytest.raises(InputError, match="8 rows × 2 terms"):
        prepare.check_size(8, 2)


def test_a_held_out_row_outside_a_functions_domain_is_refused():
    data = prepared(read_table(b"a,price\n1,1\n2,2\n-3,4\n4,4\n5,7\n", "a.csv"), held_out=20)
    assert list(data.rows.held) == [2] and list(data.column_means) == [3]
    assert Problem(data, TermChoice()).held_summary.target_mean == 4
    with pytest.raises(InputError, match="no square root, in 1 row"):
        Problem(data, TermChoice(functions=(("a", "sqrt"),)))
    assert Problem(prepared(), TermChoice()).held_summary is None


def test_the_latest_degree_comes_last_and_one_is_not_listed():
    choice = TermChoice((("a", 2), ("b", 3)))
    assert choice.with_degree(("a", "c"), 4).degrees == (("b", 3), ("a", 4), ("c", 4))
    assert choice.with_degree(("a",), 1).degrees == (("b", 3),)


@pytest.mark.parametrize(("rows", "enough"), [(50, 2), (399, 3), (400, 4), (2000, 10)])
def test_a_level_earns_a_weight_with_one_row_in_a_hundred(rows, enough):
    cells = ["c"] * (enough + 1) + ["b"] * enough + ["e"] * (enough - 1) + ["d"]
    feature = category(*cells, *["x"] * (rows - len(cells)))
    assert (feature.reference, feature.levels, feature.pooled) == ("x", ("b", "c"), ("d", "e"))
    assert feature.columns == ("z=b", "z=c", "z=(other)")


@pytest.mark.parametrize(
    ("more", "instead", "encoded", "gap"),
    [
        ([], "a", [[0], [1], [0], [0]], "a"),
        (["c"], "a rare level", [[0, 0], [1, 0], [0, 1], [0, 1]], "a rare level"),
        ([None, None], "a", [[0, 0], [0, 1], [0, 0], [1, 0]], "in training"),
    ],
)
def test_unseen_levels_and_gaps(more, instead, encoded, gap):
    feature = category("a", "a", "a", "007", "007", *more)
    column = pd.Series(["A ", "7", "new", None], name="z")
    assert encode((feature,), column.to_frame()).tolist() == encoded
    doubts = {
        text: list(np.flatnonzero(rows))
        for text, rows in feature.doubts(column).items()
        if rows.any()
    }
    assert doubts == {
        f"z: category not seen in training, treated as {instead}": [2],
        f"z: gap treated as {gap}": [3],
    }


def test_of_equally_common_levels_the_first_is_the_reference():
    assert category("b", "b", "a", "a").reference == "a"
    assert category("B", "b", "b", "a", "a").known_levels == ("B", "a")
    assert learn_feature("z", "text", pd.Series(["b", "a"]), Habits()).pooled == ("b",)


def test_a_number_or_a_date_knows_its_middle_and_its_range():
    number = learn_feature("a", "number", SMALL.frame["a"], Habits())
    assert (number.typical, number.origin) == (3, 0)
    assert list(number.is_outside(pd.Series([0.9, 1, 9, 9.1, np.nan]))) == [1, 0, 0, 1, 0]
    assert learn_feature("a", "yes/no", pd.Series([0.0, 1]), Habits()).fill in (0, 1)
    days = pd.Series(pd.to_datetime(["2019-07-01 00:00", "2021-03-05 06:00", "2024-01-01 00:00"]))
    dated = learn_feature("d", "date", days, Habits())
    assert (dated.typical, dated.columns) == (datetime(2021, 3, 5), ("d (years since 2019)",))
    assert dated.low == approx(181 / 365.25)
    with pytest.raises(InputError, match="a has no value in the training rows"):
        learn_feature("a", "number", pd.Series([np.nan]), Habits())


@pytest.mark.parametrize(("high", "count", "enough"), [(9, 4, True), (9, 5, False), (4, 2, False)])
def test_cross_validation_needs_four_rows_and_one_for_each_fold(high, count, enough):
    splits = folds(SMALL, prepared(filters=(("a", 0, high),)), count, 0)
    if enough:
        assert [len(each.rows.held) for each in splits] == [1] * 4
    else:
        with pytest.raises(InputError, match=f"too few for {count}-fold"):
            next(splits)


@pytest.mark.parametrize(
    ("errors", "best"),
    [
        ([5, 1.009, 1], 2),
        ([5, 1.011, 1], 3),
        ([np.nan, 2, 3], 2),
        ([1, 1e-8, 1e-13], 2),
        ([1e-5, 1e-13], 2),
    ],
)
def test_a_higher_degree_must_gain_one_per_cent(errors, best):
    truth = np.zeros(1)
    assert (
        best_degree([Comparison(truth, truth, truth + each, truth + 100) for each in errors])
        == best
    )


def test_a_download_is_marked_for_excel_and_keeps_its_numbers():
    frame = pd.DataFrame({"=a": [-1, 2], "b": [0.5, np.nan], "c": ["-1,5 %", "-1e-3"]})
    text = b'"\'=a","b","c"\n-1,0.5,"-1,5 %"\n2,,"-1e-3"\n'
    assert (to_csv(frame), to_csv(frame, for_excel=False)) == (b"\xef\xbb\xbf" + text, text)


def test_the_scripts_table_names_each_column_once():
    workspace, settings = opened("y,b,y2\n1,5,1\n2,3,2\n4,4,7\n", target="y", features=("y2", "b"))
    parts = workspace.problem(settings), workspace.descent(settings), workspace.run(settings)
    archive = zipfile.ZipFile(io.BytesIO(script_archive(*parts)))
    assert pd.read_csv(archive.open("prepared.csv")).to_dict("list") == {
        "y2": [1, 2, 7],
        "b": [5, 3, 4],
        "y": [1, 2, 4],
    }
    assert b"constant term" not in archive.read("train.py")
