"""How good the model is, what its weights mean, and how to take it away."""

from ui.sections import degrees, export, residuals, scores, weights
from ui.widgets import tabs


def scores_and_weights() -> None:
    scores.show()
    weights.show()


scores.pick_model()
tabs(
    "evaluate_tab",
    {
        "Scores and weights": scores_and_weights,
        "Residuals": residuals.show,
        "Best degree": degrees.show,
        "Export": export.show,
    },
)
