"""The design matrix: one column a term, built from raw columns a block of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_matrix, refuse
from .columns import column_names, take_columns
from .errors import InputError
from .factors import Function
from .lazy import lazy
from .limits import MAX_MAGNITUDE
from .terms import Term

BLOCK_CELLS = 327_680  # fits a processor's cache, yet hides the cost of Python's loop

Family = tuple[str, float]  # the terms that share a penalty, and the size of one that it acts on


@dataclass(frozen=True)
class Design:
    """The raw columns' names and the terms made from them."""

    names: tuple[str, ...]
    terms: tuple[Term, ...]
    labels: tuple[str, ...] | None = None  # what a table to predict calls them; None for any names
    families: tuple[Family, ...] = ()  # for each term, if they are known

    def __post_init__(self) -> None:
        for term in () if self.is_plain else self.terms:
            for column in term.columns.difference(self.position):
                raise InputError(
                    f"The term {term} needs a column {column}. "
                    f"Make it from the columns {', '.join(self.names[:20])}."
                )

    @lazy
    def position(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @lazy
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
        matrix = np.empty((len(X), len(self.terms)), order="F")
        with np.errstate(all="ignore"):
            for place, term in enumerate(self.terms):
                matrix[:, place] = term.of(X, self.position)
        return matrix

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
        raw = self._columns_of(X)
        predictions = np.empty(len(raw))
        with np.errstate(all="ignore"):
            for rows, block in self.blocks(raw):
                np.matmul(block, w, out=predictions[rows])
            predictions += b
        if not np.isfinite(predictions).all():
            self.check(raw)
        return predictions

    def _columns_of(self, X: ArrayLike) -> Floats:
        """By name wherever both X and the training rows had names; otherwise by position."""
        if (own := column_names(X)) is not None:
            for wanted in (self.labels, self.names):
                if wanted and set(wanted) <= set(own):
                    return take_columns(X, wanted)
            X = take_columns(X, self.labels or own)
        return as_matrix(X, len(self.names))

    def check(self, X: Floats) -> None:
        """Name the first value that no term can be made from. Slow: call it on a sign of one."""
        for term in self.terms:
            for factor in term.factors:
                name, x = factor.column, X[:, self.position[factor.column]]
                check_finite(x, name)
                if isinstance(factor, Function):
                    remedy = f"Remove the term {factor}, or leave those rows out."
                    refuse(factor.outside(x), x, name, factor.undefined, remedy)
            with np.errstate(all="ignore"):
                large = ~(np.abs(term.of(X, self.position)) <= MAX_MAGNITUDE)
            remedy = "Use larger units or a lower power."
            refuse(large, x, str(term), f"is beyond {MAX_MAGNITUDE:g}", remedy)


def check_finite(values: Floats, name: str) -> None:
    refuse(~np.isfinite(values), values, name, "is not a number", "Fill or drop those rows.")
    large = np.abs(values) > MAX_MAGNITUDE
    refuse(large, values, name, f"is beyond {MAX_MAGNITUDE:g}", "Use larger units.")
