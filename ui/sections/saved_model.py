"""Which model predicts: the one on screen, or one from a file."""

import streamlit as st

from core import InputError
from playground import words
from playground.sources import Upload
from tabular.model import Model, model_from_bytes

from ..state import file_box, session
from .scores import pick_model


def choose() -> Model:
    current = session()
    row = st.container(horizontal=True, vertical_alignment="center")
    left = row.container()
    with row.popover("Load a model", icon=":material/upload:"):
        file_box("A model exported as JSON", "model upload", _load)
        if complaint := current.complaints.get("model upload"):
            st.error(words.markdown(complaint), icon=":material/error:")
    with left:
        if not current.saved_model:
            pick_model()
            return current.workspace.model(current.settings)
        st.button("Back to my model", on_click=lambda: setattr(current, "saved_model", None))
        return current.saved_model.model


def _load(file: Upload) -> None:
    current = session()
    try:
        current.load_model(file.name, model_from_bytes(file.data))
    except InputError as error:
        current.complaints = {"model upload": f"{file.name} was not loaded. {error}"}
