"""The cost surface, and any step of descent on it in closed form.

The cost is a bowl. Along each of its principal axes, with curvature λ, one step multiplies the
distance from the bottom by 1 - αλ. So after t steps that distance is (1 - αλ)^t of what it was, and
step t costs the same to find for any t and any number of rows.

Rates and steps broadcast against each other. Parameters are the scaled [w..., b], in the last axis.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import EPSILON, Floats, Mask
from .cost import Cost, check_ridge, cost_share
from .scaling import Scaler, Scaling
from .summary import Summary

# Converged: the cost is above its optimum by at most this share of a mean-only model's cost.
TOLERANCE = 1e-12
# One wild row can make that cost huge, so the excess must also be this small beside the best cost.
TOLERANCE_BESIDE_BEST = 1e-6

# float64 cannot measure a flatter direction than this, so larger figures are only lower bounds.
LARGEST_KNOWN_CONDITION = 1e26
LARGEST_KNOWN_STEPS = 1e24


class Surface:
    def __init__(
        self,
        summary: Summary,
        scaling: Scaling = "none",
        cost: Cost = "half_mse",
        ridge: float = 0.0,
    ) -> None:
        check_ridge(ridge)
        self.summary, self.ridge, self.share = summary, ridge, cost_share(cost)
        self.scaler = Scaler.of(summary, scaling)

        # A few rows stand in for all the data: J = share × (|matrix @ θ - target|² + residual²).
        self.matrix, target = self._stand_in_rows()
        # With its columns sorted by size, the SVD keeps small curvatures accurate beside huge ones.
        order = np.argsort(-np.linalg.norm(self.matrix, axis=0))
        left, stretch, right = np.linalg.svd(self.matrix[:, order], full_matrices=False)
        stretch = np.maximum(stretch, 1e-150)
        start = left.T @ target

        self.axes = right[:, np.argsort(order)]  # a row for each principal axis
        self.curvatures = 2 * self.share * stretch**2  # the Hessian's eigenvalues, largest first
        self._distances = start / stretch  # from the start to the bottom, along each axis
        with np.errstate(divide="ignore"):
            self._log_excess = np.log(self.share * start**2)  # each axis's part of J(0) - J_best

        penalty = target - left @ start if ridge else np.zeros(1)
        self.best_cost = self.share * float(summary.factor[-1, -1] ** 2 + penalty @ penalty)
        self.start_cost = self.share * (summary.target_variance + summary.target_mean**2)
        # A constant target has no variance, so its size provides a floor.
        variance = max(summary.target_variance, TOLERANCE * summary.target_mean**2, 1e-280)
        self.tolerance = TOLERANCE * self.share * variance
        self.fits_exactly = self.best_cost <= self.share * self._rounding_of_a_prediction() ** 2
        if not self.fits_exactly:
            self.tolerance = min(self.tolerance, TOLERANCE_BESIDE_BEST * self.best_cost)

    def _rounding_of_a_prediction(self) -> float:
        """A best fit whose errors are no larger than this has no errors."""
        summary, (w, b) = self.summary, self.scaler.to_original(self.optimum)
        with np.errstate(over="ignore"):
            parts = np.abs(w) @ np.hypot(summary.means, summary.deviations) + abs(b)
        return min(max(64 * EPSILON * float(parts), 1e-140), 1e150)

    def _stand_in_rows(self) -> tuple[Floats, Floats]:
        summary, n = self.summary, len(self.summary.means)
        spread = summary.factor[:-1]
        matrix = np.zeros((len(spread) + 1, n + 1))
        matrix[0, :n], matrix[0, n] = self.scaler.scale(summary.means), 1
        matrix[1:, :n] = spread[:, :n] / self.scaler.divisor
        target = np.append(summary.target_mean, spread[:, n])
        if not self.ridge:
            return matrix, target
        penalty = math.sqrt(self.ridge / summary.count) * np.eye(n, n + 1)  # never on b
        return np.vstack([matrix, penalty]), np.append(target, np.zeros(n))

    @property
    def stable_rate(self) -> float:
        """2/λmax. Past it, each step overshoots by more than it corrects."""
        return float(2 / self.curvatures[0])

    @property
    def fastest_rate(self) -> float:
        return float(2 / (self.curvatures[0] + self.curvatures[-1]))

    def rate_with_fewest_steps(self) -> float:
        """`fastest_rate` is fastest in the long run. This one reaches the tolerance first."""
        low, high = self.stable_rate / 2.01, self.stable_rate * (1 - 1e-13)
        for _ in range(12):  # the steps fall and then rise with α, so each look narrows the range
            rates = np.linspace(low, high, 33)
            best = int(np.argmin(self._time_to_converge(rates)))
            low, high = rates[max(best - 1, 0)], rates[min(best + 1, 32)]
        return float(rates[best])

    @property
    def suggested_rate(self) -> float:
        """About 0.3/λmax, as 1, 2 or 5 times a power of ten: safe, and slow enough to watch."""
        aim = math.log10(0.3 / self.curvatures[0])
        choices = (float(f"{digit}e{math.floor(aim)}") for digit in (1, 2, 5, 10))
        return min(choices, key=lambda rate: abs(math.log10(rate) - aim))

    @property
    def condition_number(self) -> float:
        """λmax/λmin, over the directions that descent can move in."""
        return min(float(self.curvatures[0]) / float(self.curvatures[-1]), LARGEST_KNOWN_CONDITION)

    @property
    def optimum(self) -> Floats:
        """Where descent ends. With dependent terms, the best parameters nearest to zero."""
        return np.asarray(self._distances @ self.axes)

    def diverges(self, rate: ArrayLike) -> Mask:
        # Exactly at the limit the weights swing for ever, so rounding must not decide that case.
        return np.asarray(rate) >= self.stable_rate * (1 - 1e-14)

    def zigzags(self, rate: float) -> bool:
        """αλmax > 1, beyond rounding: the weights overshoot on every step. It is not a fault."""
        return bool(rate * self.curvatures[0] > 1 + 1e-9)

    def gradient_after(self, rate: float, steps: int) -> Floats:
        """dJ/dθ, from the distance that is left; near the bottom, subtracting would leave noise."""
        log_factor, overshoots = self._step_factors(rate, self.curvatures)
        left = np.exp(steps * log_factor) * np.where(overshoots & (steps % 2 == 1), -1, 1)
        return np.asarray(-(self.curvatures * self._distances * left) @ self.axes)

    def parameters(self, rate: ArrayLike, steps: ArrayLike) -> Floats:
        t = np.asarray(steps, dtype=float)[..., None]
        log_factor, overshoots = self._step_factors(rate, self.curvatures)
        with np.errstate(over="ignore", invalid="ignore"):
            change = np.expm1(t * log_factor)  # |1 - αλ|^t - 1, accurate even where αλ is tiny
            covered = np.where(overshoots & (t % 2 == 1), 2 + change, -change)
            return np.asarray((covered * self._distances) @ self.axes)

    def excess(self, rate: ArrayLike, steps: ArrayLike) -> Floats:
        """J - J_best, found directly and not as the difference of two large numbers."""
        t = np.asarray(steps, dtype=float)[..., None]
        log_factor, _ = self._step_factors(rate, self.curvatures)
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(self._log_excess + 2 * t * log_factor).sum(axis=-1))

    def steps_to_converge(self, rate: ArrayLike) -> Floats:
        """The first step within the tolerance; inf if the rate diverges."""
        return np.where(self.diverges(rate), np.inf, np.ceil(self._time_to_converge(rate)))

    def _time_to_converge(self, rate: ArrayLike) -> Floats:
        flattest = self.curvatures[0] / LARGEST_KNOWN_CONDITION
        log_factor, _ = self._step_factors(rate, np.maximum(self.curvatures, flattest))
        decay = np.maximum(-2 * log_factor, 1e-300)
        above = self._log_excess - math.log(self.tolerance)
        # No axis can finish sooner than it would alone. From there, Newton's method on the log of
        # the excess climbs to the answer without passing it, because that log is convex.
        t = np.maximum((np.maximum(above, 0) / decay).max(axis=-1), 0)
        for _ in range(30):
            parts = np.exp(above - t[..., None] * decay) + 1e-300
            total = parts.sum(axis=-1)
            advance = np.log(np.maximum(total, 1)) * total / (parts * decay + 1e-300).sum(axis=-1)
            t = t + advance
            if (advance <= 1e-13 * t).all():
                break
        return np.asarray(t)

    def steps_to_grow(self, rate: ArrayLike, growth: float) -> Floats:
        """How long a diverging run can go before its cost may be `growth` times the start's."""
        log_factor, _ = self._step_factors(rate, self.curvatures[:1])
        return np.floor(math.log(growth) / np.maximum(2 * log_factor[..., 0], 1e-300))

    @staticmethod
    def _step_factors(rate: ArrayLike, curvatures: Floats) -> tuple[Floats, Mask]:
        """log|1 - αλ| for each axis, and whether 1 - αλ is negative."""
        with np.errstate(divide="ignore", over="ignore"):
            pull = np.asarray(rate, dtype=float)[..., None] * curvatures
            log_factor = np.log1p(np.where(pull > 1, pull - 2, -pull))
        return np.clip(log_factor, -1e3, 1e3), pull > 1  # finite, so that step 0 gives 0
