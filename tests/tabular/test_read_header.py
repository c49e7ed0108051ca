"""Which row holds the names: each rule on both sides of its limit."""

import pytest

from tabular import read_table
from tests.tabular.slashed import NAMES, ROWS, TOWNS, read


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


def test_a_chosen_header_may_be_a_blank_row():
    table = read(f"Sales//{ROWS}", header_row=2)
    assert (list(table.frame), len(table.frame)) == (["column 1", "column 2", "column 3"], 3)


def test_told_there_is_no_header_a_row_of_words_is_data():
    assert len(read(f"Sales/{NAMES}/{ROWS}", header_row=0).frame) == 4


def test_a_rule_is_skipped_without_a_note():
    assert read(f"{NAMES}/---,---,---/{ROWS}").notes == []


def test_one_ragged_row_does_not_cost_a_short_file_its_header():
    text = "owner,size,area,rate\nAnn,900,North,4\n12 Elm, Apt 4,1000,North,4\nMax,1200,North,4\n"
    assert list(read_table(text.encode(), "a.csv").frame["size"]) == [900, 1200]
