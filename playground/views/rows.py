"""A table's own rows, as their owner would recognise them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Indices
from tabular import Table
from tabular.export import to_csv
from tabular.reading import read_cells

from .. import words
from ..listing import Writer
from ..settings import Settings
from ..workspace import Workspace

MOST_ROWS, MOST_CELLS = 25_000, 500_000
MADE_UP_PLACES = 3  # a generated price has sixteen digits, which nobody typed
CODE = r"\s*(0[0-9]+|[0-9]{16,})\s*"  # a zip code or a long id, which a number would not keep


@dataclass(frozen=True, eq=False)
class Sheet:
    """Too many cells to write one by one. Numbers are shown in full, or to these places."""

    frame: pd.DataFrame
    places: dict[str, int]
    note: str
    whole_file: Callable[[], bytes]


def sheet(workspace: Workspace, settings: Settings) -> Sheet:
    """The rows that pass the filters."""
    table, rows = workspace.table(settings.data), workspace.filtered(settings)
    file, reading = workspace.file(settings.data), settings.data.reading
    shown = rows[: rows_to_show(table)]

    def cells(which: Indices) -> pd.DataFrame:
        return (read_cells(file.data, file.name, reading) if file else table.frame).take(which)

    def build() -> pd.DataFrame:
        return readable(table, shown, cells(shown) if file else None)

    frame = workspace.remember("rows", workspace.filter_key(settings), build, "Reading")
    made_up = (
        {}
        if file
        else {name: MADE_UP_PLACES for name in frame.columns if (frame[name] % 0.5).any()}
    )
    return Sheet(frame, made_up, cut_short_note(len(shown), len(rows)), lambda: to_csv(cells(rows)))


def cell_writer(workspace: Workspace, settings: Settings) -> Writer:
    if workspace.file(settings.data):
        return words.cell
    return lambda value: words.cell(round(value, MADE_UP_PLACES))


def rows_to_show(table: Table) -> int:
    return min(MOST_ROWS, MOST_CELLS // len(table.kinds))


def cut_short_note(shown: int, rows: int) -> str:
    if shown == rows:
        return ""
    return f"Only the first {shown:,} of {rows:,} rows are shown and sorted. The download has all."


def readable(table: Table, rows: Indices, typed: pd.DataFrame | None = None) -> pd.DataFrame:
    """Yes and no as words, dates without a midnight, and codes as in `typed`, the same rows."""
    columns = {}
    for name, column in table.frame.take(rows).reset_index(drop=True).items():
        kind = table.kinds[str(name)]
        if kind == "yes/no":
            column = column.map({1.0: "yes", 0.0: "no"})
        elif kind == "date" and (column.dropna() == column.dropna().dt.normalize()).all():
            column = column.dt.date
        elif kind == "number" and typed is not None and _may_hold_codes(column):
            cells = typed[name].reset_index(drop=True)
            column = cells if cells.str.fullmatch(CODE).any() else column
        columns[name] = column
    return pd.DataFrame(columns)


def _may_hold_codes(column: "pd.Series[float]") -> bool:
    return not np.any(column.to_numpy() % 1 > 0)
