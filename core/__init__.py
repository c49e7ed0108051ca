"""Multiple linear regression by gradient descent, in NumPy alone. Start reading at `loop.py`."""

from .descent.closed_form import Run
from .descent.divergence import DivergenceError
from .errors import InputError
from .exact.solve import ExactFit
from .homework.diagnosis import diagnose
from .metrics import Scores, score
from .model import MultipleLinearRegression, least_squares, penalty_path

__all__ = [
    "DivergenceError",
    "ExactFit",
    "InputError",
    "MultipleLinearRegression",
    "Run",
    "Scores",
    "diagnose",
    "least_squares",
    "penalty_path",
    "score",
]
