"""Which rows a chart draws, and over what range. Fits always use them all."""

import numpy as np

from core.arrays import Floats, Indices

MOST_POINTS = 2000


def sample(rows: int, most: int = MOST_POINTS) -> Indices:
    """The same rows on every redraw."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def sample_note(shown: int, rows: int) -> str:
    return f"A sample of {shown:,} of {rows:,} rows is drawn." if shown < rows else ""


def padded(values: Floats, margin: float = 0.06) -> Floats:
    """Their range, with room at each end."""
    low, high = values.min(), values.max()
    pad = (high - low) * margin or abs(high) * margin or 1.0
    return np.array([low - pad, high + pad])
