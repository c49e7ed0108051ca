"""A file as rows and columns of text, before anything is known about what they mean."""

from dataclasses import dataclass, field

import pyarrow as pa

from ..engine import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Floats, Indices, InputError, lazy
from ..table import ReadError

# Titles and footnotes do not count towards the limit on rows.
SPARE_ROWS = 1_000
# An empty cell costs as much as a full one, so past this many they must be in proportion.
SPARE_CELLS = 1_000_000
MOST_CELLS_PER_VALUE = 20


@dataclass(frozen=True, eq=False)
class Grid:
    """Every row of a file, blank ones too, so that rows are numbered as in a spreadsheet."""

    cells: pa.Table  # strings; an empty cell is ""
    lengths: Indices  # how many cells each row had before short rows were padded
    delimiter: str | None = None
    encoding: str | None = None
    stored: list[Floats] | None = None  # by column, the cells that a workbook holds as numbers
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    overlong: list[int] = field(default_factory=list)  # rows with text past the last column
    # By column: the first and last rows of each merged cell, and rows of formulas with no value.
    merged: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    unsaved: dict[int, Indices] = field(default_factory=dict)
    empty_lines_at_end: int = 0
    form: str = ""  # if it has one, `cells` has the columns' names, and numbers and dates as such

    def refusal(self, message: str) -> ReadError:
        return ReadError(message, self.sheets, self.sheet, self.encoding, self.form)

    def rows(self, start: int, stop: int) -> list[list[str]]:
        """Some rows, without the padding around their cells."""
        wanted = range(start, min(stop, len(self.cells)))
        if not all(row in self._rows for row in wanted):
            columns = (column.slice(start, len(wanted)).to_pylist() for column in self.columns)
            for row, cells in zip(wanted, zip(*columns, strict=True), strict=True):
                self._rows[row] = list(map(str.strip, cells))
        return [self._rows[row].copy() for row in wanted]

    @lazy
    def columns(self) -> list[pa.ChunkedArray]:
        return list(self.cells.columns)

    @lazy
    def _rows(self) -> dict[int, list[str]]:
        """The same few are asked for again and again, and each costs a visit to every column."""
        return {}


def affordable_cells(values: int) -> int:
    """The largest grid, empty cells included, that is worth building for so many values."""
    return max(SPARE_CELLS, MOST_CELLS_PER_VALUE * values)


def check_size(rows: int, columns: int, spare_rows: int = SPARE_ROWS) -> None:
    if rows > MAX_ROWS + spare_rows:
        raise InputError(f"The file has more than the limit of {MAX_ROWS:,} rows. Use a sample.")
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The file has {columns:,} columns and the limit is {MAX_COLUMNS:,}. "
            "Delete the columns that you don't need."
        )
    if (rows - spare_rows) * columns > MAX_CELLS:
        raise InputError(
            f"The file spans {rows:,} rows by {columns:,} columns and the limit is "
            f"{MAX_CELLS:,} cells. Delete the rows or columns that you don't need."
        )
