"""Which rows under the header are data, and not blanks, repeated names, totals or footnotes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import Indices, Mask
from ..table import ReadError
from .cells import as_mask
from .footer import TOTALS, footer_rows, unlabelled_summary
from .grid import Grid
from .header import NUMBER, WORD, Top, cell_type
from .spelling import folded
from .wording import quoted, rows_named

MOST_BLOCKS = 20


@dataclass(frozen=True, eq=False)
class Body:
    """Masks over the grid's rows, and notes on the rows that were left out."""

    keep: Mask
    asides: Mask  # totals and notes
    misfits: Mask
    fillers: Mask  # blank rows and repeated names
    notes: list[str]


def data_rows(grid: Grid, top: Top, scoring: bool) -> Body:
    keep = np.arange(len(grid.cells)) >= top.first_data
    asides, misfits = np.zeros_like(keep), np.zeros_like(keep)
    blank, remarks, repeats, subtotals = _interruptions(grid, top)
    keep[blank] = keep[repeats] = False
    second_table = _second_table(grid, top, blank)
    if second_table is not None:
        keep[second_table:] = False
    asides[remarks] = asides[subtotals] = True
    asides[footer_rows(grid, top, keep & ~asides)] = True
    misfits[_misfits(grid, top, keep & ~asides)] = True
    asides[unlabelled_summary(grid, top, keep & ~asides & ~misfits)] = True

    fillers, reasons = np.zeros_like(keep), []
    if scoring:  # every row comes back in its place, in case it is a house after all
        end = len(keep) - grid.empty_lines_at_end if second_table is None else second_table
        fillers[blank] = fillers[repeats] = keep.any()
        fillers[end:] = False
        keep |= fillers
    else:
        keep &= ~asides & ~misfits
        reasons = [
            (repeats, "a repeat of the column names"),
            (np.flatnonzero(asides), "totals or notes, not data"),
            (np.flatnonzero(misfits), "a number of cells that does not fit the columns"),
        ]
    notes = [f"Left out {rows_named(rows)}: {reason}." for rows, reason in reasons if len(rows)]
    if second_table is not None:
        notes.append(f"Left out a second table, which starts at {rows_named([second_table])}.")
    short = np.flatnonzero(keep & ~asides & ~fillers & (grid.lengths < top.length))
    if len(short):
        notes.append(f"Cells missing from the end of {rows_named(short)} were taken as gaps.")
    return Body(keep, asides, misfits, fillers, notes)


def _interruptions(grid: Grid, top: Top) -> tuple[Indices, Indices, Indices, Indices]:
    """Blank rows, remarks, repeated headers and subtotals, wherever they are."""
    names = grid.rows(top.header, top.header + 1)[0] if top.header is not None else None
    # Each is recognised in the first column or the anchor, so other rows cost almost nothing.
    first, anchor = grid.cells[0], pc.utf8_trim_whitespace(grid.cells[top.anchor])
    suspect = pc.or_(pc.equal(anchor, ""), pc.starts_with(first, "#"))
    if names:
        suspect = pc.or_(suspect, pc.equal(anchor, names[top.anchor]))
    suspect = as_mask(pc.or_(suspect, _says_total(first)))
    suspect |= grid.lengths == 1
    suspect[: top.first_data] = False
    rows = np.flatnonzero(suspect)
    if not len(rows):
        return rows, rows, rows, rows

    chosen, cells = pa.array(suspect), []
    filled, repeat = np.zeros(len(rows), np.int16), np.full(len(rows), names is not None)
    for place, column in enumerate(grid.columns):
        cells.append(pc.utf8_trim_whitespace(column.filter(chosen)))
        filled += as_mask(pc.not_equal(cells[place], ""))
        if names:
            repeat &= as_mask(pc.equal(cells[place], names[place]))
        if filled.min() > 1 and not repeat.any():  # a few columns clear rows that only have gaps
            break
    remark = np.zeros(len(rows), bool)
    if top.length > 1:
        lone = (filled == 1) & as_mask(pc.not_equal(cells[0], ""))
        wordy = as_mask(pc.match_substring_regex(cells[0], r"^\PN*\pL{3}|^#"))
        remark = lone & wordy & (top.figures[0] | (grid.lengths[rows] == 1))
        comment = r"^#(\s|$|\pL+(\s|:|$))" if top.figures[0] else r"^#\s\D"
        remark |= as_mask(pc.match_substring_regex(cells[0], comment))
    subtotal = as_mask(_says_total(cells[0])) & (top.length > 1)
    return rows[filled == 0], rows[remark & ~repeat & ~subtotal], rows[repeat], rows[subtotal]


def _says_total(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """A bare "Total", or "North Total" as a spreadsheet labels its subtotals."""
    totals = [style(total) for total in TOTALS for style in (str, str.title, str.upper)]
    return pc.or_(pc.is_in(cells, pa.array(totals)), pc.ends_with(cells, " Total"))


def _second_table(grid: Grid, top: Top, blank: Indices) -> int | None:
    """Where a blank row is followed by other names, over what were columns of numbers."""
    if top.header is None:
        return None
    names = set(map(folded, grid.rows(top.header, top.header + 1)[0]))
    starts = blank[np.diff(blank, append=-1) != 1] + 1
    for start in starts[starts > top.first_data + 1][:MOST_BLOCKS].tolist():
        rows = grid.rows(start, start + 3)
        for row, below in pairwise(rows):  # the names may have a title above them
            words = [cell_type(cell) == WORD for cell in row]
            if any(cell_type(cell) >= NUMBER for cell in row):
                break
            other_names = top.figures[words].sum() > 1 and not set(map(folded, row)) <= names
            if other_names and any(cell_type(cell) >= NUMBER for cell in below):
                return int(start)
    return None


def _misfits(grid: Grid, top: Top, keep: Mask) -> Indices:
    """Rows whose cells cannot be placed, as when a comma in an address is not quoted."""
    length = max(top.length, 0 if top.header is None else int(grid.lengths[top.header]))
    misfit = np.zeros(len(keep), bool)
    misfit[grid.overlong] = True
    for column in grid.columns[length:]:
        misfit |= as_mask(pc.not_equal(pc.utf8_trim_whitespace(column), ""))
    if grid.delimiter == " ":  # nothing marks the place of a missing cell
        misfit |= grid.lengths < top.length
    rows = np.flatnonzero(misfit & keep)
    if len(rows) > max(1, keep.sum() / 5):
        example = quoted(" ".join(grid.rows(rows[0], rows[0] + 1)[0]))
        raise ReadError(
            f"Many rows do not have the table's {length:,} cells, starting with "
            f"{rows_named(rows[:1])} ({example}). Put quotes around cells that contain the "
            "separator, or save the table as xlsx."
        )
    return rows
