"""Tables of several shapes, each amid each kind of clutter, give back their own cells."""

import pytest

from tabular import read_table
from tabular.reading import read_cells

TABLES = {
    "narrow": "size,price/1000,150/2000,250/3000,375/1500,190",
    "index": "n,size,price/0,70,150/1,90,250/2,120,375/3,80,190",
    "towns": "town,price,view/Ayr,150,sea/Ely,250,hill/Rye,375,sea/Ayr,190,none",
    "prices": "town,price/Ayr,150/Ely,250/Rye,375/Ayr,190",
    "views": "town,view,price/Ayr,sea,150/Ely,hill,250/Rye,sea,375/Ayr,none,190",
    "gaps": "size,beds,price/1000,NA,150/2000,,250/3000,4,/1500,2,190/1700,3,210",
    "dates": "sold,lot,price/2020-01-05,2ha,$150/2020-02-01,3ha,$250/2021-03-09,1ha,$375",
    "years": "town,size,2019,2020/Ayr,70,150,160/Ely,90,250,255/Rye,120,375,390",
    "wide": "id,town,size,beds,baths,price/1,Ayr,70,2,1,150/2,Ely,90,3,1,250/3,Rye,120,4,2,375",
}
ABOVE = [
    "",
    "Sales/",
    "Sales/2024/",
    "Sales in the old town by month and street//",
    "Owner:,Ann/Rows:,4/",
    "Rows:,4/",
    "Exported,2024-05-01//",
    "Rows,4/Year,2024//",
    "# made by Ann, in May/",
    "=====/",
    "Sales/-----,-----/",
]
UNDER = ["", "(a),(b)/", "---,---/", "/"]
BELOW = [
    "",
    "/Total,1",
    "//Source: the land registry",
    "/* provisional/(c) Ann",
    "//Rows:,4",
    "/Rows:,4",
    "/=====",
]


def clutter():
    yield from ((above, "", "") for above in ABOVE)
    yield from (("", under, "") for under in UNDER[1:])
    yield from (("", "", below) for below in BELOW[1:])
    yield from zip(ABOVE[1:], UNDER[1:] * 3, BELOW[1:] * 2, strict=False)


@pytest.mark.parametrize(("mark", "padded"), [(",", False), (";", True), ("\t", False)])
@pytest.mark.parametrize("shape", TABLES)
def test_the_table_is_found(shape, mark, padded):
    header, body = TABLES[shape].split("/", 1)
    names = header.split(",")
    expected = [names, *(row.split(",") for row in body.split("/"))]
    for above, under, below in clutter():
        rows = [line.split(",") for line in f"{above}{header}/{under}{body}{below}".split("/")]
        text = "\n".join(mark.join(row + [""] * (len(names) - len(row)) * padded) for row in rows)
        cells = read_cells(text.encode(), "a.csv")
        assert [list(cells), *cells.to_numpy().tolist()] == expected, text


@pytest.mark.parametrize(
    ("top", "first"),
    [("# made by, Ann, in May\nsize,price", "size"), ("Owner:,Ann\n,price", None)],
)
def test_a_remark_with_more_words_than_the_header_is_not_the_header(top, first):
    table = read_table(f"{top}\n10,5\n20,7\n40,8\n".encode(), "a.csv")
    assert list(table.frame["price"]) == [5, 7, 8] and (not first or first in table.kinds)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rows:,3/,size,price/0,70,150/1,90,250/2,120,375", ["column 1", "size", "price"]),
        ("Rows:,3/70,2,150/90,3,250/120,4,375", ["x1", "x2", "y"]),
        ("Owner:,Ann/70,2,150/90,3,250/120,4,375", ["x1", "x2", "y"]),
        ("Rows:,3/70,150/90,250/120,375", ["x1", "y"]),
        ("size:,price/70,150/90,250/120,375", ["size:", "price"]),
        ("town,price/Ayr:,150/Ely:,250/Rye:,375", ["town", "price"]),
    ],
)
def test_a_detail_is_neither_a_name_nor_data(text, names):
    cells = read_cells(text.replace("/", "\n").encode(), "a.csv")
    assert (list(cells), list(cells.iloc[:, -1])) == (names, ["150", "250", "375"])
