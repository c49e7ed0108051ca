"""The DataFrames that a model takes, to learn from or to price."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import InputError
from tabular.model.frames import table_of
from tests.models import trained
from tests.tabular.small_models import LINE, MIXED

HOUSE = {"a": [2], "pool": [0], "zone": ["1"], "sold": ["2020-01-01"]}


@pytest.mark.parametrize(
    ("change", "price"),
    [
        ({}, 2),
        ({"a": [np.inf]}, 3.5),
        ({"a": ["2,5"]}, 2.5),
        ({"a": ["2.500"]}, 2.5),
        ({"pool": [True]}, 12),
        ({"pool": ["Yes"]}, 12),
        ({"zone": [2.0]}, 102),
        ({"sold": pd.to_datetime(["2020-01-05T00:00+09:00"])}, 6),
        ({"sold": [20200105.0]}, 6),
        ({"sold": ["02/01/2020"]}, 3),
        ({"A": [5]}, 2),
    ],
)
def test_a_frames_column_may_have_any_type(change, price):
    assert MIXED.predict(pd.DataFrame(HOUSE | change)) == approx([price])


def test_a_number_that_is_neither_yes_nor_no_gives_no_price():
    assert np.isnan(MIXED.predict(pd.DataFrame(HOUSE | {"pool": [2]}))).all()


def test_frames_that_cannot_be_priced_and_an_empty_one():
    assert MIXED.predict(pd.DataFrame(columns=list(HOUSE))).shape == (0,)
    with pytest.raises(InputError, match="Pass a pandas DataFrame"):
        LINE.predict([[1]])
    with pytest.raises(InputError, match="two columns named x"):
        LINE.predict(pd.DataFrame({"X": [1], " x": [2]}))


@pytest.mark.parametrize(
    ("gaps", "kind", "price"), [("", "str", 5), ("", "category", 1), (",9\n,9\n", "str", 9)]
)
def test_a_level_that_pandas_took_for_a_gap_is_given_back(gaps, kind, price):
    model = trained("z,price\na,1\na,1\na,1\nNone,5\nNone,5\n" + gaps)
    assert model.predict(pd.DataFrame({"z": ["a", None]}, dtype=kind)) == approx([1, price])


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
