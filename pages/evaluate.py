"""How good the model is, what its weights mean, and how to take it away."""

import streamlit as st

from ui.sections import degrees, export, residuals, scores, weights

scores.pick_model()

TABS = {
    "Scores and weights": (scores.show, weights.show),
    "Residuals": (residuals.show,),
    "Best degree": (degrees.show,),
    "Export": (export.show,),
}
tabs = st.tabs(list(TABS), key="evaluate tab", on_change="rerun")
for tab, sections in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab:
            for show in sections:
                show()
