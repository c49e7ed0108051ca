"""Sentences about what was assumed or could not be read, with like columns grouped."""

from collections import defaultdict

import pandas as pd

from .kinds import TypedColumn
from .wording import counted, listed, named, quoted

MOST_STRAY_NOTES = 6
EXPECTED = {"number": "a number", "date": "a date", "yes/no": "yes or no"}


def column_notes(columns: list[TypedColumn]) -> list[str]:
    return [*_assumptions(columns), *_strays(columns), *_formats(columns), *_gaps(columns)]


def _assumptions(columns: list[TypedColumn]) -> list[str]:
    groups: defaultdict[str, list[TypedColumn]] = defaultdict(list)
    for column in columns:
        if column.two_way and column.kind == "date":
            groups[f"{column.order}. If that is wrong, change the date order"].append(column)
        elif column.two_way and column.mark:
            mark = "comma" if "," in column.two_way else "point"
            role = "the decimal mark" if column.mark in column.two_way else "grouping thousands"
            reading = f"with the {mark} as {role}. If that is wrong, change the decimal mark"
            groups[reading].append(column)
    return [
        f"In {named(column.name for column in group)}, a cell such as "
        f"{quoted(group[0].two_way or '')} can be read two ways. It was read {reading}."
        for reading, group in groups.items()
    ]


def _strays(columns: list[TypedColumn]) -> list[str]:
    affected = [column for column in columns if column.strays]
    notes = []
    for column in affected[:MOST_STRAY_NOTES]:
        examples = listed(quoted(cell) for cell, _ in column.strays.most_common(3))
        notes.append(
            f"In {quoted(column.name)}, {counted(column.strays.total(), 'cell')} could not be "
            f"read as {EXPECTED[column.kind]} and became "
            f"{'a gap' if column.strays.total() == 1 else 'gaps'}"
            f"{', such as' if len(column.strays) > 3 else ':'} {examples}."
        )
    if others := affected[MOST_STRAY_NOTES:]:
        total = counted(sum(column.strays.total() for column in others), "more unreadable cell")
        notes.append(f"{total} became gaps in {named(column.name for column in others)}.")
    return notes


def _formats(columns: list[TypedColumn]) -> list[str]:
    notes = []
    if units := [f"{quoted(c.name)} ({c.unit})" for c in columns if c.unit not in ("", "%")]:
        notes.append(f"Numbers were read without their unit in {listed(units)}.")
    if percentages := [column.name for column in columns if column.unit == "%"]:
        notes.append(f"In {named(percentages)}, percentages are fractions: 5% is 0.05.")
    if short := [column.name for column in columns if column.short_years]:
        notes.append(f"In {named(short)}, two-digit years come last and mean 1940 to 2039.")
    if dated := [column for column in columns if column.from_numbers]:
        readings = listed(f"{quoted(c.name)} ({c.from_numbers})" for c in dated)
        notes.append(
            f"Numbers were read as dates in {readings}. If that is wrong, change the column's kind."
        )
    return notes


def _gaps(columns: list[TypedColumn]) -> list[str]:
    empty = [
        column.name
        for column in columns
        if pd.isna(column.values[0]) and not column.strays and pd.isna(column.values).all()
    ]
    return [f"There are only gaps in {named(empty)}."] if empty else []
