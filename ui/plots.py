"""What every chart shares. Figures are Plotly's plain dictionaries, which cost nothing to build."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import ArrayLike

from core.scaling import Scaling
from playground.words import chart_text

from .ticks import format_ticks

Json = dict[str, Any]

# One colour means one thing everywhere. They follow Okabe and Ito, and hold on light and dark.
SCALED, UNSCALED, OPTIMUM, HELD_OUT = "#2488d4", "#e08c00", "#00a478", "#cc79a7"
ROWS, ERRORS = "#8592a3", "#dc4b1e"
# For runs that differ in other ways. Dashes tell them apart without colour.
SERIES = ("#8a6fe8", "#17a5b8", "#7a9a2e", "#a9764f", "#8592a3", "#b34fd9", "#5670b8", "#a8a000")
DASHES = ("solid", "dash", "dot", "dashdot")

CONFIG = {"displaylogo": False, "showSendToCloud": False, "toImageButtonOptions": {"scale": 4}}
# A list of the buttons to keep would drop Streamlit's own, which is the one for fullscreen.
TOOLS = {"modeBarButtonsToRemove": ["zoomIn2d", "zoomOut2d", "autoScale2d"]}
MARGIN = {"l": 74, "r": 12, "t": 26, "b": 38}


def colour_of(scaling: Scaling) -> str:
    return UNSCALED if scaling == "none" else SCALED


def axis(title: str, span: ArrayLike | None = None, log: bool = False, **more: Any) -> Json:
    spec = {"title": {"text": chart_text(title)}, "type": "log" if log else "linear", **more}
    if span is not None:
        spec["range"] = (np.log10(span) if log else np.asarray(span)).tolist()
    return {"zeroline": False, **({"minorloglabels": "complete"} if log else {}), **spec}


def names_axis(names: list[str], longest: int = 28) -> Json:
    """Positions 0, 1, 2... from the top down, labelled with these names."""
    labels = [chart_text(name, longest) for name in names]
    return axis("", [len(names) - 0.5, -0.5], tickvals=np.arange(len(names)), ticktext=labels)


def line(name: str, colour: str, width: float = 2, dash: str = "solid", **more: Any) -> Json:
    style = {"color": colour, "width": width, "dash": dash}
    return {"type": "scatter", "mode": "lines", "name": chart_text(name), "line": style, **more}


def dots(name: str, colour: str, size: float = 5, opacity: float = 0.6, **more: Any) -> Json:
    symbol = "diamond" if colour == HELD_OUT else "circle"  # so that colour is not the only sign
    style = {"color": colour, "size": size, "opacity": opacity, "symbol": symbol}
    style |= more.pop("marker", {})
    return {"type": "scatter", "mode": "markers", "name": chart_text(name), "marker": style, **more}


def rings(name: str, colour: str, size: float, **more: Any) -> Json:
    return dots(
        name, colour, size, 1, marker={"symbol": "circle-open", "line": {"width": 1.5}}, **more
    )


def figure(traces: list[Json], **layout: Any) -> Json:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    for name, spec in (layout | layout.get("scene", {})).items():
        if "axis" in name:
            format_ticks(spec, [trace[name[0]] for trace in traces if name[0] in trace])
    return {"data": traces, "layout": {"legend": legend, "margin": MARGIN, **layout}}


def solid_figure(traces: list[Json], labels: list[str], spans: list[Any], eye: Json) -> Json:
    """In three dimensions."""
    space: Json = {
        "aspectmode": "cube",
        "camera": {"eye": eye, "center": {"x": 0, "y": 0, "z": -0.2}},
    }
    for letter, label, span in zip("xyz", labels, spans, strict=True):
        title = {"title": {"text": chart_text(label, 22)}}
        space[f"{letter}axis"] = axis(label, span, nticks=5, showspikes=False) | title
    chart = figure(traces, scene=space, margin={"l": 0, "r": 0, "t": 0, "b": 0})
    legend = {"itemsizing": "constant", "yanchor": "top", "bgcolor": "rgba(0,0,0,0)"}
    chart["layout"]["legend"] |= legend
    return chart


def show(chart: Json, key: str, height: int = 340) -> None:
    """A chart that does not move."""
    # Plotly's check of every property would take longer than all the rest of a page.
    unchecked = go.Figure(chart, _validate=False)
    st.plotly_chart(unchecked, key=key, height=height, config=CONFIG | TOOLS)


def column_axis(column: pd.Series, title: str) -> tuple[Any, Json]:
    """A table's column as coordinates, with the axis that suits its kind."""
    if column.dtype.kind in "fM":
        return column.to_numpy(), axis(title) | {
            "type": "date" if column.dtype.kind == "M" else "linear"
        }
    # Levels are drawn by position, so that two which are shortened alike stay apart.
    places, levels = pd.factorize(column.astype(object).fillna("(missing)"), sort=True)
    ticks = np.arange(0, len(levels), -(-len(levels) // 40))
    labels = [chart_text(str(levels[tick]), 18) for tick in ticks.tolist()]
    return places, axis(title, tickvals=ticks, ticktext=labels)
