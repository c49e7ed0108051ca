"""The unit that a column's numbers share."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from .spelling import Spelling, is_currency, is_gap, known_unit, split_number

# Beside 850k or 2 Cr, these are millions and lakhs, not metres and litres.
AMBIGUOUS_POWERS = {"m": 6, "l": 5}
ANOTHER_SCALE = 30  # times larger or smaller


class Unit(NamedTuple):
    name: str = ""
    required: bool = False  # bare numbers are on another scale, as 8712 is beside 0.5 acres
    shortened: bool = False  # the column writes numbers like 850k

    def spelling(self, cell: str) -> Spelling | None:
        """The cell's parts, if it is a number in this unit."""
        parts = split_number(cell)
        if parts is None or parts.unit == self.name:
            return parts
        if self.shortened and parts.unit in AMBIGUOUS_POWERS:
            return parts._replace(exponent=parts.exponent + AMBIGUOUS_POWERS[parts.unit])
        fits = (not self.name and is_currency(parts.unit)) if parts.unit else not self.required
        return parts if fits else None


NO_UNIT = Unit()


def share_and_unit(sample: list[str]) -> tuple[float, Unit]:
    """The share of the filled cells that are numbers in the column's unit, and that unit."""
    sizes: defaultdict[str, list[float]] = defaultdict(list)
    filled, shortened = 0, False
    for cell, count in Counter(sample).items():
        if parts := split_number(cell):
            sizes[parts.unit] += [abs(parts.value("." if parts.fits(".") else ","))] * count
            shortened |= parts.shortened
        if parts or not is_gap(cell):
            filled += count
    numbers = sum(map(len, sizes.values()))
    if shortened and sizes.keys() & AMBIGUOUS_POWERS.keys():
        return numbers / filled, Unit(shortened=True)
    name = max(filter(None, sizes), key=lambda unit: len(sizes[unit]), default="")
    # One "34 Perch" among bare numbers is on another scale. One "$340" is not.
    needed = 0.0 if is_currency(name) else 0.5 if known_unit(name) else 0.9
    if len(sizes[name]) < needed * numbers:
        name = ""
    if name and sizes[""] and not is_currency(name):
        small, large = sorted(float(np.median(sizes[unit])) for unit in (name, ""))
        if large > ANOTHER_SCALE * small > 0:
            return len(sizes[name]) / filled, Unit(name, required=True)
    return (sum(len(sizes[unit]) for unit in {name, ""}) / filled if filled else 1.0), Unit(name)
