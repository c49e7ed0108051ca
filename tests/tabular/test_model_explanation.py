"""The typical house, the parts of a price, and each feature's influence."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular.model.explanation import explain, influence, typical_house
from tests.models import trained
from tests.tabular.small_models import MIXED


@pytest.mark.parametrize(("shift", "total"), [(0, 7), (-7, 0), (-7.5, -0.5)])
def test_a_typical_total_is_the_total_of_its_typical_parts(shift, total):
    frame = pd.DataFrame({"a": [1, 2, 3, 9, 8], "b": [9, 4, 7, 1, 2]}) + 0.1 * np.array([1, -1])
    frame = frame.assign(total=frame["a"] + frame["b"] + shift, price=[1, 5, 2, 6, 3])
    assert typical_house(trained(frame.round(9).to_csv(index=False))) == {
        "a": 3.1,
        "b": 3.9,
        "total": total,
    }


def test_changes_that_cancel_in_the_log_still_have_their_parts():
    model = trained("a,b,price\n0,0,8\n1,0,16\n0,1,4\n", log_target=True)
    found = explain(replace(model, w=np.array([0.5, -0.5]), b=0.0), {"a": 1.0, "b": 1.0})
    assert (found.typical, found.price, list(found.adds)) == (1, 1, [0.5, -0.5])
    assert found.factors == approx(np.exp([0.5, -0.5]))


def test_influence_is_how_far_each_feature_can_move_the_fit():
    assert influence(MIXED) == approx([4.5, 10, 100, 12])
    assert influence(trained("x,price\n-2,4\n0,0\n1,1\n2,4\n", degrees=(("x", 2),))) == approx([4])


def test_a_change_in_a_log_models_price_is_shared_as_the_logs_are():
    model = trained("a,b,price\n0,0,8\n1,0,16\n0,1,32\n", log_target=True)
    found = explain(model, {"a": 1.0, "b": 1.0})
    assert [found.typical, *found.adds, found.price] == approx([8, 56 / 3, 112 / 3, 64])
