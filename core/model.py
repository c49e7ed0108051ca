"""Multiple linear regression, by gradient descent and exactly."""

from collections.abc import Sequence
from typing import Self

from numpy.typing import ArrayLike

from .arrays import Floats
from .cost import Cost
from .descent import Run, check_schedule
from .design import Design
from .errors import DivergenceError, InputError
from .exact import ExactFit
from .examples import examples_of
from .scaling import Scaling
from .surface import Surface
from .terms import Term


class MultipleLinearRegression:
    """Gives the same weights as `loop.gradient_descent`, after one pass over the rows."""

    def __init__(
        self,
        learning_rate: float = 0.01,
        iterations: int = 1000,
        *,
        scaling: Scaling = "none",
        cost: Cost = "half_mse",
        terms: Sequence[str | Term] | None = None,
        ridge: float = 0.0,
        names: Sequence[str] | None = None,
    ) -> None:
        self.learning_rate, self.iterations = learning_rate, iterations
        self.scaling, self.cost, self.ridge = scaling, cost, ridge
        self.terms, self.names = terms, names
        self._fitted: tuple[Design, Run] | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None) -> Self:
        """X is (rows, columns) and y is (rows,). Raises DivergenceError past the stable rate."""
        check_schedule(self.learning_rate, self.iterations)
        examples = examples_of(X, y, self.terms, self.names if names is None else names)
        surface = Surface(examples.summary, self.scaling, self.cost, self.ridge)
        run = Run(surface, float(self.learning_rate), int(self.iterations))
        if surface.diverges(run.rate):
            raise DivergenceError(run)
        self._fitted = examples.design, run
        return self

    @property
    def run(self) -> Run:
        return self._state()[1]

    @property
    def terms_(self) -> list[str]:
        """What each of `w` multiplies."""
        return [str(term) for term in self._state()[0].terms]

    @property
    def w(self) -> Floats:
        """One weight a term, in the data's own units."""
        return self.run.surface.scaler.to_original(self.run.parameters)[0]

    @property
    def b(self) -> float:
        return float(self.run.surface.scaler.to_original(self.run.parameters)[1])

    def predict(self, X: ArrayLike) -> Floats:
        """Raw columns in. Training's terms are rebuilt, and its scaling is already in w and b."""
        return self._state()[0].predict(X, self.w, self.b)

    def cost_after(self, steps: ArrayLike) -> Floats:
        """The cost after that many updates: one number, or an array shaped like `steps`."""
        return self.run.cost_after(steps)

    def _state(self) -> tuple[Design, Run]:
        if self._fitted is None:
            raise InputError("The model has not been trained. Call fit(X, y) first.")
        return self._fitted


def least_squares(
    X: ArrayLike,
    y: ArrayLike,
    terms: Sequence[str | Term] | None = None,
    intercept: bool = True,
    *,
    names: Sequence[str] | None = None,
    ridge: float = 0.0,
    scaling: Scaling = "none",
) -> ExactFit:
    """Minimise Σe² + λΣw², where the penalty is on the scaled weights. X is (rows, columns)."""
    return examples_of(X, y, terms, names, intercept).exact_fit(ridge, scaling)
