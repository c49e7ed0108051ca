"""The same data gives the same table, model and prices in every kind of file."""

import io
import json
import random
import struct
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from core.errors import InputError
from tabular import ReadOptions, read_table
from tabular.guess import guess_selection
from tabular.model.scoring import score_file
from tabular.reading import read_cells
from tabular.table import Kind
from tests.models import trained
from tests.tabular.saving import WRITERS, as_json, csv, stata
from tests.tabular.test_read_capped import mutated, read_or_refuse

PRICES = [150, 250, 375]


def parquet(options=None, **columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file, **options or {})
    return file.getvalue()


def assert_read_as(data, text):
    table, clean = read_table(data, "a"), read_table(text.encode(), "a.csv")
    assert table.kinds == clean.kinds
    assert_frame_equal(table.frame, clean.frame, check_exact=True)
    return table


@pytest.mark.parametrize("kind", WRITERS)
def test_every_kind_gives_what_the_csv_gives(sales, kind):
    sales["lot"] = [f"{1.001 + row / 7:.3f}" for row in range(len(sales))]  # numbers held as text
    sales["street"] = [f"{row} Rúa Nova" if row % 9 else None for row in range(len(sales))]
    data, text = WRITERS[kind](sales), csv(sales)
    table = assert_read_as(data, text.decode())
    assert np.array_equal(table.frame["area"], sales["area"], equal_nan=True)
    assert guess_selection(table) == guess_selection(read_table(text, "a"))
    assert list(read_cells(data, "a")["Id"]) == list(map(str, sales["Id"]))
    choices = {"target": "SalePrice", "features": ("area", "district", "garden", "sold", "lot")}
    model, clean = trained(data, **choices), trained(text, **choices)
    assert np.array_equal(model.w, clean.w)
    expected = score_file(clean, text, "a").results
    assert_frame_equal(score_file(clean, data, "a").results, expected)
    assert_frame_equal(score_file(model, text, "a").results, expected)


@pytest.mark.parametrize("ending", ["xls", "xlsx", "ods"])
def test_a_workbook_that_libreoffice_saved(ending):
    """Made-up sales behind a cover sheet, with a merged title, formulas, formats and a total."""
    table = read_table((Path(__file__).parent / f"workbooks/sales.{ending}").read_bytes(), "a")
    frame = table.frame
    assert (table.sheet, table.header_row) == ("Sales", 3)
    assert list(frame["town"]) == ["León", "León", "Ely", "Ely", "León"]
    assert list(frame["sold"].dt.strftime("%Y%m%d").astype(int) - 20240000) == [
        301,
        402,
        112,
        530,
        203,
    ]
    assert list(frame["area"]) == [72.5, 110, 95, 1.282, 60]
    assert list(frame["tax"]) == [0.05, 0.075, 0.05, 0.1, 0.02]
    assert list(frame["garden"]) == [1, 0, 1, 0, 1]
    assert list(frame["price"]) == [146_000, 276_000, 172_000, 1_000, 181_000]
    assert list(frame["checked"].fillna(0)) == [72.5, 110, 95, 0, 60]  # one is #DIV/0!


MOMENTS = pd.to_datetime(["2024-03-01 00:30:00.25", None, "2024-07-02 23:00:00.00"])


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        (pa.array([0.1, None, 1.282], pa.float32()), "0.1,,1.282"),
        (pa.array([1.5, np.nan, np.inf]), "1.5,,inf"),
        (pa.array([2**63 + 1, 0, None], pa.uint64()), "9223372036854775809,0,"),
        (pa.array([123456789012.0, None, 1.0]), "123456789012,,1"),
        (pa.array([Decimal("1.10"), Decimal("0.00"), None]), "1.1,0,"),
        (pa.array([True, None, False]), "true,,false"),
        (pa.array([date(2024, 2, 1), None, date(1901, 1, 2)]), "2024-02-01,,1901-01-02"),
        (
            pa.array(MOMENTS.tz_localize("Asia/Tokyo")),
            "2024-03-01 00:30:00.250000,,2024-07-02 23:00:00.000000",
        ),
        (
            pa.array([date(2024, 2, 1), date(9999, 1, 1), date(2024, 2, 3)]),
            "2024-02-01,9999-01-01,2024-02-03",
        ),
        (pa.array(MOMENTS.normalize()), "2024-03-01,,2024-07-02"),
        (pa.array(pd.to_timedelta([3, None, 40], "D")), "3 days,,40 days"),
        (pa.array(pd.Categorical(["b", None, "NA"], ["unused", "b", "NA"])), "b,,NA"),
        (pa.array(pd.Categorical([3, 1, None])), "3,1,"),
        (pa.array(["$12", "n/a", "$9.5"], pa.large_string()), "$12,n/a,$9.5"),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_parquets_types(column, cells):
    data = parquet(a=column, price=PRICES)
    rows = (f"{cell},{price}" for cell, price in zip(cells.split(","), PRICES, strict=True))
    assert_read_as(data, text := "\n".join(["a,price", *rows]))
    assert ",".join(read_cells(data, "a")["a"]) == cells
    for kind in get_args(Kind):
        options = ReadOptions(kinds=(("a", kind),))
        assert_frame_equal(
            *(read_table(each, "a", options).frame for each in (data, text.encode()))
        )


@pytest.mark.parametrize(
    ("index", "first"),
    [
        (pd.RangeIndex(3), {}),
        (pd.Index([7, 2, 5]), {}),
        (pd.RangeIndex(1, 7, 2, name="Id"), {"Id": [1, 3, 5]}),
        (pd.Index([7, 2, 5], name="Id"), {"Id": [7, 2, 5]}),
        (pd.Index(["a", "b", "c"]), {"column 1": ["a", "b", "c"]}),
        (
            pd.MultiIndex.from_arrays([[1, 1, 2], [4, 5, 4]], names=[*"ab"]),
            {"a": [1, 1, 2], "b": [4, 5, 4]},
        ),
    ],
)
def test_a_pandas_index_comes_first_unless_it_only_numbers_the_rows(index, first):
    columns = {"size": [1, 2, 4], "price": PRICES}
    frame = read_table(pd.DataFrame(columns, index).to_parquet(), "a").frame
    assert list(frame.to_dict("list").items()) == list((first | columns).items())


NESTED = [
    {"home": {"size": 70, "at": {"town": "Ely"}, "tags": ["a"]}, "price": 150},
    {"home": None, "price": 250},
    {"home": {"size": 90, "at": {"town": "Ely"}, "tags": []}, "price": 375},
]


@pytest.mark.parametrize(
    "data",
    [json.dumps(NESTED).encode(), parquet(**pa.Table.from_pylist(NESTED).to_pydict())],
    ids=["json", "parquet"],
)
def test_nested_values_get_columns_and_lists_are_named(data):
    table = assert_read_as(data, "home.size,home.at.town,price\n70,Ely,150\n,,250\n90,Ely,375")
    assert table.notes == ['Left out for holding lists or raw bytes: "home.tags".']


def test_json_records_may_differ_in_keys_and_types():
    data = b"""{"a": 1, "price": 150, "at": "2024-03-01T23:30:00-05:00", "id": 98765432109876543210}
        {"price": "250", "a": NaN, "pool": true, "id": 1}
        {"a": "n/a", "price": 375.5, "pool": "no", "none": null}"""
    text = "a,price,at,id,pool\n1,150,2024-03-01 23:30,98765432109876543210,\n"
    text += ",250,,1,yes\n,375.5,,,no"
    assert assert_read_as(data, text).empty_columns == ("none",)


def test_one_record_is_one_house_to_price():
    model = trained("size,price\n1,10\n2,20\n4,40")
    assert list(score_file(model, b'{"size": 3}', "a").results["prediction"].round(6)) == [30]


def test_a_blank_row_is_left_out_but_keeps_its_place_among_houses_to_price():
    data = parquet(town=["a", None, "a", None], size=[1, np.nan, 2, 4], price=[10, None, 20, 40])
    assert list(read_table(data, "a").frame["size"]) == [1, 2, 4]
    found = score_file(trained(data, features=("size",)), data, "a").results["prediction"]
    assert list(found.fillna(0).round(6)) == [10, 0, 20, 40]


def test_stored_numbers_take_a_kind_but_no_decimal_mark_or_header_row():
    data = parquet(zip=[2134, 2134, 98001], size=[1.282, 2.5, 3.0], price=PRICES)
    options = ReadOptions(
        header_row=2, kinds=(("zip", "category"),), decimal_marks=(("size", ","),)
    )
    frame = read_table(data, "a", options).frame
    assert list(frame["zip"]) == ["2134", "2134", "98001"] and list(frame["size"]) == [
        1.282,
        2.5,
        3,
    ]


def test_statas_labels_and_missing_codes():
    frame = pd.DataFrame(
        {
            "view": np.int8([1, 2, 3, 1, 77]),
            "age": np.int16([30, -9, 41, 12, 7]),
            "lot": np.float32([0.1, 1.282, np.nan, 4, 5]),
            "price": [1.0, 2, 3, 4, 5.25],
        }
    )
    labels = {"view": {1: "sea", 2: "other", 3: "other"}, "age": {-9: "refused"}}
    data = stata(frame, value_labels=labels)
    data = data.replace(b"\x4d" + struct.pack("<h", 7), b"\x67" + struct.pack("<h", 7))  # .b
    text = "view,age,lot,price\nsea,30,0.1,1\nother,refused,1.282,2\nother,41,,3\n"
    text += "sea,12,4,4\n,7,5,5.25"
    assert_read_as(data, text)


LONG = pd.DataFrame({"remark": ["word " * 1_000] * 500, "price": range(500)})
DELTA = {"use_dictionary": False, "column_encoding": {"remark": "DELTA_BYTE_ARRAY"}}


@pytest.mark.parametrize(
    "write",
    [
        WRITERS["gz"],
        WRITERS["zip"],
        WRITERS["parquet"],
        lambda frame: frame.to_parquet(use_dictionary=False),
        lambda frame: frame.to_parquet(**DELTA),
        lambda frame: stata(frame),
        lambda frame: stata(frame.assign(remark=1), value_labels={"remark": {1: "word " * 1_000}}),
    ],
)
def test_the_limit_is_on_the_unpacked_size(write, monkeypatch):
    data = write(LONG)
    assert len(data) < 2**20 and len(read_table(data, "a").frame) == 500
    monkeypatch.setattr("tabular.reading.archive.MAX_FILE_BYTES", 2**20)
    before = pa.total_allocated_bytes()
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB") as refusal:
        read_table(data, "a")
    assert refusal and pa.total_allocated_bytes() - before < 2.2e6  # the error holds what was read


@pytest.mark.parametrize("kind", ["parquet", "stata 14", "json"])
@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [("MAX_ROWS", 120, "119 rows"), ("MAX_COLUMNS", 7, "is 6"), ("MAX_CELLS", 840, "839 cells")],
)
def test_the_limits_on_rows_and_columns(sales, kind, limit, most, cause, monkeypatch):
    monkeypatch.setattr(f"tabular.reading.grid.{limit}", most)
    read_table(data := WRITERS[kind](sales), "a")
    monkeypatch.setattr(f"tabular.reading.grid.{limit}", most - 1)
    for module in ("parquet", "stata", "records"):  # refused before the table is built
        monkeypatch.setattr(f"tabular.reading.{module}.typed_grid", None)
    with pytest.raises(InputError, match=cause):
        read_table(data, "a")


def test_json_is_counted_before_it_is_loaded(sales, monkeypatch):
    monkeypatch.setattr("tabular.reading.records.MAX_VALUES", 800)
    with pytest.raises(InputError, match="limit of 800 values"):
        read_table(as_json(sales)[:-5], "a")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"a": 1}\n{"a": 2}\n{"a": }', "mistake on line 3"),
        (b"[]", "no records"),
        (b'{"a": [1, 2], "b": [1]}', "cannot be read as a table"),
        (b'[{"a": ' + b"[" * 100_000, "cannot be read as a table"),
        (b'[{"a": "\\ud800"}]', "cannot be read as a table"),
        (json.dumps([{f"k{n}": n} for n in range(1_500)]).encode(), "share almost none"),
        (parquet(a=[1, 2], b=[3, 4])[:-9], "Parquet file is cut short"),
        (parquet(a=pa.array([], "int8")), "no rows"),
        (parquet(a=[1, 2]), "Only one column.*Add a column"),
        (stata(LONG)[:900], "Stata file is cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "a")


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("kind", ["gz", "zip", "parquet", "stata 10", "stata 14", "json lines"])
def test_a_damaged_file_is_read_or_refused(sales, kind):
    data = WRITERS[kind](sales[:6])
    for seed in range(60):
        read_or_refuse(mutated(data, random.Random(seed)))


@pytest.mark.parametrize("odd", ["7", "NA", "", "ask"])
def test_a_wide_table_keeps_each_value_in_its_column(odd):
    values = np.random.default_rng(0).normal(size=(400, 400)).round(4)
    cells = pd.DataFrame(values).add_prefix("x").astype(str)
    cells.iloc[300, 200], values[300, 200] = odd, 7 if odd == "7" else np.nan
    table = read_table(csv(cells), "a")
    assert np.array_equal(table.frame, values, equal_nan=True)
    assert len(table.notes) == (odd == "ask")
