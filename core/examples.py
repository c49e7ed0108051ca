"""Training examples, read once. Every fit starts here, in the library and in the app alike."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .arrays import Floats, as_matrix, as_vector
from .columns import column_names, take_columns
from .design import Design
from .errors import InputError
from .exact.families import FamilyFits
from .exact.solve import ExactFit, polish, solve
from .exact.summary import Summary, summarize
from .lazy import lazy
from .limits import MAX_COLUMNS, MAX_ROWS
from .objective.criterion import Criterion
from .objective.huber import Huber
from .objective.lasso import Lasso
from .objective.objective import Objective
from .objective.rows import Rows
from .objective.surface import Surface
from .recentring import recentred
from .terms import Term, check_term_count, parse_term


class Examples:
    """X is (rows, raw columns) and y is (rows,). `design` holds the terms that weights are for."""

    _latest_by_family: tuple[object, tuple[Floats, float]] | None = None  # descent wants it too

    def __init__(
        self, design: Design, X: Floats, y: Floats, intercept: bool = True, recentre: bool = True
    ) -> None:
        self.X, self.y, self.intercept = X, y, intercept
        self.design = recentred(design, X) if intercept and recentre else design

    @lazy
    def summary(self) -> Summary:
        return summarize(self.design, self.X, self.y)

    @lazy
    def unpenalised(self) -> ExactFit:
        return solve(self.design, self.summary, self.intercept, Criterion())

    def quick_fit(self, criterion: Criterion) -> ExactFit:
        """The optimum from the summary alone: enough for pictures and for cross-validation."""
        if not criterion.penalty:
            return self.unpenalised
        return solve(self.design, self.summary, self.intercept, criterion)

    def exact_fit(self, criterion: Criterion) -> ExactFit:
        """The same, to its last digits."""
        return polish(self.quick_fit(criterion), self.X, self.y, criterion)

    def rows(self, bowl: Surface) -> Rows:
        return Rows.of(self.design, self.X, self.y, bowl.scaler, bowl.criterion)

    def objective(self, bowl: Surface) -> Objective:
        """`bowl` is the squared error of these examples, under the criterion that is wanted."""
        if bowl.criterion.loss == "huber":
            near = self._by_family(bowl.criterion)  # Newton's method then has little left to do
            return Huber(bowl, self.rows(bowl), bowl.scaler.to_scaled(*near) if near else None)
        return Lasso(bowl) if bowl.criterion.penalty.lasso else bowl

    def best_weights(self, criterion: Criterion) -> tuple[Floats, float]:
        """(w, b) under any criterion, by the quickest route."""
        if weights := self._by_family(criterion):
            return weights
        if criterion.loss == "squared":
            return (fit := self.quick_fit(criterion)).w, fit.b
        objective = self.objective(Surface(self.summary, criterion))
        w, b = objective.scaler.to_original(objective.optimum)
        return w, float(b)

    def _by_family(self, criterion: Criterion) -> tuple[Floats, float] | None:
        """The optimum, if every term has its family's ridge and there is no other penalty."""
        penalty, is_huber = criterion.penalty, criterion.loss == "huber"
        if penalty.ridge or penalty.lasso or (is_huber and not criterion.delta):
            return None
        if not (penalty.families and penalty.by_family(self.design.families).all()):
            return None
        key, known = (penalty, criterion.delta if is_huber else None), self._latest_by_family
        if not known or known[0] != key:
            fits = FamilyFits(self.design, self.X, self.y)
            known = self._latest_by_family = key, fits.weights(fits.fit(*key)[0])
        return known[1]


def examples_of(
    X: ArrayLike,
    y: ArrayLike,
    terms: Sequence[str | Term] | None = None,
    names: Sequence[str] | None = None,
    intercept: bool = True,
) -> Examples:
    """From a caller's input: check the shapes, name the columns and read the terms."""
    if isinstance(names, str):
        raise InputError(f"names is {names!r}. Pass a list such as ['size', 'age'].")
    given = None if names is None else tuple(map(str, names))
    labels = column_names(X)
    if labels and given and set(given) <= set(labels):
        labels = given  # the names pick columns; otherwise they rename them in order
    raw = as_matrix(X) if labels is None else take_columns(X, labels)
    rows, columns = raw.shape
    if not 1 <= rows <= MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            f"X has {rows:,} rows and {columns:,} columns. "
            f"Pass 1 to {MAX_ROWS:,} rows and at most {MAX_COLUMNS:,} columns."
        )
    named = given if given is not None else labels or tuple(f"x{i + 1}" for i in range(columns))
    if not len(named) == len(set(named)) == columns:
        raise InputError(f"X has {columns} columns, so names must be {columns} different names.")
    design = Design(named, _terms(terms, named), labels or given)
    return Examples(design, raw, as_vector(y, rows), intercept)


def _terms(terms: Sequence[str | Term] | None, names: Sequence[str]) -> tuple[Term, ...]:
    if terms is None:
        check_term_count(len(names))
        return tuple(map(Term.single, names))
    if isinstance(terms, str) or not all(isinstance(term, str | Term) for term in terms):
        raise InputError(f"terms is {terms!r}. Pass a list such as ['x1', 'x1^2'].")
    check_term_count(len(terms))
    return tuple(parse_term(term, names) if isinstance(term, str) else term for term in terms)
