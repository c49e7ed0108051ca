"""Taking the model away."""

import streamlit as st

from playground.views import export
from tabular.script import script_archive

from ..state import view
from .common import download, say


def show() -> None:
    workspace, settings = view()
    problem, run = workspace.problem(settings), workspace.run(settings)
    descent = workspace.descent(settings)
    download("Model as JSON", "model.json", workspace.model(settings).to_bytes)
    say(export.model_note(workspace, settings))
    st.space("small")
    download(
        "NumPy script and prepared table",
        "gradient_descent.zip",
        lambda: script_archive(problem, descent, run),
        disabled=run.diverges,
    )
    say(export.script_note(workspace, settings))
