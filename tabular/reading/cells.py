"""One column of the table, still as text, and the quick ways to look at it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import Floats, Indices, Mask, lazy
from .spelling import is_gap

FIRST_CELLS, SAMPLE_SIZE = 8, 300
TEXT = pa.string()
NO_TEXT = pa.scalar(None, TEXT)
USUAL_GAPS = {"", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "?", "-"}
GAPS = pc.SetLookupOptions(pa.array(list(USUAL_GAPS)))
BLOCK_ROWS = 65_536
PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    content: pa.ChunkedArray  # text, or numbers or dates if the file's columns have types
    stored: Floats | None = None  # a workbook's own numbers, NaN where a cell is not one

    def __len__(self) -> int:
        return len(self.content)

    def called(self, name: str) -> "Column":
        """The same column, with all that has been worked out about it."""
        renamed = Column(name, self.content, self.stored)
        vars(renamed).update(vars(self), name=name)
        return renamed

    @lazy
    def is_text(self) -> bool:
        return bool(self.content.type == TEXT)

    @lazy
    def is_dated(self) -> bool:
        return bool(pa.types.is_temporal(self.content.type))

    @lazy
    def cells(self) -> pa.ChunkedArray:
        """Writing values out costs far more than reading them did, and is seldom needed."""
        return as_text(self.content)

    @lazy
    def first(self) -> list[str]:
        """Those of the first few cells that are not empty. They answer most questions."""
        return list(filter(None, as_text(self.content.slice(0, FIRST_CELLS)).to_pylist()))

    @lazy
    def starts_plainly(self) -> bool:
        return all(map(PLAIN_NUMBER.fullmatch, set(self.first) - USUAL_GAPS))

    @lazy
    def numbers(self) -> Floats | None:
        """The values, if every cell is a usual gap, or a number as a program writes it."""
        if not self.is_text:
            return None if self.is_dated else as_floats(self.content)
        if self.starts_plainly:
            with suppress(pa.ArrowInvalid):
                return as_floats(self.cells)
        return None

    @lazy
    def is_empty(self) -> bool:
        if self.is_text or self.numbers is None:
            return not any(map(PLAIN_NUMBER.fullmatch, self.first)) and self.all_are(is_gap)
        return not np.isfinite(self.numbers).any()

    @lazy
    def sample(self) -> list[str]:
        """Cells that are not empty, from all over the column."""
        cells = self.cells
        filled = pc.not_equal(cells, "")
        if not pc.all(filled).as_py():
            cells = cells.filter(filled)
        if len(cells) <= SAMPLE_SIZE:
            return list(cells.to_pylist())
        # Random places, since evenly spaced ones can fall in step with a pattern in the rows.
        places = np.sort(np.random.default_rng(0).choice(len(cells), SAMPLE_SIZE, replace=False))
        if len(cells) < 100 * SAMPLE_SIZE:
            return list(cells.take(places).to_pylist())
        return [cells[place].as_py() for place in places.tolist()]  # take() would join the chunks

    @lazy
    def is_plain(self) -> bool:
        """Whether the sample holds only numbers as a program writes them."""
        return self.numbers is not None or all(map(PLAIN_NUMBER.fullmatch, self.sample))

    @lazy
    def distinct(self) -> tuple[pa.Array, Indices]:
        return distinct(self.cells)

    def all_are(self, test: Callable[[str], bool]) -> bool:
        """Whether every cell that is not empty passes. The first few usually say no at once."""
        return (
            all(map(test, self.first))
            and all(map(test, self.sample))
            and all(map(test, filter(None, each(self.distinct[0]))))
        )


def convert_together(columns: list[Column]) -> None:
    """Work out `numbers` for short columns end to end, since a call costs more than their cells."""
    count = BLOCK_ROWS // len(columns[0])
    likely = [column for column in columns if column.is_text and column.starts_plainly]
    for start in range(0, len(likely), count) if count > 1 else ():
        group = likely[start : start + count]
        joined = pa.concat_arrays([chunk for column in group for chunk in column.cells.chunks])
        with suppress(pa.ArrowInvalid):  # then each is tried alone
            values = as_floats(pa.chunked_array([joined])).reshape(len(group), -1)
            for column, own in zip(group, values, strict=True):
                vars(column)["numbers"] = own


def as_floats(cells: pa.ChunkedArray) -> Floats:
    """The usual gaps become NaN. Any other cell that is no plain number raises `ArrowInvalid`."""
    try:
        if len(cells) > 10 * SAMPLE_SIZE:  # a cast that fails goes on to the end, and slowly
            _cast(cells.slice(0, SAMPLE_SIZE).chunks)
        return _cast(cells.chunks)
    except pa.ArrowInvalid:
        return _cast(pc.if_else(pc.is_in(c, options=GAPS), NO_TEXT, c) for c in cells.chunks)


def _cast(chunks: Iterable[pa.Array]) -> Floats:
    floats = [chunk.cast(pa.float64(), safe=False).to_numpy(False) for chunk in chunks]
    return np.concatenate(floats or [np.empty(0)])


def as_text(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if values.type == TEXT:
        return values
    if pa.types.is_floating(values.type):
        values = pc.if_else(pc.is_nan(values), None, values)
        with suppress(pa.ArrowInvalid):  # Arrow would write a long id with an exponent
            values = values.cast(pa.int64())
    return values.cast(TEXT).fill_null("")


def distinct(cells: pa.ChunkedArray) -> tuple[pa.Array, Indices]:
    """The different spellings, and for each cell the index of its own."""
    encoded = cells.dictionary_encode().combine_chunks()
    return encoded.dictionary, encoded.indices.to_numpy()


def each(cells: pa.Array) -> Iterator[str]:
    """The cells in turn. Converting millions in one call would hold up every other thread."""
    for start in range(0, len(cells), BLOCK_ROWS):
        yield from cells.slice(start, BLOCK_ROWS).to_pylist()


def as_mask(flags: pa.ChunkedArray) -> Mask:
    return np.array(flags.to_numpy(zero_copy_only=False), bool)


def may_contain(cells: pa.ChunkedArray, characters: str) -> bool:
    """A fast look at the raw bytes."""
    texts = (_raw_bytes(chunk) for chunk in cells.chunks if len(chunk))
    return any(character.encode() in text for text in texts for character in characters)


def _raw_bytes(cells: pa.Array) -> bytes:
    _, offsets, text = cells.buffers()
    ends = memoryview(offsets).cast("i")
    return bytes(memoryview(text)[ends[cells.offset] : ends[cells.offset + len(cells)]])
