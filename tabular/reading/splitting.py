"""Delimited text becomes columns of cells, even where its rows differ in length."""

import re
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..engine import MAX_COLUMNS, Indices, InputError
from .cells import BLOCK_ROWS
from .grid import SPARE_CELLS, affordable_cells, check_size

BLOCK_BYTES = 1024 * 1024
BLOCK_BYTES_PER_COLUMN = 8 * 1024  # or a wide table is cut into a great many tiny arrays


@dataclass
class RaggedRows:
    """The rows that Arrow sets aside, as it wants all of one length."""

    places: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def add(self, row: arrow_csv.InvalidRow) -> str:
        self.places.append(row.number - 1)
        self.lengths.append(row.actual_columns)
        self.texts.append(row.text)
        return "skip"


def split_rows(data: bytes, delimiter: str, width: int) -> tuple[pa.Table, Indices, list[int]]:
    """The cells, each row's length, and the rows that have text past the last column."""
    block_bytes = max(BLOCK_BYTES, BLOCK_BYTES_PER_COLUMN * width)
    try:
        cells = _parse(data, delimiter, width, block_bytes)
        return cells, np.full(len(cells), width), []
    except pa.ArrowInvalid:
        cells, ragged = _parse_any(data, delimiter, width, block_bytes)

    lengths = np.full(len(cells) + len(ragged.places), width)
    lengths[ragged.places] = ragged.lengths
    widest = _columns_to_keep(lengths, width)
    check_size(len(lengths), widest)
    refitted, overlong = _refit(ragged, delimiter, widest)
    blank = pa.repeat("", len(cells))
    cells = pa.table(cells.columns + [blank] * (widest - width), _names(widest))
    cells = pa.concat_tables([cells, *refitted])
    if len(cells) != len(lengths):
        raise pa.ArrowInvalid("a quote swallowed rows")
    file_order = np.argsort(np.argsort(lengths != width, kind="stable"), kind="stable")
    return cells.take(file_order), np.minimum(lengths, widest), overlong


def check_density(rows: int, width: int, separators: int) -> None:
    """Arrow gives a blank line a full row of cells, and a short row is padded to one."""
    if rows * width > affordable_cells(rows + separators):
        raise InputError(
            f"The table has {width:,} columns, but nearly all of its {rows:,} lines are blank or "
            "far shorter. Delete those lines."
        )


def _columns_to_keep(lengths: Indices, width: int) -> int:
    """As many as the longest row has, unless padding every row to that costs too much."""
    affordable = max(SPARE_CELLS, 3 * int(lengths.sum())) // len(lengths)
    return int(lengths[lengths <= min(affordable, MAX_COLUMNS)].max(initial=width))


def _refit(ragged: RaggedRows, delimiter: str, width: int) -> tuple[list[pa.Table], list[int]]:
    """The rows padded or cut to the width, and the places of those that lost text by it."""
    mark = re.escape(delimiter)
    cell = rf'(?:"(?:[^"]++|"")*+")?+[^{mark}]*+'
    first_cells = re.compile(rf"{cell}(?:{mark}{cell}){{{width - 1}}}")
    overlong = []

    def refitted(place: int, length: int, text: str) -> str:
        if length > width and (kept := first_cells.match(text)):
            if text[kept.end() :].strip(delimiter + ' "'):
                overlong.append(place)
            return kept[0] + "\n"
        return text + delimiter * (width - length) + "\n"

    lines = map(refitted, ragged.places, ragged.lengths, ragged.texts)
    tables = []
    while block := "".join(islice(lines, BLOCK_ROWS)).encode():
        tables.append(_parse(block, delimiter, width, len(block)))
    return tables, overlong


def _parse_any(
    data: bytes, delimiter: str, width: int, block_bytes: int
) -> tuple[pa.Table, RaggedRows]:
    """The rows of `width` cells, and the others. Arrow's blocks grow until the longest row fits."""
    while True:
        ragged = RaggedRows()
        try:
            return _parse(data, delimiter, width, block_bytes, ragged), ragged
        except pa.ArrowInvalid:
            if block_bytes >= len(data):
                raise
            block_bytes *= 8


def _parse(
    data: bytes, delimiter: str, width: int, block_bytes: int, ragged: RaggedRows | None = None
) -> pa.Table:
    """Rows of `width` cells. Any other row is an error, or is set aside in `ragged`."""
    names = _names(width)
    return arrow_csv.read_csv(
        pa.BufferReader(data),
        # Arrow numbers the rows only when it reads on one thread.
        arrow_csv.ReadOptions(
            column_names=names, block_size=block_bytes, use_threads=ragged is None
        ),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in data,
            ignore_empty_lines=False,
            invalid_row_handler=None if ragged is None else ragged.add,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )


def _names(width: int) -> list[str]:
    return [str(index) for index in range(width)]
