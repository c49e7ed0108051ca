"""Which rows a chart draws, and over what range. Fits always use them all."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Indices

MOST_POINTS = 2000


def sample(rows: int, most: int = MOST_POINTS) -> Indices:
    """The same rows on every redraw."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def steady_sample(rows: Indices, most: int, always: Sequence[int] = ()) -> Indices:
    """Places among these rows of a table. A row's chance does not depend on the others'."""
    if len(rows) <= most:
        return np.arange(len(rows))
    lots = (rows.astype(np.uint64) + 1) * 0x9E3779B97F4A7C15  # wraps round, which scatters them
    lots[np.isin(rows, always)] = 0
    return np.sort(np.argpartition(lots, most)[:most])


def sample_note(shown: int, rows: int) -> str:
    return f"A sample of {shown:,} of {rows:,} rows is drawn." if shown < rows else ""


def padded(values: Floats, margin: float = 0.06) -> Floats:
    """Their range, with room at each end."""
    low, high = values.min(), values.max()
    pad = (high - low) * margin or abs(high) * margin or 1.0
    return np.array([low - pad, high + pad])
