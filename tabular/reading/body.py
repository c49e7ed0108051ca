"""Which rows under the header are data, and not blanks, repeated names, totals or footnotes."""

import re
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.errors import InputError

from .cells import Column, as_mask
from .grid import Grid, Indexes, Mask
from .header import NUMBER, WORD, Top, cell_type, is_rule
from .numbers import number_style, read_numbers
from .spelling import folded
from .wording import quoted, rows_named

TAIL_ROWS = 30
MOST_BLOCKS = 20
TOTALS = ["total", "totals", "subtotal", "grand total", "summe", "gesamt", "totaal", "totale"]
SUMMARY = re.compile(
    rf"({'|'.join(TOTALS)}|sum|average|avg|mean|median|min|max|minimum|maximum|count|std|insgesamt"
    r"|mittelwert|durchschnitt|moyenne|somme|suma|soma|média|promedio|итого|合计|合計)"
    r"[.:]?(?P<more> ?\(.*\)| .*)?"
)
FOOTNOTE = re.compile(r"[*#(©†`\x1a].*|.*:.*|(\S+ ){4,}.*|(source|note)s?\b.*", re.I | re.S)


def data_rows(grid: Grid, top: Top) -> tuple[Mask, list[str]]:
    """A mask over the grid's rows, and notes on those that were left out."""
    keep = np.arange(len(grid.cells)) >= top.first_data
    blank, remarks, repeats, subtotals = _interruptions(grid, top)
    for rows in (blank, remarks, repeats, subtotals):
        keep[rows] = False
    second_table = _second_table(grid, top, blank)
    if second_table is not None:
        keep[second_table:] = False
    footer = _footer(grid, top, keep)
    keep[footer] = False
    misfits = _misfits(grid, top, keep)
    keep[misfits] = False
    total = _unlabelled_total(grid, top, keep)
    keep[total] = False

    reasons: list[tuple[Indexes | list[int], str]] = [
        (repeats, "a repeat of the column names"),
        (sorted([*remarks, *subtotals, *footer, *total]), "totals or notes, not data"),
        (misfits, "a number of cells that does not fit the columns"),
    ]
    notes = [f"Left out {rows_named(rows)}: {reason}." for rows, reason in reasons if len(rows)]
    if second_table is not None:
        notes.append(f"Left out a second table, which starts at {rows_named([second_table])}.")
    short = np.flatnonzero(keep & (grid.lengths < top.length))
    if len(short):
        notes.append(f"Cells missing from the end of {rows_named(short)} were taken as gaps.")
    return keep, notes


def _interruptions(grid: Grid, top: Top) -> tuple[Indexes, Indexes, Indexes, Indexes]:
    """Blank rows, remarks, repeated headers and subtotals, wherever they are."""
    names = grid.rows(top.header, top.header + 1)[0] if top.header is not None else None
    # Each is recognised in the first column or the anchor, so other rows cost almost nothing.
    first, anchor = grid.cells[0], pc.ascii_trim_whitespace(grid.cells[top.anchor])
    suspect = pc.or_(pc.equal(anchor, ""), pc.starts_with(first, "#"))
    if names:
        suspect = pc.or_(suspect, pc.equal(anchor, names[top.anchor]))
    suspect = as_mask(pc.or_(suspect, _says_total(first)))
    suspect |= grid.lengths == 1
    suspect[: top.first_data] = False
    rows = np.flatnonzero(suspect)
    if not len(rows):
        return rows, rows, rows, rows

    cells = [pc.utf8_trim_whitespace(column) for column in grid.cells.filter(suspect).columns]
    filled = sum(as_mask(pc.not_equal(column, "")).astype(np.int16) for column in cells)
    repeat = np.full(len(rows), names is not None)
    for column, name in zip(cells, names or [], strict=False):
        repeat &= as_mask(pc.equal(column, name))
    remark = np.zeros(len(rows), bool)
    if top.length > 1:
        lone = (filled == 1) & as_mask(pc.not_equal(cells[0], ""))
        wordy = as_mask(pc.match_substring_regex(cells[0], r"^\PN*\pL{3}|^#"))
        remark = lone & wordy & (top.figures[0] | (grid.lengths[rows] == 1))
        comment = r"^#(\s|$|\pL+(\s|:|$))" if top.figures[0] else r"^#\s\D"
        remark |= as_mask(pc.match_substring_regex(cells[0], comment))
    subtotal = as_mask(_says_total(cells[0])) & (top.length > 1)
    return rows[filled == 0], rows[remark & ~repeat & ~subtotal], rows[repeat], rows[subtotal]


def _says_total(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """A bare "Total", or "North Total" as a spreadsheet labels its subtotals."""
    totals = [style(total) for total in TOTALS for style in (str, str.title, str.upper)]
    return pc.or_(pc.is_in(cells, pa.array(totals)), pc.ends_with(cells, " Total"))


def _second_table(grid: Grid, top: Top, blank: Indexes) -> int | None:
    """Where a blank row is followed by other names, over what were columns of numbers."""
    if top.header is None:
        return None
    names = set(map(folded, grid.rows(top.header, top.header + 1)[0]))
    starts = blank[np.diff(blank, append=-1) != 1] + 1
    for start in starts[starts > top.first_data + 1][:MOST_BLOCKS].tolist():
        rows = grid.rows(start, start + 3)
        for row, below in pairwise(rows):  # the names may have a title above them
            words = [cell_type(cell) == WORD for cell in row]
            if any(cell_type(cell) >= NUMBER for cell in row):
                break
            other_names = top.figures[words].sum() > 1 and not set(map(folded, row)) <= names
            if other_names and any(cell_type(cell) >= NUMBER for cell in below):
                return int(start)
    return None


def _footer(grid: Grid, top: Top, keep: Mask) -> list[int]:
    """The run of totals and footnotes that ends the table."""
    kept = np.flatnonzero(keep)
    footer: list[int] = []
    for index in kept[1:][-TAIL_ROWS:][::-1].tolist():
        row = grid.rows(index, index + 1)[0]
        apart = not keep[index - 1] or grid.lengths[index] < top.length
        if any(row) and not (_is_summary(row, top) or _is_footnote(row, top, apart)):
            break
        footer.append(index)
    return footer


def _is_summary(row: list[str], top: Top) -> bool:
    words = [(column, cell) for column, cell in enumerate(row) if cell_type(cell) == WORD]
    if not words or not top.figures.any():
        return False
    column, label = words[0]
    match = SUMMARY.fullmatch(folded(label))
    if match is None or len(words) > 1:
        return False
    # "Average" is also a grade and "Total Homes" an agent, in rows that are otherwise complete.
    out_of_place = bool(top.figures[column]) or not all(row[: top.length])
    return folded(label).rstrip(":") in TOTALS or (out_of_place and not any(row[:column]))


def _is_footnote(row: list[str], top: Top, apart: bool) -> bool:
    filled = [(column, cell) for column, cell in enumerate(row) if cell]
    column, first = filled[0]
    if is_rule(row) or first.startswith(("```", "\x1a")):
        return True
    if cell_type(first) != WORD or top.length == 1:
        return False
    prose = FOOTNOTE.fullmatch(first) is not None
    if any(cell_type(cell) >= NUMBER and top.figures[place] for place, cell in filled):
        labelled = first.endswith(":") or (apart and (prose or top.figures[column]))
        return bool(
            labelled and (len(filled) == 2 < top.length or (prose and apart))
        )  # such as "Rows:, 545"
    if not top.figures.any():
        return len(filled) == 1 and prose
    narrow = len(filled) <= top.length / 2
    return bool((prose and (narrow or top.figures[column])) or (narrow and apart))


def _misfits(grid: Grid, top: Top, keep: Mask) -> Indexes:
    """Rows whose cells cannot be placed, as when a comma in an address is not quoted."""
    length = max(top.length, 0 if top.header is None else int(grid.lengths[top.header]))
    misfit = np.zeros(len(keep), bool)
    for column in grid.cells.columns[length:]:
        misfit |= as_mask(pc.not_equal(pc.utf8_trim_whitespace(column), ""))
    if grid.delimiter == " ":  # nothing marks the place of a missing cell
        misfit |= grid.lengths < top.length
    rows = np.flatnonzero(misfit & keep)
    if len(rows) > max(1, keep.sum() / 5):
        example = quoted(" ".join(grid.rows(rows[0], rows[0] + 1)[0]))
        raise InputError(
            f"Many rows do not have the table's {length:,} cells, starting with "
            f"{rows_named(rows[:1])} ({example}). Put quotes around cells that contain the "
            "separator, or save the table as xlsx."
        )
    return rows


def _unlabelled_total(grid: Grid, top: Top, keep: Mask) -> list[int]:
    """The last row, if it holds the sums of the columns above it."""
    count = int(keep.sum())
    if count < 4:
        return []
    last = len(keep) - 1 - int(np.argmax(keep[::-1]))
    before, row = grid.rows(last - 1, last + 1)
    places = [place for place in np.flatnonzero(top.figures) if cell_type(row[place]) == NUMBER]
    incomplete = any(above and not cell for above, cell in zip(before, row, strict=True))
    if not incomplete and count < 7:  # 1, 2, 3, 6 may well be data
        return []
    needed = 1 if incomplete and len(places) == 1 else max(2, len(places) // 2)
    recent = slice(max(0, last - 20), last + 1)
    sums = 0
    for tried, place in enumerate(places[:20]):
        if sums + len(places[:20]) - tried < min(needed, 10):
            break
        cells = grid.cells[int(place)]
        # The last few rows rule out nearly every column without reading all of it.
        if _excess(cells[recent].filter(keep[recent])) > -1e-3:
            sums += abs(_excess(cells.filter(keep))) < 1e-6
    return [last] if sums >= min(needed, 10) else []


def _excess(cells: pa.ChunkedArray) -> float:
    """By what share the last number exceeds the sum of the others; -1 if that means nothing."""
    column = Column("", cells)
    style = number_style(column)
    values = read_numbers(column, style, style.mark or ".")
    with suppress(FloatingPointError), np.errstate(all="raise"):
        if np.count_nonzero(np.nan_to_num(values[:-1])) >= 3:
            return float(values[-1] / np.nansum(values[:-1]) - 1)
    return -1.0
