"""Anyone's data frame as the typed columns that a model takes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..engine import MAX_COLUMNS, MAX_ROWS, InputError, Mask
from ..features import CategoryFeature, Feature
from ..reading.cells import Column
from ..reading.kinds import type_columns
from ..reading.notes import EXPECTED
from ..reading.precedent import Precedent
from ..reading.spelling import folded, is_gap
from ..reading.wording import listed
from ..table import Kind, ReadOptions, Table
from .formula import Formula, Origin

# `pandas.read_csv` takes these for gaps, where `read_table` keeps them as a category's levels.
LOST_BY_PANDAS = ("NA", "None", "N/A", "n/a", "NULL", "null", "nan", "NaN", "#N/A", "<NA>")


def typed_houses(model: Formula, houses: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Mask]]:
    """The typed columns, and by cause the rows that hold something unreadable."""
    if not isinstance(houses, pd.DataFrame):
        raise InputError(f"Pass a pandas DataFrame with a row for each house, not {type(houses)}.")
    names = [str(name) for name in houses.columns]
    own = own_names(model, names, "The frame")
    place = {name: index for index, name in enumerate(names)}
    typed, refusals = {}, {}
    for feature in model.features:
        column = houses.iloc[:, place[own[feature.name]]].reset_index(drop=True)
        typed[feature.name] = values = _typed(column, feature, model.origin)
        if feature.kind != "category" and (unread := _unread(column, values)).any():
            refusals[f"no prediction: {feature.name} is not {EXPECTED[feature.kind]}"] = unread
    return pd.DataFrame(typed), refusals


def table_of(frame: pd.DataFrame) -> Table:
    """Columns of text are read as the cells of a file are."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Pass a pandas DataFrame with a row for each house, not {type(frame)}.")
    frame = frame.rename(columns=str).reset_index(drop=True).dropna(axis=1, how="all")
    if not frame.columns.is_unique:
        raise InputError(
            f"The frame has two columns named {frame.columns[frame.columns.duplicated()][0]}."
        )
    if len(frame) > MAX_ROWS or frame.shape[1] > MAX_COLUMNS:
        raise InputError(f"Pass at most {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")
    values: dict[str, Any] = {}
    kinds: dict[str, Kind] = {}
    habits = {}
    for name in frame.columns:
        column = frame[name]
        if column.dtype.kind in "fiub":
            numbers = column.to_numpy(float, na_value=np.nan)
            values[name] = np.where(np.isfinite(numbers), numbers, np.nan)
            kinds[name] = (
                "yes/no" if np.isin(numbers[~np.isnan(numbers)], (0, 1)).all() else "number"
            )
        elif column.dtype.kind == "M":
            values[name], kinds[name] = column.dt.tz_localize(None), "date"
        else:
            is_category = isinstance(column.dtype, pd.CategoricalDtype)
            options = ReadOptions(kinds=((name, "category"),) if is_category else ())
            (typed,) = type_columns([_cells(name, column.astype("str"), "")], options, None, {})
            values[name], kinds[name], habits[name] = typed.values, typed.kind, typed.habits
    return Table(pd.DataFrame(values), kinds, habits=habits)


def _cells(name: str, text: "pd.Series[str]", gap: str) -> Column:
    return Column(name, pa.chunked_array([pa.array(text.fillna(gap), pa.string())]))


def own_names(model: Formula, names: Sequence[str], holder: str) -> dict[str, str]:
    """What a table calls each feature. Case and padding do not matter."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(folded(name), []).append(name)
    if missing := [feature.name for feature in model.features if folded(feature.name) not in alike]:
        raise InputError(
            f"{holder} has no column {listed(missing, 10)}. It has {listed(names, 6)}. "
            "Add what is missing, with the name used in training."
        )
    own = {}
    for feature in model.features:
        found = alike[folded(feature.name)]
        if len(found := [name for name in found if name == feature.name] or found) > 1:
            raise InputError(f"{holder} has two columns named {feature.name}. Rename or drop one.")
        own[feature.name] = found[0]
    return own


def precedent_of(feature: Feature, origin: Origin) -> Precedent:
    corrected = folded(feature.name) in map(folded, origin.corrected_marks)
    if feature.kind == "category":
        return Precedent(feature.kind, feature.habits)
    return Precedent(feature.kind, feature.habits, feature.low, feature.high, corrected)


def _typed(column: "pd.Series[Any]", feature: Feature, origin: Origin) -> Any:
    is_number = column.dtype.kind in "fiub"
    if feature.kind == "date" and column.dtype.kind == "M":
        return column.dt.tz_localize(None)
    if feature.kind in ("number", "yes/no") and is_number:
        values = column.to_numpy(float, na_value=np.nan)
        usable = np.isfinite(values) if feature.kind == "number" else np.isin(values, (0, 1))
        return np.where(usable, values, np.nan)
    # Anything else is read as the cells of a file are.
    text = column.astype("str").str.removesuffix(".0") if is_number else column.astype("str")
    gap = _level_of_gaps(column, feature) if feature.kind == "category" else ""
    cells = _cells(feature.name, text, gap)
    options = ReadOptions(decimal_marks=((feature.name, "."),) if is_number else ())
    if column.empty:
        return pd.Series(dtype="datetime64[us]" if feature.kind == "date" else float)
    return type_columns([cells], options, None, {feature.name: precedent_of(feature, origin)})[
        0
    ].values


def _unread(column: "pd.Series[Any]", values: Any) -> Mask:
    """The cells that gave no value, though they are not a usual way to write a gap."""
    unread: Mask = np.asarray(pd.isna(values)) & column.notna().to_numpy()
    codes, spellings = pd.factorize(column[unread].astype("str"))
    unread[unread] = np.array([not is_gap(cell) for cell in spellings], bool)[codes]
    return unread


def _level_of_gaps(column: "pd.Series[Any]", feature: CategoryFeature) -> str:
    """Where training had no gaps but a level such as NA, pandas has made gaps of that level."""
    if isinstance(column.dtype, pd.CategoricalDtype) or feature.gap_level in feature.known_levels:
        return ""
    return next((level for level in feature.known_levels if level in LOST_BY_PANDAS), "")
