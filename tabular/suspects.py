"""Values that are probably not measurements: a code for "unknown", a year of 0, a slip."""

from dataclasses import dataclass

import numpy as np

from . import clues
from .engine import Floats, Indices
from .table import Table

CODES = (-99999, -9999, -999, -99, -9, -1, 99, 999, 9999, 99999, 999999, 9999999, 99999999)
NO_PRICE = "is not a price"
WILD, MOST_WILD = 30, 5  # times the 99th percentile; and how many such values a column lists


@dataclass(frozen=True, eq=False)
class Suspect:
    column: str
    value: float
    rows: Indices
    reason: str


def suspects(table: Table, target: str) -> list[Suspect]:
    """The target's come first."""
    found = []
    for name in sorted(table.kinds, key=lambda name: name != target):
        if table.kinds[name] == "number" and not clues.is_label(table.frame[name]):
            x = table.frame[name].to_numpy()
            is_price = name == target and clues.target_rank(name) < len(clues.TARGETS)
            for value, reason in _doubted(x[~np.isnan(x)], is_price).items():
                found.append(Suspect(name, value, np.flatnonzero(x == value), reason))
    return found


def _doubted(x: Floats, is_price: bool) -> dict[float, str]:
    is_code = np.isin(x, CODES)
    if len(rest := x[~is_code]) < 5:
        return {}
    (low, high), (least, most) = (
        np.quantile(rest, [0.01, 0.99], method="nearest"),
        (rest.min(), rest.max()),
    )
    doubted: dict[float, str] = {}
    sizes = np.abs(rest[rest != 0])
    if len(sizes) >= 5:
        usual = np.quantile(sizes, min(0.99, 1 - 1.5 / len(sizes)), method="lower")
        wild = np.unique(rest[np.abs(rest) > WILD * usual])
        doubted |= dict.fromkeys(
            wild[np.argsort(-np.abs(wild))][:MOST_WILD].tolist(), "is far beyond the rest"
        )
    for code in np.unique(x[is_code]).tolist():
        is_apart = code > max(most, 2 * high - low) or code < min(least, 2 * low - high)
        if is_apart or (code < 0 <= least and len(np.unique(rest)) > 10):
            doubted[code] = "looks like a code for “unknown”"
    years = rest[rest != 0]
    if least == 0 and len(years) and years.min() > 1500 and years.max() < 2100:
        doubted[0.0] = "is not a year"
    elif is_price and least == 0 and np.median(rest) > 0:
        doubted[0.0] = NO_PRICE
    return doubted
