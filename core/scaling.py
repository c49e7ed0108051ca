"""Feature scaling: each term becomes (x - shift) / divisor. The target is never scaled."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from .arrays import Floats
from .exact.summary import Summary

Scaling = Literal["none", "max", "minmax", "mean", "zscore", "sample"]
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)


@dataclass(frozen=True, eq=False)
class Scaler:
    """Learnt from the training rows once, and replayed on any others."""

    shift: Floats
    divisor: Floats

    @classmethod
    def of(cls, summary: Summary, scaling: Scaling) -> "Scaler":
        low, high, mean = summary.lows, summary.highs, summary.means
        zero = np.zeros_like(mean)
        spread = np.where(summary.constant, 0, high - low)
        match scaling:
            case "none":
                shift, divisor = zero, zero + 1
            case "max":
                shift, divisor = zero, np.maximum(np.abs(low), np.abs(high))
            case "minmax":
                shift, divisor = np.where(summary.constant, mean, low), spread
            case "mean":
                shift, divisor = mean, spread
            case "zscore":
                shift, divisor = mean, summary.deviations
            case "sample":  # σ divides by m - 1
                correction = np.sqrt(summary.count / max(summary.count - 1, 1))
                shift, divisor = mean, summary.deviations * correction
        return cls(shift, np.where(divisor > 0, divisor, 1))  # a constant has no spread to divide

    def scale(self, terms: Floats) -> Floats:
        return (terms - self.shift) / self.divisor

    def to_original(self, parameters: Floats) -> tuple[Floats, Floats]:
        """Scaled [w..., b] -> (w, b) in the data's own units."""
        w = parameters[..., :-1] / self.divisor
        return w, parameters[..., -1] - w @ self.shift

    def to_scaled(self, w: Floats, b: float) -> Floats:
        return np.append(w * self.divisor, b + w @ self.shift)
