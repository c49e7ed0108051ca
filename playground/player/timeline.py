"""Which steps are sent to the browser."""

import numpy as np

from core.arrays import Floats

EVERY_STEP = 1000  # longer runs are sampled, and play in logarithmic time
FIRST_STEPS = 60  # the stretch that shows the zig-zag
PREVIEWED_STEPS = 24  # of a preview, before its strides lengthen


def timeline(end: int, paused: int | None, parameters: int) -> Floats:
    """The steps to draw. Those around a pause are all there, so Step and Back move by one."""
    if end <= EVERY_STEP:
        return np.arange(end + 1.0)
    count = 400 if parameters < 100 else 120
    here = end if paused is None else min(paused, end)
    parts = (
        np.arange(FIRST_STEPS + 1),
        np.geomspace(FIRST_STEPS, end, count),
        np.linspace(0, end, count // 4),
        np.clip(np.arange(here - 20, here + 21), 0, end),
    )
    return np.unique(np.round(np.concatenate(parts)))


def preview_steps(ends: Floats, consecutive: int) -> Floats:
    """(rates, frames): each of the first steps, then ever longer strides to each run's end."""
    first = np.broadcast_to(np.arange(consecutive), (len(ends), consecutive))
    later = np.geomspace(consecutive, np.maximum(ends, consecutive), 36, axis=1)
    return np.asarray(np.minimum(np.round(np.hstack([first, later])), ends[:, None]))
