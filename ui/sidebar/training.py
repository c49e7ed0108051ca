"""Choosing how to descend, and on what cost."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.descent.method import SCHEDULES
from core.descent.optimizers import OPTIMIZERS
from playground import words
from playground.lessons.following import asks_for
from playground.training import method_of

from ..state import session
from ..widgets import folded, number_setting, setting

SCALES = "Puts the terms on similar ranges, so that one learning rate suits them all."
CARRIES = "How much of its last move each step carries on with."
BATCH = "The rows that each step looks at. 1 is stochastic gradient descent."
RESISTS = "Huber's loss counts a large error in proportion and not squared, so it resists outliers."
HALF = "Without the ½, cost and gradient double, so half the α takes the same path."
TURNS = "The size of error, in the units that are fitted, where the square turns straight."
ZEROES = "Adds 2λΣ|w|, which sets the least useful weights to exactly 0. Improve can choose λ."
SHRINKS = "Adds λΣw² to Σe², which shrinks the scaled weights. The bias is never penalised."


def show() -> None:
    st.markdown("**Training**")
    with st.container(key="beside-their-labels"):
        _choice("Optimizer", "optimizer", {kind.key: kind.name for kind in OPTIMIZERS})
        _choice("Scaling", "scaling", words.SCALING_NAMES, help=SCALES)
    is_asked_for = asks_for(session(), "momentum", "schedule", "loss", "ridge", "lasso")
    folded("Batches and cost", "cost choices", ":material/tune:", _cost, is_asked_for)


def _cost() -> None:
    with st.container():
        if hasattr(method_of(session().settings).optimizer, "momentum"):
            setting(st.slider, "Momentum β", "momentum", step=0.01, help=CARRIES)
    number_setting("Batch size", "batch_size", placeholder="all the rows", help=BATCH)
    _choice("Schedule for α", "schedule", {key: each.name for key, each in SCHEDULES.items()})
    _choice("Loss", "loss", words.LOSS_NAMES, st.radio, horizontal=True, help=RESISTS)
    with st.container():
        if session().settings.descent.loss == "huber":
            number_setting("δ", "delta", placeholder="from the data", help=TURNS)
    _choice("Cost convention", "cost", words.COST_NAMES, st.radio, horizontal=True, help=HALF)
    number_setting("Ridge penalty λ", "ridge", help=SHRINKS)
    number_setting("Lasso penalty λ", "lasso", help=ZEROES)


def _choice(
    label: str, name: str, names: Mapping[str, str], widget: Any = st.selectbox, **options: Any
) -> None:
    setting(widget, label, name, options=list(names), format_func=names.get, **options)
