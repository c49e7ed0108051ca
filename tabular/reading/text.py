"""A text file becomes a grid."""

import csv
import io
import re
from collections import Counter

import charset_normalizer
import numpy as np
import pyarrow as pa
from clevercsv.detect import Detector
from pyarrow import csv as arrow_csv

from core.errors import InputError

from .grid import Grid, Indexes, check_size
from .spelling import split_number
from .wording import quoted

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
DELIMITERS = [",", ";", "\t", "|", " "]
UNUSED_DELIMITER = "\x1f"
HEAD_BYTES = 256 * 1024
HEAD_LINES = 100
SNIFFED_CHARACTERS = 8_000
BLOCK_BYTES = 4 * 1024 * 1024
NOT_TEXT = "This is not a text table or a workbook. Save the table as CSV or xlsx and try again."


def text_grid(data: bytes, encoding: str | None) -> Grid:
    data, encoding = _as_utf8(data, encoding)
    lines = _head_lines(data)
    delimiter = separator = _delimiter(lines)
    if delimiter == " " or f'{delimiter} "' in "".join(lines):
        data, separator = _without_padding(data, delimiter, lines), ","
        lines = _head_lines(data)
    line_count = _count_lines(data)
    width = _usual_width(lines, separator)
    check_size(line_count, width)
    try:
        cells, lengths = _split(data, separator, width)
    except pa.ArrowInvalid as error:
        _check_quotes(data, separator)
        raise InputError(NOT_TEXT) from error
    if len(cells) < line_count:
        _check_quotes(data, separator)
    return Grid(cells, lengths, delimiter, encoding)


def _as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    if encoding is None:
        # When no byte is above 127, the start of the file tells as much as all of it.
        evidence = data[:HEAD_BYTES] if data.isascii() else data
        match = charset_normalizer.from_bytes(evidence, cp_isolation=ENCODINGS).best()
        if match is None:
            raise InputError(f"{NOT_TEXT} If it is text, choose its encoding.")
        encoding = match.encoding.replace("_", "-")
        if encoding == "utf-8":
            return data.removeprefix("\ufeff".encode()), encoding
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


def _delimiter(lines: list[str]) -> str:
    if declared := re.fullmatch(r'"?sep=([,;\t| ])"?[,;\t]*', lines[0], re.I):
        return declared[1]
    lines = [line for line in lines if not line.startswith("# ")] or lines
    # The sniffer would split a lone column at the marks in its numbers: 1,200 or 72,5.
    if "," not in lines[0] and len(lines) > 1 and all(map(_is_one_number, lines[1:])):
        return UNUSED_DELIMITER if " " not in lines[0].strip() else _sniff(lines, [" "])
    return _sniff(lines, DELIMITERS)


def _is_one_number(line: str) -> bool:
    return split_number(line) is not None and not re.search("[;|\t]", line)


def _sniff(lines: list[str], delimiters: list[str]) -> str:
    enough = np.searchsorted(np.cumsum([len(line) for line in lines]), SNIFFED_CHARACTERS)
    dialect = Detector().sniff("\n".join(lines[: max(3, int(enough))]), delimiters=delimiters)
    delimiter = "," if dialect is None else dialect.delimiter
    if not delimiter or (delimiter == " " and _usual_width(lines, " ") == 1):
        return UNUSED_DELIMITER
    return delimiter


def _usual_width(lines: list[str], delimiter: str) -> int:
    """The row length that accounts for the most cells, which titles and notes seldom do."""
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines))
    widths = Counter(line.count(delimiter) + 1 for line in unquoted.split("\n"))
    return max(widths, key=lambda width: (widths[width] > 1, widths[width] * width))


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


def _split(data: bytes, delimiter: str, width: int) -> tuple[pa.Table, Indexes]:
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
        if cell[2] is None and re.search(rb"[\r\n]", cell[1]):
            line = _count_lines(data[: cell.start() + 1])
            raise InputError(
                f'The quote (") that opens on line {line:,} is never closed. '
                "Close it or delete it, and try again."
            )
