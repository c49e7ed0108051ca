"""A Stata file becomes a grid. Its missing codes, . and .a to .z, are gaps."""

import io
import re
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.io.stata import StataReader

from ..engine import InputError
from .archive import check_unpacked_size
from .grid import Grid, check_size
from .typed import typed_grid

DAMAGED = (
    "The Stata file is cut short, damaged or of an unknown version. Download it again, or export "
    "it as CSV."
)


def is_stata(data: bytes) -> bool:
    """Before Stata 13, a file starts with its version, its byte order and a 1."""
    return re.match(rb"<stata_dta>|[\x67-\x73][\x01\x02]\x01", data) is not None


def stata_grid(data: bytes) -> Grid:
    try:
        with _Reader(io.BytesIO(data)) as reader:
            table = reader.table()
    except InputError:
        raise
    except Exception as error:  # a damaged file raises errors of a dozen kinds
        raise InputError(DAMAGED) from error
    return typed_grid("Stata", table)


class _Reader(StataReader):
    """pandas has no public way to tell a file's size before reading it, or a column's labels."""

    def table(self: Any) -> pa.Table:
        self._ensure_open()
        check_size(self._nobs, self._nvar, spare_rows=0)
        # Its own labelling refuses two codes with one label, which surveys often have.
        frame = self.read(convert_categoricals=False)
        labels = self.value_labels()
        columns = [
            _labelled(pa.array(column, from_pandas=True), labels.get(name))
            for (_, column), name in zip(frame.items(), self._lbllist, strict=True)
        ]
        return pa.table(columns, list(frame.columns))

    def _insert_strls(self: Any, data: pd.DataFrame) -> Any:
        """A long text is stored once, however many cells have it."""
        places = [place for place, kind in enumerate(self._typlist) if kind == "Q"]
        keys = (key for place in places for key in data.iloc[:, place])
        check_unpacked_size(sum(len(self.GSO[str(key)]) for key in keys))
        return super()._insert_strls(data)  # type: ignore[misc]


def _labelled(codes: pa.Array, labels: dict[int, str] | None) -> pa.Array:
    """As Stata exports them: a code with no label stays a number."""
    if not labels or pa.types.is_temporal(codes.type):
        return codes
    encoded = pc.dictionary_encode(codes)
    values, digits = encoded.dictionary, encoded.dictionary.cast(pa.string())
    if not any(value in labels for value in values.to_pylist()):
        return codes
    texts = pa.array(map(labels.get, values.to_pylist(), digits.to_pylist()), pa.string())
    return pa.DictionaryArray.from_arrays(encoded.indices, texts)
