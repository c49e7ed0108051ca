"""Single cells and columns: each spelling, and each rule on both sides of its limit."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from tabular import InputError, ReadOptions, read_table
from tabular.reading import wording
from tabular.reading.cells import Column, may_contain
from tabular.reading.dates import is_date
from tabular.reading.kinds import type_columns
from tabular.reading.precedent import Precedent
from tabular.reading.spelling import folded, is_gap, split_number
from tabular.table import Habits


def column(cells, name="v"):
    return Column(name, pa.chunked_array([pa.array(map(str, cells), pa.string())]))


def typed(cells, precedent=None, delimiter=",", name="v", **options):
    known = {name: precedent} if precedent else {}
    return type_columns([column(cells, name)], ReadOptions(**options), delimiter, known)[0]


def notes(**columns):
    text = pd.DataFrame(columns).to_csv(index=False, sep="\t")
    return read_table(text.encode(), "a.csv", scoring=True).notes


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


def test_gaps_and_what_is_folded_away():
    gaps = [
        "--",
        "$ -",
        "N.A.",
        "n.d.",
        "-inf",
        "NaT",
        "nil",
        "<NA>",
        "\\N",
        "Unknown",
        "k.A.",
        "###",
        "#REF!",
        "(blank)",
        "not available",
        "missing",
        "None",
    ]
    assert all(map(is_gap, gaps)) and not any(map(is_gap, ["0", "no", "#4", "nano"]))
    assert folded(" Straße \u00a0 ２–’ ") == "strasse 2-'"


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


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([1] * 30 + ["a", "b", "c"], "number"),
        ([1] * 29 + ["a", "b", "c"], "category"),
        ([1, 1, 1, "a", "b"], "number"),
        ([1, 1, "a", "a"], "category"),
        ([1, 1, "a"], "number"),
        ([*range(13)] * 2 + [*"aabbcc"], "number"),
        ([*range(12)] * 2 + [*"aabbcc"], "category"),
        ([*range(7), *"abc"], "number"),
        ([*range(6), *"abc"], "text"),
        ([*range(6), *"aab"], "number"),
        ([*range(8), 0, 0, *"aaa"], "category"),
        ([*range(9), 0, *"aaa"], "number"),
        ([1, 2, 3] + ["ask"] * 11, "number"),
        ([1, 2, 3] + ["ask"] * 12, "category"),
        ([1, 2] + ["ask"] * 3, "category"),
        ([*"abcdefghij"], "text"),
        ([*"abcdefghi", " A", "", ""], "category"),
        ([*"abc", "", ""], "text"),
        ([*"ab"], "category"),
        ([f"z{n % 100}" for n in range(166)], "text"),
        ([f"z{n % 100}" for n in range(167)], "category"),
        ([f"z{n % 99}" for n in range(120)], "category"),
        (["T", "F", "-"], "yes/no"),
        (["T", "T"], "category"),
        (["yes"] * 4000 + ["maybe"], "category"),
        (["2020-01-01", "2020-01-02", "soon"], "date"),
        (["2020-01-01", "soon"], "category"),
        (["2020-01-01", "NA", "NA"], "date"),
        (["2020-01-01", "2020-13-45"], "category"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_columns_kind(cells, kind):
    assert typed(cells).kind == kind


def test_answers_texts_and_levels():
    yes, no = (
        ["y", "ja", "oui", "sí", "sim", "wahr", "vrai", "t", "1", "1.0"],
        ["false", "nein", "nee", "non", "não", "faux", "f", "0", "0.0"],
    )
    assert list(typed(yes + no, kinds=(("v", "yes/no"),)).values) == [1] * len(yes) + [0] * len(no)
    assert list(typed([" a ", " "], kinds=(("v", "text"),)).values.fillna("gap")) == ["a", "gap"]
    cells = ["1.500", "2.5", "2,50", "e\u0301\0", "a\u00a0b"]
    levels = typed(cells, kinds=(("v", "category"),), decimal_marks=(("v", ","),)).values
    assert list(levels) == ["1500", "2.5", "2.5", "é", "a b"]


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


def test_notes_on_what_was_assumed():
    assert notes(
        a=["1,500", "2"],
        b=["2,500", "3"],
        c=["1.500", "3"],
        d=["01/02/20", ""],
        e=["2 ha", "3 ha"],
        f=["5%", ""],
        g=["", "NA"],
    ) == [
        'In "a" and "b", a cell such as "1,500" can be read two ways. It was read with the comma '
        "as grouping thousands. If that is wrong, change the decimal mark.",
        'In "c", a cell such as "1.500" can be read two ways. It was read with the point as the '
        "decimal mark. If that is wrong, change the decimal mark.",
        'In "d", a cell such as "01/02/20" can be read two ways. It was read month first. '
        "If that is wrong, change the date order.",
        'Numbers were read without their unit in "e" (ha).',
        'In "f", percentages are fractions: 5% is 0.05.',
        'In "d", two-digit years come last and mean 1940 to 2039.',
        'There are only gaps in "g".',
    ]


def test_notes_on_stray_cells():
    def strays(*cells):
        return ["", *range(60 - len(cells)), *cells]

    found = notes(
        a=strays("p"),
        b=strays("p", "q", " q", "r"),
        c=strays(*"pqrs"),
        **dict.fromkeys("defgh", strays("p", "p")),
    )
    assert found[:3] + found[6:] == [
        'In "a", 1 cell could not be read as a number and became a gap: "p".',
        'In "b", 4 cells could not be read as a number and became gaps: "q", "p" and "r".',
        'In "c", 4 cells could not be read as a number and became gaps, such as "p", "q" and "r".',
        '4 more unreadable cells became gaps in "g" and "h".',
    ]


def test_short_lists_and_quotes():
    assert [wording.listed("abcdef"[:n]) for n in (1, 2, 4, 6)] == [
        "a",
        "a and b",
        "a, b, c and d",
        "a, b, c, d and 2 more",
    ]
    assert [wording.quoted(text) for text in ("a\n b", "x" * 40, "x" * 41)] == [
        '"a b"',
        f'"{"x" * 40}"',
        f'"{"x" * 39}…"',
    ]
    assert [wording.counted(n, "row") for n in (0, 1, 1200)] == ["0 rows", "1 row", "1,200 rows"]
    assert [wording.rows_named(rows) for rows in ([0], [2, 7])] == ["row 1", "rows 3 and 8"]


@pytest.mark.parametrize("rows", [600, 40_000])
def test_a_sample_comes_from_the_whole_column_and_has_no_empty_cell(rows):
    sample = [*map(int, column(n if n % 5 else "" for n in range(rows)).sample)]
    assert len(set(sample)) == 300 and sample == sorted(sample) and sample[-1] > 0.9 * rows


def test_a_look_at_the_bytes_keeps_within_a_slice():
    cells = column(["a", "b", "c", "d"]).cells[1:3]
    assert [may_contain(cells, letter) for letter in "abcd"] == [False, True, True, False]


def test_corrections_find_their_column_in_any_case_and_beat_its_cells():
    assert typed(["1.500"], name="Lot", decimal_marks=(("lOT", ","),)).values[0] == 1500
    assert typed(["yes", "no"], name="Lot", kinds=(("lOT", "category"),)).kind == "category"
    assert list(typed(["2,5"], kinds=(("v", "category"),)).values) == ["2.5"]
    assert typed(["1.225e3", "1", "2"], decimal_marks=(("v", ","),)).strays == {"1.225e3": 1}


def test_a_percentage_stays_a_fraction_where_training_had_fractions():
    assert typed(["20%"], Precedent("number", Habits(), 0.1, 0.5)).unit == "%"
    with pytest.raises(InputError, match=r"far from the 0\.1 to 0\.5 seen"):
        typed(["900%"], Precedent("number", Habits(), 0.1, 0.5))


def test_a_first_gap_does_not_make_a_column_of_gaps():
    assert notes(a=["", "1"], b=[1, 2]) == []
