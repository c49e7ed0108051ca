"""Dates that are stored as numbers: Excel's days, and Unix time. Their size gives the unit."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..clues import PRICE, SIZE, VALUE, says
from ..engine import Floats, Mask
from .cells import Column
from .numbers import number_style, read_numbers

_EVENT = (
    r"(sale|sold|list(ed|ing)?|clos(ed?|ing)|creat(ed?|ion)|updated?|modified|posted|published"
    r"|recorded|scraped|built|purchased?|transaction|start(ed)?|end(ed)?)"
)
_DAY = rf"{_EVENT}?(date|datetime|timestamp)|date{_EVENT}|\w*datum|fecha|дата"
DAY_NAME = rf"^({_DAY})\b|\b({_DAY})( \d+| utc| ms| \(.*\))?$|日期$|\b{_EVENT} (at|on)$"
# Other times are durations, and even these may count seconds from midnight, so are never Excel's.
TIME_NAME = rf"^(({_EVENT}|unix|epoch) ?)?time( utc| ms)?$"
# As in "price at sale date", "paid to date" and "date difference".
MEASURE = (
    rf"{PRICE}|{VALUE}|{SIZE}|\b(cost|amount|rent|total|count|id|days|diff\w*|delta|to|per|since)\b"
    r"|\b(at|on|by|as of) "
)
NUMBER = r"^\s*-?\d[\d.,' ]*([eE]\+?\d+)?\s*$"
# 2014101309 and 201410130930 are as large as Unix times, but are not counts.
CALENDAR_DIGITS = r"^\s*(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d[0-2]\d([0-5]\d){0,2}(\.0)?\s*$"
DAY = 86_400


class Clock(NamedTuple):
    name: str
    per_second: float
    zero: str
    least: float  # of a column's usual size, so that 2014, 201410 and 20141013 fit no clock
    first_guessed: str  # earlier numbers are too like prices, or other programs' counts of days


EXCEL = Clock("Excel's dates", 1 / DAY, "1899-12-30", 1e4, "1970")
CLOCKS = (
    EXCEL,
    Clock("seconds since 1970", 1, "1970", 1e8, "1990"),
    Clock("milliseconds since 1970", 1e3, "1970", 1e10, "1800"),
    Clock("microseconds since 1970", 1e6, "1970", 1e13, "1800"),
    Clock("nanoseconds since 1970", 1e9, "1970", 1e16, "1800"),
)
FIRST, LAST, LAST_GUESSED = "1600", "2100", "2060"


class DateNumbers(NamedTuple):
    values: np.ndarray  # NaT where a cell is not one
    reading: str  # the unit, with an example


def guess_date_numbers(column: Column) -> DateNumbers | None:
    """A price that is taken for a date does far more harm than a date that stays a number."""
    name = column.name
    if not says(name, f"{DAY_NAME}|{TIME_NAME}") or says(name, MEASURE):
        return None
    return read_date_numbers(column, False, CLOCKS if says(name, DAY_NAME) else CLOCKS[1:])


def read_date_numbers(
    column: Column, asked: bool, clocks: tuple[Clock, ...] = CLOCKS
) -> DateNumbers | None:
    """The column's numbers as dates. Unless that was `asked` for, each must be a likely one."""
    if column.is_dated:
        return None
    spellings, codes = column.distinct
    is_number = pc.match_substring_regex(spellings, NUMBER)
    cells = spellings.filter(is_number)
    if not len(cells) or pc.all(pc.match_substring_regex(cells, CALENDAR_DIGITS)).as_py():
        return None
    own = Column(column.name, pa.chunked_array([cells]))
    style = number_style(own)
    if style.two_way and not asked:  # 41,925 is written as an amount is
        return None
    numbers = np.full(len(spellings), np.nan)
    mark = style.mark or ("," if "." in (style.two_way or "") else ".")
    numbers[is_number.to_numpy(False)] = read_numbers(own, style, mark)
    known = np.isfinite(numbers)
    usual = np.median(abs(numbers[known & (numbers != 0)])) if numbers[known].any() else 0
    clock = next((c for c in clocks if c.least <= usual < _count(c, LAST)), None)
    if clock is None:
        return None
    fits = _fits(numbers, clock, *((FIRST, LAST) if asked else (clock.first_guessed, LAST_GUESSED)))
    if not (fits.any() if asked else fits[known].all()):
        return None
    # Parts of a second are dropped, as in written dates, but Excel's fractions are rounded times.
    seconds = np.floor(numbers / clock.per_second + (0.5 if clock is EXCEL else 1e-6))
    dates = np.datetime64(clock.zero, "us") + np.where(fits, seconds, np.nan).astype("m8[s]")
    first = int(fits.argmax())
    shown = str(dates[first])[:19].replace("T", " ").removesuffix(" 00:00:00")
    return DateNumbers(dates[codes], f"{clock.name}: {spellings[first].as_py().strip()} is {shown}")


def _count(clock: Clock, year: str) -> float:
    seconds = (np.datetime64(year, "s") - np.datetime64(clock.zero, "s")).astype(float)
    return float(seconds * clock.per_second)


def _fits(numbers: Floats, clock: Clock, first: str, last: str) -> Mask:
    """A small number, such as -1 or 9999, stands for no date, or is in another unit."""
    fits: Mask = abs(numbers) >= clock.least
    if clock is not EXCEL:  # but a midnight near 1970 is a date, as is 0 among earlier ones
        midnight = numbers % (DAY * clock.per_second) == 0
        fits |= midnight & ((numbers != 0) | (numbers <= -clock.least).any())
    return fits & (numbers >= _count(clock, first)) & (numbers < _count(clock, last))
