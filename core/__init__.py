"""Multiple linear regression by gradient descent, in NumPy alone. Start reading at `loop.py`."""

from .descent import Run
from .errors import DivergenceError, InputError
from .exact import ExactFit
from .metrics import Scores, score
from .model import MultipleLinearRegression, least_squares

__all__ = [
    "DivergenceError",
    "ExactFit",
    "InputError",
    "MultipleLinearRegression",
    "Run",
    "Scores",
    "least_squares",
    "score",
]
