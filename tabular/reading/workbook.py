"""One sheet of a workbook (xlsx, xls or ods) becomes a grid."""

import io
import re
import zipfile
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from core.arrays import Floats
from core.errors import InputError
from core.limits import MAX_CELLS, MAX_FILE_BYTES

from .grid import Grid, check_size
from .wording import named, quoted

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
# A sheet is loaded as a full rectangle of objects, at about ten times a text file's cost.
MAX_SHEET_CELLS = MAX_CELLS // 10
FILLED_XLSX_CELL = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*+(?<!/)>(?!</)""")
ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


def workbook_grid(data: bytes, sheet: str | None) -> Grid:
    try:
        if data.startswith(ZIP_SIGNATURE):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = tuple(s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet)
        if sheet is None:
            sheet = _data_sheet(book, sheets)
        elif sheet not in sheets:
            raise InputError(f"There is no sheet {quoted(sheet)}. Choose from {named(sheets)}.")
        rows = _load(book, sheet)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise InputError(
            "The file cannot be opened as a workbook: it may be damaged, protected by a password "
            "or another kind of archive. Save the table as xlsx or CSV and try again."
        ) from error
    if not rows:
        raise InputError(f"The sheet {quoted(sheet)} is empty. Choose another sheet or file.")
    columns = list(zip(*rows, strict=True))
    texts = {str(index): pa.array(map(_as_text, cells)) for index, cells in enumerate(columns)}
    return Grid(
        pa.table(texts),
        np.full(len(rows), len(columns)),
        stored=[_stored_numbers(cells) for cells in columns],
        sheet=sheet,
        sheets=sheets,
    )


def _check_archive(data: bytes) -> None:
    """Refuse what would be too large once loaded, which calamine finds out only by loading it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(
                f"The workbook unpacks to more than the limit of {MAX_FILE_BYTES // 2**20} MB. "
                "Save the sheet that you need as CSV."
            )
        for part in archive.namelist():
            if part == "xl/workbook.bin":
                raise InputError("Binary workbooks (xlsb) are not read. Save it as xlsx or CSV.")
            if part == "content.xml":
                _check_ods_extent(archive.read(part))
            elif part.lower().endswith(".xml"):
                _check_xlsx_extent(archive.read(part))


def _check_xlsx_extent(xml: bytes) -> None:
    letters, last_row = set(), 0
    for cell in FILLED_XLSX_CELL.finditer(xml):
        letters.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    _check_extent(last_row, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _check_ods_extent(xml: bytes) -> None:
    row = column = last_column = 0
    for tag in ODS_TAG.finditer(xml):
        repeated = re.search(rb"""-repeated=["'](\d+)""", tag[2])
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            row = last_column = 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[2]:
                last_column = max(last_column, column)
                _check_extent(row, last_column)


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > MAX_SHEET_CELLS:
        raise InputError(
            f"A sheet spans {rows:,} rows by {columns:,} columns and the limit is "
            f"{MAX_SHEET_CELLS:,} cells. Delete any stray cell far from the table, "
            "or save the table as CSV."
        )
    check_size(rows, columns)


def _data_sheet(book: CalamineWorkbook, sheets: tuple[str, ...]) -> str:
    """The first visible sheet that is not dwarfed by another, as a cover or a summary is."""
    hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    visible = [sheet for sheet in sheets if sheet not in hidden] or list(sheets)
    if len(visible) == 1:
        return visible[0]
    sizes = {sheet: _count_figures(_load(book, sheet, rows=200)) for sheet in visible}
    return next(sheet for sheet in visible if 3 * sizes[sheet] >= max(sizes.values()))


def _count_figures(rows: Sequence[Sequence[object]]) -> int:
    return sum(bool(re.match(r"\W*\d", _as_text(cell))) for row in rows for cell in row)


def _load(book: CalamineWorkbook, name: str, rows: int | None = None) -> Sequence[Sequence[object]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.end is None:
        return []
    _check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
    return sheet.to_python(skip_empty_area=False, nrows=rows, preserve_errors=True)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)


def _stored_numbers(cells: Sequence[object]) -> Floats:
    return np.array([cell if type(cell) in (int, float) else np.nan for cell in cells], float)
