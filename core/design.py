"""The design matrix: one column a term, built from raw columns a block of rows at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_matrix, as_vector, refuse
from .errors import InputError
from .limits import MAX_COLUMNS, MAX_MAGNITUDE, MAX_ROWS
from .terms import Term, check_term_count, parse_term

BLOCK_CELLS = 327_680  # fits a processor's cache, yet hides the cost of Python's loop


@dataclass(frozen=True)
class Design:
    """The raw columns' names and the terms made from them."""

    names: tuple[str, ...]
    terms: tuple[Term, ...]

    @cached_property
    def position(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @cached_property
    def is_plain(self) -> bool:
        """Whether the terms are just the raw columns, in order."""
        return len(self.terms) == len(self.names) and all(
            term.is_plain and term.factors[0].column == name
            for term, name in zip(self.terms, self.names, strict=True)
        )

    def matrix(self, X: Floats) -> Floats:
        """(rows, columns) -> (rows, terms). A value outside a term's domain gives NaN or inf."""
        if self.is_plain:
            return X
        with np.errstate(all="ignore"):
            return np.array([term.of(X, self.position) for term in self.terms]).T

    def blocks(self, X: Floats, size: int | None = None) -> Iterator[tuple[slice, Floats]]:
        """The matrix in pieces, so that memory does not grow with rows × terms."""
        size = size or self.block_rows
        for start in range(0, len(X), size):
            rows = slice(start, start + size)
            yield rows, self.matrix(X[rows])

    @property
    def block_rows(self) -> int:
        return max(4096, BLOCK_CELLS // len(self.terms) // 256 * 256)

    def predict(self, X: ArrayLike, w: Floats, b: float) -> Floats:
        """f(x) = w·x + b for each row of raw columns."""
        raw = as_matrix(X, len(self.names))
        predictions = np.empty(len(raw))
        with np.errstate(all="ignore"):
            for rows, block in self.blocks(raw):
                np.matmul(block, w, out=predictions[rows])
            predictions += b
        if not np.isfinite(predictions).all():
            self.check(raw)
        return predictions

    def check(self, X: Floats) -> None:
        """Name the first value that no term can be made from. Slow: call it on a sign of one."""
        for term in self.terms:
            for factor in term.factors:
                name, x = factor.column, X[:, self.position[factor.column]]
                check_finite(x, name)
                remedy = f"Remove the term {factor}, or leave those rows out."
                if factor.form == "sqrt":
                    refuse(x < 0, x, name, "is negative, and so has no square root,", remedy)
                if factor.form == "log":
                    refuse(x <= 0, x, name, "is zero or negative, and so has no log,", remedy)
            with np.errstate(all="ignore"):
                large = ~(np.abs(term.of(X, self.position)) <= MAX_MAGNITUDE)
            remedy = "Use larger units or a lower power."
            refuse(large, x, str(term), f"is beyond {MAX_MAGNITUDE:g}", remedy)


def check_finite(values: Floats, name: str) -> None:
    refuse(~np.isfinite(values), values, name, "is not a number", "Fill or drop those rows.")
    large = np.abs(values) > MAX_MAGNITUDE
    refuse(large, values, name, f"is beyond {MAX_MAGNITUDE:g}", "Use larger units.")


def training_inputs(
    X: ArrayLike, y: ArrayLike, terms: Sequence[str | Term] | None, names: Sequence[str] | None
) -> tuple[Design, Floats, Floats]:
    """Check the shapes, name the columns and read the terms."""
    raw = as_matrix(X)
    rows, columns = raw.shape
    if not 1 <= rows <= MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            f"X has {rows:,} rows and {columns:,} columns. "
            f"Pass 1 to {MAX_ROWS:,} rows and at most {MAX_COLUMNS:,} columns."
        )
    names = [f"x{i + 1}" for i in range(columns)] if names is None else list(map(str, names))
    if not len(names) == len(set(names)) == columns:
        raise InputError(f"X has {columns} columns, so names must be {columns} different names.")
    if terms is None:
        terms = [Term.single(name) for name in names]
    if isinstance(terms, str) or not all(isinstance(term, str | Term) for term in terms):
        raise InputError(f"terms is {terms!r}. Pass a list such as ['x1', 'x1^2'].")
    check_term_count(len(terms))
    parsed = tuple(parse_term(term, names) if isinstance(term, str) else term for term in terms)
    return Design(tuple(names), parsed), raw, as_vector(y, rows)
