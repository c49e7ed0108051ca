"""Finding the table in a text file, and naming its columns."""

import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from tabular.reading import read_cells, read_table
from tabular.table import ReadOptions

HEADER = "size,beds,price\n"
ROWS = "1000,2,150\n2000,3,250\n3000,4,375\n"
VALUES = [[1000, 2, 150], [2000, 3, 250], [3000, 4, 375]]
PLAIN = HEADER + ROWS


def read(text, scoring=False, **options):
    return read_table(text.encode(), "houses.csv", ReadOptions(**options), scoring=scoring)


FORMS = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", " | "),
    "spaces": PLAIN.replace(",", " "),
    "aligned": "  size  beds price\n  1000     2   150\n  2000     3   250\n  3000     4   375",
    "bare returns": PLAIN.replace("\n", "\r"),
    "doubled returns": PLAIN.replace("\n", "\r\r\n"),
    "separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "title": "Sales in the old town, spring\n\n" + PLAIN,
    "padded title": "Sales,,\n2024,,\n,,\n" + PLAIN,
    "title over spaces": "Sales in town\n" + PLAIN.replace(",", " "),
    "details": "Exported,2024-05-01\nRows,3\nOwner:,Ann\n" + PLAIN,
    "comments": "# one, two, three\n" + HEADER + "# checked, twice\n" + ROWS + "# end\n",
    "numpy header": "# " + PLAIN.replace(",", " "),
    "numpy header with commas": "# " + PLAIN,
    "units": HEADER + "sq ft,,$1000\n" + ROWS,
    "dashes for units": HEADER + ",-,-\n" + ROWS,
    "groups above": "House,House,Sale\n" + PLAIN,
    "merged names": "House,,price\nsize,beds,\n" + ROWS,
    "blank rows": "\n\n" + HEADER + "\n,,\n   \n" + ROWS + ",,\n\n",
    "blank columns": "".join(f",{line},,\n" for line in PLAIN.split()),
    "trailing delimiter in rows": HEADER + ROWS.replace("\n", ",\n"),
    "trailing delimiter in header": "size,beds,price,\n" + ROWS,
    "repeated header": PLAIN.replace("3000", HEADER + "3000"),
    "section heading": PLAIN.replace("3000", "North side,,\n3000"),
    "total": PLAIN + "Total,9,775\n",
    "average": PLAIN + "Average price,3,258\n",
    "unlabelled total": PLAIN + "6000,,775\n",
    "subtotal": PLAIN.replace("3000", "North Total,5,400\n3000"),
    "second table": PLAIN + "\nRates\nyear,rate\n2020,4\n2021,5\n",
    "lined up with tabs": PLAIN.replace(",", "\t").replace("size", "size\t"),
    "footnotes": PLAIN + "\nSource: the land registry, 2024\n* provisional\n",
    "quoted": "".join('"' + line.replace(",", '", "') + '"\n' for line in PLAIN.split()),
    "markdown": "```\n|size|beds|price|\n|---|---|---|\n"
    + "".join(f"|{line.replace(',', '|')}|\n" for line in ROWS.split())
    + "```\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form):
    frame = read(FORMS[form]).frame
    assert list(frame) == ["size", "beds", "price"]
    assert_array_equal(frame, VALUES)
    assert read_cells(FORMS[form].encode(), "houses.csv").shape == frame.shape


def test_a_clean_file_has_no_notes():
    assert read(PLAIN).notes == []


def test_notes_name_the_rows_that_were_skipped():
    table = read("Sales\n\n" + HEADER + "sq ft,,$\n" + ROWS + "Total,9,775\n")
    assert table.header_row == 3
    assert [
        row in note for row, note in zip(["row 1", "row 4", "row 8"], table.notes, strict=True)
    ] == [True] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_survive_the_encoding(encoding):
    table = read_table("Größe;Preis €\n50;100\n80;160\n".encode(encoding), "a.csv")
    assert table.frame.to_dict("list") == {"Größe": [50, 80], "Preis €": [100, 160]}


def test_square_metres_in_utf_8_are_not_garbled():
    assert list(read_table("m²;€\n50;100\n80;1600\n".encode(), "a.csv").frame) == ["m²", "€"]


def test_a_short_file_is_not_taken_for_utf_16():
    table = read_table("a,b\n£1,2\n£3,4\n".encode("cp1252"), "a.csv")
    assert (table.frame["a"].tolist(), table.encoding) == ([1, 3], "cp1252")


def test_the_user_can_choose_the_encoding():
    data = "площадь,цена\n50,100\n80,160\n".encode("cp1251")
    table = read_table(data, "a.csv", ReadOptions(encoding="cp1251"))
    assert (list(table.frame), table.encoding) == (["площадь", "цена"], "cp1251")


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "My houses\n" + ROWS,
        "1,2,3\n4,5,6\n7,8,9\n",
        "north,2,150\nsouth,3,250\nnorth,4,375\n",
        "north,NA,150\nsouth,3,250\nnorth,4,375\n",
        "1000,2,150\n2000,ask,ask\n3000,4,375\n",
        "2001,2005,a\n1950,1999,b\n1975,2010,a\n",
    ],
)
def test_a_file_without_names_keeps_its_first_row(text):
    table = read(text)
    assert (list(table.frame), len(table.frame), table.header_row) == (["x1", "x2", "y"], 3, 0)


@pytest.mark.parametrize(
    "names",
    ["town,2019,2020", "town,2010,2015", "town,2019-01-31,2019-02-28", "0,1,2", "town,1 bed,2 bed"],
)
def test_numbers_and_dates_can_be_names(names):
    frame = read(names + "\nAyr,150000,152000\nBath,410000,425000\nEly,280000,291000\n").frame
    assert (list(frame), len(frame)) == (names.split(","), 3)


def test_the_user_can_choose_the_header_row():
    assert list(read("10,25,70\n" + ROWS, header_row=1).frame) == ["10", "25", "70"]
    assert list(read("a,b,c\n" + PLAIN, header_row=2).frame) == ["size", "beds", "price"]
    assert_array_equal(read(PLAIN, header_row=0).frame, [[nan] * 3, *VALUES])


def test_names_are_tidy_and_unique():
    frame = read(',a,A, a (2) ,"lot\narea"\n0,5,6,7,8\n1,9,8,7,6\n').frame
    assert list(frame) == ["column 1", "a", "A (3)", "a (2)", "lot area"]


def test_r_leaves_its_row_names_unnamed():
    frame = read('"size" "price"\n"1" 1000 150\n"2" 2000 250\n"3" 3000 375\n').frame
    assert list(frame) == ["column 1", "size", "price"]
    assert frame["price"].tolist() == [150, 250, 375]


def test_aligned_cells_may_contain_a_space():
    frame = read("living area  view      price\n1000  NEAR BAY  150\n2000  INLAND    250\n").frame
    assert list(frame) == ["living area", "view", "price"]
    assert frame["view"].tolist() == ["NEAR BAY", "INLAND"]


def test_quotes_hold_line_breaks_and_inch_marks_are_text():
    frame = read('note,price\n"two\nlines, ""so""",1\n6" walls,2\n#4 Elm St,3\n').frame
    assert frame["note"].tolist() == ['two\nlines, "so"', '6" walls', "#4 Elm St"]


def test_short_rows_end_in_gaps():
    table = read(HEADER + "500,1\n" + ROWS)
    assert_array_equal(table.frame, [[500, 1, nan], *VALUES])
    assert "row 2" in table.notes[0]


def test_a_row_with_too_many_cells_is_not_shifted_into_place():
    table = read(HEADER + ROWS + "1,200,3,180\n" + ROWS)
    assert_array_equal(table.frame, VALUES * 2)
    assert "row 5" in table.notes[0]


@pytest.mark.parametrize("last", ["Average,3,200", "Total Homes,3,200", "Good,,", "Good,ask,200"])
def test_a_last_row_of_data_is_not_taken_for_a_footer(last):
    assert len(read(f"grade,beds,price\nGood,2,150\nPoor,1,90\n{last}\n").frame) == 3


def test_a_column_of_gaps_is_kept_only_for_scoring():
    text = "size,pool,price\n1000,NA,\n2000,NA,\n"
    assert list(read(text, scoring=True).frame) == ["size", "pool", "price"]
    table = read("size,pool,price\n1000,,150\n2000,NA,250\n")
    assert list(table.frame) == ["size", "price"]
    assert '"pool"' in table.notes[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("size,beds\n1650,3", {"size": [1650], "beds": [3]}),
        ("1650,3", {"x1": [1650], "y": [3]}),
        ("1650\n1800\n", {"y": [1650, 1800]}),
        ("living area\n1650\n", {"living area": [1650]}),
        ("size\n1,650\n2,100\n", {"size": [1650, 2100]}),
        ("living area\n72,5\n80,25\n", {"living area": [72.5, 80.25]}),
        ("town\nNew York\nSt Ives\n", {"town": ["New York", "St Ives"]}),
        ("town,view\nAyr,sea\n", {"town": ["Ayr"], "view": ["sea"]}),
    ],
)
def test_a_file_to_score_may_be_tiny(text, expected):
    assert read(text, scoring=True).frame.to_dict("list") == expected


def test_cells_come_back_as_typed():
    cells = read_cells(b'Sales\nid,price\n007,"$1,200"\n008,ask\n\n009,\n010,5\n', "a.csv")
    assert cells.to_dict("list") == {
        "id": ["007", "008", "009", "010"],
        "price": ["$1,200", "ask", "", "5"],
    }


def test_a_row_is_not_blank_or_a_repeat_for_its_first_cells():
    # The last column has the most numbers, so a row without one there is looked at closely.
    rows = ["a,b,c,d,e", "1,2,3,4,5", "2,3,5,7,1", "", "4,1,1,2,3", "5,2,0,,9"]
    for odd in (",,,8,", "a,b,c,8,"):
        rows[3] = odd
        assert list(read_table("\n".join(rows).encode(), "a").frame["d"][:4]) == [4, 7, 8, 2]
