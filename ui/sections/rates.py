"""Choosing α: several learning curves at once, and steps to converge over the whole range."""

import streamlit as st

from playground import words
from playground.player.comparisons import rates_scene
from playground.training import method_in_words, midway
from playground.views.rates import StepsByRate, compared_rates, steps_by_rate, typed_rates

from .. import plots
from ..player.component import play
from ..state import session, view
from ..widgets import text_box
from .common import say


def show() -> None:
    workspace, settings = view()
    scaling = words.SCALING_NAMES[settings.descent.scaling].lower()
    method = midway(method_in_words(workspace.descent(settings).method))
    text_box(
        words.markdown(f"Learning rates for {method} (scaling: {scaling})"),
        "rates",
        ", ".join(map(words.exact, compared_rates(workspace, settings))),
        lambda text: session().change_checked(rates=typed_rates(text)),
    )
    play(rates_scene(workspace, settings), key="rates player")

    if curves := steps_by_rate(workspace, settings):
        st.markdown("**Steps to converge, for every α**")
        plots.show(_chart(curves), "steps by rate")
    for curve in curves:
        say(curve.sentence)


def _chart(curves: list[StepsByRate]) -> plots.Json:
    span = [0.7, 3 * max(curve.steps.max() for curve in curves)]
    hover: plots.Json = {"hovertemplate": "α = %{x:.4~g}<br>%{y:,.3~r} steps"}
    traces = []
    for curve in curves:
        colour = plots.colour_of(curve.scaling)
        traces += [
            plots.line(curve.label, colour, 2.5, x=curve.rates, y=curve.steps, **hover),
            plots.line("stable limit", colour, 1.5, "dot", x=[curve.limit] * 2, y=span),
            plots.dots("fastest rate", colour, 11, 1, x=[curve.fastest], y=[curve.fewest], **hover),
        ]
    y_axis = plots.axis("steps to converge", span, log=True)
    return plots.figure(traces, xaxis=plots.axis("learning rate α", log=True), yaxis=y_axis)
