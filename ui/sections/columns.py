"""Looking at the table: its columns, its rows, and the terms' ranges before and after scaling."""

import numpy as np
import streamlit as st

from core.arrays import Floats
from playground import words
from playground.views import columns
from playground.views.rows import sheet

from .. import plots
from ..state import view
from .common import download, rows, say, table

MOST_BARS = 20


def show_overview() -> None:
    if names := columns.plottable(*view()):
        label = f"{words.markdown(view()[1].selection.target)} against"
        points = columns.target_against(*view(), st.selectbox(label, names, width=320))
        x, x_axis = plots.column_axis(points.x, points.x_label)
        dots = plots.dots("rows", plots.ROWS, x=x, y=points.y)
        chart = plots.figure([dots], xaxis=x_axis, yaxis=plots.axis(points.y_label))
        plots.show(chart, "against", 280)
        say(points.note)
    table(columns.overview(*view()))


def show_rows() -> None:
    shown = sheet(*view())
    rows(shown)
    download("Download the table", "houses.csv", shown.whole_file)


def show_ranges() -> None:
    ranges, scaling = columns.ranges(*view()), view()[1].descent.scaling
    names = ranges.terms[:MOST_BARS]
    after = f"After scaling ({words.SCALING_NAMES[scaling].lower()})"
    sides = {
        "Before scaling": (ranges.before, plots.UNSCALED),
        after: (ranges.after, plots.colour_of(scaling)),
    }
    for column, (title, (ends, colour)) in zip(st.columns(2), sides.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            plots.show(_bars(names, ends[:, :MOST_BARS], colour), title[:5], 140 + 24 * len(names))
    if len(ranges.terms) > MOST_BARS:
        say(f"The charts show the first {MOST_BARS} terms.")
    say("A term becomes (x − shift) / divisor. Both come from the training rows alone.")
    table(ranges.listing)


def _bars(names: list[str], ends: Floats, colour: str) -> plots.Json:
    places = np.arange(len(names))
    gaps = np.full(len(names), np.nan)
    bars = plots.line("range", colour, 8, x=np.vstack([ends, gaps]).T.ravel(), y=places.repeat(3))
    bars |= {"mode": "lines+markers", "marker": {"size": 8, "color": colour}, "hoverinfo": "x"}
    y_axis = plots.names_axis(names)
    return plots.figure([bars], xaxis=plots.axis("range in the training rows"), yaxis=y_axis)
