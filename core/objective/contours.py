"""Contours over two parameters, with the rest held at their best. A bowl's are ellipses."""

import numpy as np

from ..arrays import Floats
from ..lazy import lazy
from .objective import Objective
from .rows import Rows
from .surface import Surface

FLAT = 1e13  # a valley this much longer than wide has a level floor, as far as float64 can tell
MOST_ROWS = 10_000


class Slice:
    def __init__(self, surface: Surface, pair: tuple[int, int]) -> None:
        self._factor = surface.criterion.cost_factor
        self.centre = surface.optimum[list(pair)]
        columns = np.vstack([surface.matrix[:, pair], np.zeros((1, 2))])
        _, steepness, self.directions = np.linalg.svd(columns, full_matrices=False)
        self.steepness = np.maximum(steepness, max(steepness[0] / FLAT, 1e-150))  # across, along

    @property
    def elongation(self) -> float:
        """How many times longer than wide each ellipse is."""
        return float(self.steepness[0] / self.steepness[1])

    def excess(self, points: Floats) -> Floats:
        """J - J_best at (..., 2) points."""
        offsets = (points - self.centre) @ self.directions.T * self.steepness
        return np.asarray(self._factor * (offsets**2).sum(axis=-1))

    def contour(self, excess: float, corners: Floats, count: int = 60) -> Floats:
        """A closed outline of the ellipse where J - J_best = excess, as (points, 2).

        Only the stretch between the view's `corners` is traced, so a very long valley stays exact.
        """
        half_width, half_length = np.sqrt(excess / self._factor) / self.steepness
        along = np.clip((corners - self.centre) @ self.directions[1] / half_length, -1, 1)
        angles = np.linspace(np.arcsin(along.min()), np.arcsin(along.max()), count)
        side = np.column_stack([half_width * np.cos(angles), half_length * np.sin(angles)])
        outline = np.vstack([side, side[::-1] * [-1, 1], side[:1]])
        return np.asarray(outline @ self.directions + self.centre)


class RaySlice(Slice):
    """For a cost that is not a bowl. Its contours are found along rays from the optimum."""

    def __init__(self, objective: Objective, bowl: Surface, pair: tuple[int, int]) -> None:
        super().__init__(bowl, pair)
        self._objective, self._pair = objective, list(pair)
        self.centre, self._rows = objective.optimum[self._pair], None
        if objective.rows:  # the other parameters' part of each prediction never changes
            rows = objective.rows.sample(MOST_ROWS)
            A = rows.A[:, self._pair]
            left = rows.y - rows.A @ objective.optimum + A @ self.centre
            self._rows = Rows(A, left, rows.criterion, rows.strengths, rows.delta)
        self._lowest = self._cost(self.centre)

    def excess(self, points: Floats) -> Floats:
        return np.maximum(self._cost(points) - self._lowest, 0)

    def contour(self, excess: float, corners: Floats, count: int = 60) -> Floats:
        rays, radii, heights = self._survey
        logs = [np.interp(np.log(excess), along, radii) for along in heights]
        return np.asarray(self.centre + rays * np.exp(logs)[:, None])

    @lazy
    def _survey(self) -> tuple[Floats, Floats, Floats]:
        """Rays that the squared error rises equally along; the logs of radii and of heights."""
        angles = np.linspace(0, 2 * np.pi, 61)
        rays = np.column_stack([np.cos(angles), np.sin(angles)]) / self.steepness @ self.directions
        summary = self._objective.summary
        size = np.hypot(summary.target_mean, np.sqrt(summary.target_variance)) or 1.0
        radii = size * np.geomspace(1e-5, 1e4, 55)
        heights = self.excess(self.centre + rays[:, None] * radii[:, None])
        return rays, np.log(radii), np.log(np.maximum.accumulate(heights, axis=1) + 1e-300)

    def _cost(self, points: Floats) -> Floats:
        objective = self._objective
        parameters = np.tile(objective.optimum, (*points.shape[:-1], 1))
        parameters[..., self._pair] = points
        if not self._rows:
            return objective.excess(parameters)
        penalty = objective.strengths.value(parameters) / objective.summary.count
        return np.asarray(self._factor * (self._rows.mean_loss(points) + penalty))
