"""Taking the model away."""

import streamlit as st

from playground.views import export
from playground.views.report import report
from tabular.script import script_archive

from ..report import as_html
from ..state import view
from .common import download, on_request, say


def show() -> None:
    workspace, settings = view()
    contents = report(workspace, settings)
    download("Report", "report.html", lambda: as_html(contents), type="primary")
    say("The data, steps, scores, effects and caveats, in a page that opens offline and prints.")
    st.space("small")
    download("Model as JSON", "model.json", workspace.model_with_intervals(settings).to_bytes)
    say(export.model_note(workspace, settings))
    st.space("small")
    if ready := on_request(
        "Prepare the NumPy script", export.descent_for_script(workspace, settings)
    ):
        download(
            "NumPy script and prepared table",
            "gradient_descent.zip",
            lambda: script_archive(*ready),
            disabled=ready[2].diverges,
        )
        say(export.script_note(workspace, settings))
