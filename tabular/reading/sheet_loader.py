"""A program of its own that loads one sheet of a workbook. It imports nothing of the project's.

Calamine ends its process when it cannot get memory, and a small workbook can ask for any amount,
so it must not run in the process that serves everyone. A request is pickled on standard input.
The replies, on standard output, are the sheets' names, the chosen name, that sheet's outline,
and blocks of its rows.
"""

import io
import pickle
import re
import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from math import nan

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

BLOCK_CELLS = 50_000
MOST_CPU_SECONDS = 120
FIGURE = re.compile(r"\W*+\d")


def replies(data: bytes, name: str | None) -> Iterator[object]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = tuple(s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet)
    yield names
    name = _data_sheet(book, names) if name is None else name
    yield name
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    yield sheet.start, sheet.end, [(left, top, bottom) for (top, left), (bottom, _) in merged]
    rows = _rows(sheet)
    while block := list(islice(rows, 100 + BLOCK_CELLS // max(1, sheet.width))):
        columns = zip(*block, strict=True)
        yield [(list(map(_as_text, cells)), _stored_numbers(cells)) for cells in columns]


def _data_sheet(book: CalamineWorkbook, names: tuple[str, ...]) -> str:
    """The first visible sheet that is not dwarfed by another, as a cover or a summary is."""
    hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    visible = [name for name in names if name not in hidden] or list(names)
    if len(visible) == 1:
        return visible[0]
    sizes = {n: _count_figures(book.get_sheet_by_name(n, load_merged_cells=False)) for n in visible}
    largest = max(sizes.values())
    return next(name for name in visible if 3 * sizes[name] >= largest)


def _count_figures(sheet: CalamineSheet) -> int:
    cells = (cell for row in islice(_rows(sheet), 200) for cell in row if cell != "")
    return sum(bool(FIGURE.match(_as_text(cell))) for cell in cells)


def _rows(sheet: CalamineSheet) -> Iterator[Sequence[object]]:
    """From row 1, but from the first column that holds something."""
    return iter(()) if sheet.end is None else sheet.iter_rows(preserve_errors=True)


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)


def _stored_numbers(cells: Sequence[object]) -> bytes:
    numbers = [c if isinstance(c, float) or type(c) is int else nan for c in cells]
    return array("d", numbers).tobytes()


def _limit_this_process(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would put the upload on disk
        for kind, wanted in [
            (resource.RLIMIT_DATA, memory),
            (resource.RLIMIT_CPU, MOST_CPU_SECONDS),
        ]:
            current, _ = resource.getrlimit(kind)
            limit = wanted if current == resource.RLIM_INFINITY else min(wanted, current)
            resource.setrlimit(kind, (limit, limit))


if __name__ == "__main__":
    data, name, memory = pickle.load(sys.stdin.buffer)
    _limit_this_process(memory)
    try:
        for reply in replies(data, name):
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except MemoryError:
        sys.exit(2)  # 1 is Python's status for any other error, which means a damaged file
