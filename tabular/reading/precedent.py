"""How a column was read in training settles what a file of new houses leaves in doubt."""

from dataclasses import dataclass

import numpy as np

from ..engine import Floats, InputError
from ..table import DateOrder, DecimalMark, Habits, Kind
from .cells import Column
from .dates import DateReadings
from .numbers import NumberStyle, read_numbers
from .units import AMBIGUOUS_POWERS

LARGEST_FRACTION = 3  # a column that goes past 300% was not written as fractions


@dataclass(frozen=True)
class Precedent:
    kind: Kind
    habits: Habits
    low: float = 0  # of a number, in the training rows
    high: float = 0
    mark_was_corrected: bool = False

    def mark(self, column: Column, style: NumberStyle, usual: DecimalMark) -> DecimalMark:
        """The column's own cells come first, then training. The wrong one is out by 1000 times."""
        trained = self.habits.decimal_mark
        mark = style.mark or trained or usual
        if self.kind != "number" or (mark == trained == usual) or not (style.two_way or trained):
            return mark
        other: DecimalMark = "," if mark == "." else "."
        if style.mark and other != trained:
            return mark
        own, others = (read_numbers(column, style, each) for each in (mark, other))
        is_mixed = (np.isnan(own) & ~np.isnan(others)).any()
        if style.mark and self.mark_was_corrected and is_mixed:
            return other
        return other if self._is_near(others, 10) and not self._is_near(own, 10) else mark

    def order(self, dates: DateReadings) -> DateOrder | None:
        """A date with dots has its day first, whatever training's dates with slashes had."""
        return None if dates.dotted and not self.habits.dotted_dates else self.habits.date_order

    def in_own_unit(self, name: str, values: Floats, unit: str) -> Floats:
        """Refuses a column in another unit. 20% is 0.2 or 20, as training's numbers were."""
        trained = self.habits.unit
        if unit == trained or np.isnan(values).all():
            return values
        if unit and trained:
            raise InputError(
                f"{name} is in {unit} here, but the model learnt it in {trained}. "
                "Convert that column first."
            )
        factor = 100 if unit == "%" else 0.01 if trained == "%" else 1
        factor = 10 ** AMBIGUOUS_POWERS[unit] if unit in AMBIGUOUS_POWERS else factor
        scaled = (
            np.array([float(f"{value:.15g}") for value in values * factor])
            if factor != 1
            else values
        )
        # With a sign of per cent, the number before it is preferred; otherwise the plain value.
        readings = [scaled, values] if unit == "%" else [values, scaled]
        if unit == "%" and max(-self.low, self.high) > LARGEST_FRACTION:
            readings = [scaled]  # any fraction is near a range that starts at 0
        for reading in readings:
            if self._is_near(reading, 3):
                return reading
        if "%" not in (unit, trained):
            return values
        raise InputError(
            f"{name} is written {'with' if unit else 'without'} % here, unlike in training, and "
            f"is far from the {self.low:g} to {self.high:g} seen there. Write it as training did."
        )

    def _is_near(self, values: Floats, times: float) -> bool:
        if np.isnan(values).all():
            return False
        smallest = 0 if self.low <= 0 <= self.high else min(abs(self.low), abs(self.high))
        return bool(
            smallest / times <= np.nanmedian(abs(values)) <= max(-self.low, self.high) * times
        )
