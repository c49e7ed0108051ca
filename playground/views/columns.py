"""The table's columns, and the terms' ranges before and after scaling."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from tabular.guess import relation
from tabular.reading.wording import counted
from tabular.table import Kind

from .. import words
from ..listing import Listing, digits, places
from ..sampling import sample, sample_note
from ..settings import Settings
from ..workspace import Workspace
from .rows import cell_writer

RELATION = "Correlation"
HINTS = {
    RELATION: "With the target, from −1 to 1. For a category, how much its levels tell of the "
    "target, from 0 to 1, less what so many levels would by chance."
}


@dataclass(frozen=True, eq=False)
class Scatter:
    x: "pd.Series[Any]"
    x_label: str
    y: Floats
    y_label: str
    note: str


@dataclass(frozen=True, eq=False)
class Ranges:
    terms: list[str]
    before: Floats  # (2, terms): the lowest and highest in the training rows
    after: Floats
    listing: Listing


def overview(workspace: Workspace, settings: Settings) -> Listing:
    """Of the rows that pass the filters."""
    table, selection = workspace.table(settings.data), settings.selection

    def describe() -> pd.DataFrame:
        rows, frame = workspace.filtered(settings), table.frame
        frame = frame if len(rows) == len(frame) else frame.take(rows)
        target = frame[selection.target]
        return pd.DataFrame([_described(frame[n], kind, target) for n, kind in table.kinds.items()])

    key = workspace.filter_key(settings), selection.target
    described = workspace.remember("columns", key, describe, "Measuring the columns")
    roles = dict.fromkeys(selection.features, "feature") | {selection.target: "target"}
    writers = dict.fromkeys(["Lowest", "Highest", "Gaps"], cell_writer(workspace, settings))
    described = described.assign(Use=[roles.get(name, "") for name in table.kinds])
    idle = [name for name in ("Values", "Gaps") if not described[name].any()]
    return Listing(described.drop(columns=idle), writers | {RELATION: places(3)}, HINTS)


def _described(column: "pd.Series[Any]", kind: Kind, target: "pd.Series[float]") -> dict[str, Any]:
    known = column.count()
    low, high = (column.min(), column.max()) if kind == "number" else (np.nan, np.nan)
    return {
        "Column": column.name,
        "Kind": kind,
        "Use": "",
        "Lowest": low,
        "Highest": high,
        "Values": ("constant" if low == high else _values(column, kind)) if known else "empty",
        "Gaps": len(column) - known,
        RELATION: relation(column, target),
    }


def _values(column: "pd.Series[Any]", kind: Kind) -> str:
    if kind == "date":
        return f"{column.min():%Y-%m-%d} to {column.max():%Y-%m-%d}"
    if kind == "yes/no":
        return f"{words.share(column.mean())} yes"
    return "" if kind == "number" else counted(column.nunique(), "value")


def plottable(workspace: Workspace, settings: Settings) -> list[str]:
    """The columns that the target can be drawn against: features first, and the closest first."""
    selection, kinds = settings.selection, workspace.table(settings.data).kinds
    closeness = overview(workspace, settings).frame.set_index("Column")[RELATION].abs().fillna(0)
    features = sorted(selection.features, key=lambda name: -closeness.get(name, 0))
    names = dict.fromkeys([*features, *kinds])
    return [
        name for name in names if name != selection.target and kinds.get(name, "text") != "text"
    ]


def target_against(workspace: Workspace, settings: Settings, name: str) -> Scatter:
    rows, target = workspace.filtered(settings), settings.selection.target
    frame = workspace.table(settings.data).frame[[name, target]].take(rows[sample(len(rows))])
    x_label, y_label = (workspace.with_unit(each, settings) for each in (name, target))
    note = sample_note(len(frame), len(rows))
    return Scatter(frame[name], x_label, frame[target].to_numpy(), y_label, note)


def ranges(workspace: Workspace, settings: Settings) -> Ranges:
    problem, scaler = workspace.problem(settings), workspace.surface(settings).scaler
    terms = [term.label for term in problem.design.terms]
    before = np.array([problem.summary.lows, problem.summary.highs])
    after = scaler.scale(before)
    columns = {
        "Term": terms,
        "Lowest": before[0],
        "Highest": before[1],
        "Shift": scaler.shift,
        "Divisor": scaler.divisor,
        "Lowest, scaled": after[0],
        "Highest, scaled": after[1],
    }
    writers = dict.fromkeys(["Lowest", "Highest"], words.cell)
    listing = Listing.of(columns, {**writers, "Shift": digits(7), "Divisor": digits(7)})
    return Ranges(terms, before, after, listing)
