"""How an axis writes its numbers."""

import numpy as np
import pytest

from ui.ticks import format_ticks

LOG = {"type": "log"}


def formatted(axis, *values):
    format_ticks(axis := dict(axis), list(values))
    return axis


@pytest.mark.parametrize(
    ("axis", "values", "comma"),
    [
        ({}, [[1001, 2199]], ""),
        ({}, [[1000, 2000]], ","),
        ({}, [[1900, 2200]], ","),
        ({}, [[0, 2000]], ","),
        ({}, [[-1990, -1900]], ","),
        ({}, [[1900], [[2000, 5000]]], ","),
        ({}, [], ","),
        ({"range": [1900, 2020]}, [[5]], ""),
        ({"range": [0, 2020]}, [[1990]], ","),
        (LOG, [[1900, 2020]], ","),
    ],
)
def test_thousands_are_grouped_unless_they_may_be_years(axis, values, comma):
    formats = {"tickformat": comma + ".9~g", "hoverformat": comma + ".6~r"}
    assert formatted(axis, *values) == axis | formats


@pytest.mark.parametrize("axis", [{"type": "date"}, {"ticktext": ["a"]}])
def test_dates_and_written_ticks_are_left_alone(axis):
    assert formatted(axis, [1e12]) == axis


@pytest.mark.parametrize(
    ("axis", "values", "labels"),
    [
        ({}, [0, 1.2e11], {"1.2e+11": "1.2e11", "−9.9e+10": "−9.9e10", "1e+12": "1e12"}),
        ({}, [1, 1.2e11], {"1e+9": None, "1e+13": None}),
        ({}, [-2e8, None, np.inf], {"1e+9": "1e9", "1e+8": None}),
        ({}, [2e-4], {"0.00001": "1e-5", "−0.000025": "−2.5e-5", "0.0001": None}),
        ({}, [9e-7], {"9.2e−7": "9.2e-7", "0.0000011": "1.1e-6"}),
        ({}, [1.7e308], {"9.9e+307": "9.9e307", "1e+308": None}),
        ({"range": [0, 3e9]}, [1], {"2e+9": "2e9"}),
        (LOG | {"range": [9, 14]}, [1], {"3e+9": "3e9", "1.5e+9": None, "−1e+9": None}),
        (LOG, [0, 1e9, 1e15], {"1e+9": "1e9", "2e+12": "2e12", "5e+16": "5e16", "3e+9": None}),
    ],
)
def test_plotlys_large_and_small_labels_are_respelled(axis, values, labels):
    aliases = formatted(axis, values)["labelalias"]
    assert {label: aliases.get(label) for label in labels} == labels


@pytest.mark.parametrize("values", [[0], [np.nan], [0.001], [9e7]])
def test_ordinary_numbers_need_no_respelling(values):
    assert "labelalias" not in formatted({}, values)
