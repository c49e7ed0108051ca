"""Training, held-out and cross-validated scores."""

import streamlit as st

from core import InputError
from playground import words
from playground.views import scores

from ..state import view
from ..widgets import setting
from .common import on_request, say, table

MODELS = {"exact": "Exact fit", "descent": "Gradient descent"}


def pick_model() -> None:
    workspace, settings = view()
    with st.container(horizontal=True, vertical_alignment="center"):
        options = {"options": list(MODELS), "format_func": MODELS.get, "required": True}
        setting(st.segmented_control, "Model", "model", label_visibility="collapsed", **options)
        st.markdown(words.markdown(f"Showing {workspace.model(settings).method}."))


def show() -> None:
    place, validated = st.container(), None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(st.number_input, "Folds", "folds", width=130)
        try:
            validated = on_request("Cross-validate", scores.cross_validation(*view()))
        except InputError as error:
            say(f"No cross-validation. {error}")
        say(scores.note(*view()))
    with place:
        table(scores.listing(*view(), validated))
        say(scores.outlier_note(*view()))
