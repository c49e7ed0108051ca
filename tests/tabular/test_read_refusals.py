"""Bad input gets a cause and a remedy, and never another kind of error."""

from unittest.mock import ANY

import numpy as np
import pytest

from core.errors import InputError
from tabular.reading import read_cells, read_table
from tabular.reading.text import text_grid
from tabular.table import ReadError, ReadOptions

GOOD = b"size,price\n1000,150\n2000,250\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (bytes(range(256)), "not a text table"),
        (b"price\n1\n2\n", "Only one column"),
        (b"size,price\n", "no rows of data"),
        (b"size,price\n1,2\n", "only one row"),
        (b"town,view\nAyr,sea\nEly,none\n", "holds numbers"),
        (b'town,price\nAyr,1\n"Ely,2\nBath,3\n', "line 3 is never closed"),
        (b'price,town\n1,"Ayr\n2,Ely\n3,"Bath"\n4,Rye\n', "line 2 is never closed"),
        (b"a,b\n" + b"1,2\n3,4\n5,6\n7,8,9\n" * 9, "row 5"),
        (b'town,price\nAyr,1\nRye,2\n"Ely,2', "line 4 is never closed"),
        (b"size,price\n1200,150,000\n900,95,000\n", "2 names but the rows have 3 cells"),
        (b"a," * 2_000 + b"a\n" + b"1," * 2_000 + b"1\n", "limit is 2,000"),
        (b"a,b\n" + b"1,2\n" * 5_002_000, "limit of 5,000,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "houses.csv")


def test_a_file_past_the_size_limit():
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_table(bytes(200 * 2**20 + 1), "houses.csv")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, 'encoding "klingon"'),
        ({"encoding": "utf-32"}, 'encoding "utf-32"'),
        ({"encoding": "hex"}, 'encoding "hex"'),
        ({"header_row": 9}, "no row 9"),
        ({"header_row": -1}, "no row -1"),
        ({"header_row": 3}, "no rows of data"),
        ({"kinds": (("size", "colour"),)}, "not a kind"),
        ({"decimal_marks": (("size", ";"),)}, "not a decimal mark"),
        ({"date_order": "year first"}, "not a date order"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(GOOD, "houses.csv", ReadOptions(**options))


PIECES = [*',,,;\t| \n\n\n\r"#-.$(%\0é²٣', "1", "25", "1.282", "3,5", "2020", "1e999", "NA", "a"]
PIECES += ["yes", "Total", "1/2/2024", "m²", "sep=", "---", "\u00a0"]


@pytest.mark.parametrize("seed", range(10))
def test_noise_is_read_or_refused(seed):
    random = np.random.default_rng(seed)
    for _ in range(30):
        noise = "".join(PIECES[i] for i in random.integers(len(PIECES), size=random.integers(40)))
        data = GOOD[: random.integers(2) * 99] + noise.encode()
        kind = str(random.choice(["number", "yes/no", "category", "date", "text"]))
        options = ReadOptions(
            header_row=[None, None, 0, 1, 2][random.integers(5)],
            kinds=(("price", kind), ("y", kind)),
        )
        scoring = bool(random.integers(2))
        try:
            frame = read_table(data, "noise", options, scoring=scoring).frame
        except InputError as error:
            assert str(error).endswith(".")
        else:
            cells = read_cells(data, "noise", options, scoring=scoring)
            assert (list(cells), len(cells)) == (list(frame), len(frame))


@pytest.mark.parametrize(
    ("data", "options", "encoding"),
    [
        (b"price\n1\n2\n", {}, "ascii"),
        (b"size,price\n", {}, "ascii"),
        (b"size,price\n1,2\n", {}, "ascii"),
        ("town,view\nLeón,sea\nEly,none\n".encode(), {}, "utf-8"),
        (b"size,price\n1200,150,000\n900,95,000\n", {}, "ascii"),
        (GOOD, {"header_row": 9}, "ascii"),
        (GOOD, {"encoding": "klingon"}, "klingon"),
        (GOOD.decode().encode("utf-16-le"), {"encoding": "cp1252"}, "cp1252"),
        (GOOD.decode().encode("utf-32"), {}, ANY),
    ],
)
def test_a_refusal_that_a_correction_may_cure_says_what_is_known(data, options, encoding):
    with pytest.raises(ReadError) as refusal:
        read_table(data, "houses.csv", ReadOptions(**options))
    error = refusal.value
    assert (error.sheets, error.sheet, error.encoding) == ((), None, encoding)


@pytest.mark.parametrize("data", [b"", b'[{"size": 1', b"PK\x03\x04 cut short"])
def test_other_refusals_offer_no_correction(data):
    with pytest.raises(InputError) as refusal:
        read_table(data, "houses.csv")
    assert not isinstance(refusal.value, ReadError)


def test_the_limit_on_cells_counts_only_data(monkeypatch):
    monkeypatch.setattr("tabular.reading.grid.MAX_CELLS", 6)
    full = b"Sales\n" + GOOD + b"3000,375\n"
    assert read_table(full + b"Total,775\n", "a.csv").frame.shape == (3, 2)
    with pytest.raises(InputError, match="limit is 6 cells"):
        read_table(full + b"4000,410\n", "a.csv")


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


@pytest.mark.parametrize(("data", "chosen"), [(b"", "cp850"), (b"a,b\n1,2\n3,4\1\1\1", None)])
def test_a_refusal_that_another_encoding_may_cure_names_the_one_tried(data, chosen):
    with pytest.raises(ReadError) as refusal:
        text_grid(data, chosen)
    assert refusal.value.encoding == (chosen or "ascii")
