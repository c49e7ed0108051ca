"""Workbooks: choosing the sheet, keeping stored numbers, and refusing what is too large."""

import io
import pickle
import zipfile
from datetime import datetime

import numpy as np
import pytest

from core.errors import InputError
from tabular.guess import guess_selection
from tabular.reading import read_cells, read_table, sheet_loader
from tabular.reading.sheet_xml import Survey, survey_sheets
from tabular.table import ReadError, ReadOptions
from tests.tabular.workbooks import HOUSES, archive, ods, rewritten, xlsx

EXPECTED = {"size": [1000, 2000, 3000], "price": [150.5, 250, 375]}


def test_a_cover_and_an_empty_sheet_are_passed_over():
    data = xlsx(Cover=[["Sales report"], ["Year", 2024]], Blank=[], Sales=HOUSES)
    table = read_table(data, "a.xlsx")
    assert (table.sheet, table.sheets) == ("Sales", ("Cover", "Blank", "Sales"))
    assert table.frame.to_dict("list") == EXPECTED
    assert table.encoding is None


def test_the_user_can_choose_the_sheet():
    data = xlsx(First=HOUSES, Second=[["a", "b"], [1, 2], [3, 4]], Blank=[])
    assert list(read_table(data, "a.xlsx", ReadOptions(sheet="Second")).frame) == ["a", "b"]
    with pytest.raises(InputError, match=r'no sheet "Third".*"First"'):
        read_table(data, "a.xlsx", ReadOptions(sheet="Third"))
    with pytest.raises(InputError, match="is empty"):
        read_table(data, "a.xlsx", ReadOptions(sheet="Blank"))


def test_a_merged_title_an_offset_and_a_total():
    rows = [[], ["Sales"], *([None, *row] for row in [*HOUSES, ["Total", 775.5]])]
    table = read_table(xlsx(lambda sheet: sheet.merge_cells("A2:C2"), Sales=rows), "a.xlsx")
    assert (table.frame.to_dict("list"), table.header_row) == (EXPECTED, 3)


def test_stored_numbers_are_never_reinterpreted():
    data = xlsx(A=[["a", "b"], [1.282, "2,5"], [3.125, 0.1 + 0.7], ["4,5", "1.000,5"]])
    table = read_table(data, "a.xlsx")
    assert table.frame.to_dict("list") == {"a": [1.282, 3.125, 4.5], "b": [2.5, 0.1 + 0.7, 1000.5]}
    assert table.notes == []


def test_dates_flags_errors_and_zip_codes():
    rows = [
        ["sold", "pool", "price", "zip"],
        [datetime(2024, 2, 1), True, "#DIV/0!", 98178],
        [datetime(2024, 4, 3, 9, 30), False, 5, 98125.0],
    ]
    table = read_table(xlsx(A=rows), "a.xlsx", ReadOptions(kinds=(("zip", "category"),)))
    assert list(table.kinds.values()) == ["date", "yes/no", "number", "category"]
    assert table.frame["sold"].tolist() == [rows[1][0], rows[2][0]]
    assert table.frame["zip"].tolist() == ["98178", "98125"]
    assert read_cells(xlsx(A=rows), "a.xlsx")["price"].tolist() == ["#DIV/0!", "5"]


def test_open_document():
    assert read_table(ods(HOUSES), "a.ods").frame.to_dict("list") == EXPECTED


def test_one_far_cell_is_refused_before_loading():
    far = xlsx(lambda sheet: sheet.cell(1_048_576, 16_384, "x"), A=HOUSES)
    for data in (far, ods(HOUSES, far_rows=10**9)):
        with pytest.raises(InputError, match="stray cell far from the table"):
            read_table(data, "a")


def test_a_far_cell_with_only_a_format_does_no_harm():
    def format_far_cell(sheet):
        sheet.cell(1_048_576, 16_384).number_format = "0.00"

    assert read_table(xlsx(format_far_cell, A=HOUSES), "a").frame.to_dict("list") == EXPECTED


def test_the_unpacked_size_counts(monkeypatch):
    monkeypatch.setattr("tabular.reading.workbook.MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB"):
        read_table(archive({"xl/sharedStrings.xml": " " * 2**21}), "a.xlsx")


@pytest.mark.parametrize(
    "data",
    [archive({"xl/workbook.bin": ""}), archive({"xl/a.xml": ""}), b"\xd0\xcf\x11\xe0" + bytes(600)],
    ids=["empty xlsb", "no workbook part", "damaged xls"],
)
def test_a_broken_workbook_is_refused(data):
    with pytest.raises(InputError, match="cannot be opened as a workbook"):
        read_table(data, "a.xlsx")


FORMULAS = [["area", "beds", "price"], *([50 + n * n, 1 + n % 3, f"=A{n}*3"] for n in range(2, 8))]


@pytest.mark.parametrize("placeholder", [b"", b"<v/>", b"<v></v>", b"<v>0</v>"])
def test_formulas_without_values_are_named_with_the_remedy(placeholder):
    table = read_table(rewritten(xlsx(A=FORMULAS), rb"<v ?/>|<v></v>", placeholder), "a.xlsx")
    assert table.empty_columns == table.unsaved_formulas == ("price",)
    with pytest.raises(InputError, match=r"price has no values.*formulas.*save it again"):
        guess_selection(table)


def test_formulas_with_values_are_numbers():
    table = read_table(rewritten(xlsx(A=FORMULAS), rb"<v ?/>|<v></v>", b"<v>7</v>"), "a.xlsx")
    assert (table.frame["price"].tolist(), table.notes) == ([7] * 6, [])


def test_formulas_without_values_beside_one_other_column():
    with pytest.raises(ReadError, match='formulas in "price" were saved without'):
        read_table(xlsx(A=[row[1:] for row in FORMULAS]), "a.xlsx")


def test_a_total_without_its_value_is_only_a_total():
    rows = [*HOUSES, ["Total", "=SUM(B2:B4)"]]
    assert read_table(xlsx(A=rows), "a.xlsx").unsaved_formulas == ()


def test_formulas_without_values_in_open_document():
    cell = rb'office:value-type="float" office:value="0"><text:p>0</text:p>'
    data = ods([FORMULAS[0], *([*row[:2], 0] for row in FORMULAS[1:])])
    table = read_table(rewritten(data, cell, b'table:formula="of:=1">'), "a.ods")
    assert table.unsaved_formulas == ("price",)


def test_a_cell_merged_down_counts_for_each_row():
    def merge(sheet):
        for cells in ("B1:B2", "C1:C2", "D1:D2", "B3:B5", "B7:B8", "C3:C4"):
            sheet.merge_cells(cells)

    towns = ["Ayr", None, None, None, "Ely", None]
    rows = [[None, town, 50.5 + n, 100 + n * n] for n, town in enumerate(towns)]
    table = read_table(xlsx(merge, A=[[None, "town", "area", "price"], [], *rows]), "a.xlsx")
    assert table.frame["town"].tolist() == ["Ayr", "Ayr", "Ayr", np.nan, "Ely", "Ely"]
    assert table.frame["area"].tolist() == [50.5, 50.5, 52.5, 53.5, 54.5, 55.5]
    assert 'In "town" and "area", a cell that is merged' in table.notes[0]


def test_a_cell_merged_down_in_open_document():
    data = ods([["town", "area", "price"], ["Ayr", 50, 100], ["", 60, 130], ["Ely", 70, 150]])
    data = rewritten(data, b"><text:p>Ayr", b' table:number-rows-spanned="3"><text:p>Ayr')
    assert read_table(data, "a.ods").frame["town"].tolist() == ["Ayr", "Ayr", "Ely"]


def test_a_stray_cell_in_another_sheet_leaves_the_choice_open():
    data = xlsx(lambda sheet: sheet.cell(1_000_000, 10, 1), Sales=HOUSES, Notes=HOUSES)
    with pytest.raises(ReadError, match='"Notes" spans') as refusal:
        read_table(data, "a.xlsx")
    assert refusal.value.sheets == ("Sales", "Notes")
    assert read_table(data, "a", ReadOptions(sheet="Sales")).frame.to_dict("list") == EXPECTED


@pytest.mark.parametrize(
    ("sheet", "rows", "cause"),
    [
        ("B", [], "is empty"),
        ("B", [["a", "b"]], "no rows of data"),
        ("B", [["a"], [1], [2]], "Only one column"),
        ("B", [["a", "b"], [1, 2]], "only one row"),
        ("B", [["a", "b"], ["x", "y"], ["z", "w"]], "holds numbers"),
        ("C", [], "no sheet"),
    ],
)
def test_a_refused_sheet_comes_with_the_others(sheet, rows, cause):
    with pytest.raises(ReadError, match=cause) as refusal:
        read_table(xlsx(A=HOUSES, B=rows), "a.xlsx", ReadOptions(sheet=sheet))
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.sheets, error.sheet) == (("A", "B"), "B" if sheet == "B" else None)
    assert (str(error), error.encoding) == (str(refusal.value), None)


def surveyed(data, only=None):
    return survey_sheets(zipfile.ZipFile(io.BytesIO(data)), only)


@pytest.mark.parametrize(
    ("first", "hidden", "chosen"), [(2, "", "A"), (1, "", "B"), (6, "A", "B"), (6, "AB", "A")]
)
def test_the_first_visible_sheet_with_a_third_of_the_most_figures_is_read(first, hidden, chosen):
    data = xlsx(A=[["word"] * 9, ["$1"] * first], B=[[1] * 6])
    for name in hidden:
        tag = rb'(name="%b"[^>]*state=")visible' % name.encode()
        data = rewritten(data, tag, rb"\1hidden")
    assert list(sheet_loader.replies(data, None))[:2] == [("A", "B"), chosen]


def test_the_sheet_is_named_only_if_it_was_picked_from_several():
    several = xlsx(A=[["Sales"], *HOUSES], B=HOUSES)
    assert read_table(several, "a").notes[0] == 'Read the sheet "A", one of 2.'
    assert read_table(several, "a", ReadOptions(sheet="B")).notes == []


def test_a_survey_finds_each_sheets_extent_and_its_formulas(monkeypatch):
    monkeypatch.setattr("tabular.reading.sheet_xml.BLOCK_BYTES", 400)
    data = xlsx(lambda sheet: sheet.cell(1, 28, 1), **{"A & B": FORMULAS, "C": HOUSES})
    found = surveyed(data)
    assert found == {
        "A & B": Survey(7, 3, 21, unsaved={2: [1, 2, 3, 4, 5, 6]}),
        "C": Survey(4, 28, 9),
    }
    assert surveyed(data, "C") == found | {"A & B": Survey()}
    wide = rewritten(ods(HOUSES, 3), b'office:value="1000"', b'table:number-columns-repeated="4"')
    assert surveyed(wide) == {"A": Survey(13, 5, 8)}


def test_a_formulas_zero_or_empty_text_can_be_its_value():
    zeros = rewritten(xlsx(A=FORMULAS), rb"<v ?/>|<v></v>", b"<v>0</v>")
    for data in (
        rewritten(zeros, b'fullCalcOnLoad="1"', b""),
        rewritten(zeros, rb"(A2\*3</f><v>)0", rb"\g<1>5"),
        rewritten(xlsx(A=FORMULAS), b"><f>", b' t="str"><f>'),
    ):
        assert surveyed(data)["A"].unsaved == {}


def test_a_merged_remark_is_not_copied_and_a_merge_may_pass_the_table():
    def merge(sheet):
        for cells in ("A2:A3", "A4:A9", "D1:D3"):
            sheet.merge_cells(cells)

    notes = ["x" * 201, None, "y" * 200, None]
    rows = [["note", "a", "price"], *([note, n, n * n] for n, note in enumerate(notes))]
    assert list(read_cells(xlsx(merge, A=rows), "a")["note"].str.len()) == [201, 0, 200, 200]


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (
            {"workbook.MAX_SHEET_CELLS": 7, "workbook.SPARE_ROWS": 0},
            "4 rows by 2 columns and the limit is 7",
        ),
        ({"workbook.SPARE_TEXT": 31, "workbook.TEXT_PER_BYTE": 0}, "far more memory"),
        ({"grid.MAX_COLUMNS": 1}, "has 2 columns"),
    ],
)
def test_a_sheet_just_past_a_limit_is_refused(monkeypatch, limits, cause):
    for name, limit in limits.items():
        monkeypatch.setattr(f"tabular.reading.{name}", limit)
    with pytest.raises(ReadError, match=cause):
        read_table(xlsx(A=HOUSES), "a")
    name, limit = next(iter(limits.items()))
    monkeypatch.setattr(f"tabular.reading.{name}", limit + 1)
    assert read_table(xlsx(A=HOUSES), "a").frame.to_dict("list") == EXPECTED


def test_many_sheets_that_are_nearly_empty_are_refused_together(monkeypatch):
    monkeypatch.setattr("tabular.reading.grid.SPARE_CELLS", 400)
    sheets = {f"S{n}": [*[[]] * 399, [1]] for n in range(11)}
    with pytest.raises(ReadError, match="The sheets span 4,400 cells"):
        read_table(xlsx(**sheets), "a")


def test_a_stored_number_keeps_its_value_among_decimal_commas_and_when_merged():
    rows = [["a", "b"], [1.282, 1], [None, 2], ["4,5", 5]]
    table = read_table(xlsx(lambda sheet: sheet.merge_cells("A2:A3"), A=rows), "a")
    assert list(table.frame["a"]) == [1.282, 1.282, 4.5]


def test_titles_do_not_count_towards_a_sheets_limit(monkeypatch):
    monkeypatch.setattr("tabular.reading.workbook.MAX_SHEET_CELLS", 6)
    assert read_table(xlsx(A=HOUSES), "a").frame.to_dict("list") == EXPECTED
