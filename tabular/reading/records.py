"""JSON records, or JSON Lines, become a grid. Nested objects give names such as "address.town"."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from types import NoneType
from typing import Any

import pyarrow as pa

from ..engine import MAX_CELLS, InputError
from .encoding import blocks
from .grid import Grid, affordable_cells, check_size
from .typed import typed_grid
from .wording import quoted

# Each is loaded as an object, at several times a text file's cost.
MAX_VALUES = MAX_CELLS // 5
EXAMPLE = 'Save it as a list of records, such as [{"area": 70, "price": 150}, …], or as CSV.'
Record = dict[str, Any]


def is_json(utf8: bytes) -> bool:
    return re.match(rb'\s*+(\{\s*+["}]|\[\s*+([{\[]|\]\s*+$))', utf8) is not None


def json_grid(utf8: bytes) -> Grid:
    if sum(block.count(mark) for block in blocks(utf8) for mark in b",[{") > MAX_VALUES:
        raise InputError(
            f"The JSON has more than the limit of {MAX_VALUES:,} values. Use a sample of its "
            "rows, or save it as CSV or Parquet."
        )
    try:
        documents = _documents(utf8)
        records, key = _records(documents[0]) if len(documents) == 1 else (documents, "")
        if not _are_records(records):
            raise InputError(f"The JSON holds no records with named values. {EXAMPLE}")
        columns = _flattened(records)
        arrays = {name: _array(cells) for name, cells in columns.items()}
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is cut short or has a mistake on line {error.lineno:,}: "
            f"{error.msg.removesuffix(' at')}. Correct it, or save the table as CSV."
        ) from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:  # endless nesting or digits, or half a character
        raise InputError(f"The JSON cannot be read as a table. {EXAMPLE}") from error
    table = pa.table({name: array for name, array in arrays.items() if array is not None})
    grid = typed_grid("JSON", table, (name for name, array in arrays.items() if array is None))
    found = [f"Read the records under {quoted(key)}."] if key else []
    return replace(grid, notes=found + grid.notes)


def _documents(utf8: bytes) -> Any:
    """With commas between them, JSON Lines are a list. No string can hold a line's end."""
    listed = re.sub(rb"\}(?=[ \t]*+[\r\n]\s*+\{)", b"},", utf8).decode()
    # A hook that is written in Python lets other threads run between records.
    return json.loads(f"[{listed}]", object_hook=lambda record: record)


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and set(map(type, value)) - {NoneType} == {dict}


def _records(document: Any) -> tuple[Any, str]:
    """The records of one document, as pandas or a web service lays them out, and their key."""
    if not isinstance(document, dict):
        return document, ""
    if lists := list(_lists_of_records(document, "")):
        return max(lists, key=lambda found: (found[1] == "data", len(found[0])))
    if isinstance(names := document.get("columns"), list) and _are_rows(document.get("data")):
        return [dict(zip(map(str, names), row, strict=True)) for row in document["data"]], ""
    parts = list(document.values())
    if _are_rows(parts):
        return [dict(zip(document, row, strict=True)) for row in zip(*parts, strict=True)], ""
    if _are_records(parts) and all(parts):
        if all(map(str.isdecimal, document)) and not all(map(str.isdecimal, parts[0])):
            return parts, ""
        if all(part.keys() == parts[0].keys() for part in parts):
            return [{name: part[row] for name, part in document.items()} for row in parts[0]], ""
    return [document], ""


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and set(map(type, value)) == {list}


def _lists_of_records(document: Record, prefix: str) -> Iterator[tuple[list[Record], str]]:
    for key, value in document.items():
        if _are_records(value):
            yield value, prefix + key
        elif isinstance(value, dict):
            yield from _lists_of_records(value, f"{prefix}{key}.")


def _flattened(records: list[Any]) -> dict[str, list[Any]]:
    """Each column's cells. Records with different keys can span far more cells than they hold."""
    columns: dict[str, list[Any]] = {}
    values = spanned = 0

    def add(cells: list[Any], prefix: str) -> None:
        nonlocal values, spanned
        objects = [cell if type(cell) is dict else {} for cell in cells]
        keys = dict.fromkeys(chain.from_iterable(objects))
        values, spanned = values + sum(map(len, objects)), spanned + len(keys) * len(cells)
        check_size(len(cells), len(columns) + len(keys), spare_rows=0)
        if spanned > affordable_cells(values):
            raise InputError(f"The JSON's records share almost none of their keys. {EXAMPLE}")
        for key in keys:
            column = [each.get(key) for each in objects]
            if dict in set(map(type, column)):
                add(column, f"{prefix}{key}.")
                column = [None if type(cell) is dict else cell for cell in column]
                if column.count(None) == len(column):
                    continue
            name = prefix + key
            while name in columns:  # "a.b" beside a nested one. Padding is no part of a name
                name += " "
            columns[name] = column

    add(records, "")
    return columns


def _array(cells: list[Any]) -> pa.Array | None:
    """None for a column of lists."""
    kinds = set(map(type, cells)) - {NoneType}
    if list in kinds:
        return None
    if len(kinds) < 2 or kinds == {int, float}:
        with suppress(
            OverflowError, pa.ArrowInvalid
        ):  # a whole number of 20 digits is kept as text
            return pa.array(cells)
    return pa.array([None if cell is None else str(cell) for cell in cells], pa.string())
