"""A Parquet file becomes a grid."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..engine import InputError
from .archive import check_unpacked_size
from .grid import Grid, check_size
from .typed import text_size, typed_grid

PARQUET_SIGNATURE = b"PAR1\x15"  # with the first byte of a page, since a column can be called PAR1
CAUTIOUS_BATCH = 200  # rows
DAMAGED = "The Parquet file is cut short or damaged. Save or download it again."


def is_parquet(data: bytes) -> bool:
    return data.startswith(PARQUET_SIGNATURE) or data[:4] == data[-5:].lstrip(b"\0") == b"PAR1"


def parquet_grid(data: bytes) -> Grid:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        schema = file.schema_arrow
        paths = dict(leaf for field in schema for leaf in _leaves(field))
        table = _read(data, file.metadata, [path for path, single in paths.items() if single])
        table = _with_index_first(table, schema.pandas_metadata or {})
        return typed_grid("Parquet", table, (path for path, single in paths.items() if not single))
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(DAMAGED) from error


def _leaves(field: pa.Field) -> Iterator[tuple[str, bool]]:
    """Each column's name, such as "address.town", and whether its cells are single values."""
    kind = field.type
    if pa.types.is_struct(kind):
        for part in field.flatten():
            yield from _leaves(part)
    else:
        stored = kind.storage_type if isinstance(kind, pa.BaseExtensionType) else kind
        yield field.name, not pa.types.is_nested(stored) and "binary" not in str(stored)


def _read(data: bytes, metadata: pq.FileMetaData, paths: list[str]) -> pa.Table:
    """The file states its size with repeated text counted once, so that is counted as it comes."""
    check_size(metadata.num_rows, len(paths), spare_rows=0)
    groups, wanted = map(metadata.row_group, range(metadata.num_row_groups)), set(paths)
    chunks = [group.column(place) for group in groups for place in range(group.num_columns)]
    chunks = [chunk for chunk in chunks if chunk.path_in_schema in wanted]
    check_unpacked_size(sum(chunk.total_uncompressed_size for chunk in chunks))
    texts = [chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"]
    # Arrow can keep repeats as a dictionary, unless each text is stored as a change to the last.
    deltas = {chunk.path_in_schema for chunk in texts if "DELTA" in str(chunk.encodings)}
    repeats = {chunk.path_in_schema for chunk in texts} - deltas
    file = pq.ParquetFile(pa.BufferReader(data), metadata=metadata, read_dictionary=repeats)
    pieces, size = [], 0
    for batch in file.iter_batches(CAUTIOUS_BATCH, columns=paths) if deltas else [file.read(paths)]:
        piece = pa.table(batch)
        while any(map(pa.types.is_struct, piece.schema.types)):
            piece = piece.flatten()
        pieces.append(piece)
        check_unpacked_size(size := size + (text_size(piece) if deltas else 0))
    return pa.concat_tables(pieces)


def _with_index_first(table: pa.Table, pandas_metadata: dict[str, list[object]]) -> pa.Table:
    """pandas stores its index last, or only describes it. Bare row numbers are left out."""
    for index in reversed(pandas_metadata.get("index_columns", [])):
        if isinstance(index, dict):
            steps = range(index["start"], index["stop"], index["step"])
            if index["name"] is not None and len(steps) == len(table):
                column = pa.array(np.arange(steps.start, steps.stop, steps.step))
                table = table.add_column(0, str(index["name"]), column)
        elif index in table.column_names:
            column, table = table[index], table.drop_columns(index)
            name = re.sub(r"^__index_level_\d+__$", "", str(index))
            if name or not pa.types.is_integer(column.type):
                table = table.add_column(0, name, column)
    return table
