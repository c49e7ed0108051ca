"""Make an axis write its numbers as the text does: 318,700 and 1.2e11 and 9.2e-7."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from playground import words

YEARS = 1000, 2200  # an axis inside these is not grouped
# The powers of ten at which Plotly's nearest format needs no help.
USUAL = range(-4, 9)


def format_ticks(axis: dict[str, Any], values: list[Any]) -> None:
    """`values` are what is drawn along it, which matter if it has no range of its own."""
    if axis.get("type") == "date" or "ticktext" in axis:
        return
    is_log, ends = axis.get("type") == "log", axis.get("range")
    drawn = np.concatenate([np.zeros(0), *(np.asarray(each, float).ravel() for each in values)])
    known = drawn if ends is None else np.power(10.0, ends) if is_log else np.array(ends, float)
    sizes = np.abs(known[np.isfinite(known) & (known != 0)])
    is_years = len(sizes) and YEARS[0] < known.min() and known.max() < YEARS[1]
    group = "" if is_years and not is_log else ","
    axis |= {"tickformat": f"{group}.9~g", "hoverformat": f"{group}.6~r"}
    if len(sizes):
        top = math.floor(math.log10(sizes.max()))
        low = math.floor(math.log10(sizes.min())) if is_log else top - 1
        if aliases := _aliases(low, min(top + 1, 307), is_log):
            axis["labelalias"] = aliases


@cache
def _aliases(low: int, high: int, is_log: bool) -> dict[str, str]:
    """Plotly writes 1e+9 and 0.00001, and lets any label be replaced."""
    digits = (10, 20, 50) if high - low > 6 else range(10, 100, 10 if is_log else 1)
    powers = [power for power in range(low, high + 1) if power not in USUAL]
    return dict(pair for p in powers for d in digits for pair in _spellings(d, p, is_log))


def _spellings(digits: int, power: int, is_log: bool) -> Iterator[tuple[str, str]]:
    value = float(f"{digits}e{power - 1}")
    theirs = f"{value:.8f}".rstrip("0") if -7 < power < 0 else f"{digits / 10:g}e{power:+}"
    for sign in ("", "−")[: 1 if is_log else 2]:
        yield sign + theirs.replace("-", "−"), sign + words.number(value)
