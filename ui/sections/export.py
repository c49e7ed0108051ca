"""Taking the model away."""

import streamlit as st

from tabular.export import script_archive
from tabular.model_file import dump_model

from .. import words
from ..state import session
from .common import download, say

SLOW_LOOP = 1_000_000


def show() -> None:
    workspace, settings = session().workspace, session().settings
    problem, run, model = (
        workspace.problem(settings),
        workspace.run(settings),
        workspace.predictor(settings),
    )
    download("Model as JSON", "model.json", lambda: dump_model(model))
    say(f"It holds {model.method}, and no rows. The Predict page can load it again.")
    st.space("small")
    scaling, diverges = settings.descent.scaling, run.verdict == "diverging"
    download(
        "NumPy script and prepared table",
        "gradient_descent.zip",
        lambda: script_archive(problem, run, scaling),
        disabled=diverges,
    )
    note = (
        f"Unzip it and run python train.py. The textbook loop takes {words.steps(run.iterations)} "
        f"at α = {words.exact(run.rate)} and prints the weights in the Descent column."
    )
    if run.iterations > SLOW_LOOP:
        note += " A loop needs a long time for that many steps; scale the data or set fewer."
    say("Gradient descent diverges at this α, so lower it on Train first." if diverges else note)
