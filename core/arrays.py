"""Array types, and the checks that turn a caller's input into them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)


def lengths(rows: Floats) -> Floats:
    """Of each row. `np.linalg.norm` would first copy the squares."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", rows, rows)))


def scratch(rows: int, columns: int) -> Floats:
    """An empty array that starts on a cache line, where vector instructions run fastest."""
    spare = np.empty(rows * columns + 7)
    start = -spare.ctypes.data % 64 // 8
    return spare[start : start + rows * columns].reshape(rows, columns)


def as_floats(values: ArrayLike, name: str) -> Floats:
    if hasattr(values, "toarray"):
        raise InputError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        array = np.ma.asarray(values) if _has_mask(values) else np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"its type is {array.dtype}")
        floats = array.astype(np.float64, copy=False)
        return np.asarray(floats.filled(np.nan) if hasattr(floats, "filled") else floats)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"{name} must hold real numbers, in rows of equal length ({error}). "
            "Convert or leave out the other values."
        ) from None


def _has_mask(values: ArrayLike) -> bool:
    """A masked value is a gap, and `asarray` would bring back whatever lies under the mask."""
    parts = values if isinstance(values, list | tuple) else [values]
    return any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, parts)))


def as_matrix(X: ArrayLike, columns: int | None = None) -> Floats:
    """X as (rows, columns). A flat list is one column, or one row if several are expected."""
    matrix = as_floats(X, "X")
    if matrix.ndim == 1:
        matrix = matrix[:, None] if columns in (None, 1) else matrix[None, :]
    if matrix.ndim != 2 or matrix.shape[1] == 0 or columns not in (None, matrix.shape[1]):
        raise InputError(
            f"X has shape {matrix.shape}, but (rows, {columns or 'columns'}) is expected. "
            "Pass one row for each example and one column for each feature."
        )
    return matrix


def as_vector(y: ArrayLike, rows: int, name: str = "y") -> Floats:
    vector = as_floats(y, name)
    if vector.shape not in ((rows,), (rows, 1)):
        raise InputError(
            f"{name} has shape {vector.shape}, but there are {rows:,} rows. Pass one value a row."
        )
    return vector.reshape(rows)


def refuse(bad: Mask, values: Floats, name: str, problem: str, remedy: str) -> None:
    """Raise if any value is bad, naming the column, the first such value and their number."""
    if count := int(bad.sum()):
        rows = "1 row" if count == 1 else f"{count:,} rows"
        raise InputError(f"{name} {problem} in {rows} (such as {values[bad][0]:g}). {remedy}")
