"""The layouts of JSON, and the less usual columns of Parquet and Stata files."""

import json
from datetime import datetime, time

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from core.errors import InputError
from tabular import ReadOptions, read_table
from tabular.reading import read_cells
from tests.tabular.saving import stata
from tests.tabular.test_read_formats import DELTA, parquet

ROWS = [{"a": 1, "b": 2}, {"a": 3, "b": 4}]
PLAIN = {"a": ["1", "3"], "b": ["2", "4"]}
OTHERS = [{"name": "x"}] * 3


def cells(data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return read_cells(data, "a", scoring=True).to_dict("list")


@pytest.mark.parametrize(
    ("document", "key"),
    [
        ({"schema": {"fields": OTHERS}, "data": ROWS}, "data"),
        ({"links": OTHERS[:1], "homes": ROWS, "more": OTHERS[:1]}, "homes"),
        ({"x": {"y": {"z": ROWS}}, "tags": [1, 2, 3]}, "x.y.z"),
        (ROWS, None),
    ],
)
def test_the_records_are_under_data_or_else_the_longest_list(document, key):
    table = read_table(json.dumps(document).encode(), "a")
    assert table.frame.to_dict("records") == ROWS
    assert table.notes == ([f'Read the records under "{key}".'] if key else [])


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (b' \n[ \n{ "a": 1, "b": 2},\n{"a": 3, "b": 4}]', PLAIN),
        (b'{"a": 1, "b": 2} \t\r  {"a": 3, "b": 4}', PLAIN),
        (b'{"a": "} {", "b": 2}', {"a": ["} {"], "b": ["2"]}),
        ([ROWS[0], None, ROWS[1]], {"a": ["1", "", "3"], "b": ["2", "", "4"]}),
        ({"columns": [7, "b"], "data": [[1, 2]]}, {"7": ["1"], "b": ["2"]}),
        ({"columns": [1, 3], "data": [2, 4]}, {"columns": ["1", "3"], "data": ["2", "4"]}),
        ({"columns": 2, "data": [[1, 2]]}, {"columns": ["2"]}),
        ({"0": {"0": 1, "1": 3}, "1": {"0": 2, "1": 4}}, {"0": ["1", "3"], "1": ["2", "4"]}),
        ({"0": {"a": 1, "7": 2}, "1": {"a": 3}}, {"a": ["1", "3"], "7": ["2", ""]}),
        ({"a": {"x": 1, "y": 3}, "7": {"y": 4, "x": 2}}, {"a": ["1", "3"], "7": ["2", "4"]}),
        ({"home": {"a": 1}, "lot": {"b": 2}}, {"home.a": ["1"], "lot.b": ["2"]}),
        ({"home": {"a": 1}, "lot": None}, {"home.a": ["1"], "lot": [""]}),
        ({"a": 1, "tags": [1, 2]}, {"a": ["1"]}),
        ([{"a": {"b": 1}}, {"a": 5}], {"a.b": ["1", ""], "a": ["", "5"]}),
        ([{"a": 1}, {"a": 2.5}, {"a": 3.0}], {"a": ["1", "2.5", "3"]}),
        ([{"a": 2**60 + 1}, {"a": 0.5}], {"a": ["1152921504606846977", "0.5"]}),
        ([{"a": 2.5}, {"a": True}, {"a": None}], {"a": ["2.5", "True", ""]}),
    ],
)
def test_jsons_layouts(document, expected):
    assert cells(document) == expected


def test_a_dotted_name_beside_a_nested_one_keeps_both_columns():
    assert list(cells([{"a.b": 1, "a": {"b": 2}}]).values()) == [["1"], ["2"]]


def test_the_note_on_where_the_records_were_comes_before_what_was_left_out():
    data = json.dumps({"homes": [row | {"tags": [1]} for row in ROWS]}).encode()
    assert [note.split()[-1] for note in read_table(data, "a").notes] == ['"homes".', '"tags".']


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[[1, 2], [3, 4]]", "no records"),
        (b"[ ] \n", "no records"),
        (b'[{"a": 1}, 2]', "no records"),
        (b"{ }", "JSON file has no rows"),
        (b'[{"a": [1]}]', "JSON file has no rows"),
        (b'{"columns": ["a", "b"], "data": [[1, 2], [3]]}', "cannot be read as a table"),
        (b'[{"a": "b', r"line 1: Unterminated string starting\. Correct"),
    ],
)
def test_json_that_is_no_table(data, cause):
    with pytest.raises(InputError, match=cause):
        cells(data)


def test_every_list_record_and_comma_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr("tabular.reading.records.MAX_VALUES", 6)
    assert cells(ROWS) == PLAIN
    monkeypatch.setattr("tabular.reading.records.MAX_VALUES", 5)
    with pytest.raises(InputError, match="limit of 5 values"):
        cells(ROWS)


@pytest.mark.parametrize(("most", "nest"), [(20, lambda row: row), (39, lambda row: {"in": row})])
def test_records_may_span_twenty_cells_for_each_value(most, nest, monkeypatch):
    monkeypatch.setattr("tabular.reading.grid.SPARE_CELLS", 0)
    records = [nest({f"k{n}": n}) for n in range(most + 1)]
    assert len(cells(records[:-1])) == most
    with pytest.raises(InputError, match="share almost none"):
        cells(records)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (pa.array([datetime(2024, 3, 1, 9, 30)]), ["2024-03-01 09:30:00"]),
        (pa.array([time(9, 30), None], pa.time32("ms")), ["09:30:00.000000", ""]),
        (pa.array(pd.period_range("2024-03", periods=2, freq="M")), ["2024-03", "2024-04"]),
        (pa.array([None, None], pa.string()), ["", ""]),
    ],
    ids=["seconds", "time", "period", "gaps"],
)
def test_parquets_rarer_types(column, expected):
    data = pd.DataFrame({"a": column.to_pandas(), "b": 1}).to_parquet()
    assert cells(data)["a"] == expected


def test_raw_bytes_and_lists_are_left_out_and_count_towards_no_limit(monkeypatch):
    monkeypatch.setattr("tabular.reading.archive.MAX_FILE_BYTES", 2_000)
    monkeypatch.setattr("tabular.reading.grid.MAX_COLUMNS", 2)
    table = read_table(parquet(a=[1, 3], photo=[b"\xff" * 3_000] * 2, b=[2, 4], c=[[1], []]), "a")
    assert table.frame.to_dict("records") == ROWS
    assert table.notes == ['Left out for holding lists or raw bytes: "photo" and "c".']


@pytest.mark.parametrize(
    "write",
    [
        lambda: parquet({"row_group_size": 100}, remark=["x" * 100] * 450),
        lambda: parquet(DELTA, remark=["x" * 100] * 450),
        lambda: parquet(a=["x" * 50] * 450, b=pa.array(["x" * 50] * 450, pa.large_string())),
        lambda: json.dumps([{"a": "x" * 50, "b": "x" * 50}] * 450).encode(),
        lambda: stata(pd.DataFrame({"n": 1, "a": ["x" * 100] * 450}), convert_strl=["a"]),
    ],
)
def test_text_is_counted_once_for_each_cell(write, monkeypatch):
    monkeypatch.setattr("tabular.reading.archive.MAX_FILE_BYTES", 45_000)
    assert len(read_cells(write(), "a", scoring=True)) == 450
    monkeypatch.setattr("tabular.reading.archive.MAX_FILE_BYTES", 44_999)
    with pytest.raises(InputError, match="unpacks to more"):
        cells(write())


def test_numbers_count_towards_the_unpacked_size(monkeypatch):
    monkeypatch.setattr("tabular.reading.archive.MAX_FILE_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more"):
        cells(parquet({"use_dictionary": False}, a=range(1_000), b=range(1_000)))


def test_an_index_of_several_levels_keeps_its_order():
    index = pd.MultiIndex.from_arrays([[1, 2], [8, 9], [5, 6]], names=["year", None, "lot"])
    assert list(cells(pd.DataFrame(ROWS, index).to_parquet())) == ["year", "lot", "a", "b"]


def test_a_described_index_that_no_longer_fits_the_rows_is_left_out():
    table = pa.Table.from_pandas(pd.DataFrame(ROWS * 2, pd.RangeIndex(4, name="Id")))
    pq.write_table(table.slice(0, 2), file := pa.BufferOutputStream())
    assert cells(file.getvalue().to_pybytes()) == PLAIN


@pytest.mark.parametrize("order", ["<", ">"])
@pytest.mark.parametrize("version", [114, 117, 119])
def test_statas_versions_in_either_byte_order(version, order):
    table = read_table(stata(pd.DataFrame(ROWS), version, byteorder=order), "a")
    assert (table.form, table.frame.to_dict("records")) == ("Stata", ROWS)


def test_labels_that_no_row_uses_leave_stored_numbers_as_they_are():
    frame = pd.DataFrame({"a": [1.282, 2.125], "b": [1, 2]})
    data = stata(frame, value_labels={"a": {9: "refused"}, "b": {2: "two"}})
    assert cells(data) == {"a": ["1.282", "2.125"], "b": ["1", "two"]}
    options = ReadOptions(decimal_marks=(("a", ","),))
    assert list(read_table(data, "a", options).frame["a"]) == [1.282, 2.125]


def test_a_set_of_labels_need_not_be_named_like_its_column():
    data = stata(pd.DataFrame({"town": pd.Categorical(["a", "b"]), "n": [1, 2]}), 118)
    assert cells(data.replace(b"town", b"city", 1))["city"] == ["a", "b"]
