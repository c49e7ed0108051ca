"""A text file becomes a grid."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..engine import MAX_FILE_BYTES, InputError
from ..table import ReadError
from .delimiter import find_delimiter, usual_width
from .encoding import BLOCK_BYTES, NOT_TEXT, as_utf8, blocks, encoding_notes, find_encoding
from .grid import MOST_CELLS_PER_VALUE, Grid, check_size
from .other_kinds import check_start
from .records import is_json, json_grid
from .splitting import check_density, split_rows

HEAD_BYTES = 256 * 1024
FEWEST_HEAD_LINES, MOST_HEAD_LINES = 5, 100
LONGEST_HEAD_LINE = 4 * 1024 * 1024

csv.field_size_limit(MAX_FILE_BYTES)  # its own limit would refuse one long description


def text_grid(data: bytes, chosen_encoding: str | None) -> Grid:
    encoding = chosen_encoding or find_encoding(data)
    try:
        utf8 = as_utf8(data, encoding)
        check_start(utf8)  # a web page can be in UTF-16
        if is_json(utf8):
            grid = json_grid(utf8)
            notes = encoding_notes(utf8, encoding) + grid.notes
            return replace(grid, encoding=encoding, notes=notes)
        return _grid(utf8, encoding)
    except InputError as error:
        # A chosen encoding can be the cause of any refusal, so it must stay open to change.
        if chosen_encoding or isinstance(error, ReadError):
            raise ReadError(str(error), encoding=encoding) from error
        raise


def _grid(data: bytes, encoding: str) -> Grid:
    data = _without_blank_end(data)
    line_count = _count_lines(data)
    check_size(line_count, 1)
    lines = _head_lines(data)
    delimiter = separator = find_delimiter(lines)
    if delimiter == " " or _pads_its_quotes(data, delimiter, lines):
        data, separator = _without_padding(data, delimiter, lines), ","
        lines, line_count = _head_lines(data), _count_lines(data)
    width, _ = usual_width(lines, separator)
    check_size(line_count, width)
    if width > MOST_CELLS_PER_VALUE:  # a narrower table cannot be that sparse
        check_density(line_count, width, _count(data, separator.encode()))
    try:
        cells, lengths, overlong = split_rows(data, separator, width)
    except pa.ArrowInvalid as error:
        _check_quotes(data, separator)
        raise ReadError(NOT_TEXT) from error
    if len(cells) < line_count or lengths[-1] < width:
        _check_quotes(data, separator)
    notes = encoding_notes(data, encoding)
    end = data[-2_000:]
    spare = max(len(end[len(end.rstrip()) :].splitlines()) - 1, 0)
    return Grid(
        cells,
        lengths,
        delimiter,
        encoding,
        notes=notes,
        overlong=overlong,
        empty_lines_at_end=spare,
    )


def _without_blank_end(data: bytes) -> bytes:
    """Thousands of blank lines at the end are dropped. A few are not worth copying the file."""
    return data if data[-1_000:].strip(b"\r\n") else data.rstrip(b"\r\n") + b"\n"


def _head_lines(data: bytes) -> list[str]:
    """The first lines that hold something."""
    lines: list[str] = []
    size = 0
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    while len(lines) < (MOST_HEAD_LINES if size < HEAD_BYTES else FEWEST_HEAD_LINES):
        if not (line := text.readline(LONGEST_HEAD_LINE)):
            break
        if line.strip():
            lines.append(line.removesuffix("\n"))
            size += len(line)
    head = "\n".join(lines)[:HEAD_BYTES]
    if not head:
        raise InputError("The file is empty. Choose a file that holds a table.")
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", head)) > 2 + len(head) / 20:
        raise ReadError(NOT_TEXT)
    return lines


def _pads_its_quotes(data: bytes, delimiter: str, head: list[str]) -> bool:
    padded_quote = f'{delimiter} "'
    if all(line.count(f"{delimiter} ") == line.count(delimiter) > 0 for line in head):
        # Every cell is padded, and the first quoted one may come much later.
        return any(padded_quote.encode() in block for block in blocks(data))
    return padded_quote in "".join(head)


def _without_padding(data: bytes, delimiter: str, head: list[str]) -> bytes:
    """Rewrite aligned columns, or spaces before quotes, as the plain CSV that Arrow reads."""
    _check_quotes(data, delimiter)
    lines = (line.strip(" \n") + "\n" for line in io.TextIOWrapper(io.BytesIO(data), "utf-8"))
    if delimiter == " ":
        lines = (re.sub(r"^# +", "#", line.replace("\t", " ")) for line in lines)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    plain = io.TextIOWrapper(utf8 := io.BytesIO(), "utf-8", newline="")
    try:
        wide_gaps = delimiter == " " and _splits_at_wide_gaps(head)
        csv.writer(plain).writerows(map(_split_at_wide_gaps, lines) if wide_gaps else rows)
    except csv.Error as error:
        raise ReadError(NOT_TEXT) from error
    plain.flush()
    return utf8.getvalue()


def _split_at_wide_gaps(line: str) -> list[str]:
    return re.split(" {2,}", line.strip())


def _splits_at_wide_gaps(lines: list[str]) -> bool:
    """Whether single spaces belong inside the cells, as in 'living area' or 'NEAR BAY'."""
    wide = Counter(len(_split_at_wide_gaps(line)) for line in lines)
    narrow = Counter(len(line.split()) for line in lines)
    width, count = wide.most_common(1)[0]
    return width > 1 and count > max(narrow.values())


def _count_lines(data: bytes) -> int:
    ends = max(_count(data, b"\n"), _count(data, b"\r"))
    return ends + (not data.endswith((b"\n", b"\r")))


def _count(data: bytes, byte: bytes) -> int:
    """NumPy counts faster than `bytes.count`, and lets other threads run meanwhile."""
    if byte not in data:
        return 0
    pieces = np.array_split(np.frombuffer(data, np.uint8), 1 + len(data) // BLOCK_BYTES)
    return sum(int(np.count_nonzero(piece == ord(byte))) for piece in pieces)


def _check_quotes(data: bytes, delimiter: str) -> None:
    """Refuse a quote that runs over lines without closing a cell: it would swallow rows."""
    if b'"' not in data:
        return
    edge = re.escape(delimiter.encode()) + rb"\r\n"
    quoted_cell = rb'"(?<![^%b]")((?:[^"]++|"")*+)(" *(?![^%b]))?' % (edge, edge)
    for cell in re.finditer(quoted_cell, data):
        if cell[2] is None and (cell.end() == len(data) or b"\n" in cell[1] or b"\r" in cell[1]):
            line = _count_lines(data[: cell.start() + 1])
            raise InputError(
                f'The quote (") that opens on line {line:,} is never closed. '
                "Close it or delete it, and try again."
            )
