"""A file as rows and columns of text, before anything is known about what they mean."""

from dataclasses import dataclass

import pyarrow as pa

from core.arrays import Floats, Indices
from core.errors import InputError
from core.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS

# Titles and footnotes do not count towards the limit on rows.
SPARE_ROWS = 1_000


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

    def rows(self, start: int, stop: int) -> list[list[str]]:
        """Some rows, without the padding around their cells."""
        columns = self.cells.slice(start, stop - start).columns
        rows = zip(*(column.to_pylist() for column in columns), strict=True)
        return [[cell.strip() for cell in row] for row in rows]


def check_size(rows: int, columns: int, spare_rows: int = SPARE_ROWS) -> None:
    if rows > MAX_ROWS + spare_rows:
        raise InputError(f"The file has more than the limit of {MAX_ROWS:,} rows. Use a sample.")
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The file has {columns:,} columns and the limit is {MAX_COLUMNS:,}. "
            "Delete the columns that you don't need."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The file spans {rows:,} rows by {columns:,} columns and the limit is "
            f"{MAX_CELLS:,} cells. Delete the rows or columns that you don't need."
        )
