"""When a column to price follows training's mark, order and unit, and when not."""

import numpy as np
import pytest

from tabular import InputError
from tabular.reading.precedent import Precedent
from tabular.table import Habits
from tests.tabular.columns import typed


@pytest.mark.parametrize(
    ("cells", "habits", "order", "noted"),
    [
        (["01/02/2020", "13/02/2020"], Habits(None, "day first"), "day first", False),
        (["01.02.2020"], Habits(None, "month first"), "day first", True),
        (["01.02.2020"], Habits(None, "month first", True), "month first", True),
    ],
)
def test_the_order_of_a_date_to_price(cells, habits, order, noted):
    found = typed(cells, Precedent("date", habits))
    assert (found.order, bool(found.two_way)) == (order, noted)


@pytest.mark.parametrize(
    ("cells", "mark", "low", "high", "corrected", "first"),
    [
        (["1,500"], ",", 1, 2000, False, 1.5),
        (["1,500"], ",", 15, 2000, False, 1.5),
        (["1,500"], ",", 16, 2000, False, 1500),
        (["1,500"], ",", 16, 150, False, 1500),
        (["1,500"], ",", 16, 149, False, 1.5),
        (["1,500"], ",", -900, 2000, False, 1.5),
        (["-1,500"], ",", -2000, -16, False, -1500),
        (["1,500"], ".", 1, 2, False, 1500),
        (["1,500"], None, 1, 2, False, 1.5),
        (["1.500", "2.5"], None, 900, 2000, False, 1.5),
        (["1.500", "2.5", "2.5", "3,5"], ",", 1, 2000, False, 1.5),
        (["1.500", "2.5", "2.5", "3,5"], ",", 1, 2000, True, 1500),
        (["1.500", "2.5"], ",", 1, 2000, True, 1.5),
    ],
)
def test_trainings_mark_yields_to_a_reading_ten_times_out_of_range(
    cells, mark, low, high, corrected, first
):
    assert typed(cells, Precedent("number", Habits(mark), low, high, corrected)).values[0] == first


@pytest.mark.parametrize(
    ("cell", "unit", "low", "high", "value"),
    [
        ("20%", "", 0.1, 0.5, 0.2),
        ("20%", "", 0.1, 7, 20),
        ("7%", "", 0, 3, 7),
        ("20%", "", 0, 3, 0.2),
        ("20%", "", 0, 3.1, "with %"),
        ("20%", "", -4, 0, "with %"),
        ("20", "%", 0.1, 0.5, 0.2),
        ("1.5", "%", 0.01, 0.5, 1.5),
        ("1.6", "%", 0.01, 0.5, 0.016),
        ("900", "%", 0.1, 0.5, "without %"),
        ("2m", "", 1e6, 3e6, 2e6),
        ("2m", "", 1, 3, 2),
        ("20%", "", -0.1, 0.1, 0.2),
        ("0.1%", "", -1, 0, 0.1),
        ("900 ha", "", 1, 3, 900),
        ("900", "ha", 1, 3, 900),
        ("2 km", "ha", 1, 3, "in km here, but the model learnt it in ha"),
    ],
)
def test_a_unit_that_training_did_not_have(cell, unit, low, high, value):
    known = Precedent("number", Habits(unit=unit), low, high)
    if isinstance(value, str):
        with pytest.raises(InputError, match=value):
            typed([cell], known)
    else:
        assert list(typed([cell], known).values) == [value]
    assert np.isnan(typed([""], known).values).all()


def test_a_percentage_stays_a_fraction_where_training_had_fractions():
    assert typed(["20%"], Precedent("number", Habits(), 0.1, 0.5)).unit == "%"
    with pytest.raises(InputError, match=r"far from the 0\.1 to 0\.5 seen"):
        typed(["900%"], Precedent("number", Habits(), 0.1, 0.5))
