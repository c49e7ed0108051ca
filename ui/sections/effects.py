"""Evaluate's first tab: the headline and the pictures, with the tables below them."""

import numpy as np
import streamlit as st

from core.arrays import Floats
from playground import words
from playground.sampling import padded
from playground.views import effects
from playground.views.scores import headline

from .. import plots
from ..plots import Json
from ..state import session, view
from ..widgets import control, folded
from . import scores, weights
from .common import say

DIVERGING = [[0, "#5e3c99"], [0.5, "#c9ccd1"], [1, "#d95f02"]]
TIGHT = {"l": 54, "r": 12, "t": 6, "b": 38}


def show() -> None:
    st.markdown(f"## {words.markdown(headline(*view()))}")
    ranking, (left, right) = effects.ranking(*view()), st.columns([1, 3])
    with left:
        plots.show(ranking_figure(ranking), "ranking", 80 + 26 * len(ranking.names))
        say(ranking.note)
    with right:
        _curves()
    if maps := effects.maps(*view()):
        for place, (column, each) in enumerate(zip(st.columns(2), maps, strict=False)):
            with column:
                st.markdown(f"**{words.markdown(each.title)}**")
                plots.show(map_figure(each), f"map {place}", 440)
    scores.show()
    folded("The weights", "weights", ":material/list:", weights.show)


def _curves() -> None:
    curves, names = effects.curves(*view()), effects.with_curves(*view())
    for first in range(0, len(curves), 3):
        for place, column in enumerate(st.columns(3)[: len(curves) - first], first):
            with column:
                plots.show(curve_figure(curves[place]), f"effect {place}", 225)
    with st.container(horizontal=True, vertical_alignment="center"):
        say("Each curve is the change from the average house, with all else the same.")
        if len(names) > len(curves):
            asked = session().settings.view.effect_of
            control(
                st.selectbox,
                "Another feature's effect",
                "effect_of",
                asked if asked in names else None,
                lambda name: session().change(effect_of=name or ""),
                clearable=True,
                options=names,
                index=None,
                placeholder="Another feature",
                label_visibility="collapsed",
                width=220,
            )


def ranking_figure(ranking: effects.Ranking) -> Json:
    return _bars(ranking.names, ranking.sizes, ranking.label)


def curve_figure(effect: effects.Effect) -> Json:
    if isinstance(effect.at, list):
        chart = _bars(effect.at, effect.change, effect.change_label, 14)
        title = {"text": words.chart_text(effect.label, 34), "font": {"size": 13, "weight": 400}}
        return chart | {"layout": chart["layout"] | {"title": title, "margin": TIGHT | {"t": 26}}}
    line = plots.line("effect", plots.OPTIMUM, 2.5, x=effect.at, y=effect.change, hoverinfo="x+y")
    floor = np.full(len(effect.seen), effect.change.min() - 0.08 * np.ptp(effect.change))
    tick = {"symbol": "line-ns-open"}
    rug = plots.dots(
        "houses", plots.ROWS, 7, 0.35, x=effect.seen, y=floor, marker=tick, hoverinfo="skip"
    )
    y_axis = plots.axis(effect.change_label, zeroline=True)
    return plots.figure(
        [line, rug], xaxis=plots.axis(effect.label), yaxis=y_axis, showlegend=False, margin=TIGHT
    )


def map_figure(drawn: effects.Map) -> Json:
    reach = float(np.quantile(np.abs(drawn.values), 0.9)) or 1.0
    title = {"text": words.chart_text(drawn.value_label), "side": "right"}
    colours: Json = {"color": drawn.values, "colorscale": DIVERGING, "cmin": -reach, "cmax": reach}
    colours["colorbar"] = {"title": title, "thickness": 12}
    x, y = drawn.points
    hover = "%{marker.color:.3~r}<extra></extra>"
    dots = plots.dots("houses", plots.ROWS, 6, 0.85, x=x, y=y, marker=colours, hovertemplate=hover)
    # A misplaced house must not squeeze all the others into one corner.
    spans = [padded(np.quantile(each, [0.005, 0.995])) for each in drawn.points]
    across, up = map(plots.axis, drawn.labels, spans)
    up |= {"scaleanchor": "x", "scaleratio": 1 / drawn.squeeze}
    return plots.figure([dots], xaxis=across, yaxis=up, showlegend=False, margin=TIGHT)


def _bars(names: list[str], sizes: Floats, label: str, longest: int = 20) -> Json:
    bars = {"type": "bar", "name": "effect", "orientation": "h", "x": sizes, "hoverinfo": "x"}
    x_axis, y_axis = plots.axis(label, zeroline=True), plots.names_axis(names, longest)
    return plots.figure(
        [bars | {"marker": {"color": plots.OPTIMUM}}], xaxis=x_axis, yaxis=y_axis, margin=TIGHT
    )
