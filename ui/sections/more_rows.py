"""The error against the number of training rows."""

import numpy as np
import streamlit as st

from playground import words
from playground.views.more_rows import rows_curve

from .. import plots
from ..state import view
from .common import on_request, say


def show() -> None:
    workspace, settings = view()
    if not (curve := on_request("Refit on fewer rows", rows_curve(workspace, settings))):
        return
    st.markdown(words.markdown(curve.sentence))
    both: plots.Json = {"x": curve.sizes, "mode": "lines+markers"}
    traces = [
        plots.line("Training", plots.ROWS, y=curve.training, **both),
        plots.line(curve.unseen_name, plots.HELD_OUT, y=curve.unseen, **both),
    ]
    target = workspace.with_unit(workspace.prepared(settings).target_label, settings)
    is_wide = bool(np.fmax.reduce(curve.unseen) > 20 * curve.unseen[-1] > 0)
    y_axis = plots.axis(f"RMSE of {target}", log=is_wide, rangemode="tozero")
    x_axis = plots.axis("training rows", log=True, tickvals=curve.sizes)
    plots.show(plots.figure(traces, xaxis=x_axis, yaxis=y_axis), "more rows")
    say(curve.note)
