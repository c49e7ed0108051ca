"""One column of the table, still as text, and the quick ways to look at it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import Floats, Indices, Mask, lazy

SAMPLE_SIZE = 300
BLOCK_ROWS = 65_536
PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pa.ChunkedArray
    stored: Floats | None = None  # a workbook's own numbers, NaN where a cell is not one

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
        return all(map(PLAIN_NUMBER.fullmatch, self.sample))

    @lazy
    def distinct(self) -> tuple[pa.Array, Indices]:
        return distinct(self.cells)

    def all_are(self, test: Callable[[str], bool]) -> bool:
        """Whether every cell that is not empty passes. The first few usually say no at once."""
        first = self.cells[:5].to_pylist()
        return (
            all(map(test, filter(None, first)))
            and all(map(test, self.sample))
            and all(map(test, filter(None, each(self.distinct[0]))))
        )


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
    start, stop = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
    return bytes(text[start:stop].to_pybytes())
