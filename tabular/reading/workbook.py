"""One sheet of a workbook (xlsx, xlsb, xls or ods) becomes a grid."""

import io
import pickle
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import MAX_CELLS, MAX_FILE_BYTES, Floats, InputError
from ..table import ReadError
from .grid import SPARE_ROWS, Grid, affordable_cells, check_size
from .other_kinds import COPY, refusal
from .sheet_xml import Survey, survey_sheets
from .wording import formulas_without_values, named, quoted

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
# A sheet is loaded as a full rectangle of objects, at about ten times a text file's cost.
MAX_SHEET_CELLS = MAX_CELLS // 10
# What loading may take, and how much text may come of it: a base, and a multiple of the size.
SPARE_MEMORY, MEMORY_PER_BYTE = 100 * 2**20, 25
SPARE_TEXT, TEXT_PER_BYTE = 16 * 2**20, 10
LOADER = Path(__file__).with_name("sheet_loader.py")
DAMAGED = (
    "The file cannot be opened as a workbook: it may be damaged, protected by a password "
    "or another kind of Office file. Save the table as xlsx or CSV and try again."
)
TOO_COSTLY = (
    "The workbook is damaged, or takes far more memory than its size suggests. Delete any stray "
    "cell far from the table and any long text that many cells repeat, or save the table as CSV."
)

Receive = Callable[[], Any]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


def workbook_grid(data: bytes, sheet: str | None) -> Grid:
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        raise refusal("a Word document", COPY)  # the old formats share a signature
    size, surveys = _survey(data, sheet) if data.startswith(ZIP_SIGNATURE) else (len(data), {})
    sheets = tuple(surveys)
    try:
        _check_surveys(surveys)
        with _loader(data, sheet, SPARE_MEMORY + MEMORY_PER_BYTE * size) as receive:
            sheets = receive()
            if sheet is not None and sheet not in sheets:
                missing, sheet = sheet, None
                raise InputError(
                    f"There is no sheet {quoted(missing)}. Choose from {named(sheets)}."
                )
            sheet = str(receive())
            return _grid(receive, sheet, sheets, surveys.get(sheet, Survey()), size)
    except InputError as error:
        if not sheets:
            raise
        raise ReadError(str(error), sheets, sheet) from error


def _survey(data: bytes, sheet: str | None) -> tuple[int, dict[str, Survey]]:
    """The unpacked size and the sheets' surveys."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
            if size > MAX_FILE_BYTES:
                raise InputError(
                    f"The workbook unpacks to more than the limit of {MAX_FILE_BYTES // 2**20} MB. "
                    "Save the sheet that you need as CSV."
                )
            is_binary = "xl/workbook.bin" in archive.namelist()
            surveys = {} if is_binary else survey_sheets(archive, sheet)
    except InputError:
        raise
    except Exception as error:  # a damaged archive raises errors of a dozen kinds
        raise InputError(DAMAGED) from error
    return size, surveys


@contextmanager
def _loader(data: bytes, sheet: str | None, memory: int) -> Iterator[Receive]:
    """Start the loader, and give a function that waits for its next reply."""
    # With -P, Python does not take this folder's numbers.py for its own.
    command, pipe = [sys.executable, "-P", str(LOADER)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as loader:

        def receive() -> Any:
            assert loader.stdout
            try:
                return pickle.load(loader.stdout)
            except (EOFError, pickle.UnpicklingError) as error:
                raise InputError(DAMAGED if loader.wait() == 1 else TOO_COSTLY) from error

        try:
            assert loader.stdin
            with suppress(OSError), loader.stdin:  # a closed pipe, whatever Windows calls it
                pickle.dump((data, sheet, memory), loader.stdin)
            yield receive
        finally:
            loader.kill()


def _check_surveys(surveys: dict[str, Survey]) -> None:
    """Refuse what would be too large once loaded, which calamine finds out only by loading it."""
    for name, survey in surveys.items():
        _check_extent(name, survey.rows, survey.columns, survey.filled)
    spanned = sum(survey.rows * survey.columns for survey in surveys.values())
    if spanned > 10 * affordable_cells(sum(survey.filled for survey in surveys.values())):
        raise InputError(
            f"The sheets span {spanned:,} cells, nearly all of them empty. Choose one sheet, "
            "or delete the stray cells far from the tables."
        )


def _check_extent(sheet: str, rows: int, columns: int, filled: int = MAX_SHEET_CELLS) -> None:
    remedy = "Delete any stray cell far from the table, or save the table as CSV."
    spans = f"The sheet {quoted(sheet)} spans {rows:,} rows by {columns:,} columns"
    if rows * columns > affordable_cells(filled):
        raise InputError(f"{spans}, and nearly all of it is empty. {remedy}")
    if (rows - SPARE_ROWS) * columns > MAX_SHEET_CELLS:
        raise InputError(f"{spans} and the limit is {MAX_SHEET_CELLS:,} cells. {remedy}")
    check_size(rows, columns)


def _grid(receive: Receive, sheet: str, sheets: tuple[str, ...], survey: Survey, size: int) -> Grid:
    start, end, spans = receive()
    if end is None and not survey.unsaved:
        raise InputError(f"The sheet {quoted(sheet)} is empty. Choose another sheet or file.")
    if end is None:
        raise InputError(formulas_without_values([sheet]))
    height, width = end[0] + 1, end[1] + 1
    _check_extent(sheet, height, width)
    texts, stored = _columns(receive, height, start[1], SPARE_TEXT + TEXT_PER_BYTE * size)

    merged = defaultdict(list)
    for column, first, last in spans + survey.merged:
        if column < width and first < min(last, height):
            merged[column].append((first, min(last, height)))
    unsaved = {}
    for column in sorted(survey.unsaved.keys() & range(width)):
        unsaved[column] = rows = np.array([r for r in survey.unsaved[column] if r < height], int)
        gaps = np.zeros(height, bool)
        gaps[rows] = True
        texts[column] = pc.if_else(gaps, "", texts[column])
        stored[column] = np.where(gaps, np.nan, stored[column])
    return Grid(
        pa.table(texts, [str(column) for column in range(width)]),
        np.full(height, width),
        stored=stored,
        sheet=sheet,
        sheets=sheets,
        merged=dict(merged),
        unsaved=unsaved,
    )


def _columns(
    receive: Receive, height: int, margin: int, text_budget: int
) -> tuple[list[pa.ChunkedArray], list[Floats]]:
    """Each column's text and stored numbers, after a margin of empty columns."""
    texts: defaultdict[int, list[pa.Array]] = defaultdict(list)
    numbers: defaultdict[int, list[Floats]] = defaultdict(list)
    while sum(map(len, numbers[0])) < height:
        for column, (cells, values) in enumerate(receive()):
            text_budget -= sum(map(len, cells))
            if text_budget < 0:
                raise InputError(TOO_COSTLY)
            texts[column].append(pa.array(cells, pa.string()))
            numbers[column].append(np.frombuffer(values))
    blank, gaps = pa.chunked_array([pa.repeat("", height)]), np.full(height, np.nan)
    return (
        [blank] * margin + [pa.chunked_array(chunks, pa.string()) for chunks in texts.values()],
        [gaps] * margin + [np.concatenate(chunks) for chunks in numbers.values()],
    )
