"""Where the table starts in a grid: its row of names, if it has one, and its first row of data."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import Indices, Mask
from ..table import ReadError
from .cells import PLAIN_NUMBER, as_mask, distinct
from .dates import is_date
from .grid import Grid
from .spelling import folded, is_gap, known_unit, split_number

HEAD_ROWS = 120
HEAD_CELLS = 40_000
EMPTY, GAP, WORD, NUMBER, DATE = range(5)
UNIT_LABEL = re.compile(r"[(\[].*[)\]]|units?|count|number|no\.|#|rooms?|dollars?|in .*|\W?1?000s?")
# Arrow's patterns never backtrack, and lack the syntax that forbids it.
WHOLE_CELL_NUMBER = "^" + re.sub(r"([+*])\+", r"\1", PLAIN_NUMBER.pattern) + "$"
RULE = re.compile(r"(?=.*(--|==))[-=+:_| ]++")  # a line drawn under the names


@dataclass(frozen=True, eq=False)
class Top:
    header: int | None  # rows are indexed from 0 here
    first_data: int
    figures: Mask  # the columns that hold numbers or dates
    anchor: int  # the one of them that is most often filled
    length: int  # how many cells a row of data usually has
    numbers_as_names: bool = False


def cell_type(cell: str) -> int:
    if not cell:
        return EMPTY
    if PLAIN_NUMBER.fullmatch(cell):
        return NUMBER
    if is_date(cell):
        return DATE
    if split_number(cell):
        return NUMBER
    return GAP if is_gap(cell) else WORD


def _has_unit(cell: str) -> bool:
    spelling = None if cell[-1:] in "0123456789" else split_number(cell)
    return spelling is not None and spelling.unit != ""


def _types_and_units(rows: list[list[str]]) -> tuple[Indices, Mask]:
    """Each cell's type, and whether it has a unit. Arrow picks out the plain numbers at once."""
    cells = pa.array(rows, pa.list_(pa.string())).flatten()
    other = pc.invert(pc.match_substring_regex(cells, WHOLE_CELL_NUMBER))
    spellings, codes = distinct(pa.chunked_array([cells.filter(other)]))
    types, with_unit = np.full(len(cells), NUMBER), np.zeros(len(cells), bool)
    places, others = as_mask(other), spellings.to_pylist()
    types[places] = np.array(list(map(cell_type, others)), int)[codes]
    with_unit[places] = np.array(list(map(_has_unit, others)), bool)[codes]
    return types.reshape(len(rows), -1), with_unit.reshape(len(rows), -1)


class Head:
    """The first rows of a grid, with each cell compared to the rest of its column."""

    def __init__(self, grid: Grid, start: int) -> None:
        count = max(20, min(HEAD_ROWS, HEAD_CELLS // grid.cells.num_columns))
        self.rows = grid.rows(start, start + count)
        self.lengths = grid.lengths[start : start + count]
        types, with_unit = _types_and_units(self.rows)
        self.types = types
        self.filled = (types != EMPTY).sum(axis=1)

        with_figures = (types >= NUMBER).any(axis=1)
        voters = np.flatnonzero(with_figures if with_figures.any() else self.filled)
        # A row with a stray separator has its cells under the wrong columns, so it gets no vote.
        usual_length = np.bincount(self.lengths[self.filled > 1], minlength=1).argmax()
        if 2 * (fitting := self.lengths[voters] == usual_length).sum() > len(voters):
            voters = voters[fitting]
        if len(voters) > 2:  # the first may be a row of names with a year in it
            voters = voters[1:]
        self.width = int(np.percentile(self.filled[voters], 75, method="higher"))
        self.length = int(np.bincount(self.lengths[voters]).argmax())
        # Narrow rows are titles and notes, which say nothing about the columns.
        body = types[voters[2 * self.filled[voters] >= self.width]]
        words, numbers, dates = ((body == kind).sum(axis=0) for kind in (WORD, NUMBER, DATE))
        self.figures = numbers + dates > words
        # Of equals, the last: a heading in the first column then leaves it empty.
        self.anchor = int(np.argsort((numbers + dates) * self.figures, kind="stable")[-1])
        if not self.figures.any():
            self.anchor = 0
        usual = np.where(dates > numbers, DATE, NUMBER)
        # "2 bed" or "10%" above bare numbers is a name.
        fits = (types == usual) & ~(with_unit & ~with_unit[voters].any(axis=0))
        self.values = (fits & self.figures).sum(axis=1)
        self.labels = ((types >= WORD) & ~fits & self.figures).sum(axis=1)
        self.words = (types == WORD).sum(axis=1)

    def is_data(self, row: int) -> bool:
        return bool(self.values[row] > self.labels[row]) and not self.is_remark(row)

    def is_remark(self, row: int) -> bool:
        """A comment, Excel's separator line, or a detail such as 'Exported:'."""
        return self.rows[row][0].startswith(("# ", "sep=")) or is_detail(self.rows[row])

    def could_name(self, row: int) -> bool:
        filled = self.filled[row]
        wide = filled >= max(min(2, self.width), self.width / 2)
        # A lone name beside an unnamed index column.
        wide |= filled == 1 and self.width == 2 and self.rows[row][0] == ""
        if self.rows[row][0].startswith("sep=") or is_rule(self.rows[row]):
            return False
        if is_detail(self.rows[row]) and (filled < self.width or self.words[row] < filled):
            return False
        if not self.figures.any() or self.words[row] == filled > self.width:
            return bool(wide)
        return bool(wide and self.labels[row] >= max(1, self.values[row]))

    def is_units(self, row: int) -> bool:
        if self.values[row] and not self.words[row]:
            return False
        cells = [folded(cell) for cell in self.rows[row] if not is_gap(cell)]
        units = sum(bool(known_unit(cell) or UNIT_LABEL.fullmatch(cell)) for cell in cells)
        only_units = units == len(cells) and bool(self.words[row])  # "$1000" is also a number
        return only_units or (not self.values[row] and 2 * units > len(cells))

    def continues_header(self, row: int) -> bool:
        """Units, a second line of names, or a rule."""
        second_names = not self.values[row] and self.labels[row] >= 2
        no_units = set(self.rows[row]) - {""} == {"-"}
        return bool(second_names) or no_units or self.is_units(row) or is_rule(self.rows[row])


def is_detail(row: list[str]) -> bool:
    """A label and its value, such as "Rows:" and 545."""
    if not row[0].endswith(":"):
        return False
    rest = list(filter(None, row[1:]))
    return len(rest) < 2 and not any(cell.endswith(":") for cell in rest)


def is_rule(row: list[str]) -> bool:
    return any(row) and all(RULE.fullmatch(cell) and len(cell) > 2 for cell in row if cell)


def find_top(grid: Grid, header_row: int | None) -> Top:
    """`header_row` is the user's choice, counted from 1, or 0 for none."""
    if header_row is not None and not 0 <= header_row <= len(grid.cells):
        raise ReadError(
            f"There is no row {header_row:,} to take the names from. "
            f"Choose a row from 1 to {len(grid.cells):,}, or 0 for no header."
        )
    start = _first_filled(grid, header_row - 1 if header_row else 0)
    head = Head(grid, start)
    numbers_as_names = False
    if header_row is None:
        header = _row_of_names(head, latest_wins=grid.delimiter == " ")
        first = _first_wide(head)
        if header is None or header < first:
            numbers_as_names = _is_numbered_header(head, first, alone=header is None)
            header = first if numbers_as_names else header
    else:
        header = header_row - 1 - start if header_row else None

    if header is None:
        first = _first_wide(head, needs_values=header_row is None)
    else:
        first = max(header + 1, 0)
        for row in range(first, min(first + 3, len(head.rows) - 1)):
            if head.continues_header(row):
                first = row + 1
            elif head.filled[row]:
                break
    place = None if header is None else start + header
    return Top(place, start + first, head.figures, head.anchor, head.length, numbers_as_names)


def _first_filled(grid: Grid, start: int) -> int:
    for stop in (start + 20, len(grid.cells)):  # nearly always among the first few
        filled = np.zeros(len(grid.lengths[start:stop]), bool)
        for column in grid.columns:
            filled |= as_mask(pc.not_equal(pc.utf8_trim_whitespace(column[start:stop]), ""))
            if filled[:1].any():
                break
        if filled.any():
            return start + int(np.argmax(filled))
    raise ReadError("The table is empty. Choose another file, sheet or header row.")


def _first_wide(head: Head, needs_values: bool = True) -> int:
    """The first row that is not a title or a remark."""
    for row in range(len(head.rows)):
        valued = head.values[row] or not (needs_values and head.figures.any())
        wide = valued and 2 * head.filled[row] > head.width
        only_values = head.values[row] and not head.words[row] and not head.labels[row]
        if (wide or only_values) and not head.is_remark(row):
            return row
    return 0


def _row_of_names(head: Head, latest_wins: bool) -> int | None:
    """The best row that could hold names, between the table's start and its first row of data."""
    rows = range(len(head.rows))
    candidates = [row for row in rows if head.could_name(row)]
    data = [row for row in rows if head.is_data(row) and head.filled[row] >= head.width]
    start = max((row for row in candidates if _starts_afresh(head, row, data)), default=0)
    stop = min((row for row in data if row > start or not start), default=len(rows))
    return max(
        (row for row in candidates if start <= row < stop),
        key=lambda row: _merit_as_names(head, row, latest_wins),
        default=None,
    )


def _starts_afresh(head: Head, row: int, data: list[int]) -> bool:
    """Details of the export can look like data in a narrow table, until a fresh row of names."""
    if row == 0 or head.values[row]:
        return False
    above = sum(earlier < row for earlier in data)
    detail_above = not above and head.values[row - 1] and head.labels[row] > 1
    apart = detail_above or not head.filled[row - 1]
    widest = head.filled[row] >= head.filled[:row].max()
    fresh = head.rows[row] not in head.rows[:row] and not head.is_units(row)
    most_data_below = above < min(6, len(data) - above)
    is_followed = head.filled[row + 1 : row + 3].any()
    return bool(apart and widest and fresh and most_data_below and is_followed)


def _merit_as_names(head: Head, row: int, latest_wins: bool) -> tuple[int, ...]:
    """What speaks for the row, the weightiest first."""
    cells = head.rows[row]
    overflows = latest_wins and any(cells[head.length :])
    names = len(set(filter(None, cells))) if head.figures.any() else head.filled[row]
    return (
        not overflows,
        not head.values[row] or head.labels[row] > head.values[row],
        not (any(head.filled[:row] >= head.filled[row]) and head.is_units(row)),
        not (head.is_remark(row) and (cells[0].endswith(":") or any(cells[head.length :]))),
        names,
        not head.is_remark(row),
        row if latest_wins or head.filled[row] < head.width else -row,
    )


def _is_numbered_header(head: Head, row: int, alone: bool) -> bool:
    """Whether the row's numbers are years or 0, 1, 2…, above numbers of quite another sort."""
    columns = np.flatnonzero(head.types[row] == NUMBER).tolist()
    cells = [head.rows[row][column] for column in columns]
    below = [later[column] for later in head.rows[row + 1 :] for column in columns if later[column]]
    if not cells or not below or not all(re.fullmatch(r"[0-9]{1,4}", cell) for cell in cells):
        return False
    names = np.array(list(map(int, cells)))
    steps = np.diff(names)
    years = bool(((names >= 1900) & (names <= 2100)).all())
    if years:
        in_order = (steps > 0).all() or (steps < 0).all()
        ordered = bool(in_order and (len(names) > 1 or head.labels[row]))
    else:
        enough = len(names) >= (2 if names[0] == 0 else 3)
        ordered = bool(alone and enough and steps[0] > 0 and (steps == steps[0]).all())
    reach = 200 if years else np.ptp(names) + 3
    low, high = names.min() - reach, names.max() + reach
    alike = sum(bool(re.fullmatch("[0-9]{1,4}", c)) and low <= int(c) <= high for c in below)
    counts_from_zero = len(names) >= 4 and np.array_equal(names, np.arange(len(names)))
    return ordered and (alike < len(below) / 10 or counts_from_zero)
