"""The cost over two parameters, with the rest held at their best: its contours are ellipses."""

import numpy as np

from ..arrays import Floats
from .surface import Surface

FLAT = 1e13  # a valley this much longer than wide has a level floor, as far as float64 can tell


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
