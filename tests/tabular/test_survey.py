"""How the survey before a search sorts and ranks the columns."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.noise import noise
from tests.tabular.searching import TOWN, surveyed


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
