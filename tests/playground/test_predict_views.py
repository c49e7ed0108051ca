"""The price of one house or of a file, its parts, and the houses like it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from playground.sources import File
from playground.views import batch, effects, house
from playground.views.similar import similar_houses
from playground.workspace import Workspace
from tabular import ReadOptions
from tests.models import opened, trained
from tests.noise import noise
from tests.playground.viewed import TOWN, csv


@pytest.mark.parametrize(("size", "places"), [(0.002, 8), (1, 5), (-30, 4), (4e5, 0), (5e8, 0)])
def test_a_files_prices_have_six_digits_or_whole_units(size, places):
    model, file = (
        trained(csv(x=[1, 2, 3], y=size * np.arange(1, 4))),
        File.of("a.b.csv", b"x\n1.5\n2\n900\n"),
    )
    priced = batch.priced(Workspace(), model, file, ReadOptions())
    assert priced.sheet.places == dict.fromkeys(["predicted y", "95% low", "95% high"], places)
    assert priced.download_name == "a.b_predictions.csv"


def test_a_long_priced_file_is_cut_short_on_screen_only(monkeypatch):
    monkeypatch.setattr("playground.views.rows.MOST_ROWS", 2)
    model = trained("1,5,2\n2,3,4\n4,9,8\n5,1,10\n")
    assert "the training file's 3 columns" in batch.needs(model)
    sheet = batch.priced(Workspace(), model, File.of("a", b"1,2\n3,7\n4,4\n"), ReadOptions()).sheet
    assert list(sheet.frame["predicted y"]) == approx([2, 6]) and "first 2 of 3 rows" in sheet.note
    assert sheet.whole_file().count(b"\n") == 4


def test_a_typed_value_is_kept_only_where_it_suits_the_model():
    model = trained(csv(a=[1, 2, 4, 9], pool=["yes", "no", "no", "no"], y=[1, 2, 3, 5]))
    typical = {"a": 3.0, "pool": 0.0}
    assert house.whole_house(model, {"a": 7.0, "pool": 1.0, "b": 1.0}, typical) == {
        "a": 7,
        "pool": 1,
    }
    assert house.whole_house(model, {"a": "north", "pool": 2.0}, typical) == typical


@pytest.mark.parametrize(
    ("parts", "places", "expected"),
    [
        ([10.4, 1.3, 2.2, 0], 0, [10, 2, 2, 0, 14]),
        ([10.6, 1.8, 2.7, 0], 0, [11, 2, 2, 0, 15]),
        ([1.04, 0.14, 0.24, 0.33, 0.42], 1, [1, 0.2, 0.3, 0.3, 0.4, 2.2]),
        ([1, 0.94, 0.13, 0.52], 1, [1, 1, 0.1, 0.5, 2.6]),
        ([10.45, 0.1, 0], 0, [10, 1, 0, 11]),
    ],
)
def test_the_parts_that_lose_most_by_rounding_make_up_the_total(parts, places, expected):
    assert house.rounded_to_add_up(np.array(parts), sum(parts), places) == approx(expected)


@pytest.mark.parametrize(
    ("size", "x", "price"),
    [
        (1e6, 3, "3,000,000"),
        (-1, 3, "−3.00000"),
        (1e-3, 3, "0.00300000"),
        (1, 300, "300.000"),
        (10, 0, "0.0000"),
    ],
)
def test_a_price_has_six_digits_or_whole_units(size, x, price):
    model = trained(csv(x=[1, 2, 3], y=size * np.arange(1, 4)))
    assert house.appraise(model, {"x": float(x)}).price == price


def test_only_the_twelve_largest_parts_get_a_bar():
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 9, (60, 14))).add_prefix("f")
    model = trained(
        frame.assign(y=np.exp(frame @ np.arange(1, 15) / 100)).to_csv(index=False), log_target=True
    )
    found = house.appraise(model, dict(frame.median() + 1))
    assert list(found.bars) == [f"f{n}" for n in range(13, 1, -1)]
    assert len(found.listing.frame) == 16 and "The changes multiply" in found.note
    assert found.listing.writers["Change"](found.listing.frame["Change"][1]) == "+15%"


@pytest.mark.parametrize(("a", "b", "price"), [(1e9, 1e9, "5.000"), (-1e11, -1e11, "5.0")])
def test_parts_that_cancel_leave_only_the_digits_that_add_up(a, b, price):
    model = replace(
        trained(csv(a=[0, 1, 0], b=[0, 0, 1], y=[5, 6, 4])), w=np.array([1.0, -1]), b=5.0
    )
    assert house.appraise(model, {"a": a, "b": b}).price == price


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
    found = similar_houses(*opened("Data row,y\n2,1\n9,4\n5,2"), {"Data row": 8.0}).frame
    assert (list(found["Data row "]), list(found["Data row"])) == ([2, 3, 1], [9, 5, 2])
