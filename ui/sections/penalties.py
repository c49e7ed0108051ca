"""Choose λ by cross-validation, with the weights and the error along it."""

import math
from functools import partial

import numpy as np
import streamlit as st

from playground import words
from playground.typing_in import Like
from playground.views import penalties

from .. import plots
from ..plots import Json
from ..state import session, view
from ..widgets import number_box, setting
from .common import on_request, say

KINDS = {"lasso": "Lasso", "ridge": "Ridge"}


def show() -> None:
    current, (workspace, settings) = session(), view()
    options: Json = {"options": list(KINDS), "format_func": KINDS.get, "required": True}
    setting(st.segmented_control, "Penalty", "path_of", label_visibility="collapsed", **options)
    with st.container():
        if path := on_request("Try each λ", penalties.path(workspace, settings)):
            left, right = st.columns(2)
            with left:
                plots.show(
                    _errors(path, workspace.prepared(settings).target_label), "path errors", 380
                )
            with right:
                plots.show(_weights(path), "path weights", 380)
            say(path.sentence)
            wanted = penalties.settings_with(settings, path.best)
            label, use = f"Use λ = {words.number(path.best)}", partial(current.show, wanted)
            st.button(
                label,
                on_click=use,
                type="primary" if path.helps else "secondary",
                disabled=wanted == settings,
            )
    _families()


def _families() -> None:
    current = session()
    own = dict(current.settings.descent.shrinkage)

    def report(name: str, value: float | None) -> None:
        current.change_checked(
            shrinkage=[item for item in (own | {name: value}).items() if item[1]]
        )

    with st.expander("A ridge for each family of terms", key="families", expanded=bool(own)):
        say("It acts on terms of their family's own size, so the scaling does not change it.")
        with st.container(horizontal=True):
            for name in dict(current.workspace.problem(current.settings).design.families):
                label = words.markdown(f"λ for {name}")
                with st.container(width=170):
                    number_box(
                        label,
                        f"family {name}",
                        own.get(name),
                        partial(report, name),
                        Like(),
                        placeholder="0",
                    )


def _errors(path: penalties.Path, target: str) -> Json:
    line = plots.line("Cross-validated", plots.HELD_OUT, 2.5, x=path.penalties, y=path.errors)
    return _along(path, [line], f"RMSE of {target}")


def _weights(path: penalties.Path) -> Json:
    traces = [
        plots.line(name, plots.SERIES[place], 2, plots.DASHES[place % 4], x=path.penalties, y=w)
        if place < penalties.MOST_NAMED
        else plots.line(name, plots.ROWS, 0.5, x=path.penalties, y=w, showlegend=False)
        for place, (name, w) in enumerate(path.weights.items())
    ]
    return _along(path, traces, "scaled weight")


def _along(path: penalties.Path, traces: list[Json], label: str) -> Json:
    best = {"type": "line", "x0": path.best, "x1": path.best, "yref": "paper", "y0": 0, "y1": 1}
    style = {"line": {"color": plots.OPTIMUM, "width": 1.5, "dash": "dash"}}
    return plots.figure(
        traces,
        xaxis=plots.axis("λ", log=True, dtick=math.ceil(np.ptp(np.log10(path.penalties)) / 5) or 1),
        yaxis=plots.axis(label),
        shapes=[best | style],
    )
