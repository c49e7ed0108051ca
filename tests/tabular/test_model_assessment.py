"""A prediction's flags and interval, at their edges."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from tabular import InputError
from tabular.model import model_from_bytes
from tabular.model.assessment import assess, row_blocks
from tabular.model.formula import Target
from tabular.model.making import error_quantiles
from tests import models
from tests.models import trained
from tests.tabular.small_models import LINE

NEGATIVE = "the prediction is negative, and no price in training was"
FAR = "the prediction is far from every price in training"


@pytest.mark.parametrize(
    ("low", "high", "flags"),
    [
        (10, 30, {-0.01: NEGATIVE, -1e-12: FAR, 4.99: FAR, 5: "", 60: "", 60.01: FAR}),
        (0, 30, {-0.01: NEGATIVE, -1e-12: "", 0: ""}),
        (-10, 30, {-15.01: FAR, -15: "", -1: ""}),
        (-30, -10, {-45.01: FAR, -44: "", 0: "", 0.01: FAR}),
        (None, None, {-0.01: "the prediction is negative", 0: "", 1e9: ""}),
        (1, None, {1e9: ""}),
        (None, 1, {1e9: ""}),
    ],
)
def test_a_price_far_from_trainings_is_flagged(low, high, flags):
    wide = (replace(LINE.features[0], low=-1e9, high=1e9),)
    model = replace(
        LINE, w=np.ones(1), b=0.0, features=wide, target=Target("price", low=low, high=high)
    )
    assert model.flags(pd.DataFrame({"x": list(flags)})) == list(flags.values())


def test_a_price_or_an_interval_past_float64_is_left_out():
    model = trained("x,price\n1,3\n2,7\n3,21\n", log_target=True)
    rows = assess(model, pd.DataFrame({"x": [600.0, 900]})).rows
    assert rows.isna().to_numpy()[:, :3].tolist() == [[False, False, True], [True] * 3]
    assert [
        text.startswith("no prediction: the result is too large") for text in rows["flags"]
    ] == [False, True]


def test_an_interval_at_any_confidence():
    model, house = trained("x,price\n-1,0\n0,3\n1,0\n"), pd.DataFrame({"x": [0]})
    margin = stats.t.ppf(0.75, 1) * np.sqrt(6 * (1 + 1 / 3))
    assert np.ravel(model.interval(house, 0.5)) == approx([1 - margin, 1 + margin])
    for confidence in (0, 1, 1.5):
        with pytest.raises(InputError, match="Use a share"):
            model.interval(house, confidence)
    with pytest.raises(InputError, match="not cross-validated"):
        replace(model, uncertainty=None).interval(house)
    assert repr(model) == "<Model of price from 1 terms, by the exact least-squares fit>"


def test_blocks_are_sized_by_the_wider_of_terms_and_columns(monkeypatch):
    monkeypatch.setattr("tabular.model.assessment.BLOCK_CELLS", 6)
    model = trained("x,price\n1,1\n2,2\n3,3\n", degrees=(("x", 2),))
    assert row_blocks(model, 6) == [slice(0, 3), slice(3, 6)]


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
