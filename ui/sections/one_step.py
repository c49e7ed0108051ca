"""The arithmetic of a single update, for checking one's own code against."""

from functools import partial

import numpy as np
import streamlit as st

from playground.player.curve import LINEAR_STEPS
from playground.views import one_step

from .. import plots
from ..player.curve import STEP_ZERO, step_axis
from ..state import session, view
from .common import say, table


def show() -> None:
    st.latex(one_step.formulas(session().settings))
    st.markdown(one_step.key_to_symbols(*view()))
    if not (update := one_step.update(*view())):
        say("At this α the very first step is too large for float64 to hold.")
        return
    step = update.step
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, goal in (("First", 1), ("Previous", step - 1), ("Next", step + 1)):
            move = partial(session().change, step=goal)
            st.button(label, on_click=move, disabled=goal == step or not 1 <= goal <= update.end)
        st.markdown(f"**Step {step:,}** {update.change}")
    table(update.listing)
    plots.show(_chart(update), "weights by step")
    say(update.lines_note)


def _chart(update: one_step.Update) -> plots.Json:
    log, step = update.end > LINEAR_STEPS, update.step
    x = np.maximum(update.steps, STEP_ZERO if log else 0)
    styles = zip(update.lines.items(), plots.SERIES, plots.DASHES * 2, strict=False)
    here = {"type": "line", "x0": step, "x1": step, "yref": "paper", "y0": 0, "y1": 1}
    return plots.figure(
        [plots.line(name, colour, 2, dash, x=x, y=y) for (name, y), colour, dash in styles],
        xaxis=step_axis(update.end, log),
        yaxis=plots.axis(update.lines_label),
        shapes=[here | {"line": {"color": plots.ROWS, "width": 1}}],
    )
