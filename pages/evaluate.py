"""How good the model is, what it has learnt, and how to take it away."""

from ui.sections import effects, export, more_rows, residuals, scores
from ui.widgets import tabs

scores.pick_model()
tabs(
    "evaluate_tab",
    {
        "Overview": effects.show,
        "Residuals": residuals.show,
        "More rows?": more_rows.show,
        "Export": export.show,
    },
)
