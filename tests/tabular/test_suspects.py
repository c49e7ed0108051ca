"""Values that look like mistakes or codes."""

import numpy as np
import pandas as pd
import pytest

from tabular.guess import doubts_about
from tabular.model.frames import table_of
from tabular.prepare import Selection
from tabular.suspects import suspects
from tests.tabular.searching import HOUSES

WILD, CODE = "is far beyond the rest", "looks like a code for “unknown”"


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


def test_suspect_values_are_listed_with_their_rows():
    frame = HOUSES[:200].assign(
        built=2020 - HOUSES["age"], change=HOUSES["age"] - 50, rooms=HOUSES["age"] % 4
    )
    assert not suspects(table_of(frame), "price")
    for row, name, value in [
        (1, "age", 9999),
        (7, "age", 9999),
        (2, "area", -999),
        (3, "built", 0),
        (4, "price", 1.8e12),
        (5, "price", 0),
        (6, "area", 999),
    ]:
        frame.loc[row, name] = value
    found = [
        (each.column, each.value, list(each.rows), each.reason[:12])
        for each in suspects(table_of(frame), "price")
    ]
    assert found == [
        ("price", 1.8e12, [4], "is far beyon"),
        ("price", 0, [5], "is not a pri"),
        ("area", -999, [2], "looks like a"),
        ("age", 9999, [1, 7], "looks like a"),
        ("built", 0, [3], "is not a yea"),
    ]
