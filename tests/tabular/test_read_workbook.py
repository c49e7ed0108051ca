"""Workbooks: choosing the sheet, keeping stored numbers, and refusing what is too large."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from core.errors import InputError
from tabular.reading import read_cells, read_table
from tabular.table import ReadOptions

HOUSES = [["size", "price"], [1000, 150.5], [2000, 250], [3000, 375]]
EXPECTED = {"size": [1000, 2000, 3000], "price": [150.5, 250, 375]}


def xlsx(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def ods(rows, far_rows=1):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        value_attribute = f' office:value="{value}"' * (kind == "float")
        return (
            f'<table:table-cell office:value-type="{kind}"{value_attribute}>'
            f"<text:p>{value}</text:p></table:table-cell>"
        )

    gap = f'<table:table-row table:number-rows-repeated="{far_rows}"><table:table-cell/>'
    body = f"{gap}</table:table-row>".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows
    )
    sheet = f'<table:table table:name="A">{body}</table:table>'
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:body>{sheet}</office:body>",
        }
    )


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
    [xlsx(A=HOUSES)[:900], archive({"a.txt": "hello"}), b"\xd0\xcf\x11\xe0" + bytes(600)],
    ids=["cut short", "another archive", "damaged xls"],
)
def test_a_broken_workbook_is_refused(data):
    with pytest.raises(InputError, match="cannot be opened as a workbook"):
        read_table(data, "a.xlsx")
