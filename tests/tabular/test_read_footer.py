import pytest

from tabular import read_table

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


def test_one_ragged_row_does_not_cost_a_short_file_its_header():
    text = "owner,size,area,rate\nAnn,900,North,4\n12 Elm, Apt 4,1000,North,4\nMax,1200,North,4\n"
    assert list(read_table(text.encode(), "a.csv").frame["size"]) == [900, 1200]


def test_bare_numbers_on_another_scale_are_not_given_the_unit():
    lots = ["0.25 acres", "0.5 acres", "7405", "1.2 acres", "0.3 acres", "2 acres"]
    table = read_table(("lot,price\n" + "".join(f"{lot},9\n" for lot in lots)).encode(), "a.csv")
    assert list(table.frame["lot"].dropna()) == [0.25, 0.5, 1.2, 0.3, 2]
    assert '"7405"' in table.notes[0]


def test_short_years_and_excel_months():
    table = read_table(b"built,month,price\n15/06/55,Jan-24,1\n20/11/08,Feb-24,2\n", "a.csv")
    assert list(table.frame["built"].dt.year) == [1955, 2008]
    assert list(table.frame["month"].dt.strftime("%Y-%m")) == ["2024-01", "2024-02"]
    assert "1940 to 2039" in table.notes[0]
