"""The table inside a grid: named columns of data rows."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from ..engine import Indices, Mask
from ..table import ReadError
from .body import data_rows
from .cells import Column, as_mask
from .grid import Grid, check_size
from .header import Top, find_top, is_detail, is_rule
from .spelling import folded
from .wording import counted, formulas_without_values, named, quoted, rows_named

LONGEST_MERGED_CELL = 200  # bytes
NO_HEADER = "No row of names was found, so the columns are x1, x2… and the last is y."


@dataclass(frozen=True, eq=False)
class Layout:
    columns: list[Column]
    header_row: int  # counted from 1; 0 for no header
    notes: list[str]
    asides: list[int]  # places among the kept rows
    misfits: list[int]
    fillers: list[int]
    empty_columns: tuple[str, ...]
    unsaved_formulas: tuple[str, ...]


def find_table(grid: Grid, header_row: int | None, scoring: bool) -> Layout:
    if grid.form:
        return _named_table(grid, scoring)
    top = find_top(grid, header_row)
    body = data_rows(grid, top, scoring)
    keep = body.keep
    if not keep.any():
        raise ReadError(
            "The file has no rows of data under its column names. "
            "Add some rows, or choose another header row."
        )
    check_size(int(keep.sum()), top.length, spare_rows=0)
    columns = _kept_rows(grid, keep)
    notes = _top_notes(grid, top) + body.notes
    labels = _labels(grid, top, columns)
    titles = _titles(labels)
    unsaved = tuple(titles[place] for place, rows in grid.unsaved.items() if keep[rows].any())
    if unsaved:
        notes.append(formulas_without_values(unsaved))
    if merged := _fill_merged_cells(grid, keep, columns):
        notes.append(
            f"In {named(titles[place] for place in merged)}, a cell that is merged down several "
            "rows counts for each of them."
        )
    if top.header is None and scoring:  # position is all that identifies a column
        used = list(range(top.length))
    else:
        used = _used(columns, labels, scoring, unsaved)
    found, dropped, naming_notes = _named_columns(columns, labels, used, top.header is not None)
    asides, misfits, fillers = (
        np.flatnonzero(rows[keep]).tolist() for rows in (body.asides, body.misfits, body.fillers)
    )
    header_row = 0 if top.header is None else top.header + 1
    notes += naming_notes
    return Layout(found, header_row, notes, asides, misfits, fillers, dropped, unsaved)


def _named_table(grid: Grid, scoring: bool) -> Layout:
    """A file that names its own columns has no titles or totals to look for."""
    columns = [Column("", column) for column in grid.cells.columns]
    blank = np.ones(len(grid.cells), bool)
    for column in columns:
        blank &= as_mask(
            pc.equal(column.cells, "")
            if column.is_text
            else column.content.is_null(nan_is_null=True)
        )
        if not blank.any():
            break
    if blank.any() and not scoring:
        columns = _kept_rows(grid, ~blank)
    labels = list(map(_tidied, grid.cells.column_names))
    used = _used(columns, labels, scoring, ())
    found, dropped, notes = _named_columns(columns, labels, used, has_names=True)
    fillers = np.flatnonzero(blank & scoring).tolist()
    return Layout(found, 1, notes, [], [], fillers, dropped, ())


def _used(
    columns: list[Column], labels: list[str], scoring: bool, unsaved: tuple[str, ...]
) -> list[int]:
    used = [p for p, column in enumerate(columns) if (scoring and labels[p]) or not column.is_empty]
    if not used:
        remedy = formulas_without_values(unsaved) if unsaved else "Choose one with values in it."
        raise ReadError(f"The table holds only gaps. {remedy}")
    return used


def _named_columns(
    columns: list[Column], labels: list[str], used: list[int], has_names: bool
) -> tuple[list[Column], tuple[str, ...], list[str]]:
    """The used columns under their final names, the names of the others, and notes on both."""
    notes, titles = [], _titles(labels)
    if dropped := [labels[p] for p in sorted(set(range(len(columns))) - set(used)) if labels[p]]:
        notes.append(f"Left out for having no values: {named(dropped)}.")
    if has_names:
        names = _unique([titles[place] for place in used])
        renamed = [name for name, p in zip(names, used, strict=True) if name != labels[p]]
        if renamed:
            notes.append(f"Columns with a blank or repeated name are called {named(renamed)}.")
    else:
        names = [*(f"x{number}" for number in range(1, len(used))), "y"]
    found = [columns[place].called(name) for name, place in zip(names, used, strict=True)]
    return found, tuple(dropped), notes


def _titles(labels: list[str]) -> list[str]:
    return [label or f"column {place + 1}" for place, label in enumerate(labels)]


def _kept_rows(grid: Grid, keep: Mask) -> list[Column]:
    start, count = int(np.argmax(keep)), int(keep.sum())
    unbroken = keep[start : start + count].all()  # then a slice saves a copy
    kept = (
        (c.slice(start, count) for c in grid.columns)
        if unbroken
        else grid.cells.filter(keep).columns
    )
    return [
        Column("", column, None if grid.stored is None else grid.stored[place][keep])
        for place, column in enumerate(kept)
    ]


def _fill_merged_cells(grid: Grid, keep: Mask, columns: list[Column]) -> list[int]:
    """Copy each merged cell down its rows, in place. Returns the columns that had one."""
    changed = []
    for place, spans in sorted(grid.merged.items()):
        rows = np.flatnonzero(keep)
        sources = _merge_sources(rows, [span for span in spans if keep[span[0]]])
        column = columns[place]
        # A long text is a remark, and copies of it could fill the memory.
        short = pc.binary_length(column.cells).to_numpy()[sources] <= LONGEST_MERGED_CELL
        sources = np.where(short, sources, np.arange(len(rows)))
        if (sources != np.arange(len(rows))).any():
            stored = None if column.stored is None else column.stored[sources]
            columns[place] = Column("", column.cells.take(sources), stored)
            changed.append(place)
    return changed


def _merge_sources(rows: Indices, spans: list[tuple[int, int]]) -> Indices:
    """For each of the rows, the place among them of the one that holds its value."""
    firsts, lasts = np.array([(-1, -1), *sorted(spans)]).T
    span = np.searchsorted(firsts, rows, side="right") - 1
    return np.searchsorted(rows, np.where(rows <= lasts[span], firsts[span], rows))


def _top_notes(grid: Grid, top: Top) -> list[str]:
    notes = []
    start = top.first_data if top.header is None else top.header
    if titles := _rows_with_text(grid, max(0, start - 1_000), start):
        first = next(filter(None, grid.rows(titles[0], titles[0] + 1)[0]))
        notes.append(f"Skipped {rows_named(titles)} above the table, from {quoted(first)}.")
    if top.header is None:
        notes.append(NO_HEADER)
    elif units := _rows_with_text(grid, top.header + 1, top.first_data):
        notes.append(f"Skipped {rows_named(units)} under the names: units or labels, not data.")
    if top.numbers_as_names:
        notes.append(
            f"The numbers in {rows_named([start])} were taken as column names. "
            "If they are data, choose no header."
        )
    return notes


def _rows_with_text(grid: Grid, start: int, stop: int) -> list[int]:
    rows = enumerate(grid.rows(start, stop), start)
    return [index for index, row in rows if any(row) and not is_rule(row)]


def _labels(grid: Grid, top: Top, columns: list[Column]) -> list[str]:
    """What the file calls each column; "" where it says nothing."""
    if top.header is None:
        return [""] * len(columns)
    labels, *under = grid.rows(top.header, max(top.first_data, top.header + 1))
    labels = _aligned(labels, grid, top, columns)
    # In a header of two rows, a cell merged across both has its text in only one.
    above = grid.rows(max(0, top.header - 1), top.header)
    for row in [*under, *above]:
        if sum(map(bool, row)) > 1 and not is_rule(row) and not is_detail(row):
            labels = [label or other for label, other in zip(labels, row, strict=True)]
    comment_sign = r"^#(?=\w)" if grid.delimiter == " " else r"^# (?!of )(?=\w)"
    labels[0] = re.sub(comment_sign, "", labels[0])  # NumPy writes its header as a comment
    return list(map(_tidied, labels))


def _tidied(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).split()).strip("\0")


def _aligned(labels: list[str], grid: Grid, top: Top, columns: list[Column]) -> list[str]:
    """Put each name over its column when the header is not as long as the rows."""
    assert top.header is not None
    length, names = int(grid.lengths[top.header]), list(filter(None, labels))
    if length > top.length == len(names) and grid.delimiter == "\t":  # lined up with extra tabs
        return names + [""] * (len(labels) - len(names))
    if length >= top.length or 2 * _count_filled(columns[top.length - 1]) <= len(columns[0].cells):
        return labels
    if length == top.length - 1 and _holds_row_names(columns[0]):  # as R writes them
        return ["", *labels[:-1]]
    raise ReadError(
        f"The header in {rows_named([top.header])} has {counted(length, 'name')} but the rows have "
        f"{top.length:,} cells. Name every column, and put quotes around cells that contain the "
        "separator."
    )


def _count_filled(column: Column) -> int:
    return int(pc.sum(pc.not_equal(pc.utf8_trim_whitespace(column.cells), "")).as_py())


def _holds_row_names(column: Column) -> bool:
    """Whether the cells all differ, and are words or row numbers and not measurements."""
    rows = len(column.cells)
    numbered = (
        all(map(str.isdecimal, column.sample)) and min(map(float, column.sample), default=0) <= rows
    )
    return len(column.distinct[0]) == rows and (numbered or not column.is_plain)


def _unique(labels: list[str]) -> list[str]:
    """Number the repeats, without taking a name that another column has of its own."""
    reserved = set(map(folded, labels))
    if len(reserved) == len(labels):
        return labels
    copies: dict[str, int] = {}
    names = []
    for label in labels:
        key, name = folded(label), label
        if key in copies:
            while folded(name) in reserved:
                copies[key] += 1
                name = f"{label} ({copies[key]})"
            reserved.add(folded(name))
        copies.setdefault(key, 1)
        names.append(name)
    return names
