"""Dates that are stored as Excel's days or as Unix time, and numbers that only look like them."""

import json
from datetime import datetime

import pandas as pd
import pytest
from openpyxl.utils.datetime import to_excel
from pytest import approx

from tabular import ReadOptions, read_table
from tabular.model import model_from_bytes
from tabular.model.scoring import score_file
from tests.models import trained
from tests.tabular.columns import typed
from tests.tabular.small_models import MIXED
from tests.tabular.workbooks import xlsx

MOMENTS = [datetime(2014, 10, 13), datetime(1999, 2, 3, 12), datetime(2031, 7, 1, 9, 30, 7)]
SERIALS = list(map(to_excel, MOMENTS))
SECONDS = [pd.Timestamp(moment).value // 10**9 for moment in MOMENTS]
UNITS = [SERIALS, *([count * 10**power for count in SECONDS] for power in (0, 3, 6, 9))]
SAVERS = {
    "csv": lambda frame: frame.to_csv(index=False).encode(),
    "european": lambda frame: frame.to_csv(index=False, sep=";", decimal=",").encode(),
    "json": lambda frame: json.dumps(frame.to_dict("records")).encode(),
    "parquet": lambda frame: frame.to_parquet(),
    "xlsx": lambda frame: xlsx(A=[list(frame), *frame.astype(object).to_numpy().tolist()]),
}


@pytest.mark.parametrize("form", SAVERS)
@pytest.mark.parametrize("numbers", UNITS)
def test_each_unit_in_each_format(numbers, form):
    data = SAVERS[form](pd.DataFrame({"SaleDate": numbers, "price": [3, 5, 4]}))
    assert list(read_table(data, "a").frame["SaleDate"]) == MOMENTS
    back = read_table(data, "a", ReadOptions(kinds=(("SaleDate", "number"),)))
    assert list(back.frame["SaleDate"]) == approx(numbers, rel=1e-14) and not back.notes


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("orient", ["columns", "records", "split"])
def test_pandas_own_json_with_gaps_and_old_dates(orient):
    days = pd.to_datetime(["2014-10-13", None, "1890-05-01", "1970-01-01", "1970-03-04"])
    data = pd.DataFrame({"date_built": days, "price": range(5)}).to_json(orient=orient)
    assert list(read_table(data.encode(), "a").frame["date_built"]) == list(days)


def test_the_note_gives_each_unit_with_an_example():
    notes = read_table(b"date,sold_at,y\n41925,1413192600,1\n41926,1413192601,2\n", "a").notes
    assert notes == [
        'Numbers were read as dates in "date" (Excel\'s dates: 41925 is 2014-10-13) and "sold_at" '
        "(seconds since 1970: 1413192600 is 2014-10-13 09:30:00). If that is wrong, change the "
        "column's kind."
    ]


def test_a_rounded_time_and_parts_of_a_second():
    assert typed(["41925.520833"], name="date").values[0] == datetime(2014, 10, 13, 12, 30)
    assert typed(["1413158400900"], name="date").values[0] == MOMENTS[0]


@pytest.mark.parametrize(
    "name",
    [
        "date",
        "SALE DATE",
        "SALEDATE",
        "Date of Transfer",
        "sold_at",
        "createdAt",
        "timestamp",
        "Kaufdatum",
        "datesold",
    ],
)
def test_names_that_say_date(name):
    assert all(list(typed(numbers, name=name).values) == MOMENTS for numbers in UNITS)


@pytest.mark.parametrize("name", ["time", "sale_time", "UnixTime"])
def test_a_time_is_unix_time_but_may_be_seconds_from_midnight(name):
    assert list(typed(SECONDS, name=name).values) == MOMENTS
    assert typed([41925, 36000], name=name).kind == "number"


@pytest.mark.parametrize(
    "name",
    [
        "sold",
        "listed",
        "sold_price",
        "listed_price",
        "updates",
        "update",
        "YrSold",
        "MoSold",
        "days_listed",
        "time_on_market",
        "response_time",
        "candidate",
        "valued_at",
        "price_at_date",
        "income at sale date",
        "paid_to_date",
        "date_price",
        "sale_date_tax",
        "date_diff",
        "lot_area",
    ],
)
def test_other_names_keep_their_numbers_until_corrected(name):
    for numbers in UNITS:
        assert typed(numbers, name=name).kind == "number"
        assert list(typed(numbers, name=name, kinds=((name, "date"),)).values) == MOMENTS


@pytest.mark.parametrize(
    "cells",
    [
        [2014, 2015],
        [2013.25, 2012.917],
        [201410, 201501],
        [2014101309, 2015010100],
        [201410130930, 201501010000],
        [20141013093000, 20150101000000],
        [20009, 20100],  # as SAS and Stata count days
        [41925, 41926, 65000],
        [41925, 41926, 0],
        [1413158400000, 1413158500000, 0],
        [1413158400000, 1413158500000, 1413158400],
        [350_000_000, 900_000_000],
        ["$41925", "$41926"],
        ["41,925", "41,926"],
        [0, 0],
    ],
)
def test_numbers_that_are_not_surely_dates_stay_numbers(cells):
    assert typed(cells, name="date").kind == "number"


def test_digits_of_the_calendar_are_never_counts():
    asked = {"kinds": (("v", "date"),)}
    assert typed([20141013], name="date").values[0] == typed([20141013], **asked).values[0]
    assert typed([20141013], **asked).values[0] == MOMENTS[0]
    assert all(typed([cell], **asked).strays for cell in (2014, 201410, 2014101309))


@pytest.mark.parametrize("written", [1, 5])
def test_a_workbook_where_only_some_cells_have_a_date_format(written):
    cells = [MOMENTS[0]] * written + SERIALS + ["pending"]
    table = read_table(xlsx(A=[["date", "y"], *([cell, 7] for cell in cells)]), "a")
    assert list(table.frame["date"]) == [MOMENTS[0]] * written + MOMENTS + [pd.NaT]
    assert '"pending"' in table.notes[0]


def test_when_asked_the_range_is_wider_and_the_rest_are_named():
    found = typed(["41,925", "18,264", "36,526", "0", "9999", "99999"], kinds=(("v", "date"),))
    assert list(found.values[:3]) == [MOMENTS[0], datetime(1950, 1, 1), datetime(2000, 1, 1)]
    assert set(found.strays) == {"0", "9999", "99999"}
    assert typed(["41.925"], kinds=(("v", "date"),)).values[0] == MOMENTS[0]


@pytest.mark.parametrize("day", [43841, 1578700800, 1578700800000])  # 11 January 2020
def test_a_model_that_learnt_dates_reads_numbers_as_dates(day):
    house = pd.DataFrame({"a": [2], "pool": "no", "zone": 1, "sold": day})
    for save in SAVERS.values():
        (row,) = score_file(MIXED, save(house), "a").results.itertuples()
        assert (row.prediction, row.flags) == (approx(12), "")
    assert MIXED.predict(house) == approx([12])


def test_a_model_scores_the_kind_that_it_learnt():
    text = "date,price\n41925,1\n41926,2\n41929,5\n"
    as_number = model_from_bytes(trained(text, kinds=(("date", "number"),)).to_bytes())
    assert list(score_file(as_number, b"date\n41927\n", "a").results["prediction"]) == approx([3])
    as_date = model_from_bytes(trained(text).to_bytes())
    scored = score_file(as_date, b"date\n2014-10-15\n", "a")
    assert list(scored.results["prediction"]) == approx([3])
