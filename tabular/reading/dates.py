"""A column's date format, decided once, and its cells as dates."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..table import DateOrder
from .cells import Column, each
from .spelling import folded, is_gap

Dates = NDArray[np.datetime64]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR, YEARS = r"(?:1[6-9]|2[01])\d\d", range(1600, 2200)  # 9999 stands for no date
_CALENDAR = "|".join(
    [
        rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?",
        rf"{_YEAR}[01]\d[0-3]\d",
        rf"\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|\d\d)",
        rf"(?:{_DAY}[-/. ]+{_MONTH}|{_MONTH}[-/ ]{_DAY}),?[-/ ](?:{_YEAR}|\d\d)",
        rf"(?:{_MONTH}[-/ ]|\d\d?[-/]){_YEAR}",
        rf"{_YEAR}[-/][01]\d",
        rf"{_MONTH}-\d\d",  # Excel's way to write a month
    ]
)
# A time zone is ignored: the clock time is kept as written.
DATE = re.compile(
    rf"(?i)^\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<calendar>{_CALENDAR})"
    r"(?:(?:t|,? +)(?P<hour>[0-2]?\d):?(?P<minute>[0-5]\d)(?::?(?P<second>[0-5]\d)(?:\.\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:[-+]\d\d:?(?:\d\d)?)?)?\s*$"
)
DATE_NAME = re.compile("dat(e|um)|sold|listed", re.I)
# Formats apply once every separator is a space and month names are cut to three letters.
ONE_WAY_FORMATS = ["%Y %m %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y"]
ONE_WAY_FORMATS += ["%b %Y", "%Y %m", "%m %Y", "%b %y"]
ORDERED_FORMATS: dict[DateOrder, list[str]] = {
    "day first": ["%d %m %Y", "%d %m %y"],
    "month first": ["%m %d %Y", "%m %d %y"],
}


@dataclass(frozen=True, eq=False)
class DateReadings:
    """A column read both ways, and what its own cells say about which is right."""

    values: dict[DateOrder, Dates]
    order: DateOrder | None  # None where the cells do not settle it
    two_way: str | None  # a cell that is a date in both orders, and not the same one
    short_years: bool
    is_ordered: bool  # whether any cell depends on the order
    dotted: bool

    def allows(self, order: DateOrder) -> bool:
        """Whether the cells that speak against this order are few enough to be slips."""
        read = {key: int((~np.isnat(dates)).sum()) for key, dates in self.values.items()}
        most = max(read.values())
        return self.two_way is not None and most - read[order] <= max(1, most / 4)


def is_date(cell: str) -> bool:
    """Whether the cell has a date's shape. 20240131 alone is a number."""
    return _has_date_shape(cell) and not folded(cell).isdigit()


def _has_date_shape(cell: str) -> bool:
    return DATE.match(folded(cell)) is not None


def looks_like_dates(column: Column) -> bool:
    if column.is_dated:
        return True
    named_as_date = DATE_NAME.search(column.name)
    if column.is_plain and not named_as_date:
        return False
    test = _has_date_shape if named_as_date else is_date
    dates = sum(1 for cell in column.sample if test(cell))
    return dates > 0 and dates > sum(not is_gap(cell) for cell in column.sample) / 2


def read_dates(column: Column) -> DateReadings:
    if column.is_dated:
        moments = column.content.to_numpy().astype("datetime64[s]")
        years = moments[~np.isnat(moments)].astype("datetime64[Y]").astype(int) + 1970
        if not len(years) or (years.min() in YEARS and years.max() in YEARS):
            same = dict.fromkeys(ORDERED_FORMATS, moments.astype("datetime64[us]"))
            return DateReadings(same, None, None, False, False, False)
    spellings, codes = column.distinct
    parts = pc.extract_regex(_plain(spellings), DATE.pattern)
    calendar = _simplified(pc.struct_field(parts, "calendar"))
    one_way = _parse(calendar, ONE_WAY_FORMATS)
    clock = _clock(parts)
    readings: dict[DateOrder, Dates] = {}
    for reading, formats in ORDERED_FORMATS.items():
        days: Dates = np.where(np.isnat(one_way), _parse(calendar, formats), one_way)
        readings[reading] = days + clock
    day_first, month_first = readings["day first"], readings["month first"]
    lead = int(np.isnat(month_first).sum() - np.isnat(day_first).sum())
    order: DateOrder | None = "day first" if lead > 0 else "month first" if lead < 0 else None
    differing = np.flatnonzero(day_first.view(np.int64) != month_first.view(np.int64))
    example = spellings[differing[0]].as_py() if len(differing) else ""
    short = pc.any(pc.invert(pc.match_substring_regex(calendar, r"\d{4}"))).as_py()
    values = {key: dates[codes] for key, dates in readings.items()}
    dotted = re.search(r"\d\.\d+\.", example)
    both = differing[~np.isnat(day_first[differing]) & ~np.isnat(month_first[differing])]
    two_way = spellings[both[0]].as_py() if len(both) else None
    return DateReadings(values, order, two_way, bool(short), bool(example), bool(dotted))


def _plain(cells: pa.Array) -> pa.Array:
    """Arrow's patterns know only ASCII spaces and digits, and not a no-break space."""
    if pc.any(pc.match_substring_regex(cells, "[^ -~]|  ")).as_py():
        return pa.array(map(folded, each(cells)), pa.string())
    return cells


def _simplified(calendar: pa.Array) -> pa.Array:
    calendar = pc.utf8_lower(calendar)
    for pattern, replacement in [
        (r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3"),
        (r"(\d)(st|nd|rd|th)", r"\1"),
        (r"([a-z]{3})[a-z]*", r"\1"),
        (r"[-/., ]+", " "),
    ]:
        calendar = pc.replace_substring_regex(calendar, pattern, replacement)
    return calendar


def _parse(calendar: pa.Array, formats: list[str]) -> Dates:
    days = calendar.fill_null("").dictionary_encode()  # many times of day share one date
    texts = np.array(days.dictionary.to_pylist(), object)
    dates = np.full(len(texts), np.datetime64("NaT", "us"))
    for layout in formats:
        unread = np.isnat(dates)
        if unread.any():
            read = pd.to_datetime(texts[unread], format=layout, errors="coerce")
            if "%y" in layout:  # Python would put a house built in '55 in the future
                read = read.where(read.year < 2040, read - pd.DateOffset(years=100))
            dates[unread] = read.to_numpy()
    return np.asarray(dates[days.indices.to_numpy()])


def _clock(parts: pa.StructArray) -> NDArray[np.timedelta64]:
    hour, minute, second = (
        pc.utf8_lpad(pc.struct_field(parts, name).fill_null(""), 1, "0").cast(pa.int64()).to_numpy()
        for name in ("hour", "minute", "second")
    )
    half = pc.utf8_lower(pc.struct_field(parts, "half").fill_null("")).to_numpy(False)
    hour = np.where(half == "", hour, hour % 12 + 12 * (half == "pm"))
    return np.asarray(3600 * hour + 60 * minute + second, "timedelta64[s]")
