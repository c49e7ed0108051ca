"""Delimiters, headers and footers: each rule on both sides of its limit."""

import pytest

from tabular import InputError, ReadOptions, read_table
from tabular.reading import grid, read_cells
from tabular.reading.delimiter import NO_DELIMITER, find_delimiter, usual_width
from tabular.reading.encoding import as_utf8, encoding_notes
from tabular.reading.text import text_grid
from tabular.table import ReadError

ROWS = "1000,2,150/2000,3,250/3000,4,375"
NAMES = "size,beds,price"
TOWNS = "town,size,price/Ayr,10,100/Ely,20,250/Rye,60,400/Ayr,14,130"
SEVEN = "a,b/1,10/2,20/3,30/4,40/5,50/7,70"


def lines(text):
    return text.replace("/", "\n").encode() + b"\n"


def read(text, scoring=False, **options):
    return read_table(lines(text), "a.csv", ReadOptions(**options), scoring=scoring)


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


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'a b\n1 2\n"3 4\n5 6\n', "line 3 is never"),
        (b'a,b\r1,2\r3,"4\r5,6\r7,"8"\r', "line 3 is never"),
        (b"<html><table>\n1,2\n3,4", "web page"),
        (b"[[1,2],\n[3,4]]", "no records"),
        (b"a,b\n1,2\n3,4\1\1\1", "not a text table"),
        (b"a,b,c\n,,1\n,,2\n", '"a" and "b" have no values. Fill them in'),
        (b"a,b\n,1\n,2\n", '"a" has no values'),
        (b"a\n1\n2\n", "Separate the columns"),
        (b"a,b\nNA,NA\nNA,NA\n", "only gaps. Choose one"),
        (b"a,b\n" + b"1,2\n" * 7 + b"3,4,5\n" * 2, r'2 cells, starting with row 9 \("3 4 5"\)'),
        (b"a,b\n1.5,2,3\n2.5,4,5\n", "row 1 has 2 names but the rows have 3"),
        (b"a,b\nx,2,3\nx,4,5\n", "row 1 has 2 names"),
        (b"a,b\nx,2,3,4\ny,4,5,6\n", "row 1 has 2 names"),
    ],
)
def test_more_refusals(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "a.csv", ReadOptions(encoding="utf-8"))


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


def test_a_code_pages_note_quotes_a_whole_word():
    assert 'gives "Größe"' in encoding_notes("€;Größe,né".encode(), "cp1252")[0]
    assert 'gives "€"' in encoding_notes("€;£".encode(), "cp1252")[0]
    assert encoding_notes(b"a,b", "cp1252") == ["The file was read in the encoding cp1252."]
    assert as_utf8("\ufeffa".encode(), "utf-8") == b"a"


@pytest.mark.parametrize(
    ("text", "header_row", "names", "rows"),
    [
        ("/" * 25 + f"{NAMES}/{ROWS}", 26, NAMES, 3),
        (f"{NAMES}/(a),[b],in EUR/{ROWS}", 1, NAMES, 3),
        (f"{NAMES}/m2,rooms,$1000/{ROWS}", 1, NAMES, 3),
        (f"{NAMES}/===,---,---//sq ft,,/{ROWS}", 1, NAMES, 3),
        (f"{NAMES}/Größe,Zimmer,/{ROWS}", 1, NAMES, 3),
        (f"{NAMES}/ask,,/{ROWS}", 1, NAMES, 3),
        (f"{NAMES}/ask,2,ask/{ROWS}", 1, NAMES, 4),
        (f"{NAMES}/,,ask/{ROWS}", 1, NAMES, 4),
        (f"{NAMES}/a,b,c/{ROWS}", 1, NAMES, 3),
        (f"a,a,b/{NAMES}/{ROWS}", 2, NAMES, 3),
        (f"size,beds,price/m2,rooms,$/{ROWS}", 1, NAMES, 3),
        (f"Sales,,/,beds,price/{ROWS}", 2, "column 1,beds,price", 3),
        (f"# a,b,c/{NAMES}/{ROWS}", 2, NAMES, 3),
        (f"# of beds,b,c/{ROWS}", 1, "# of beds,b,c", 3),
        (f"#beds,b,c/{ROWS}", 1, "#beds,b,c", 3),
        (f"e\u0301,b,c/{ROWS}", 1, "é,b,c", 3),
        (f"a,a,a/{ROWS}", 1, "a,a (2),a (3)", 3),
        (f"size,2020,price/{ROWS}", 1, "size,2020,price", 3),
        (f"size,2,150/{ROWS}", 0, "x1,x2,y", 4),
        (f"7,,/{ROWS}", 0, "x1,x2,y", 4),
        (",price/0,10/1,30/2,20", 1, "column 1,price", 3),
        ("Rows,3//size,price/10,1/20,2/30,3", 3, "size,price", 3),
        ("Rows,3/size,price/10,1/20,2/30,3", 2, "size,price", 3),
        ("Rows,3/Year,2020//size,price/10,1/20,2/30,3", 4, "size,price", 3),
        ("size,price/10,1//size,price/20,2/30,3", 1, "size,price", 3),
        ("size,price/10,1/15,1//m2,$/20,2/30,3/40,4", 1, "size,price", 2),
        ("Old town/size price/10 1/20 2", 2, "size,price", 2),
        ("size price/Sales in town/10 1/20 2/30 3/40 4", 1, "size,price", 4),
        (f"{NAMES}/m2,,all/{ROWS}", 1, NAMES, 3),
        (f"{TOWNS.replace('/', '/code,m2,/', 1)}", 1, "town,size,price", 5),
        (f"{TOWNS.replace('/', '/(name),m2,5/', 1)}", 1, "town,size,price", 5),
        ("town,kind,size/free,(type),m2/Ayr,flat,70/Ely,flat,90", 1, "town,kind,size", 2),
        (f"NA,NA,150/{ROWS}", 0, "x1,x2,y", 4),
        (f"size,,price/---,---,---/{ROWS}", 1, "size,column 2,price", 3),
        (f"x,beds,y//size,,price/{ROWS}", 1, "x,beds,y", 3),
        (f" size , beds ,price/{ROWS}", 1, NAMES, 3),
        ("A,a,a,A (3)/1,5,2,9/4,1,7,3", 1, "A,a (2),a (4),A (3)", 2),
        ("1,,150/2,,250/5,,190", 0, "x1,y", 3),
        ("a,b/x,2,3/y,4,5", 1, "column 1,a,b", 2),
        ("a,b/2,2,3/3,4,5", 1, "column 1,a,b", 2),
        ("1900,2100/50,70/60,80", 1, "1900,2100", 2),
        ("2021,2020/50,70/60,80", 1, "2021,2020", 2),
        ("1899,2020/50,70/60,80", 0, "x1,y", 3),
        ("2020,2101/50,70/60,80", 0, "x1,y", 3),
        ("2020,2020/50,70/60,80", 0, "x1,y", 3),
        ("2020,2022,2021/50,70,1/60,80,1", 0, "x1,x2,y", 3),
        ("2020,2021/1820,70/60,80", 0, "x1,y", 3),
        ("2020,2021/1819,2222/60,80", 1, "2020,2021", 2),
        ("2020,2021/2221,70/60,80", 0, "x1,y", 3),
        ("2020,1.5/50,70/60,80", 0, "x1,y", 3),
        ("Ayr,2020/Ely,70/Rye,80", 0, "x1,y", 3),
        ("0,1/50,70/60,80", 1, "0,1", 2),
        ("1,2/50,70/60,80", 0, "x1,y", 3),
        ("1,2,3/9,70,90/60,80,90", 1, "1,2,3", 2),
        ("1,2,3/8,70,90/60,80,90", 0, "x1,x2,y", 3),
        ("1,2,4/50,70,90/60,80,90", 0, "x1,x2,y", 3),
        ("3,2,1/50,70,90/60,80,90", 0, "x1,x2,y", 3),
        ("1,1,1/50,70,90/60,80,90", 0, "x1,x2,y", 3),
        ("0,1,2,3/1,1,2,2/3,0,1,1", 1, "0,1,2,3", 2),
        ("0,1,2/1,1,2/3,0,1", 0, "x1,x2,y", 3),
        ("1,2,3,4/1,1,2,2/3,0,1,1", 0, "x1,x2,x3,y", 3),
        ("a,b,c/1,2,3/50,70,90/60,80,90", 1, "a,b,c", 3),
        ("House,Sale,Sale/town,2019,2020/Ayr,50,70/Ely,60,80", 2, "town,2019,2020", 2),
        ("a,b/2 ha,5%/3 ha,7%", 1, "a,b", 2),
        ("2 ha,5%/3 ha,7%/4 ha,9%", 0, "x1,y", 3),
        ("2020-01-01,5/2020-01-02,7/2020-01-03,9", 0, "x1,y", 3),
    ],
)
def test_the_row_of_names(text, header_row, names, rows):
    table = read(text)
    assert (table.header_row, ",".join(table.frame), len(table.frame)) == (header_row, names, rows)


@pytest.mark.parametrize(
    ("text", "more", "kept"),
    [
        (TOWNS, "Sum,104,880", 0),
        (TOWNS, "Sum,104,881", 1),
        (TOWNS, "Sum,104,", 0),
        (TOWNS, "Mean,26,220", 0),
        (TOWNS, "Mean,26,221", 1),
        (TOWNS, "Mean,26,220.1", 1),
        (TOWNS, "Median,17,190", 0),
        (TOWNS, "Std,23.0,136", 0),
        (TOWNS, "Std,23.1,136", 1),
        (TOWNS, "Min,10,100", 0),
        (TOWNS, "Max,60,400", 0),
        (TOWNS, "Count,4,4", 0),
        (TOWNS, "Count,4,100", 1),
        (TOWNS, "Max,1,2/Sum,105,882/Min,7,7", 1),
        (TOWNS, "Total:,1,2", 0),
        (TOWNS, "Ayr,Mean,2", 1),
        (TOWNS, ",Mean,2", 0),
        (TOWNS, ",104,880", 0),
        (TOWNS, ",26,220", 0),
        (TOWNS, ",26,221", 1),
        (TOWNS, ",26,", 1),
        (TOWNS, "All,26,220", 1),
        (TOWNS, "All,104,880", 1),
        (TOWNS, "All,,880", 0),
        (TOWNS, "Rows:,4", 0),
        (TOWNS, "Rows:,4,4", 1),
        (TOWNS, "Rye,4", 1),
        (TOWNS, "/* with tax,4,4", 0),
        (TOWNS, "* with tax,4,4", 1),
        (TOWNS, "/,Rows,4", 0),
        (TOWNS, "Source: Ann,,", 0),
        (TOWNS, ",Source: Ann,x", 0),
        (TOWNS, "Source: Ann,x,", 1),
        (TOWNS, "/Ann,,", 0),
        (TOWNS, "/Ann,x,", 1),
        (TOWNS, "Ann,,", 1),
        (TOWNS, "---,---,---", 0),
        (TOWNS, "\x1a", 0),
        (TOWNS, "TOTAL,1,2/Rye,5,5", 1),
        (TOWNS, "North side/Rye,5,5", 1),
        (TOWNS, "North side,,/Rye,5,5", 2),
        (TOWNS, "# a remark,1,2/Rye,5,5", 1),
        (TOWNS, "# 4,1,2/Rye,5,5", 2),
        (TOWNS, "town,size,9/Rye,5,5", 2),
        (TOWNS, "/x,year,rate/a,1,2", 0),
        (TOWNS, "/x,ask,/a,1,2", 2),
        (TOWNS, "/x,ask,ask/y,ask,ask/z,ask,ask/a,1,2", 4),
        (TOWNS, "/Rye,5,5/x,ask,ask/a,1,2", 3),
        (TOWNS, "/Town,Size,Price/a,1,2", 2),
        (TOWNS, "Rye,5,5,5", 0),
        (TOWNS, "Rye,5,5, ", 1),
        (TOWNS, "* with tax,4", 0),
        (TOWNS, ",Sum,880", 0),
        ("town,a/x,1/y,2/z,4/x,9", "Mean,4", 0),
        ("a,b,c/1,1,1/2,2,2/4,4,4/9,9,9", "4,4,", 1),
        ("t,a,b,c,d/x,1,1,1,1/y,2,2,2,2/z,6,6,6,6", "Mean,3,3,3,5", 0),
        ("t,a,b,c,d/x,1,1,1,1/y,2,2,2,2/z,6,6,6,6", "Mean,3,3,5,5", 1),
        ("t,a,b,c,d/x,1,1,1,1/y,2,2,2,2/z,6,6,6,6", "Sum,9,9,5,5", 0),
        ("t,a,b,c,d/x,1,1,1,1/y,2,2,2,2/z,6,6,6,6", "Sum,9,5,5,5", 1),
        ("t,u,a,b/x,p,1,1/y,q,2,2/z,p,6,6", "Source: Ann,x,,", 0),
        ("t;a;b/x;1,5;1,5/y;2,5;2,5/z;6,5;6,5", "Sum;10,5;10,5", 0),
        ("t,a/x,1000000/y,2000000/z,6000000", "Sum,9000005", 0),
        ("t,a/x,1000000/y,2000000/z,6000000", "Sum,9000010", 1),
        (SEVEN, "22,220/Source: Ann", 0),
        (SEVEN, "Source: Ann,x,y/Source: Bo,x,y", 0),
        (SEVEN, "22,220", 0),
        (SEVEN, "22,221", 1),
        (SEVEN, "#note,1/8,80", 1),
        (SEVEN, "8/9,90", 2),
        ("a,b/1,10/2,20/3,30/4,40/5,50", "15,150", 1),
        ("town,a,b/x,1,10/y,2,20", "Sum,3,30", 1),
        ("a b c/1 2 3/4 5 7/7 8 2", "1 2/3 3 9", 1),
        ("town,view/Ayr,sea/Ely,hill", "Source: Ann,", 0),
        ("town,view/Ayr,sea/Ely,hill", "Source: Ann,sea", 1),
        ("town,view/Ayr,sea/Ely,hill", "Max,", 1),
    ],
)
def test_what_follows_the_rows_is_kept_only_if_it_is_data(text, more, kept):
    options = ReadOptions(kinds=(("absent", "text"),))  # so that words alone make a table
    table = read_table(lines(f"{text}/{more}"), "a.csv", options)
    assert len(table.frame) == text.count("/") + kept


def test_every_note_on_the_layout_names_its_rows():
    text = (
        "Sales,,,/Spring,,,/size,,price,pool/m2,,,/10,1,5,/20,2/size,,price,pool/30,1,7,/1,2,3,4,5/"
        "45,2,9,/Total,,21,//year,rate,x,/2020,4,1,"
    )
    assert read(text).notes == [
        'Skipped rows 1 and 2 above the table, from "Sales".',
        "Skipped row 4 under the names: units or labels, not data.",
        "Left out row 7: a repeat of the column names.",
        "Left out row 11: totals or notes, not data.",
        "Left out row 9: a number of cells that does not fit the columns.",
        "Left out a second table, which starts at row 13.",
        "Cells missing from the end of row 6 were taken as gaps.",
        'Left out for having no values: "pool".',
        'Columns with a blank or repeated name are called "column 2".',
    ]
    scoring = read(text, scoring=True)
    assert len(scoring.frame) == 8 and sum("Left out" in note for note in scoring.notes) == 1
    assert sum("end of row 6 were" in note for note in scoring.notes) == 1
    assert read("/2020,2021/50,70/60,80").notes[0].startswith("The numbers in row 2 were taken")
    assert read(f"Sales/{ROWS}").notes == [
        'Skipped row 1 above the table, from "Sales".',
        "No row of names was found, so the columns are x1, x2… and the last is y.",
    ]


def test_a_chosen_header_may_be_a_blank_row():
    table = read(f"Sales//{ROWS}", header_row=2)
    assert (list(table.frame), len(table.frame)) == (["column 1", "column 2", "column 3"], 3)


def test_a_row_longer_than_a_block_is_read(monkeypatch):
    monkeypatch.setattr("tabular.reading.splitting.BLOCK_BYTES", 16)
    monkeypatch.setattr("tabular.reading.splitting.BLOCK_BYTES_PER_COLUMN", 1)
    assert list(read_cells(lines(f"a,b/1,2/3,{'x' * 900}/4,5"), "a")["b"].str.len()) == [1, 900, 1]


def test_a_long_preamble_does_not_hide_the_delimiter():
    assert text_grid(lines("Sales/" * 9 + "a;b/1;2/3;4"), None).delimiter == ";"


def test_told_there_is_no_header_a_row_of_words_is_data():
    assert len(read(f"Sales/{NAMES}/{ROWS}", header_row=0).frame) == 4


def test_a_rule_is_skipped_without_a_note():
    assert read(f"{NAMES}/---,---,---/{ROWS}").notes == []


@pytest.mark.parametrize(("data", "chosen"), [(b"", "cp850"), (b"a,b\n1,2\n3,4\1\1\1", None)])
def test_a_refusal_that_another_encoding_may_cure_names_the_one_tried(data, chosen):
    with pytest.raises(ReadError) as refusal:
        text_grid(data, chosen)
    assert refusal.value.encoding == (chosen or "ascii")
