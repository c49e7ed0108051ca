"""What follows the rows is kept only if it is data."""

import pytest

from tabular import ReadOptions, read_table
from tests.tabular.slashed import TOWNS, lines

HOUSES = "address,size,beds,price\n" + "".join(
    f"{i} Elm St,{100 + 3 * i},{2 + i % 3},{300 + 11 * i}\n" for i in range(1, 41)
)


@pytest.mark.parametrize(
    "footer",
    [
        "Sum,6460,120,21020\nAverage,161.5,3,525.5",
        "Total,6460,120,21020\nAverage,162,3,526",
        "TOTAL 2024,6460,120,21020\nMedian,161.5,3,525.5",
        "Min,103,2,311\nMax,220,4,740\nStd dev,35.07,0.82,128.59",
        ",161.5,3,525.5",
    ],
)
def test_summary_rows_are_known_by_their_arithmetic(footer):
    table = read_table((HOUSES + footer).encode(), "a.csv")
    assert len(table.frame) == 40
    assert "totals or notes" in table.notes[0]


@pytest.mark.parametrize("last", ["Average,95,,260", "Max,220,3,500", ",150,3,480"])
def test_a_house_that_only_sounds_like_a_summary_stays(last):
    assert len(read_table((HOUSES + last).encode(), "a.csv").frame) == 41


SEVEN = "a,b/1,10/2,20/3,30/4,40/5,50/7,70"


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
