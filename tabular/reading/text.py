"""A text file becomes a grid."""

import csv
import io
import re
from collections import Counter

import chardet
import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from core.arrays import Indices
from core.errors import InputError

from .delimiter import find_delimiter, usual_width
from .grid import Grid, check_size
from .wording import quoted

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
HEAD_BYTES = 256 * 1024
HEAD_LINES = 100
BLOCK_BYTES = 1024 * 1024
NOT_TEXT = "This is not a text table or a workbook. Save the table as CSV or xlsx and try again."


def text_grid(data: bytes, encoding: str | None) -> Grid:
    data, encoding = _as_utf8(data, encoding)
    lines = _head_lines(data)
    delimiter = separator = find_delimiter(lines)
    if delimiter == " " or f'{delimiter} "' in "".join(lines):
        data, separator = _without_padding(data, delimiter, lines), ","
        lines = _head_lines(data)
    line_count = _count_lines(data)
    width, _ = usual_width(lines, separator)
    check_size(line_count, width)
    try:
        cells, lengths = _split(data, separator, width)
    except pa.ArrowInvalid as error:
        _check_quotes(data, separator)
        raise InputError(NOT_TEXT) from error
    if len(cells) < line_count or lengths[-1] < width:
        _check_quotes(data, separator)
    return Grid(cells, lengths, delimiter, encoding)


def _as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    if encoding is None:
        # When no byte is above 127, the start of the file tells as much as all of it.
        evidence = HEAD_BYTES if data.isascii() else len(data)
        found = chardet.detect(
            data, max_bytes=evidence, include_encodings=ENCODINGS, compat_names=False
        )
        encoding = found["encoding"]
        if encoding is None:
            raise InputError(NOT_TEXT)
        if encoding in ("ascii", "utf-8"):
            return data, encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except (LookupError, ValueError) as error:
        raise InputError(
            f"The file cannot be read in the encoding {quoted(encoding)}. "
            "Choose another, such as utf-8 or cp1252."
        ) from error


def _head_lines(data: bytes) -> list[str]:
    """The first lines that hold something."""
    lines = [line.decode(errors="replace") for line in data[:HEAD_BYTES].splitlines()]
    if len(data) > HEAD_BYTES and len(lines) > 1:
        lines.pop()  # cut short
    lines = [line for line in lines if line.strip()][:HEAD_LINES]
    head = "\n".join(lines)
    if not head:
        raise InputError("The file is empty. Choose a file that holds a table.")
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", head)) > 2 + len(head) / 20:
        raise InputError(NOT_TEXT)
    if re.match(r'\s*(%PDF|<(\?xml|!doctype|html|table)|\[?\s*\{\s*"|\[\s*\[)', head, re.I):
        raise InputError(NOT_TEXT)
    return lines


def _without_padding(data: bytes, delimiter: str, head: list[str]) -> bytes:
    """Rewrite aligned columns, or spaces before quotes, as the plain CSV that Arrow reads."""
    check_size(_count_lines(data), 1)
    _check_quotes(data, delimiter)
    lines = (line.strip(" \n") + "\n" for line in io.StringIO(data.decode(), newline=None))
    if delimiter == " ":
        lines = (re.sub(r"^# +", "#", line.replace("\t", " ")) for line in lines)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    plain = io.StringIO()
    try:
        wide_gaps = delimiter == " " and _splits_at_wide_gaps(head)
        csv.writer(plain).writerows(map(_split_at_wide_gaps, lines) if wide_gaps else rows)
    except csv.Error as error:
        raise InputError(NOT_TEXT) from error
    return plain.getvalue().encode()


def _split_at_wide_gaps(line: str) -> list[str]:
    return re.split(" {2,}", line.strip())


def _splits_at_wide_gaps(lines: list[str]) -> bool:
    """Whether single spaces belong inside the cells, as in 'living area' or 'NEAR BAY'."""
    wide = Counter(len(_split_at_wide_gaps(line)) for line in lines)
    narrow = Counter(len(line.split()) for line in lines)
    width, count = wide.most_common(1)[0]
    return width > 1 and count > max(narrow.values())


def _count_lines(data: bytes) -> int:
    feeds = data.count(b"\n")
    returns = data.count(b"\r") if b"\r" in data else 0
    return max(feeds, returns) + (not data.endswith((b"\n", b"\r")))


def _split(data: bytes, delimiter: str, width: int) -> tuple[pa.Table, Indices]:
    """The cells, and each row's length. Arrow wants equal rows, so the others are read apart."""
    try:
        cells = _parse(data, delimiter, width)
        return cells, np.full(len(cells), width)
    except pa.ArrowInvalid:
        ragged: list[arrow_csv.InvalidRow] = []
        cells = _parse(data, delimiter, width, ragged)

    places = [row.number - 1 for row in ragged]
    lengths = np.full(len(cells) + len(ragged), width)
    lengths[places] = [row.actual_columns for row in ragged]
    widest = max(width, int(lengths.max()))
    check_size(len(lengths), widest)
    padded = "".join(row.text + delimiter * (widest - row.actual_columns) + "\n" for row in ragged)
    blank = pa.repeat("", len(cells))
    for extra in range(width, widest):
        cells = cells.append_column(str(extra), blank)
    cells = pa.concat_tables([cells, _parse(padded.encode(), delimiter, widest)])
    if len(cells) != len(lengths):
        raise pa.ArrowInvalid("a quote swallowed rows")
    file_order = np.argsort(np.argsort(lengths != width, kind="stable"), kind="stable")
    return cells.take(file_order), lengths


def _parse(
    data: bytes, delimiter: str, width: int, ragged: list[arrow_csv.InvalidRow] | None = None
) -> pa.Table:
    """Rows of `width` cells. Any other row is an error, or is set aside in `ragged`."""

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        assert ragged is not None
        ragged.append(row)
        return "skip"

    names = [str(index) for index in range(width)]
    return arrow_csv.read_csv(
        pa.BufferReader(data),
        # Arrow numbers the rows only when it reads on one thread.
        arrow_csv.ReadOptions(
            column_names=names, block_size=BLOCK_BYTES, use_threads=ragged is None
        ),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in data,
            ignore_empty_lines=False,
            invalid_row_handler=None if ragged is None else set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )


def _check_quotes(data: bytes, delimiter: str) -> None:
    """Refuse a quote that runs over lines without closing a cell: it would swallow rows."""
    edge = re.escape(delimiter.encode()) + rb"\r\n"
    quoted_cell = rb'"(?<![^%b]")((?:[^"]++|"")*+)(" *(?![^%b]))?' % (edge, edge)
    for cell in re.finditer(quoted_cell, data):
        if cell[2] is None and (cell.end() == len(data) or re.search(rb"[\r\n]", cell[1])):
            line = _count_lines(data[: cell.start() + 1])
            raise InputError(
                f'The quote (") that opens on line {line:,} is never closed. '
                "Close it or delete it, and try again."
            )
