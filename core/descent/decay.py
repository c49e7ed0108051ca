"""How the distance to the bottom of a parabola shrinks, after any number of steps at once.

`pull` is αh, with one value for each principal axis in its last place. `t` broadcasts against it.
"""

from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Floats


class Decay(ABC):
    log_factor: Floats  # of the distance, for one step in the long run

    @abstractmethod
    def left(self, t: Floats) -> Floats:
        """The share of the distance that remains; negative on the far side."""

    def size_left(self, t: Floats) -> Floats:
        """The cost has no use for the side, and finding it can take longer than the rest."""
        return np.abs(self.left(t))

    @abstractmethod
    def covered(self, t: Floats) -> Floats:
        """1 - left, accurate even where that is tiny."""

    @abstractmethod
    def time_to_settle(self, log_parts: Floats) -> Floats:
        """From when Σ part × left² stays at most 1. Its ceiling is the step."""


class Geometric(Decay):
    """Plain descent: each step multiplies the distance by 1 - αh."""

    def __init__(self, pull: Floats) -> None:
        self._overshoots = pull > 1
        with np.errstate(divide="ignore"):
            log_factor = np.log1p(np.where(self._overshoots, pull - 2, -pull))
        self.log_factor = np.clip(log_factor, -1e3, 1e3)  # finite, so that step 0 gives 0

    def size_left(self, t: Floats) -> Floats:
        return np.exp(t * self.log_factor)

    def left(self, t: Floats) -> Floats:
        size = self.size_left(t)
        return np.where(self._overshoots & (t % 2 == 1), -size, size)

    def covered(self, t: Floats) -> Floats:
        change = np.expm1(t * self.log_factor)
        return np.where(self._overshoots & (t % 2 == 1), 2 + change, -change)

    def time_to_settle(self, log_parts: Floats) -> Floats:
        decay = np.maximum(-2 * self.log_factor, 1e-300)
        # No axis can finish sooner than it would alone. From there, Newton's method on the log of
        # the sum climbs to the answer without passing it, because that log is convex.
        t = np.maximum((np.maximum(log_parts, 0) / decay).max(axis=-1), 0)
        for _ in range(30):
            parts = np.exp(log_parts - t[..., None] * decay) + 1e-300
            total = parts.sum(axis=-1)
            advance = np.log(np.maximum(total, 1)) * total / (parts * decay + 1e-300).sum(axis=-1)
            t = t + advance
            if (advance <= 1e-13 * t).all():
                break
        return np.asarray(t)
