"""The two ways to read a file: as a typed table, or as the text that its owner typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.internals import create_dataframe_from_blocks  # type: ignore[import-not-found]

from ..engine import MAX_FILE_BYTES, InputError
from ..table import DateOrder, DecimalMark, Kind, ReadError, ReadOptions, Table
from .archive import Content, is_path, unpack
from .grid import Grid
from .kinds import TypedColumn, type_columns
from .layout import Layout, find_table
from .notes import column_notes
from .other_kinds import check_start
from .parquet import is_parquet, parquet_grid
from .precedent import Precedent
from .stata import is_stata, stata_grid
from .text import text_grid
from .wording import formulas_without_values, listed, named, quoted
from .workbook import is_workbook, workbook_grid

NO_CORRECTIONS = ReadOptions()


def read_table(
    data: bytes,
    name: str,
    options: ReadOptions = NO_CORRECTIONS,
    *,
    scoring: bool = False,
) -> Table:
    """Read a file's bytes as a typed table, or raise `InputError` with the cause and the remedy.

    The error is a `ReadError` where a correction in `options` might cure it.

    `name` is for messages: the content decides the format. With `scoring`, the file holds houses
    to predict, so it may have one row, one column, no numbers or columns of gaps, and its totals
    and ragged rows are kept.
    """
    grid, layout = _locate(data, name, options, scoring)
    table = table_of(grid, layout, options, {})
    # The user who has corrected a kind must still see the table, to be able to undo it.
    corrected = bool(options.kinds)
    if not scoring and not corrected and "number" not in table.kinds.values():
        raise _too_little(
            f"No column of {quoted(name)} holds numbers, so there is nothing to predict.",
            "Choose a table with a number column, such as a price.",
            grid,
            layout,
        )
    return table


def table_of(
    grid: Grid, layout: Layout, options: ReadOptions, precedents: Mapping[str, Precedent]
) -> Table:
    columns = type_columns(layout.columns, options, grid.delimiter, precedents)
    notes = grid.notes + layout.notes + column_notes(columns)
    if grid.sheet and len(grid.sheets) > 1 and options.sheet is None:
        notes.insert(0, choice_note(grid.sheet, grid.sheets))
    return Table(
        frame=_frame(columns),
        kinds={column.name: column.kind for column in columns},
        notes=notes,
        habits={column.name: column.habits for column in columns},
        header_row=layout.header_row,
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=grid.sheets,
        form=grid.form,
        empty_columns=layout.empty_columns,
        unsaved_formulas=layout.unsaved_formulas,
    )


def _frame(columns: list[TypedColumn]) -> pd.DataFrame:
    """Without the checks of each column that `pd.DataFrame` makes, or a copy."""
    blocks = [
        (array[None] if isinstance(array, np.ndarray) else array, np.array([place]))
        for place, array in enumerate(column.values for column in columns)
    ]
    rows, names = pd.RangeIndex(len(columns[0].values)), pd.Index([c.name for c in columns])
    frame: pd.DataFrame = create_dataframe_from_blocks(blocks, rows, names)
    return frame


def read_cells(
    data: bytes, name: str, options: ReadOptions = NO_CORRECTIONS, *, scoring: bool = False
) -> pd.DataFrame:
    """The rows and columns of `read_table`, with every cell as typed. An empty cell is ""."""
    return cells_of(_locate(data, name, options, scoring)[1])


def cells_of(layout: Layout) -> pd.DataFrame:
    return pd.DataFrame(
        {column.name: pd.Series(column.cells, dtype="str") for column in layout.columns}
    )


def content_of(data: bytes, name: str, options: ReadOptions, scoring: bool) -> Content:
    _check_options(options)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{quoted(name)} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB. "
            "Use a sample of its rows, or fewer columns."
        )
    return unpack(data, options.sheet, scoring)


def grid_of(content: Content, options: ReadOptions) -> Grid:
    try:
        grid = _grid(content.data, content.inner(options.sheet), options.encoding)
    except InputError as error:
        raise content.refusal(error) from error.__cause__
    sheets, sheet = content.outer(grid.sheets, grid.sheet)
    return replace(grid, sheets=sheets, sheet=sheet)


def _grid(data: bytes, sheet: str | None, encoding: str | None) -> Grid:
    if is_workbook(data):
        return workbook_grid(data, sheet)
    if is_parquet(data):
        return parquet_grid(data)
    if is_stata(data):
        return stata_grid(data)
    check_start(data)
    return text_grid(data, encoding)


def choice_note(sheet: str, sheets: tuple[str, ...]) -> str:
    if is_path(sheet):
        return f'Read "{sheet}", one of {len(sheets)} tables in the zip.'
    return f"Read the sheet {quoted(sheet)}, one of {len(sheets)}."


def layout_of(grid: Grid, header_row: int | None, scoring: bool) -> Layout:
    try:
        layout = find_table(grid, header_row, scoring)
    except InputError as error:
        raise grid.refusal(str(error)) from error
    pa.default_memory_pool().release_unused()  # working space, before the columns need their own
    return layout


def _locate(data: bytes, name: str, options: ReadOptions, scoring: bool) -> tuple[Grid, Layout]:
    grid = grid_of(content_of(data, name, options, scoring), options)
    layout = layout_of(grid, options.header_row, scoring)
    if not scoring and len(layout.columns) == 1:
        raise _too_little(
            f"Only one column was found in {quoted(name)}, and a model needs a feature and a "
            "target.",
            "Separate the columns with commas, semicolons or tabs."
            if grid.delimiter
            else "Choose another sheet, or add a column."
            if grid.sheet
            else "Add a column.",
            grid,
            layout,
        )
    if not scoring and len(layout.columns[0]) == 1:
        raise grid.refusal(
            f"{quoted(name)} has only one row of data, and a model needs at least two. "
            "Add more rows."
        )
    return grid, layout


def _too_little(problem: str, remedy: str, grid: Grid, layout: Layout) -> ReadError:
    """Where columns were left out, they are the likelier cause, and have their own remedy."""
    if layout.unsaved_formulas:
        remedy = formulas_without_values(layout.unsaved_formulas)
    elif layout.empty_columns:
        verb = "has" if len(layout.empty_columns) == 1 else "have"
        remedy = f"{named(layout.empty_columns)} {verb} no values. Fill them in."
    return grid.refusal(f"{problem} {remedy}")


def _check_options(options: ReadOptions) -> None:
    settings: list[tuple[str, Sequence[str], Sequence[str]]] = [
        ("kind of column", [kind for _, kind in options.kinds], get_args(Kind)),
        ("decimal mark", [mark for _, mark in options.decimal_marks], get_args(DecimalMark)),
        ("date order", [options.date_order] if options.date_order else [], get_args(DateOrder)),
    ]
    for what, chosen, allowed in settings:
        for value in chosen:
            if value not in allowed:
                choices = listed(map(quoted, allowed), most=len(allowed))
                raise InputError(f"{quoted(str(value))} is not a {what}. Choose from {choices}.")
