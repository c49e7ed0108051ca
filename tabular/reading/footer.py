"""The totals, averages and footnotes that people put under a table."""

import re
from itertools import islice

import numpy as np

from ..engine import Floats, Mask
from .cells import Column
from .grid import Grid
from .header import NUMBER, WORD, Top, cell_type, is_detail, is_rule
from .numbers import number_style, read_numbers
from .spelling import folded

TAIL_ROWS, MOST_COLUMNS = 30, 12
TOTALS = ["total", "totals", "subtotal", "grand total", "summe", "gesamt", "totaal", "totale"]
SUMMARY = re.compile(
    rf"({'|'.join(TOTALS)}|sum|average|avg|mean|median|min|max|minimum|maximum|count|std|insgesamt"
    r"|mittelwert|durchschnitt|moyenne|somme|suma|soma|média|promedio|итого|合计|合計)"
    r"[.:]?(?P<more> ?\(.*\)| .*)?"
)
FOOTNOTE = re.compile(r"[*#(©†`\x1a].*|[^:]*+:.*|(\S++ ){4}.*|(source|note)s?\b.*", re.I | re.S)


def footer_rows(grid: Grid, top: Top, keep: Mask) -> list[int]:
    """The run of summaries and footnotes that ends the table."""
    sure: list[int] = []
    doubtful: list[int] = []  # "Average" is also a grade, and "Max" an owner
    rows = np.flatnonzero(keep)
    labels_have_colons = any(grid.cells[0][row].as_py().strip().endswith(":") for row in rows[:1])
    for index in rows[1:][-TAIL_ROWS:][::-1].tolist():
        _, row = grid.rows(index - 1, index + 1)  # the one above is wanted next
        apart = not keep[index - 1] or grid.lengths[index] < top.length
        label = _summary_label(row, top)
        detail = is_detail(row) and not labels_have_colons
        if label is None and any(row) and not detail and not _is_footnote(row, top, apart):
            break
        certain = label is None or top.figures[label] or folded(row[label]).rstrip(":") in TOTALS
        (sure if certain else doubtful).append(index)
    # Arithmetic decides: the footer starts at the first row that sums up the rows above it.
    above = keep.copy()
    above[sure] = False
    for index in doubtful[::-1]:
        if _summarises(grid, top, above, index, labelled=True):
            return sure + [later for later in doubtful if later >= index]
    return sure


def unlabelled_summary(grid: Grid, top: Top, keep: Mask) -> list[int]:
    """The last row, if it holds the sums or the means of the columns above it."""
    if keep.sum() < 4:
        return []
    last = len(keep) - 1 - int(np.argmax(keep[::-1]))
    return [last] if _summarises(grid, top, keep, last, labelled=False) else []


def _summary_label(row: list[str], top: Top) -> int | None:
    """The place of the row's only word, if that is one such as "Total" or "Mean"."""
    words = [place for place, cell in enumerate(row) if cell_type(cell) == WORD]
    if len(words) == 1 and top.figures.any() and SUMMARY.fullmatch(folded(row[words[0]])):
        return words[0]
    return None


def _summarises(grid: Grid, top: Top, keep: Mask, index: int, labelled: bool) -> bool:
    """Whether the row's numbers are a statistic, such as the sum, of the kept rows above it."""
    before, row = grid.rows(index - 1, index + 1)
    places = _number_places(row, top)
    lost = _emptied_places(before, row)
    nameless = bool(lost) and WORD not in map(cell_type, row) and not top.figures[lost].all()
    stands_out = labelled or bool(lost)
    if not places or not (stands_out or keep.sum() >= 7):  # 1, 2, 3, 6 may well be data
        return False
    needed = 1 if len(places) == 1 and stands_out else max(2, len(places) // 2)
    if not (labelled or nameless) and _possible_sums(grid, keep, index, places) < needed:
        return False
    with np.errstate(all="ignore"):
        hits = [_statistics_met(_numbers(grid, keep, p, 0, index), row[p]) for p in places]
    sums, means, *_ = counts = np.sum(hits, axis=0)
    if labelled:
        return bool(sums >= needed or counts.max() >= max(needed, 0.75 * len(places)))
    return bool(sums >= needed or (nameless and means == len(places) > 1))


def _number_places(row: list[str], top: Top) -> list[int]:
    places = (p for p in np.flatnonzero(top.figures)[::-1].tolist() if cell_type(row[p]) == NUMBER)
    return list(islice(places, MOST_COLUMNS))


def _emptied_places(before: list[str], row: list[str]) -> list[int]:
    return [place for place, cell in enumerate(row) if before[place] and not cell]


def _possible_sums(grid: Grid, keep: Mask, index: int, places: list[int]) -> int:
    """How many of the cells could be sums. The last few rows tell without reading whole columns."""
    recent = (_numbers(grid, keep, place, max(0, index - 20), index) for place in places)
    return sum(values[-1] >= 0.999 * np.nansum(values[:-1]) for values in recent)


def _numbers(grid: Grid, keep: Mask, place: int, first: int, last: int) -> Floats:
    cells = Column("", grid.cells[place][first : last + 1].filter(keep[first : last + 1]))
    style = number_style(cells)
    return read_numbers(cells, style, style.mark or ".")


def _statistics_met(values: Floats, cell: str) -> list[bool]:
    """Which of the sum, mean and so on of the earlier values the last one is, as it was rounded."""
    last, above = values[-1], values[:-1][~np.isnan(values[:-1])]
    if np.count_nonzero(above) < 3:
        return [False] * 7
    decimals = re.search(r"[.,](\d{1,2}|\d{4,})\D*$", cell)
    rounding = 0.5 * 10.0 ** -len(decimals[1][:12] if decimals else "")
    rounded = [above.mean(), np.median(above), above.std(ddof=1)]
    exact = [above.sum(), above.min(), above.max(), len(above)]
    met = [bool(abs(last - value) <= 1e-6 * abs(value)) for value in exact]
    return [met[0], *(bool(abs(last - value) <= rounding) for value in rounded), *met[1:]]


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
