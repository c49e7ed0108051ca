"""The controls that all pages share."""

import streamlit as st

from playground import words
from playground.sources import File
from tabular import Model
from tabular.reading.wording import listed

from ..sections import step_form
from ..state import session
from ..widgets import folded
from . import data, features, training


def show(loaded: tuple[File, Model] | None) -> None:
    if loaded:  # the settings are another model's, so they wait until the user goes back to it
        file, saved = loaded
        inputs = listed([feature.name for feature in saved.features], 30)
        st.markdown(words.markdown(f"{file.name} predicts {saved.target.name} from {inputs}."))
        st.caption("A loaded model is fixed. “Back to my model” brings your own settings back.")
        return
    data.show()
    current = session()
    features.show(current.workspace.table(current.settings.data))
    training.show()
    folded("Add to my lesson", "adding", ":material/playlist_add:", step_form.adding)
