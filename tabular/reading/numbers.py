"""A column's number format, decided once, and its cells as numbers."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import Floats
from ..table import DecimalMark
from .cells import BLOCK_ROWS, SAMPLE_SIZE, Column, as_floats, as_mask, distinct, may_contain
from .spelling import DIGITS, MARKS, split_number
from .units import NO_UNIT, Unit, share_and_unit

TWO_WAY = (
    r"^\D*[1-9]\d{0,2}[.,]\d{3}($|[^\deE]|[eE][^-+\d])"  # 1.282 is about one, or about a thousand
)
EITHER_WAY = re.compile(TWO_WAY)
AROUND_DIGITS = re.compile(r"([^-+0-9.,(−–]*)-?[0-9](?:[0-9.,'\s]*[0-9])?(.*)", re.S)


@dataclass(frozen=True)
class NumberStyle:
    """What a column's own cells say about its numbers."""

    share: float  # of the sampled cells other than gaps, those that look like numbers
    unit: Unit = NO_UNIT
    mark: DecimalMark | None = None  # None where the cells do not settle it
    two_way: str | None = None  # then, a cell whose value depends on it


PLAIN, PLAIN_WITH_POINT = NumberStyle(1.0), NumberStyle(1.0, mark=".")


def number_style(column: Column) -> NumberStyle:
    if not column.is_text and not column.is_dated:
        return PLAIN
    if column.stored is None and column.numbers is not None:  # most columns, and quickly settled
        if any("." in cell and not EITHER_WAY.match(cell) for cell in column.first):
            return PLAIN_WITH_POINT
        if not may_contain(column.cells, "."):
            return PLAIN
    share, unit = (1.0, NO_UNIT) if column.is_plain else share_and_unit(column.sample)
    if share == 0:
        return NumberStyle(share)
    typed = column
    if column.stored is not None:  # stored numbers say nothing about how the others were typed
        typed = Column(column.name, column.cells.filter(np.isnan(column.stored)))
    mark = _settled_mark(typed.sample, unit, enough=1 if column.is_plain else 50)
    two_way = None
    if mark is None and may_contain(typed.cells, ".,"):
        marked = typed.cells.filter(pc.match_substring_regex(typed.cells, r"[.,]\d"))
        either = pc.match_substring_regex(marked, TWO_WAY)
        mark = _settled_mark(marked.filter(pc.invert(either))[:SAMPLE_SIZE].to_pylist(), unit)
        examples = marked.filter(either)[:SAMPLE_SIZE].to_pylist()
        two_way = None if mark else next(filter(split_number, examples), None)
    return NumberStyle(share, unit, mark, two_way)


def _settled_mark(cells: list[str], unit: Unit, enough: int = 50) -> DecimalMark | None:
    """The mark that most cells need, of those that can be read in only one way."""
    votes: Counter[DecimalMark] = Counter()
    for cell in cells:
        if ("." in cell or "," in cell) and (spelling := unit.spelling(cell)):
            fitting = [mark for mark in MARKS if spelling.fits(mark)]
            votes.update(fitting if len(fitting) == 1 else [])
            if votes.total() >= enough:
                break
    return max(MARKS, key=votes.__getitem__) if votes else None


def read_numbers(column: Column, style: NumberStyle, mark: DecimalMark) -> Floats:
    """Each cell's value, correctly rounded, or NaN."""
    values = column.numbers
    if values is None or (mark == "," and column.is_text and may_contain(column.cells, ".")):
        values = _read_cells(column, style, mark)
    if column.stored is not None:
        values = np.where(np.isnan(column.stored), values, column.stored)
    values[np.isinf(values)] = np.nan
    return values


def _read_cells(column: Column, style: NumberStyle, mark: DecimalMark) -> Floats:
    """Arrow converts the cells that are written in the column's usual way, and Python the rest."""
    surroundings: tuple[str, str] | None = ("", "")
    if not column.is_plain:
        surroundings = _usual_surroundings(column.sample, style.unit, mark)

    def read_block(cells: pa.ChunkedArray) -> Floats:
        if column.is_plain and (mark == "." or not may_contain(cells, ".")):
            with suppress(pa.ArrowInvalid):  # raised by an odd cell that the sample missed
                return as_floats(cells)
        block = (
            _read_usual(cells, *surroundings, mark) if surroundings else np.full(len(cells), np.nan)
        )
        rest = np.isnan(block)
        if rest.any():
            spellings, codes = distinct(cells.filter(rest))
            others = [_read_one(cell, style.unit, mark) for cell in spellings.to_pylist()]
            block[rest] = np.array(others)[codes]
        return block

    # Block by block, so that the working copies stay small.
    values = np.empty(len(column.cells))
    for start in range(0, len(values), BLOCK_ROWS):
        values[start : start + BLOCK_ROWS] = read_block(column.cells.slice(start, BLOCK_ROWS))
    return values


def _read_one(cell: str, unit: Unit, mark: DecimalMark) -> float:
    spelling = unit.spelling(cell)
    return math.nan if spelling is None else spelling.value(mark)


def _read_usual(cells: pa.ChunkedArray, before: str, after: str, mark: DecimalMark) -> Floats:
    """The cells that have this text before and after their digits; NaN for the others."""
    for space in "\u00a0\u202f":
        if may_contain(cells, space):
            cells = pc.replace_substring(cells, space, " ")
            before, after = before.replace(space, " "), after.replace(space, " ")
    scientific = rf"\d+([{mark}]\d+)?[eE][-+]?\d+"
    pattern = rf"^\Q{before}\E-?({DIGITS[mark]}|{scientific})\Q{after}\E$"
    usual = pc.match_substring_regex(cells, pattern)
    if before or after:
        stop = -len(after.encode()) or np.iinfo(np.int32).max
        cells = pc.binary_slice(cells.cast(pa.binary()), len(before.encode()), stop)
    for grouping in " '" + ("," if mark == "." else "."):
        if may_contain(cells, grouping):
            cells = pc.replace_substring(cells, grouping, "")
    if mark == "," and may_contain(cells, ","):
        cells = pc.replace_substring(cells, ",", ".")
    return _cast(cells, usual)


def _usual_surroundings(sample: list[str], unit: Unit, mark: DecimalMark) -> tuple[str, str] | None:
    matches = filter(None, map(AROUND_DIGITS.fullmatch, sample))
    for (before, after), _ in Counter((m[1], m[2]) for m in matches).most_common(1):
        # They must leave the value alone, which "k" or a trailing minus does not.
        harmless = _read_one(f"{before}1{after}", unit, mark) == 1
        if harmless and "\\" not in after and not after.startswith(("e", "E")):
            return before, after
    return None if unit.required else ("", "")


def _cast(cells: pa.ChunkedArray, wanted: pa.ChunkedArray) -> Floats:
    if pc.all(wanted).as_py():
        return as_floats(cells)
    values = np.full(len(cells), np.nan)
    values[as_mask(wanted)] = as_floats(cells.filter(wanted))
    return values
