"""Which model predicts: the one on screen, or one from a file."""

import streamlit as st

from core import InputError
from tabular.model_file import load_model
from tabular.predictor import Predictor

from .. import words
from ..sources import Upload
from ..state import file_box, session
from .scores import pick_model


def choose() -> Predictor:
    current = session()
    row = st.container(horizontal=True, vertical_alignment="center")
    left = row.container()
    with row.popover("Load a model", icon=":material/upload:"):
        file_box("A model exported as JSON", "model upload", _load)
    with left:
        if not current.saved_model:
            pick_model()
            return current.workspace.predictor(current.settings)
        name, model = current.saved_model
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Back to my model", on_click=lambda: setattr(current, "saved_model", None))
            st.markdown(words.markdown(f"Showing {name}: {model.target} by {model.method}."))
        return model


def _load(file: Upload) -> None:
    current = session()
    try:
        current.saved_model, current.notices = (file.name, load_model(file.data)), []
    except InputError as error:
        current.notices = [f"{file.name} was not loaded. {error}"]
