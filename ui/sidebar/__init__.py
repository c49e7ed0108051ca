"""The controls that all pages share."""

import streamlit as st

from playground import words

from ..state import SavedModel, session
from . import data, model


def show() -> None:
    data.show()
    current = session()
    model.show(current.workspace.table(current.settings.data))


def show_loaded(loaded: SavedModel) -> None:
    """The settings are another model's, so they wait until the user goes back to it."""
    features = words.listing([feature.name for feature in loaded.model.features], 30)
    st.markdown(
        words.markdown(f"{loaded.name} predicts {loaded.model.target.name} from {features}.")
    )
    st.caption("A loaded model is fixed. “Back to my model” brings your own settings back.")
