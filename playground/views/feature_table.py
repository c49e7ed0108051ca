"""Every column as a row, to choose it and its shape in."""

from typing import Any

import numpy as np
import pandas as pd

from core.factors import functions
from tabular import Table
from tabular.features import as_numbers
from tabular.table import RANGED

from ..choices import fitted_to
from ..sampling import sample
from ..settings import Settings, checked
from ..workspace import Workspace

AS_IT_IS, AS_CATEGORY, BARS = "as it is", "a category", 16


def transforms() -> dict[str, str]:
    """Each function's key, by its label."""
    return {kind("x").label: key for key, kind in functions().items()}


def rows(workspace: Workspace, settings: Settings) -> pd.DataFrame:
    table, selection = workspace.table(settings.data), settings.selection
    frame = workspace.remember(
        "histograms", table, lambda: _described(table), "Measuring the columns"
    )
    frame = frame[frame["Column"] != selection.target].reset_index(drop=True)
    label_of, degrees = (
        {key: label for label, key in transforms().items()},
        dict(settings.terms.degrees),
    )
    shapes = {
        name: label_of[key]
        for name, key in settings.terms.functions[::-1]
        if degrees.get(name) == 0
    }
    shapes |= dict.fromkeys(selection.as_categories, AS_CATEGORY)
    names, bends = frame["Column"].tolist(), dict(settings.terms.bends)
    frame.insert(0, "Use", [name in selection.features for name in names])
    return frame.assign(
        Transform=[shapes.get(n, AS_IT_IS) for n in names], Bends=[bends.get(n, 0) for n in names]
    )


def news(rows: pd.DataFrame, edits: dict[Any, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Of edits by row and heading, those that the rows do not show, by the row's column."""
    found: dict[str, dict[str, Any]] = {}
    for place, row in enumerate(rows.to_dict("records") if edits else ()):
        if new := {key: cell for key, cell in edits.get(place, {}).items() if cell != row[key]}:
            found[row["Column"]] = new
    return found


def changed(
    settings: Settings, table: Table, name: str, cells: dict[str, Any]
) -> tuple[Settings, list[str]]:
    """To shape a column is to choose it."""

    def others(part: str) -> tuple[Any, ...]:
        return tuple(
            item for item in settings[part] if name != (item if isinstance(item, str) else item[0])
        )

    if not cells.get("Use", True):
        return fitted_to(settings.changed(features=others("features")), table)[0], []
    new: dict[str, Any] = {"features": tuple(dict.fromkeys([*settings["features"], name]))}
    if "Transform" in cells:
        key, is_category = transforms().get(cells["Transform"]), cells["Transform"] == AS_CATEGORY
        new["functions"] = others("functions") + (((name, key),) if key else ())
        new["degrees"] = others("degrees") + (((name, 0),) if key else ())
        new["as_categories"] = others("as_categories") + (name,) * is_category
    if "Bends" in cells:
        count = cells["Bends"] or 0
        new["bends"] = checked("bends", [*others("bends"), *[(name, count)] * bool(count)])
    return fitted_to(settings.changed(**new), table)


def _described(table: Table) -> pd.DataFrame:
    some = table.frame.take(sample(len(table.frame), 20_000))
    columns = [
        {
            "Column": name,
            "Kind": kind,
            "Histogram": _bars(some[name], kind in RANGED),
            "Gaps": int(table.frame[name].isna().sum()),
        }
        for name, kind in table.kinds.items()
    ]
    return pd.DataFrame(columns)


def _bars(column: "pd.Series[Any]", is_ranged: bool) -> list[int]:
    if not is_ranged or column.nunique() < 2:
        return column.value_counts().head(BARS).tolist()
    x = as_numbers(column.dropna())
    places = (x - x.min()) / np.ptp(x) * BARS
    return list(np.bincount(np.minimum(places.astype(int), BARS - 1)).tolist())
