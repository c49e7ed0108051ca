"""How good the model is, what its weights mean, and how to take it away."""

from ui.sections import degrees, export, residuals, scores, weights
from ui.state import tabs


def scores_and_weights() -> None:
    scores.show()
    weights.show()


scores.pick_model()
tabs("evaluate_tab", scores_and_weights, residuals.show, degrees.show, export.show)
