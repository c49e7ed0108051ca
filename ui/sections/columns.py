"""Looking at the table: its columns, its rows, and the terms' ranges before and after scaling."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from tabular import Table
from tabular.export import to_csv
from tabular.guess import relation
from tabular.reading.wording import counted

from .. import plots, words
from ..settings import Settings
from ..state import session
from .common import download, say, table

MOST_ROWS_SHOWN, MOST_CELLS_SHOWN = 5000, 100_000
MOST_BARS = 20
RELATION = "Correlation"
HINTS = {
    RELATION: "With the target, from −1 to 1. For a category, that of its levels' average targets."
}


def show_overview() -> None:
    workspace, settings = session().workspace, session().settings
    data, target = workspace.table(settings.data), settings.selection.target
    described = workspace.remember(
        "columns", (settings.data, target), lambda: _describe(data, target), "Measuring the columns"
    )
    roles = dict.fromkeys(settings.selection.features, "feature") | {target: "target"}
    table(described.assign(Use=[roles.get(name, "") for name in data.kinds]), HINTS)
    others = [name for name, kind in data.kinds.items() if name != target and kind != "text"]
    if others:
        first = next((name for name in settings.selection.features if name in others), others[0])
        name = st.selectbox(f"{words.markdown(target)} against", others, others.index(first))
        rows = plots.sample(len(data.frame))
        plots.show(_against(data.frame.iloc[rows], name, settings), "against")
        say(plots.sample_note(len(rows), len(data.frame)))


def _describe(data: Table, target: str) -> pd.DataFrame:
    rows = []
    for name, kind in data.kinds.items():
        column = data.frame[name]
        rows.append(
            {
                "Column": name,
                "Kind": kind,
                "Use": "",
                "Range": _range(column, kind),
                "Gaps": f"{column.isna().sum():,}",
                RELATION: words.number(round(relation(column, data.frame[target]), 3)),
            }
        )
    return pd.DataFrame(rows)


def _range(column: "pd.Series[Any]", kind: str) -> str:
    if not column.count():
        return "empty"
    if kind == "number" and column.min() == column.max():
        return f"constant: {words.number(column.min(), 7)}"
    if kind == "number":
        ends = column.min(), column.max()
        return " to ".join(words.number(end, 5 if end % 1 else 12) for end in ends)
    if kind == "date":
        return f"{column.min():%Y-%m-%d} to {column.max():%Y-%m-%d}"
    return f"{column.mean():.0%} yes" if kind == "yes/no" else counted(column.nunique(), "value")


def _against(frame: pd.DataFrame, name: str, settings: Settings) -> plots.Json:
    target = settings.selection.target
    x, x_axis = plots.column_axis(frame[name], plots.with_unit(name, settings))
    points = plots.dots("rows", plots.ROWS, x=x, y=frame[target].to_numpy())
    return plots.figure([points], xaxis=x_axis, yaxis=plots.axis(plots.with_unit(target, settings)))


def show_rows() -> None:
    settings = session().settings
    data = session().workspace.table(settings.data)
    frame = data.frame
    shown = frame.head(min(MOST_ROWS_SHOWN, MOST_CELLS_SHOWN // frame.shape[1]))
    st.dataframe(shown, hide_index=True, height=480, placeholder="")
    if len(shown) < len(frame):
        say(f"The first {len(shown):,} of {len(frame):,} rows. The download has them all.")
    download("Download the table", "houses.csv", lambda: to_csv(frame))


def show_ranges() -> None:
    workspace, settings = session().workspace, session().settings
    problem, scaling = workspace.problem(settings), settings.descent.scaling
    summary, scaler = problem.summary, workspace.surface(settings).scaler
    names = [str(term) for term in problem.design.terms]
    raw = np.array([summary.lows, summary.highs])
    after = f"After scaling ({words.SCALING_NAMES[scaling].lower()})"
    sides = {
        "Before scaling": (raw, plots.UNSCALED),
        after: (scaler.scale(raw), plots.colour_of(scaling)),
    }
    for column, (title, (ends, colour)) in zip(st.columns(2), sides.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            plots.show(
                _bars(names[:MOST_BARS], ends[:, :MOST_BARS], colour),
                title[:5],
                140 + 24 * min(len(names), MOST_BARS),
            )
    if len(names) > MOST_BARS:
        say(f"The charts show the first {MOST_BARS} terms.")
    say("A term becomes (x − shift) / divisor. Both come from the training rows alone.")
    spans = {
        title: [f"{words.number(low)} to {words.number(high)}" for low, high in ends.T]
        for title, (ends, _) in sides.items()
    }
    shift, divisor = (
        [words.number(v, 7) for v in values] for values in (scaler.shift, scaler.divisor)
    )
    table({"Term": names, **spans, "Shift": shift, "Divisor": divisor})


def _bars(names: list[str], ends: Any, colour: str) -> plots.Json:
    places = np.arange(len(names))
    gaps = np.full(len(names), np.nan)
    bars = plots.line("range", colour, 8, x=np.vstack([ends, gaps]).T.ravel(), y=places.repeat(3))
    bars |= {"mode": "lines+markers", "marker": {"size": 8, "color": colour}, "hoverinfo": "x"}
    y_axis = plots.names_axis(names)
    return plots.figure([bars], xaxis=plots.axis("range in the training rows"), yaxis=y_axis)
