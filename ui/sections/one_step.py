"""The arithmetic of a single update, for checking one's own code against."""

from functools import partial

import numpy as np
import streamlit as st

from core import Run

from .. import plots, words
from ..player.curve import LINEAR_STEPS, STEP_ZERO, step_axis
from ..player.frames import timeline
from ..settings import DescentSettings
from ..state import session
from .common import say, table

DIGITS = 10
MOST_LINES = 8


def show() -> None:
    workspace, settings = session().workspace, session().settings
    run, descent = workspace.run(settings), settings.descent
    scaler = run.surface.scaler
    names = [*(f"w: {term}" for term in workspace.problem(settings).design.terms), words.BIAS]
    paused = run.iterations if settings.view.step is None else settings.view.step
    step = max(1, min(paused, run.iterations))

    st.latex(_formulas(descent))
    scaled = "" if descent.scaling == "none" else ", after scaling"
    st.markdown(
        f"$m$ = {run.surface.summary.count:,} training rows. $x_j^{{(i)}}$ is term $j$ of row $i$"
        f"{scaled}, and $y^{{(i)}}$ is that row's target. $\\alpha$ = {words.exact(run.rate)}. "
        "Every gradient comes from the **old** values; then all parameters change at once."
    )
    if not run.iterations:
        say("At this α the very first step is too large for float64 to hold.")
        return
    old, new = run.surface.parameters(run.rate, [step - 1, step])
    before, after = (words.number(cost, DIGITS) for cost in run.cost_after([step - 1, step]))
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, goal in (("First", 1), ("Previous", step - 1), ("Next", step + 1)):
            move = partial(session().change, step=goal)
            st.button(
                label, on_click=move, disabled=goal == step or not 1 <= goal <= run.iterations
            )
        st.markdown(f"**Step {step:,}** takes the cost from {before} to {after}.")
    gradient = run.surface.gradient_after(run.rate, step - 1)
    columns = {"Old value": old, "Gradient": gradient, "New value = old − α × gradient": new}
    numbers = {name: [words.number(v, DIGITS) for v in values] for name, values in columns.items()}
    if scaled:
        shifts, divisors = (
            [words.number(v, DIGITS) for v in part] for part in (scaler.shift, scaler.divisor)
        )
        numbers |= {"x is shifted by": [*shifts, ""], "then divided by": [*divisors, ""]}
    table({"Parameter": names, **numbers})
    plots.show(_weights_chart(run, names, step, bool(scaled)), "weights by step")
    if len(names) > MOST_LINES:
        say(f"The chart shows the {MOST_LINES} largest of {len(names):,} parameters.")


def _formulas(descent: DescentSettings) -> str:
    cost, slope = (r"\frac{1}{2m}", r"\frac{1}{m}")
    if descent.cost == "mse":
        cost, slope = (r"\frac{1}{m}", r"\frac{2}{m}")
    squares, pull = r"\sum_{i=1}^{m} \big(e^{(i)}\big)^2", r"\sum_{i=1}^{m} e^{(i)} x_j^{(i)}"
    if descent.ridge:
        squares = rf"\Big({squares} + \lambda \sum_j w_j^2\Big)"
        pull = rf"\Big({pull} + \lambda w_j\Big)"
    return rf"""\begin{{aligned}}
        e^{{(i)}} &= \mathbf{{w}} \cdot \mathbf{{x}}^{{(i)}} + b - y^{{(i)}} &
        J &= {cost} {squares} \\
        \frac{{\partial J}}{{\partial w_j}} &= {slope} {pull} &
        \frac{{\partial J}}{{\partial b}} &= {slope} \sum_{{i=1}}^{{m}} e^{{(i)}}
    \end{{aligned}}"""


def _weights_chart(run: Run, names: list[str], step: int, scaled: bool) -> plots.Json:
    steps, log = timeline(run.iterations, step, len(names)), run.iterations > LINEAR_STEPS
    values = run.surface.parameters(run.rate, steps)
    x = np.maximum(steps, STEP_ZERO if log else 0)
    largest = sorted(np.argsort(-np.abs(values).max(axis=0))[:MOST_LINES])
    traces = [
        plots.line(names[index], colour, 2, dash, x=x, y=values[:, index])
        for index, colour, dash in zip(largest, plots.SERIES, plots.DASHES * 2, strict=False)
    ]
    here = {"type": "line", "x0": step, "x1": step, "yref": "paper", "y0": 0, "y1": 1}
    return plots.figure(
        traces,
        xaxis=step_axis(run.iterations, log),
        yaxis=plots.axis("scaled value" if scaled else "value"),
        shapes=[here | {"line": {"color": plots.ROWS, "width": 1}}],
    )
