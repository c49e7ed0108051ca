"""Choosing α: several learning curves at once, and steps to converge over the whole range."""

import re
from decimal import ROUND_DOWN, Context

import numpy as np
import streamlit as st

from core.scaling import Scaling
from core.surface import LARGEST_KNOWN_STEPS, Surface

from .. import plots, words
from ..player.component import play
from ..player.scenes import both_surfaces, rates_scene
from ..state import control, session
from .common import say


def show() -> None:
    current = session()
    workspace, settings = current.workspace, current.settings
    scaling = words.SCALING_NAMES[settings.descent.scaling].lower()
    typed = ", ".join(map(words.exact, settings.compare.rates))
    label = words.markdown(f"Learning rates for gradient descent (scaling: {scaling})")
    control(st.text_input, label, "rates", typed, _set_rates)
    play(rates_scene(workspace, settings), key="rates player")

    st.markdown("**Steps to converge, for every α**")
    surfaces = both_surfaces(workspace, settings)
    plots.show(_steps_chart(surfaces), "steps by rate")
    for name, surface in surfaces.items():
        # Rounded down, since rounding up could print a rate that diverges.
        down = Context(prec=4, rounding=ROUND_DOWN).create_decimal_from_float
        limit, fastest = (float(down(r)) for r in (surface.stable_rate, _safely_fastest(surface)))
        fewest = float(surface.steps_to_converge(fastest))
        say(
            f"{_label(name)}: stable below α = {words.exact(limit)}; "
            f"the fastest rate, {words.exact(fastest)}, takes {words.steps(fewest)}."
        )


def _set_rates(text: str) -> None:
    listed = text.replace(",", ".") if ";" in text else text  # 0,1; 0,5
    try:
        rates = [float(part) for part in re.split(r"[,;\s]+", listed) if part]
    except ValueError:
        session().notices = [f"“{text[:60]}” is not a list of rates. Type it like 0.01, 0.1, 3e-7."]
    else:
        session().try_change(rates=list(dict.fromkeys(rates)))


def _label(scaling: Scaling) -> str:
    return "Unscaled" if scaling == "none" else "Scaled"


def _safely_fastest(surface: Surface) -> float:
    """In a very narrow valley, float64 cannot tell the fastest rate from the limit."""
    return min(surface.fastest_rate, surface.stable_rate * (1 - 1e-13))


def _steps_chart(surfaces: dict[Scaling, Surface]) -> plots.Json:
    lowest = min(surface.stable_rate for surface in surfaces.values()) / 300
    curves = {}
    for scaling, surface in surfaces.items():
        limit, fastest = surface.stable_rate, _safely_fastest(surface)
        near_limit = limit - (limit - fastest) * np.geomspace(1, 0.003, 20)
        rates = np.append(
            np.geomspace(lowest, fastest, 200), near_limit[~surface.diverges(near_limit)]
        )
        curves[scaling] = rates, np.clip(surface.steps_to_converge(rates), 1, LARGEST_KNOWN_STEPS)
    span = [0.7, 3 * max(steps.max() for _, steps in curves.values())]
    traces = []
    for scaling, (rates, steps) in curves.items():
        colour, label, limit = (
            plots.colour_of(scaling),
            _label(scaling),
            surfaces[scaling].stable_rate,
        )
        hover = {"hovertemplate": "α = %{x:.4~g}<br>%{y:.3~g} steps"}
        traces += [
            plots.line(label, colour, 2.5, x=rates, y=steps, **hover),
            plots.line("stable limit", colour, 1.5, "dot", x=[limit] * 2, y=span),
            plots.dots("fastest rate", colour, 11, 1, x=rates[199:200], y=steps[199:200], **hover),
        ]
    y_axis = plots.axis("steps to converge", span, log=True)
    return plots.figure(traces, xaxis=plots.axis("learning rate α", log=True), yaxis=y_axis)
