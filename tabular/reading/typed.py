"""Columns that come with names and types, as Parquet's, Stata's and JSON's do, become a grid.

Numbers and dates stay so. The rest becomes the text that a CSV would hold, and is read as that.
"""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import InputError
from .archive import check_unpacked_size
from .cells import BLOCK_ROWS
from .grid import Grid, check_size
from .wording import named

types = pa.types


def typed_grid(form: str, table: pa.Table, lists: Iterable[str] = ()) -> Grid:
    """`lists` are columns that were left out because their cells are not single values."""
    check_size(len(table), table.num_columns, spare_rows=0)
    if not len(table) or not table.num_columns:
        raise InputError(f"The {form} file has no rows of values. Choose one that holds a table.")
    check_unpacked_size(text_size(table))
    left_out = named(lists)
    return Grid(
        pa.table(list(map(_plain, table.columns)), table.column_names),
        np.broadcast_to(table.num_columns, len(table)),
        notes=[f"Left out for holding lists or raw bytes: {left_out}."] if left_out else [],
        form=form,
    )


def text_size(table: pa.Table) -> int:
    """The bytes of text in it, once every label is written out in each of its rows."""
    size = 0
    for place, kind in enumerate(table.schema.types):
        if types.is_dictionary(kind) and _is_text(kind.value_type):
            for chunk in table[place].chunks:
                size += pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
        elif _is_text(kind):
            size += pc.sum(pc.binary_length(table[place])).as_py() or 0
    return size


def _is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    if types.is_integer(kind) or types.is_float64(kind) or types.is_date(kind):
        return column
    if types.is_dictionary(kind):
        return _plain(column.cast(kind.value_type))
    if types.is_floating(kind) or types.is_decimal(kind):
        # By way of its digits, or single precision's 0.1 would be 0.10000000149.
        return column.cast(pa.string()).cast(pa.float64())
    if types.is_timestamp(kind):
        return _clock_time(column)
    if types.is_duration(kind) or isinstance(kind, pa.BaseExtensionType):
        column = pa.chunked_array([pa.array(column.to_pandas().astype("str"))])
    text = column.cast(pa.string()).fill_null("")
    # In blocks, as a CSV's columns are, so that trying them as numbers fails early.
    blocks = (text.slice(start, BLOCK_ROWS) for start in range(0, len(text), BLOCK_ROWS))
    return pa.chunked_array([chunk for block in blocks for chunk in block.chunks])


def _clock_time(moments: pa.ChunkedArray) -> pa.ChunkedArray:
    """As a clock showed it in its own time zone, and with no more digits than it needs."""
    if moments.type.tz:
        moments = pc.local_timestamp(moments)
    for coarser in (pa.date32(), pa.timestamp("s")):
        rounded = moments.cast(coarser, safe=False)
        if rounded.cast(moments.type).equals(moments):
            return rounded
    return moments
