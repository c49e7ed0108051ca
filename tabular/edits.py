"""Houses moved, added or removed by hand. The table that they were made on never changes."""

from dataclasses import replace
from typing import Literal

import numpy as np

from .table import Table

# A row, and its new numbers by column. An added house is a copy of that row, placed after the last.
Edit = tuple[Literal["move", "add", "remove"], int, tuple[tuple[str, float], ...]]


def edited(table: Table, edits: tuple[Edit, ...]) -> Table:
    """An edit of a row or a column that the table does not have is passed over."""
    if not edits:
        return table
    count = len(table.frame)
    sources: list[int] = []  # of the added rows
    numbers: dict[int, dict[str, float]] = {}
    removed: set[int] = set()
    for action, row, values in edits:
        if not 0 <= row < count + len(sources):
            continue
        changed = numbers.get(row, {}) | {n: v for n, v in values if table.kinds.get(n) == "number"}
        if action == "add":
            numbers[count + len(sources)] = changed
            sources.append(row if row < count else sources[row - count])
        elif action == "move":
            numbers[row] = changed
        else:
            removed.add(row)
    frame = table.frame.take(np.append(np.arange(count), sources).astype(int)).reset_index(
        drop=True
    )
    for name in {name for values in numbers.values() for name in values}:
        column = frame[name].to_numpy(copy=True)
        for row, new in numbers.items():
            column[row] = new.get(name, column[row])
        frame[name] = column
    return replace(table, frame=frame, removed=tuple(sorted(removed)), added=len(sources))
