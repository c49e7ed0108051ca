"""Splitting text into a grid of cells: the delimiter, ragged rows and the limits."""

import pytest

from tabular import InputError
from tabular.reading import grid, read_cells
from tabular.reading.delimiter import NO_DELIMITER, find_delimiter, usual_width
from tabular.reading.text import text_grid
from tests.tabular.slashed import lines, read


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [
        ('"SEP=|";;/a;b/1;2', "|"),
        ("# a;b/# c;d/# e;f/a,b/1,2", ","),
        ("# a;b/# 1;2", ";"),
        ("a b/1 200/3 400", " "),
        ("a/1 200/3 400", NO_DELIMITER),
        ("a b/1 200/3", NO_DELIMITER),
        ("a/1,200/3,400", NO_DELIMITER),
        ("a,b/1,200/3,400", ","),
        ("a/1\t200/3\t400", "\t"),
        ("1 200,5 000/3 400,6 000", ","),
        ("a;b/1,5;2,5/3,5;4,5", ";"),
        ("1 200,5 €;3/1 400,5 €;4", ";"),
        ("a,b/x;y,1/z,2/w,3", ","),
        ("a|b/x;y|1/z|2/w|3", "|"),
        ("a b c/1 200/3 400", NO_DELIMITER),
        ("a|b;c/1|2;3/4|5;6/7|8/9|1/2|3", "|"),
        ('a;b\tc/1;2\t3/"4";5/6;7', ";"),
        ("New York/St Ives", NO_DELIMITER),
        ('"a;b",c/"d;e",1/"f;g",2', ","),
    ],
)
def test_the_delimiter(text, delimiter):
    assert find_delimiter(text.split("/")) == delimiter


@pytest.mark.parametrize(
    ("widths", "usual"),
    [
        ([2, 2, 5], (2, 2)),
        ([2, 2, 6], (6, 1)),
        ([2, 2, 199], (199, 1)),
        ([2, 2, 200], (2, 2)),
        ([1, 1, 200], (200, 1)),
        ([2, 2, 200, 200], (200, 2)),
        ([2, 200], (200, 1)),
    ],
)
def test_the_usual_width(widths, usual):
    assert usual_width([",".join("x" * width) for width in widths], ",") == usual


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a  b c/1  2 3", [["a", "b", "c"], ["1", "2", "3"]]),
        ("a b  c/1  2/3  4", [["a b", "c"], ["1", "2"], ["3", "4"]]),
        ('a, b/1, "x,  y"', [["a", "b"], ["1", "x,  y"]]),
        ("a, b/" + "1, 2/" * 120 + '3, "x, y"', [["1", "2"], ["3", "x, y"]]),
        ('a,b/1, "x,y"/3,4', [["1", "x,y"], ["3", "4"]]),
        ("a,b/1/2,3/4,5,6/7,8", [["1", "", ""], ["2", "3", ""], ["4", "5", "6"], ["7", "8", ""]]),
    ],
    ids=range(6),
)
def test_the_last_rows_of_a_grid(text, rows):
    assert text_grid(lines(text), None).rows(0, 999)[-len(rows) :] == rows


def test_a_row_too_long_to_pad_the_others_to_is_cut(monkeypatch):
    monkeypatch.setattr("tabular.reading.splitting.MAX_COLUMNS", 3)
    found = text_grid(lines('a,b/1,2/"3,x",4,5,6/1,2/7,8,, ,/1,2/1,2'), None)
    assert (found.overlong, list(found.lengths)) == ([2], [2] * 7)
    assert found.rows(2, 5) == [["3,x", "4"], ["1", "2"], ["7", "8"]]
    assert "Left out row 3: a number of cells" in read("a,b/1,2/3,4,5,6/1,2/1,2/1,2").notes[0]


@pytest.mark.parametrize(
    ("end", "spare"),
    [("", 0), ("\n", 0), ("\n\n", 1), ("\r\n" * 3, 2), ("\n" * 5000, 0)],
    ids=range(5),
)
def test_blank_lines_at_the_end_are_no_rows(end, spare):
    data = f"a,b\n1,2\n3,4{end}".encode()
    assert text_grid(data, None).empty_lines_at_end == spare
    assert len(read_cells(data, "a.csv", scoring=True)) == 2


def test_the_limits_are_inclusive(monkeypatch):
    for name, limit in {
        "MAX_ROWS": 10,
        "MAX_COLUMNS": 4,
        "MAX_CELLS": 32,
        "SPARE_CELLS": 100,
    }.items():
        monkeypatch.setattr(grid, name, limit)
    grid.check_size(12, 3, 2)
    grid.check_size(10, 4, 2)
    for size, cause in {(13, 1): "10 rows", (1, 5): "has 5 columns", (11, 4): "32 cells"}.items():
        with pytest.raises(InputError, match=cause):
            grid.check_size(*size, 2)
    assert [*map(grid.affordable_cells, (1, 6))] == [100, 120]


def test_a_wide_table_of_blank_lines_is_refused(monkeypatch):
    monkeypatch.setattr(grid, "SPARE_CELLS", 0)
    row = "1," * 39 + "1\n"
    assert len(text_grid((row + "\n" * 76 + row).encode(), None).cells) == 78
    with pytest.raises(InputError, match="40 columns, but nearly all of its 79 lines"):
        text_grid((row + "\n" * 77 + row).encode(), None)


def test_a_row_longer_than_a_block_is_read(monkeypatch):
    monkeypatch.setattr("tabular.reading.splitting.BLOCK_BYTES", 16)
    monkeypatch.setattr("tabular.reading.splitting.BLOCK_BYTES_PER_COLUMN", 1)
    assert list(read_cells(lines(f"a,b/1,2/3,{'x' * 900}/4,5"), "a")["b"].str.len()) == [1, 900, 1]


def test_a_long_preamble_does_not_hide_the_delimiter():
    assert text_grid(lines("Sales/" * 9 + "a;b/1;2/3;4"), None).delimiter == ";"
