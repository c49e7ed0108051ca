"""What the model gets wrong: residuals, their distribution, and the rows that sway the fit."""

import streamlit as st

from playground.views.residuals import Quantiles, Residuals, influential_rows, quantiles, residuals

from .. import plots
from ..state import session, view
from ..widgets import control, folded
from .common import say, table


def show() -> None:
    found = residuals(*view())
    control(
        st.selectbox,
        "Residuals against",
        "residuals_against",
        found.against,
        lambda name: session().change(residuals_against=name),
        options=["", *session().settings.selection.features],
        format_func=lambda name: name or "Fitted values",
    )
    plots.show(_scatter(found), "residuals")
    say(found.note)

    folded("Q-Q plot and influential rows", "further", None, _further)


def _further() -> None:
    plots.show(_quantile_chart(quantiles(*view())), "quantiles")
    say("Training residuals. On the line, they are as normal as the intervals assume.")
    listing, note = influential_rows(*view())
    if listing:
        st.markdown("**The rows that move the plain least-squares fit most**")
        table(listing)
    say(note)


def _scatter(found: Residuals) -> plots.Json:
    x, x_axis = plots.column_axis(found.x, found.x_label)
    groups = (("Training", plots.ROWS, ~found.held), ("Held out", plots.HELD_OUT, found.held))
    traces = [
        plots.dots(name, tint, 6, 0.8, x=x[rows], y=found.y[rows]) for name, tint, rows in groups
    ]
    y_axis = plots.axis(found.y_label, zeroline=True, zerolinecolor=plots.OPTIMUM)
    return plots.figure(traces, xaxis=x_axis, yaxis=y_axis)


def _quantile_chart(found: Quantiles) -> plots.Json:
    traces = [
        plots.line("normal", plots.OPTIMUM, 1.5, "dash", x=found.normal[[0, -1]], y=found.line),
        plots.dots("residuals", plots.ROWS, x=found.normal, y=found.residuals),
    ]
    return plots.figure(traces, xaxis=plots.axis("normal quantile"), yaxis=plots.axis(found.label))
