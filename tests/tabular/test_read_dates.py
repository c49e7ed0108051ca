"""Each way to write a date, and the order of its day and month."""

import pandas as pd
import pytest

from tabular import read_table
from tabular.reading.dates import is_date
from tabular.table import Habits
from tests.tabular.columns import typed

DATES = {
    "Mon, 3rd Feb 2020": "2020-02-03",
    "September 21st, 2020": "2020-09-21",
    "Feb 3 20": "2020-02-03",
    "3\u00a0Feb\u00a02020": "2020-02-03",
    "Feb 2020": "2020-02-01",
    "2/2020": "2020-02-01",
    "2020-02": "2020-02-01",
    "1650-2-3": "1650-02-03",
    "3 Feb 39": "2039-02-03",
    "3 Feb 40": "1940-02-03",
    "2050-02-03": "2050-02-03",
    "2020-02-03 12:07:09 am": "2020-02-03 00:07:09",
    "2020-02-03 12:07 PM": "2020-02-03 12:07",
    "2020-02-03T23:59:58.5+02:00": "2020-02-03 23:59:58",
}


def test_each_way_to_write_a_date():
    found = typed(DATES)
    assert list(found.values) == [*map(pd.Timestamp, DATES.values())] and found.short_years
    assert found.habits == Habits() and not typed(["2020-02-03"]).short_years
    assert is_date("2020-02-03") and not is_date("20200203")
    assert typed(["20200203"], name="Datum").values[0] == pd.Timestamp("2020-02-03")


@pytest.mark.parametrize(
    ("cells", "delimiter", "habits", "doubt"),
    [
        (["01/02/2020"], ",", Habits(None, "month first"), "01/02/2020"),
        (["01/02/2020"], ";", Habits(None, "day first"), "01/02/2020"),
        (["03.03.2020", "01.02.2020"], ",", Habits(None, "day first", True), "01.02.2020"),
        (["01/02/2020", "13/02/2020"], ",", Habits(None, "day first"), None),
        (["01/02/2020", "02/13/2020"], ";", Habits(None, "month first"), None),
    ],
)
def test_the_order_of_a_date(cells, delimiter, habits, doubt):
    found = typed(cells, delimiter=delimiter)
    assert (found.habits, found.two_way) == (habits, doubt)


def test_short_years_and_excel_months():
    table = read_table(b"built,month,price\n15/06/55,Jan-24,1\n20/11/08,Feb-24,2\n", "a.csv")
    assert list(table.frame["built"].dt.year) == [1955, 2008]
    assert list(table.frame["month"].dt.strftime("%Y-%m")) == ["2024-01", "2024-02"]
    assert "1940 to 2039" in table.notes[0]
