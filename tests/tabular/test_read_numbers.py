"""Each spelling of a number, and how a column settles its unit and decimal mark."""

import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from tabular import ReadOptions, read_table
from tabular.reading.kinds import type_columns
from tabular.reading.spelling import split_number
from tabular.table import Habits
from tests.tabular.columns import column, typed

SPELLINGS = {
    "2k": (2e3, ""),
    "2 lacs": (2e5, ""),
    "2 Lakh": (2e5, ""),
    "2 mn": (2e6, ""),
    "2 Mio. €": (2e6, "€"),
    "2 million": (2e6, ""),
    "2 crore": (2e7, ""),
    "2M": (2e6, ""),
    "£2m": (2e6, "£"),
    "2 m EUR": (2e6, "€"),
    "2m": (2, "m"),
    "2e2k": (2e5, ""),
    "2%": (0.02, "%"),
    "$(2)": (-2, "$"),
    "(2 €)": (-2, "€"),
    "(2) €": (-2, "€"),
    "USD 2": (2, "$"),
    "$2 USD": (2, "$"),
    "2 GBP": (2, "£"),
    "2zł": (2, "zł"),
    "$2/mo": (2, "$ /mo"),
    "2€/m2": (2, "€/m2"),
    "2 sqm": (2, "m²"),
    "2sf": (2, "sq ft"),
    "2 sq. yards": (2, "sq yd"),
    "2BHK": (2, "bedrooms"),
    "2 baths": (2, "bathrooms"),
    "2yrs": (2, "years"),
    "2ac": (2, "acres"),
    "2km": (2, "km"),
    "2 Perch": (2, "perch"),
    "2室": (2, "室"),
    "\u200b2\0": (2, ""),
}


def test_a_number_and_its_unit():
    found = {cell: split_number(cell) for cell in SPELLINGS}
    assert {cell: (each.value("."), each.unit) for cell, each in found.items()} == SPELLINGS
    codes = ["(2", "2)", "2A", "2 Elm Street", "2 /a", "1,23,4", "0,123.5", "1.234,5e3", "1" * 400]
    assert [cell for cell in codes if split_number(cell)] == []


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["2 ha", "3"], [2, 3], "ha"),
        (["2 ha", "3", "4"], [nan, 3, 4], ""),
        (["2 perch"] * 9 + ["3"], [2] * 9 + [3], "perch"),
        (["2 perch"] * 4 + ["3", "4"], [nan] * 4 + [3, 4], ""),
        (["$2k", "$3k"], [2e3, 3e3], "$"),
        (["$2", "3", "4000"], [2, 3, 4000], "$"),
        (["$2", "$2", "€3", "4"], [2, 2, nan, 4], "$"),
        (["2 ha", "2 ha", "3 km"], [2, 2, nan], "ha"),
        (["2 ha", "2 ha", "60"], [2, 2, 60], "ha"),
        (["2 ha", "2 ha", "61"], [2, 2, nan], "ha"),
        (["-90 ha", "-90 ha", "2"], [-90, -90, nan], "ha"),
        (["2 ha", "2 ha", "0"], [2, 2, 0], "ha"),
        (["1,5 ha", "2,5 ha", "90"], [1.5, 2.5, nan], "ha"),
        (["2k", "$3", "4m"], [2e3, 3, 4e6], ""),
        (["2k", "3 km", "4m", "5"], [2e3, nan, 4e6, 5], ""),
        (["2-", "3-", "4"], [-2, -3, 4], ""),
        (["2 EUR", "3 EUR", "-4 EUR"], [2, 3, -4], "€"),
        (["€1'200", "€3", "€1 000"], [1200, 3, 1000], "€"),
        (["1\u00a0200\u00a0kr", "3\u00a0kr"], [1200, 3], "kr"),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, nan], ""),
        (["1.5", "2,5", "3,5"], [nan, 2.5, 3.5], ""),
    ],
)
def test_a_column_has_one_unit_and_one_mark(cells, values, unit):
    found = typed(cells, kinds=(("V", "number"),))
    assert_array_equal(found.values, values)
    assert found.unit == found.habits.unit == unit


@pytest.mark.parametrize(
    ("cell", "delimiter", "value"),
    [
        ("1.500", ",", 1.5),
        ("1.500", ";", 1500),
        ("$1,500", ";", 1500),
        ("£1,500", ";", 1500),
        ("R$ 1.500", ",", 1500),
    ],
)
def test_a_two_way_number_follows_its_currency_then_the_delimiter(cell, delimiter, value):
    found = typed([cell], delimiter=delimiter)
    assert (list(found.values), found.two_way) == ([value], cell) and found.habits.decimal_mark


def test_the_other_columns_settle_a_mark_only_by_a_majority_of_numbers():
    def first(*others, delimiter=","):
        columns = [column(["1.500"] * 3), *map(column, others)]
        return type_columns(columns, ReadOptions(), delimiter, {})[0].values[0]

    comma, point, words = ["2,5"] * 3, ["2.5"] * 3, ["2,5", "a", "b"]
    assert [first(comma), first(comma, point), first(point, comma, comma), first(words)] == [
        1500,
        1.5,
        1500,
        1.5,
    ]
    assert first(point, comma, delimiter=";") == 1500
    assert typed([1, 2]).habits == Habits() != typed([1, 2], decimal_marks=(("v", ","),)).habits


def test_bare_numbers_on_another_scale_are_not_given_the_unit():
    lots = ["0.25 acres", "0.5 acres", "7405", "1.2 acres", "0.3 acres", "2 acres"]
    table = read_table(("lot,price\n" + "".join(f"{lot},9\n" for lot in lots)).encode(), "a.csv")
    assert list(table.frame["lot"].dropna()) == [0.25, 0.5, 1.2, 0.3, 2]
    assert '"7405"' in table.notes[0]
