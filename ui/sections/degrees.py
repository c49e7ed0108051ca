"""Error against polynomial degree, and one click to take the best."""

import streamlit as st

from playground.views import degrees

from .. import plots
from ..state import session, view
from ..widgets import control, setting
from .common import on_request, say


def show() -> None:
    current, (workspace, settings) = session(), view()
    names, chosen = degrees.candidates(workspace, settings)
    left, right = st.columns([3, 1])
    control(
        left.multiselect,
        "Raise the degree of",
        "sweep_features",
        chosen,
        lambda picked: current.try_change(sweep_features=picked),
        options=names,
    )
    setting(right.number_input, "Up to degree", "sweep_degree")
    if not (sweep := on_request("Try each degree", degrees.sweep(workspace, settings))):
        return
    plots.show(
        _chart(sweep, workspace.with_unit(workspace.prepared(settings).target_label, settings)),
        "degrees",
    )
    say(sweep.sentence)
    st.button(
        f"Use degree {sweep.best}",
        type="primary",
        on_click=lambda: current.change(degrees=sweep.terms.degrees),
        disabled=dict(sweep.terms.degrees) == dict(settings.terms.degrees),
    )


def _chart(sweep: degrees.Sweep, target: str) -> plots.Json:
    both: plots.Json = {"x": list(range(1, len(sweep.training) + 1)), "mode": "lines+markers"}
    best: plots.Json = {"x": [sweep.best], "y": [sweep.validated[sweep.best - 1]]}
    traces = [
        plots.line("Training", plots.ROWS, y=sweep.training, **both),
        plots.line("Cross-validated", plots.HELD_OUT, y=sweep.validated, **both),
        plots.dots("best", plots.OPTIMUM, 14, 1, **best),
    ]
    wide = max(sweep.validated) > 20 * min(sweep.training) > 0
    y_axis = plots.axis(f"RMSE of {target}", log=wide)
    return plots.figure(traces, xaxis=plots.axis("degree", dtick=1), yaxis=y_axis)
