"""Each column's kind, and its numbers, dates or levels."""

import numpy as np
import pandas as pd
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from tabular.reading import read_table
from tabular.table import ReadOptions


def read(text, **options):
    return read_table(text.encode(), "houses.csv", ReadOptions(**options))


def read_column(cells, **options):
    return read("n\tv\n" + "".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells)), **options)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "12"], [1234.5, 12]),
        (["1 234,5", "1\u00a0000", "2\u202f000"], [1234.5, 1000, 2000]),
        (["1'234.50", "1’000.–"], [1234.5, 1000]),
        (["12,34,567", "1,00,000"], [1234567, 100000]),
        (["$1,200", "-$5", "$-7", "($30.50)", "9"], [1200, -5, -7, -30.5, 9]),
        (["R$ 1.200,50", "R$ 900"], [1200.5, 900]),
        (["1 200 kr", "950 kr"], [1200, 950]),
        (["189.000,- €", "EUR 99,50"], [189000, 99.5]),
        (["72,5 m²", "110m2", "80"], [72.5, 110, 80]),
        (["1,200 sq. ft.", "950 sqft"], [1200, 950]),
        (["12 storeys", "3 storeys"], [12, 3]),
        (["3.5%", "12 %"], [0.035, 0.12]),
        (["1.2m", "850k", "2m", "920000"], [1.2e6, 850e3, 2e6, 920e3]),
        (["2 Cr", "45 L", "80 L"], [2e7, 45e5, 80e5]),
        (["$450K", "$1.2M", "$980,000"], [450000, 1200000, 980000]),
        (["45 Lac", "1.1 Cr"], [4500000, 11000000]),
        (["$1,200/month", "$950/month"], [1200, 950]),
        (["450 m", "1200 m"], [450, 1200]),
        (["−3.2", "(4)", "5-", "+6", "１２"], [-3.2, -4, -5, 6, 12]),
        (["1.225e+006", "2E-3", ".5", "7."], [1225000, 0.002, 0.5, 7]),
        (["1,5E+03", "2,25"], [1500, 2.25]),
        (["1", "inf", "-Infinity", "NaN", "1e999", "2"], [1, nan, nan, nan, nan, 2]),
        (["0", "1", "1"], [0, 1, 1]),
    ],
)
def test_number_spellings(cells, values):
    table = read_column(cells)
    assert table.kinds["v"] == "number"
    assert_array_equal(table.frame["v"], values)


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "-", "?", "#DIV/0!", "#N/A", "null", "."])
def test_gaps_need_no_note(gap):
    table = read_column(["5", gap, "7"])
    assert_array_equal(table.frame["v"], [5, nan, 7])
    assert table.notes == []


@pytest.mark.parametrize("stray", ["2100 - 2850", "on request", "34Sq. Meter", "1,2,3", "5+"])
def test_a_stray_cell_is_a_gap_and_is_quoted(stray):
    table = read_column(["1056", stray, "2600", "1440"])
    assert_array_equal(table.frame["v"], [1056, nan, 2600, 1440])
    assert f'"{stray}"' in table.notes[0]
    assert "1 cell " in table.notes[0]


def test_one_odd_cell_in_a_long_column_is_found():
    cells = ["12"] * 70_000
    cells[31_234], cells[45_678], cells[69_000] = "1,5", "ask", "1.250"
    table = read_column(cells)
    assert_array_equal(table.frame["v"][[0, 31_234, 45_678, 69_000]], [12, 1.5, nan, 1250])


def test_formats_differ_by_column():
    table = read("m2;preis;rate\n72,5;189.000,50;3.25\n110;1.250.000,00;4.10\n")
    assert_array_equal(table.frame, [[72.5, 189000.5, 3.25], [110, 1250000, 4.1]])
    assert {name: habits.decimal_mark for name, habits in table.habits.items()} == {
        "m2": ",",
        "preis": ",",
        "rate": ".",
    }


@pytest.mark.parametrize(
    ("other", "value", "reading"), [("2,5", 1282, "grouping"), ("2.5", 1.282, "decimal mark")]
)
def test_a_two_way_number_follows_the_file(other, value, reading):
    table = read(f"a;b\n1.282;{other}\n3.100;4\n")
    assert table.frame["a"][0] == value
    assert '"1.282"' in table.notes[0]
    assert reading in table.notes[0].split("If")[0]


def test_the_user_can_choose_the_decimal_mark():
    table = read_column(["1.282", "3.100"], decimal_marks=((" V ", ","), ("absent", ".")))
    assert (table.frame["v"].tolist(), table.notes) == ([1282, 3100], [])


@pytest.mark.parametrize("spell", [str, lambda digits: digits.replace(".", ",") + " €"])
def test_numbers_are_correctly_rounded(spell):
    random = np.random.default_rng(0)
    texts = [f"{random.integers(10**9)}.{random.integers(10**17)}" for _ in range(500)]
    assert read_column(map(spell, texts)).frame["v"].tolist() == list(map(float, texts))


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["1Story", "2Story", "1Story", "2Story"], "category"),
        (["1", "2", "2A", "2B", "4", "2C"] * 5, "category"),
        (["Y", "N", "P", "Y"], "category"),
        (["19-Dec", "Ready", "18-May", "Ready"], "category"),
        ([f"{n} Elm Street" for n in range(30)], "text"),
        ([f"A{n:03}" for n in range(30)], "text"),
        (["98178", "98125", "98178"], "number"),
        (["20140101", "20150101"], "number"),
        ([*map(str, range(100, 120)), *["on request"] * 25], "number"),
    ],
)
def test_kinds(cells, kind):
    assert read_column(cells).kinds["v"] == kind


def test_yes_and_no():
    table = read_column(["Yes", " no", "", "TRUE", "n", "NA"])
    assert table.kinds["v"] == "yes/no"
    assert_array_equal(table.frame["v"], [1, 0, nan, 1, 0, nan])


def test_levels_ignore_case_and_padding_and_include_na():
    levels = read_column(["near bay", "Near Bay ", " Near Bay", "NA", "None", ""]).frame["v"]
    assert levels[:5].tolist() == ["Near Bay"] * 3 + ["NA", "None"]
    assert pd.isna(levels[5])


def test_numbers_forced_to_be_levels():
    table = read_column(["20", "20.0", "02134", "2.50"], kinds=(("V", "category"),))
    assert table.frame["v"].tolist() == ["20", "20", "02134", "2.5"]


@pytest.mark.parametrize("kind", ["number", "date", "yes/no"])
def test_an_impossible_kind_gives_gaps_and_a_note(kind):
    table = read_column(["red", "blue"], kinds=(("v", kind),))
    assert table.kinds["v"] == kind
    assert table.frame["v"].isna().all()
    assert '"red"' in table.notes[0]


@pytest.mark.parametrize(
    "layout",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y"],
        *["%Y%m%dT%H%M%S", "%Y-%m-%d %H:%M:%S", "%m/%d/%Y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ"],
    ],
)
def test_date_formats(layout):
    dates = pd.to_datetime(["2014-10-13 00:05", "2015-02-03 16:30"])
    table = read_column(dates.strftime(layout))
    assert table.frame["v"].tolist() == list(dates if "%M" in layout else dates.normalize())
    assert ["two-digit years" in note for note in table.notes] == [True] * ("%y" in layout)


def test_an_impossible_date_is_a_stray():
    table = read_column(["2024-02-30", "2024-02-28", "2024-03-01"])
    assert table.frame["v"].isna().tolist() == [True, False, False]
    assert '"2024-02-30"' in table.notes[0]


def test_day_and_month_are_never_swapped_silently():
    cells = ["01/02/2024", "03/04/2024"]
    assumed = read_column(cells)
    assert assumed.frame["v"][0] == pd.Timestamp("2024-01-02")
    assert "month first" in assumed.notes[0]
    chosen = read_column(cells, date_order="day first")
    assert (chosen.frame["v"][0], chosen.notes) == (pd.Timestamp("2024-02-01"), [])


def test_another_date_column_settles_the_order():
    table = read("listed,sold,price\n01/02/2024,25/03/2024,1\n03/04/2024,01/06/2024,2\n")
    assert table.frame["listed"][0] == pd.Timestamp("2024-02-01")


def test_a_number_with_an_exponent_is_never_grouped():
    table = read_table(b"id;price\n1;221900\n2;1,225E+06\n3;538000\n", "a.csv")
    assert table.frame["price"].tolist() == [221_900, 1_225_000, 538_000]


def test_spaces_separate_numbers_with_decimal_commas():
    table = read_table(b"72,5 310,25\n110,1 95,5\n64,0 88,75\n", "a.txt")
    assert table.frame.to_numpy().tolist() == [[72.5, 310.25], [110.1, 95.5], [64, 88.75]]


@pytest.mark.parametrize(
    ("alike", "against", "month"), [(2, 1, 2), (6, 2, 2), (5, 2, 1), (4, 6, 1)]
)
def test_the_chosen_order_beats_a_few_cells_but_not_a_column_in_the_other(alike, against, month):
    table = read_column(["01/02/2024"] * alike + ["12/25/2024"] * against, date_order="day first")
    assert table.frame["v"][0].month == month
    assert table.frame["v"].isna().sum() == against * (month == 2) and "two ways" not in str(
        table.notes
    )


def test_the_chosen_order_leaves_dates_that_have_one_reading():
    table = read_column(["12/25/2024", "03/03/2024"], date_order="day first")
    assert list(table.frame["v"].dt.day) == [25, 3]
