"""With momentum, each distance to the bottom follows from the two before it.

So it is a mix of two geometric sequences, (1 - u)^t, where u² - damping·u + pull = 0. If those
roots are complex, the ball swings to and fro as it slows.
"""

import numpy as np

from ..arrays import Floats
from .decay import Decay, Geometric

LOOKS, STEPS_A_LOOK = 40, 32


class Swinging(Decay):
    """`first_step` is the share of the distance that step 1 covers."""

    def __init__(self, pull: Floats, damping: Floats, first_step: Floats) -> None:
        with np.errstate(all="ignore"):
            spread = np.sqrt(np.abs(damping**2 - 4 * pull))  # between the roots
            self._swings = damping**2 < 4 * pull

            # Real roots. `slow` is the one that lasts, and `lead` is how far the other is in play.
            large = (damping + spread) / 2
            slow = np.where(damping <= 2, pull / large, large)
            self._slow, self._lead = Geometric(slow), slow - first_step
            self._gap = np.clip(np.nan_to_num(spread / np.abs(1 - slow), nan=1), 1e-300, 2)
            self._ratio = Geometric(self._gap)  # of the two sequences

            # Complex roots: a shrinking wave.
            self._angle = np.arctan2(spread, 2 - damping)
            self._log_size = np.maximum(np.log1p(np.maximum(pull - damping, -1)) / 2, -1e3)
            self._skew = (damping - 2 * first_step) / np.maximum(spread, 1e-300)
        self.log_factor = np.where(self._swings, self._log_size, self._slow.log_factor)

    def left(self, t: Floats) -> Floats:
        return np.where(self._swings, self._wave(t), self._slow.left(t) + self._lag(t))

    def covered(self, t: Floats) -> Floats:
        return np.where(self._swings, 1 - self._wave(t), self._slow.covered(t) - self._lag(t))

    def time_to_settle(self, log_parts: Floats) -> Floats:
        """Find where a bound on the swings has settled, then look back for the last swing."""
        sizes = np.exp(np.minimum(log_parts, 1400) / 2)

        def is_settled(left: Floats) -> Floats:
            return np.asarray(((sizes * left) ** 2).sum(axis=-1) <= 1)

        shape = self.log_factor.shape[:-1]
        with np.errstate(all="ignore"):
            low, high = np.zeros(shape), np.full(shape, 70.0)  # logs of 1 + t
            for _ in range(52):
                middle = (low + high) / 2
                settled = is_settled(self._bound(np.expm1(middle)[..., None]))
                low, high = np.where(settled, low, middle), np.where(settled, middle, high)
            t = np.ceil(np.expm1(high))
            looking = t < 1e15
            back = np.arange(1.0, STEPS_A_LOOK + 1).reshape(-1, *[1] * t.ndim)
            for _ in range(LOOKS):
                settled = (t >= back) & is_settled(self.left(np.maximum(t - back, 0)[..., None]))
                run = np.cumprod(settled, axis=0).sum(axis=0) * looking
                t, looking = t - run, run == STEPS_A_LOOK
                if not looking.any():
                    break
        return np.asarray(t)

    def _lag(self, t: Floats) -> Floats:
        earlier = self._slow.left(np.maximum(t - 1, 0))
        return np.asarray(self._lead * earlier * (self._ratio.covered(t) / self._gap))

    def _wave(self, t: Floats) -> Floats:
        turn = t * self._angle
        return np.asarray(np.exp(t * self._log_size) * (np.cos(turn) + self._skew * np.sin(turn)))

    def _bound(self, t: Floats) -> Floats:
        """No smaller than |left|, and with no swings of its own."""
        height = np.minimum(
            np.hypot(1, self._skew), 1 + np.abs(self._skew) * np.sin(self._angle) * t
        )
        fading = np.exp(t * self._ratio.log_factor)
        terms = (
            np.where(self._gap > 1, 1 + fading, -np.expm1(t * self._ratio.log_factor)) / self._gap
        )
        earlier = np.exp(np.maximum(t - 1, 0) * self._slow.log_factor)
        real = np.exp(t * self._slow.log_factor) + np.abs(self._lead) * earlier * terms
        return np.asarray(np.where(self._swings, np.exp(t * self._log_size) * height, real))
