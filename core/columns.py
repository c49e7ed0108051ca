"""Columns by name, from any table that has names, without importing its library."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .arrays import Floats, as_floats, as_matrix
from .errors import InputError


def column_names(X: Any) -> tuple[str, ...] | None:
    """Those of a data frame, a dict, a structured array or one row of a frame; else None."""
    if hasattr(X, "columns"):
        labels = list(X.column_names if hasattr(type(X), "column_names") else X.columns)  # Arrow
    elif hasattr(X, "toarray"):  # one kind of sparse matrix is a dict of its cells
        return None
    elif hasattr(X, "keys"):
        labels = list(X.keys())
    else:
        labels = list(getattr(getattr(X, "dtype", None), "names", None) or ())
    # A frame made from a bare array is labelled 0, 1, 2, and those are only positions.
    named = isinstance(X, Mapping) or any(isinstance(label, str) for label in labels)
    return tuple(map(str, labels)) if named else None


def take_columns(X: Any, wanted: Sequence[str]) -> Floats:
    """(rows, wanted columns), in that order, from a table with names. Others are ignored."""
    own = column_names(X) or ()
    if missing := [name for name in wanted if name not in own]:
        raise InputError(
            f"X has no column {', '.join(missing[:10])}. It has {', '.join(own[:20])}. "
            "Use the names that the model was trained with."
        )
    if len(set(own)) < len(own) and (twice := [name for name in wanted if own.count(name) > 1]):
        raise InputError(f"X has two columns named {twice[0]}. Rename or drop one.")
    if hasattr(X, "columns") and own == tuple(wanted) and _holds_only_numbers(X):
        return as_matrix(X, len(wanted))  # no copy
    label_of = dict(zip(own, X.keys() if hasattr(X, "keys") else own, strict=True))
    columns = [np.atleast_1d(as_floats(X[label_of[name]], name)) for name in wanted]
    if not columns or any(column.shape != (len(columns[0]),) for column in columns):
        raise InputError("X must have at least one column, and one value a row in each.")
    return np.array(columns).T


def _holds_only_numbers(frame: Any) -> bool:
    types = getattr(frame, "dtypes", [None])
    return all(isinstance(each, np.dtype) and each.kind in "fiub" for each in types)
