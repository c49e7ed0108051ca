"""Type in a house, and see its price and what makes it."""

from collections.abc import Callable
from datetime import date, datetime, time
from functools import partial
from typing import Any

import streamlit as st

from playground import pricing, words
from playground.typing_in import Like
from playground.views import house as view
from playground.views.similar import similar_houses
from tabular.features import Feature
from tabular.model import Model
from tabular.reading.wording import counted

from .. import plots
from ..state import session
from ..widgets import control, folded, number_box
from .common import say, table


def show(model: Model) -> None:
    current = session()
    inputs = current.workspace.remember("inputs", model, lambda: view.inputs(model))
    house = view.whole_house(model, pricing.typed_house(current), inputs.typical)

    def ask(features: list[Feature]) -> None:
        for feature in features:
            _ask(
                feature,
                house[feature.name],
                partial(pricing.type_house, current, house, feature.name),
            )

    left, right = st.columns([1, 2], gap="medium")
    with left:
        ask(inputs.in_view)
        if inputs.others:
            label = counted(len(inputs.others), "other feature")
            folded(label, "other features", None, partial(ask, inputs.others))
    with right:
        appraisal = view.appraise(model, house)
        if isinstance(appraisal, str):
            st.error(words.markdown(appraisal))
        else:
            _show_price(appraisal, words.with_unit(model.target.name, model.target.unit))
            if not pricing.loaded_model(current):
                st.markdown("**The most similar training houses**")
                table(similar_houses(current.workspace, current.settings, house))


def _ask(feature: Feature, value: Any, keep: Callable[[Any], None]) -> None:
    label, key = words.markdown(view.label_of(feature)), f"house {feature.kind} {feature.name}"
    if feature.kind == "category":
        control(
            st.selectbox, label, key, value, keep, options=sorted({value, *feature.known_levels})
        )
    elif feature.kind == "yes/no":
        control(st.toggle, label, key, bool(value), lambda yes: keep(float(yes)))
    elif feature.kind == "date":
        box = partial(st.date_input, min_value=date.min, max_value=date.max)
        control(box, label, key, value.date(), lambda day: keep(datetime.combine(day, time())))
    else:
        seen = f"Training saw {words.cell(feature.low)} to {words.cell(feature.high)}."
        like = Like(feature.low, feature.high, feature.habits)
        number_box(label, key, value, keep, like, help=seen)


def _show_price(appraisal: view.Appraisal, target: str) -> None:
    st.metric(words.markdown(appraisal.label), appraisal.price)
    st.markdown(words.markdown(appraisal.interval))
    if appraisal.flags:
        st.warning(words.markdown(appraisal.flags), icon=":material/warning:")
    if names := list(appraisal.bars):
        bars = {"type": "bar", "orientation": "h", "x": list(appraisal.bars.values())}
        style = {"marker": {"color": plots.ROWS}, "hoverinfo": "x"}
        x_axis = plots.axis(f"added to a typical house's {target}", zeroline=True)
        chart = plots.figure([bars | style], xaxis=x_axis, yaxis=plots.names_axis(names))
        plots.show(chart, "contributions", 110 + 22 * len(names))
        table(appraisal.listing)
    say(appraisal.note)
