"""Multiple linear regression by gradient descent, in NumPy alone. Start reading at `loop.py`."""

from .descent import Run
from .errors import DivergenceError, InputError
from .exact import ExactFit, least_squares
from .metrics import Scores, score
from .model import MultipleLinearRegression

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
