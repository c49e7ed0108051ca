"""The squared error with the lasso: a bowl with a crease wherever a weight is zero."""

import numpy as np

from ..arrays import Floats
from ..exact.solve import lasso_weights
from .objective import Objective
from .penalty import past_the_corner
from .surface import TOLERANCE_BESIDE_BEST, Surface


class Lasso(Objective):
    def __init__(self, bowl: Surface) -> None:
        self.criterion, self.summary, self.scaler = bowl.criterion, bowl.summary, bowl.scaler
        self.strengths, self._bowl = bowl.strengths, bowl
        self._hold = 2 * self.criterion.cost_factor / self.summary.count * self.strengths.lasso
        self.optimum = self.scaler.to_scaled(*lasso_weights(self.summary, self.criterion))
        self.best_cost = float(bowl.cost(self.optimum) + np.abs(self.optimum) @ self._hold)
        self.fits_exactly = bowl.fits_exactly and not self.optimum[:-1].any()
        self.tolerance = max(bowl.tolerance, 1e-6 * TOLERANCE_BESIDE_BEST * self.best_cost)
        self._slope = bowl.gradient(self.optimum)

    def excess(self, parameters: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            away = (parameters - self.optimum) @ self._bowl.axes.T
            creases = crease_heights(parameters, self.optimum, self._slope, self._hold)
            return np.asarray(away**2 @ self._bowl.curvatures / 2 + creases)

    def gradient(self, parameters: Floats) -> Floats:
        slope = self._bowl.gradient(parameters) + self._hold * np.sign(parameters)
        return past_the_corner(slope, parameters, self._hold)


def crease_heights(parameters: Floats, optimum: Floats, slope: Floats, hold: Floats) -> Floats:
    """What the lasso adds to the excess. `slope` is the rest of the cost's, at the optimum."""
    balance = np.where(optimum == 0, np.clip(slope, -hold, hold), -hold * np.sign(optimum))
    return np.asarray((np.abs(parameters) * hold + parameters * balance).sum(axis=-1))
