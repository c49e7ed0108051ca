"""Cells and rows that are far longer than the rest, and what a read leaves behind."""

import gc

import pandas as pd
import pytest

from tabular.reading import read_table

HEADER = "area,note,price\n"
ROWS = "".join(f"{50 + n % 90},fine,{100 + n * n % 97}\n" for n in range(2_000))


def read(text):
    return read_table(text.encode(), "a.csv")


@pytest.mark.parametrize("separator", [",", ", "])
@pytest.mark.parametrize("rows_before", ["", ROWS], ids=["first", "late"])
def test_one_cell_of_two_megabytes(rows_before, separator):
    cell = "word, " * 350_000 + "end"
    text = (HEADER + rows_before).replace(",", separator) + separator.join(
        ["7", f'"{cell}"', "9\n"]
    )
    frame = read(text + ROWS.replace(",", separator)).frame
    assert frame.iloc[rows_before.count("\n")].tolist() == [7, cell, 9]


def test_a_very_long_row_is_kept_only_if_its_end_is_blank():
    table = read(
        HEADER + ROWS + '7,"a, b",9' + "," * 1_990 + "\n8,c,9" + "," * 1_990 + "x\n" + ROWS
    )
    assert table.frame.shape == (4_001, 3)
    assert table.frame.iloc[2_000].tolist() == [7, "a, b", 9]
    assert table.notes == ["Left out row 2003: a number of cells that does not fit the columns."]


@pytest.mark.parametrize(
    "top", ["Sales" + "," * 16_383 + "\n", "\n" * 300_000], ids=["wide", "far"]
)
def test_the_table_is_found_under_anything(top):
    assert read(top + HEADER + ROWS).frame.equals(read(HEADER + ROWS).frame)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2003", "\u200b "])
def test_dates_with_unusual_spaces(space):
    text = "when,price\n_2024-03-18_,1\n18_Mar_2024,2\n3/18/2024 9:30_PM_,3\n".replace("_", space)
    expected = ["2024-03-18 00:00", "2024-03-18 00:00", "2024-03-18 21:30"]
    assert read(text).frame["when"].tolist() == pd.to_datetime(expected).tolist()


def test_no_cell_outlives_its_table():
    secret = "qz" + str(id(read))
    read(f"{secret}a;size;price\n{secret}b;5 {secret[:9]};1,5\n{secret}c;6 {secret[:9]};2,5\n")
    gc.collect()
    held = [part for holder in gc.get_objects() for part in gc.get_referents(holder)]
    held += [part for holder in held if type(holder) in (tuple, dict) for part in holder]
    assert [s for s in held if type(s) is str and secret[:9] in s and s is not secret] == []
