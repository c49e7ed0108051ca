"""Which steps and rates are sent to the browser, and the run's state at each."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.lazy import lazy
from core.surface import Surface

EVERY_STEP = 1000  # longer runs are sampled, and play in logarithmic time
FIRST_STEPS = 60  # the stretch that shows the zig-zag
RATE_DIGITS = (1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3.2, 3.6, 4, 4.5, 5, 5.6, 6.3, 7, 8, 9)
PREVIEW_CELLS = 250_000  # rates × steps × parameters


@dataclass(frozen=True, eq=False)
class Frames:
    """One run if `steps` is (frames,); a run for each rate if it is (rates, frames)."""

    surface: Surface
    rates: Floats | float
    steps: Floats

    @lazy
    def parameters(self) -> Floats:
        return self.surface.parameters(self.rates, self.steps)

    @lazy
    def weights(self) -> tuple[Floats, Floats]:
        return self.surface.scaler.to_original(self.parameters)

    @lazy
    def excess(self) -> Floats:
        return self.surface.excess(self.rates, self.steps)

    @property
    def cost(self) -> Floats:
        return self.surface.best_cost + self.excess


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


def rate_grid(limits: list[float], parameters: int) -> Floats:
    """The slider's stops: round numbers from far below the stable limits to a little past them."""
    low, high = min(limits) / 4000, max(limits) * 2.5
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    rates = np.array([float(f"{digits}e{power}") for power in powers for digits in RATE_DIGITS])
    rates = rates[(low <= rates) & (rates <= high)]
    most = np.clip(PREVIEW_CELLS // (60 * parameters), 16, 120)
    return rates[:: -math.ceil(len(rates) / most)][::-1]
