"""Each column gets a kind and its values. What one column leaves open, the others settle."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from ..engine import Floats, Mask
from ..table import DateOrder, DecimalMark, Habits, Kind, ReadOptions
from . import words
from .cells import Column, as_text, convert_together, distinct, each
from .date_numbers import DateNumbers, guess_date_numbers, read_date_numbers
from .dates import DateReadings, looks_like_dates, read_dates
from .numbers import NumberStyle, number_style, read_numbers
from .precedent import Precedent
from .spelling import folded, is_gap

Item = TypeVar("Item")
Result = TypeVar("Result")

ROWS_WORTH_THREADS = 50_000
# Prices in these currencies are grouped the same way whatever the delimiter.
CURRENCY_MARKS: dict[str, DecimalMark] = {"$": ".", "£": ".", "r$": ","}


@dataclass(eq=False, slots=True)
class TypedColumn:
    name: str
    kind: Kind
    values: Any  # an array of the kind's own type
    strays: Counter[str] = field(default_factory=Counter)  # cells that could not be read
    unit: str = ""
    mark: DecimalMark | None = None
    order: DateOrder | None = None
    two_way: str | None = None  # a cell whose reading had to be assumed
    short_years: bool = False
    from_numbers: str = ""  # how numbers were read as dates
    habits: Habits = Habits()


class Survey(NamedTuple):
    """What a column's own cells and the user say about it."""

    column: Column
    kind: Kind | None
    mark: DecimalMark | None
    style: NumberStyle
    dates: DateReadings | None
    date_numbers: DateNumbers | None


class Orders(NamedTuple):
    """What speaks for a date order, besides a column's own cells."""

    chosen: DateOrder | None
    trained: DateOrder | None
    of_file: DateOrder | None


def type_columns(
    columns: list[Column],
    options: ReadOptions,
    delimiter: str | None,
    precedents: Mapping[str, Precedent],
) -> list[TypedColumn]:
    kinds = {folded(name): kind for name, kind in options.kinds}
    marks = {folded(name): mark for name, mark in options.decimal_marks}
    rows = len(columns[0])

    def survey(column: Column) -> Survey:
        known, key = precedents.get(column.name), folded(column.name)
        kind = known.kind if known else kinds.get(key)
        dated = kind == "date" or (kind is None and looks_like_dates(column))
        style = NumberStyle(share=0) if dated else number_style(column)
        date_numbers = None
        if kind == "date" or (kind is None and options.date_numbers):
            is_asked = kind == "date"
            date_numbers = (
                read_date_numbers(column, is_asked) if dated else guess_date_numbers(column)
            )
        dates = read_dates(column) if dated or date_numbers else None
        return Survey(column, kind, marks.get(key), style, dates, date_numbers)

    convert_together(columns)
    surveys = _map(survey, columns, rows)
    file_mark = _majority(s.style.mark for s in surveys if s.style.share > 0.5)
    file_order = _majority(s.dates.order for s in surveys if s.dates)

    def convert(survey: Survey) -> TypedColumn:
        column, style, known = survey.column, survey.style, precedents.get(survey.column.name)
        usual = file_mark or CURRENCY_MARKS.get(style.unit.name, "," if delimiter == ";" else ".")
        mark = survey.mark or (known.mark(column, style, usual) if known else style.mark or usual)
        trained = known.order(survey.dates) if known and survey.dates else None
        typed = _convert(survey, mark, Orders(options.date_order, trained, file_order))
        if known and typed.kind == "number":
            values = known.in_own_unit(column.name, typed.values, typed.unit)
            if typed.unit == "%" and not np.array_equal(values, typed.values, equal_nan=True):
                typed.unit = "per cent"  # they are no longer fractions
            typed.values = values
        # Whole numbers alone are no evidence of a decimal mark.
        has_mark = survey.mark or style.mark or style.two_way
        typed.habits = _habits(typed, mark if has_mark else None, survey.dates)
        return typed

    return _map(convert, surveys, rows)


def _habits(typed: TypedColumn, mark: DecimalMark | None, dates: DateReadings | None) -> Habits:
    if typed.kind == "date" and dates:
        return Habits(None, typed.order if dates.is_ordered else None, dates.dotted)
    return Habits(mark, unit=typed.unit)


def _map(function: Callable[[Item], Result], items: list[Item], rows: int) -> list[Result]:
    """Arrow's kernels release the GIL, so long columns are worked on side by side."""
    if rows < ROWS_WORTH_THREADS:
        return list(map(function, items))
    with ThreadPoolExecutor(min(4, pa.cpu_count())) as pool:
        return list(pool.map(function, items))


def _majority(votes: Iterable[Item | None]) -> Item | None:
    """The commonest vote; None if there is none, or a tie."""
    ranked = Counter(vote for vote in votes if vote is not None).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] == ranked[1][1]):
        return None
    return ranked[0][0]


def _convert(survey: Survey, mark: DecimalMark, orders: Orders) -> TypedColumn:
    column, kind, style = survey.column, survey.kind, survey.style
    if survey.dates:
        typed = _as_dates(column, survey.dates, survey.date_numbers, mark, orders)
        if kind or typed.strays.total() < pd.notna(typed.values).sum():
            return typed
    if kind == "number" or (kind is None and style.share > 0.2):
        values = read_numbers(column, style, mark)
        strays = Counter() if values is column.numbers else _strays(column, np.isnan(values))
        if kind or _are_numbers(values, strays):
            two_way = None if survey.mark else style.two_way
            return TypedColumn(
                column.name, "number", values, strays, style.unit.name, mark, two_way=two_way
            )
    if kind == "yes/no" or (kind is None and words.looks_like_yes_no(column)):
        values = words.read_yes_no(column)
        return TypedColumn(column.name, "yes/no", values, _strays(column, np.isnan(values)))
    if kind == "text" or (kind is None and words.looks_like_text(column)):
        return TypedColumn(column.name, "text", words.read_text(column))
    return TypedColumn(column.name, "category", words.read_category(column, mark))


def _as_dates(
    column: Column,
    dates: DateReadings,
    numbers: DateNumbers | None,
    mark: DecimalMark,
    orders: Orders,
) -> TypedColumn:
    usual: DateOrder = "day first" if mark == "," or dates.dotted else "month first"
    order = dates.order or orders.chosen or orders.trained or orders.of_file or usual
    if orders.chosen and dates.allows(orders.chosen):
        order = orders.chosen
    values = dates.values[order]
    if numbers:
        values = np.where(np.isnat(values), numbers.values, values)
    strays = _strays(column, np.isnat(values))
    # In a file to price, only cells that agree with training leave no doubt.
    is_sure = dates.order == orders.trained if orders.trained else dates.order or orders.of_file
    return TypedColumn(
        column.name,
        "date",
        values,
        strays,
        order=order,
        two_way=None if orders.chosen or is_sure else dates.two_way,
        short_years=dates.short_years,
        from_numbers=numbers.reading if numbers else "",
    )


def _strays(column: Column, unread: Mask) -> Counter[str]:
    """The unread cells that are not a usual way to write a gap."""
    strays: Counter[str] = Counter()
    if unread.any():
        spellings, codes = distinct(as_text(column.content.filter(unread)))
        for cell, count in zip(each(spellings), np.bincount(codes).tolist(), strict=True):
            if not is_gap(cell):
                strays[cell.strip()] += count
    return strays


def _are_numbers(values: Floats, strays: Counter[str]) -> bool:
    """Whether this is a number column with stray cells, and not codes such as 1, 2, 2A, 2B."""
    if not strays:
        return True
    numbers = values[~np.isnan(values)]
    if strays.total() <= max(len(numbers) / 10, min(2, len(numbers) - 1)):
        return True
    varied = len(np.unique(numbers[:10_000])) > min(12, max(2, 0.8 * len(numbers)))
    # "On request" may fill most of a price column.
    return varied and (len(numbers) > 2 * strays.total() or len(strays) <= 2)
