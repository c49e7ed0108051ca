"""Multiple linear regression, by gradient descent and exactly."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import metrics
from .arrays import Floats
from .descent.choosing import descent_of
from .descent.divergence import DivergenceError
from .descent.method import Method
from .descent.optimizers import optimizer_named
from .descent.trajectory import Trajectory, check_rate_and_steps
from .design import Design
from .estimator import Estimator, NotTrainedError
from .exact.path import Kind, PenaltyPath, path_of
from .exact.solve import ExactFit
from .examples import examples_of
from .objective.criterion import Cost, Criterion, Loss
from .objective.penalty import Penalty
from .objective.surface import Surface
from .scaling import Scaling
from .terms import Term


class MultipleLinearRegression(Estimator):
    """Gives the same weights as the textbook loop, by the quickest route that there is."""

    _fitted: tuple[Design, Trajectory] | None = None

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
        optimizer: str = "gd",
        momentum: float = 0.9,
        batch_size: int | None = None,
        schedule: str = "constant",
        seed: int = 0,
        start: ArrayLike | None = None,
        loss: Loss = "squared",
        delta: float | None = None,
        lasso: float = 0.0,
    ) -> None:
        self.learning_rate, self.iterations = learning_rate, iterations
        self.scaling, self.cost, self.ridge = scaling, cost, ridge
        self.terms, self.names = terms, names
        self.optimizer, self.momentum, self.start = optimizer, momentum, start
        self.batch_size, self.schedule, self.seed = batch_size, schedule, seed
        self.loss, self.delta, self.lasso = loss, delta, lasso

    def fit(self, X: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None) -> Self:
        """X is (rows, columns) and y is (rows,). Raises DivergenceError if the run blows up."""
        check_rate_and_steps(self.learning_rate, self.iterations)
        penalty = Penalty(self.ridge, self.lasso)
        criterion = Criterion(self.scaling, self.cost, penalty, self.loss, self.delta)
        optimizer = optimizer_named(self.optimizer, momentum=self.momentum)
        method = Method(optimizer, self.batch_size, self.schedule, self.seed)
        examples = examples_of(X, y, self.terms, self.names if names is None else names)
        bowl = Surface(examples.summary, criterion)
        descent = descent_of(examples, bowl, examples.objective(bowl), method, self.start)
        run = descent.run(float(self.learning_rate), int(self.iterations))
        if run.diverges:
            raise DivergenceError(run, descent.stable_rate, descent.suggested_rate)
        self._fitted = examples.design, run
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Raw columns in. Training's terms are rebuilt, and its scaling is already in w and b."""
        return self._state()[0].predict(X, self.w, self.b)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R²."""
        return metrics.score(y, self.predict(X)).r_squared

    def cost_after(self, steps: ArrayLike) -> Floats:
        """The cost after that many updates: one number, or an array shaped like `steps`."""
        return self.run.cost_after(steps)

    @property
    def run(self) -> Trajectory:
        return self._state()[1]

    @property
    def w(self) -> Floats:
        """One weight a term, in the data's own units."""
        return self.run.objective.scaler.to_original(self.run.parameters)[0]

    @property
    def b(self) -> float:
        return float(self.run.objective.scaler.to_original(self.run.parameters)[1])

    @property
    def terms_(self) -> list[str]:
        """What each of `w` multiplies."""
        return [str(term) for term in self._state()[0].terms]

    coef_, intercept_ = w, b  # scikit-learn's names, like those below

    @property
    def n_features_in_(self) -> int:
        return len(self._state()[0].names)

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        if (labels := self._state()[0].labels) is None:
            raise NotTrainedError("The model was trained on columns that had no names.")
        return np.array(labels, dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return self._fitted is not None

    def _state(self) -> tuple[Design, Trajectory]:
        if self._fitted is None:
            raise NotTrainedError("The model has not been trained. Call fit(X, y) first.")
        return self._fitted


def least_squares(
    X: ArrayLike,
    y: ArrayLike,
    terms: Sequence[str | Term] | None = None,
    intercept: bool = True,
    *,
    names: Sequence[str] | None = None,
    ridge: float = 0.0,
    lasso: float = 0.0,
    scaling: Scaling = "none",
) -> ExactFit:
    """Minimise Σe² + ridge·Σw² + 2·lasso·Σ|w|, on the scaled weights. X is (rows, columns)."""
    criterion = Criterion(scaling, penalty=Penalty(ridge, lasso))
    return examples_of(X, y, terms, names, intercept).exact_fit(criterion)


def penalty_path(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Kind = "lasso",
    folds: int = 5,
    *,
    terms: Sequence[str | Term] | None = None,
    names: Sequence[str] | None = None,
    scaling: Scaling = "none",
    seed: int = 0,
) -> PenaltyPath:
    """The weights and the cross-validated error at 100 values of λ."""
    own = examples_of(X, y, terms, names)
    criterion, method = Criterion(scaling), Method(seed=seed)  # each refuses a bad value
    return path_of(own.design, own.X, own.y, penalty, folds, criterion.scaling, method.seed)
