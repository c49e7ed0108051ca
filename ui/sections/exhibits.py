"""The pictures that a lesson's step can put on Train."""

import numpy as np
import streamlit as st

from core import InputError
from playground import words
from playground.sampling import padded
from playground.views import refits
from playground.views.normal_equation import normal_equation
from playground.views.speed_test import speed_test

from .. import plots
from ..plots import Json
from ..state import session, view
from ..widgets import control
from .common import say

SAMPLE_SIZES = (10, 15, 20, 30, 50, 100, 200, 500, 1000)


def equation() -> None:
    with st.container(key="normal-equation"):
        try:
            st.latex(normal_equation(*view()))
        except InputError as error:  # the player still has something to show
            say(str(error))


def speed() -> None:
    result = speed_test(*view())
    names, times = list(result.milliseconds), list(result.milliseconds.values())
    bars = {"type": "bar", "orientation": "h", "x": times, "marker": {"color": plots.ROWS}}
    bars |= {"text": [f"{words.number(time, 2)} ms" for time in times], "hoverinfo": "skip"}
    axes: Json = {"xaxis": plots.axis("milliseconds"), "yaxis": plots.names_axis(names)}
    plots.show(plots.figure([bars], **axes), "speed", 90 + 50 * len(names))
    say(result.summary())


def bias_and_variance() -> None:
    current = session()
    found, degree = refits.refits(*view()), refits.degree_of(current.settings)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        control(
            st.slider,
            "Degree",
            "refit degree",
            degree,
            lambda new: current.change(degrees=(("size", new),)),
            min_value=1,
            max_value=refits.HIGHEST_DEGREE,
        )
        plots.show(_fits(found, degree), "refits", 380)
    with right:
        rows = len(found.houses[0])
        control(
            st.select_slider,
            "Houses in each sample",
            "refit rows",
            rows,
            lambda new: current.change(rows=new),
            options=sorted({*SAMPLE_SIZES, rows}),
        )
        plots.show(_parts(found, degree), "bias and variance", 380)
    say(found.sentence(degree))


IN_PLACE_OF_THE_PLAYER = {"refits": bias_and_variance, "speed": speed}


def _fits(found: refits.Refits, degree: int) -> Json:
    curves, (x, y) = found.curves[degree - 1], found.houses
    gap = np.full((len(curves), 1), np.nan)  # one trace, broken between the fits
    across, up = (
        np.hstack([each, gap]).ravel() for each in np.broadcast_arrays(refits.SIZES, curves)
    )
    thin: Json = {"x": across, "y": up, "opacity": 0.55, "hoverinfo": "skip"}
    traces = [
        plots.dots("one sample", plots.ROWS, 6, 0.7, x=x, y=y),
        plots.line(f"{len(curves)} fits", plots.SCALED, 0.8, **thin),
        plots.line("their average", plots.SCALED, 3.5, x=refits.SIZES, y=curves.mean(axis=0)),
        plots.line("true curve", plots.OPTIMUM, 3, "dash", x=refits.SIZES, y=found.truth),
    ]
    y_axis = plots.axis("price ($1000s)", padded(found.truth, 0.35))
    return plots.figure(traces, xaxis=plots.axis("size (sq ft)"), yaxis=y_axis)


def _parts(found: refits.Refits, degree: int) -> Json:
    both: Json = {"x": np.arange(1, len(found.total) + 1), "mode": "lines+markers"}
    traces = [
        plots.line("bias²", plots.SERIES[0], 2, "dash", y=found.squared_bias, **both),
        plots.line("variance", plots.SERIES[1], 2, "dot", y=found.variance, **both),
        plots.line("total, with noise", plots.ERRORS, 3, y=found.total, **both),
        plots.rings(
            "now", plots.ERRORS, 16, x=[degree], y=[found.total[degree - 1]], showlegend=False
        ),
    ]
    top = 1.6 * float(found.total[0])  # the highest degrees run off the chart, as they deserve
    y_axis = plots.axis("squared error", [-0.03 * top, top])
    return plots.figure(traces, xaxis=plots.axis("degree", dtick=1), yaxis=y_axis)
