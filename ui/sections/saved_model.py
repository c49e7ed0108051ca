"""Which model predicts: the one on screen, or one from a file."""

from functools import partial

import streamlit as st

from playground import pricing
from tabular import Model

from ..state import session
from ..widgets import file_box
from .scores import pick_model


def choose() -> Model:
    current = session()
    row = st.container(horizontal=True, vertical_alignment="center")
    left = row.container()
    with row.popover("Load a model", icon=":material/upload:"):
        file_box("A model exported as JSON", "model upload", partial(pricing.load_model, current))
    with left:
        if loaded := pricing.loaded_model(current):
            st.button("Back to my model", on_click=pricing.unload_model, args=(current,))
            return loaded[1]
        pick_model()
        return current.workspace.model_with_intervals(current.settings)
