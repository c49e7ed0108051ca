"""Two more pictures of the cost: the bowl itself, and its cut along one weight."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.trajectory import Frames
from core.objective.surface import Surface

from .contours import Contours
from .controls import Control
from .runs import Columns, PlayedRun

BOWL_SIDE, CURVE_POINTS, CUT_POINTS = 25, 81, 23


@dataclass(frozen=True, eq=False)
class BowlPicture:
    title: str
    about: Hashable
    controls: list[Control]
    note: str
    run: int
    labels: list[str]
    grid: Floats  # (2, side): the values across, and up
    heights: Floats  # (up, across)
    optimum: Floats | None  # across, up, cost


@dataclass(frozen=True, eq=False)
class CutPicture:
    title: str
    about: Hashable
    controls: list[Control]
    note: str
    run: int
    label: str
    points: Floats
    shapes: Floats  # which the frames' "cut" column gives the amounts of
    top: float


class Bowl(Contours):
    def columns(self, frames: Frames) -> Columns:
        height = self.slice.excess(frames.parameters[..., self.pair])
        return super().columns(frames) | {"height": self.objective.best_cost + height}

    def picture(self, title: str, runs: dict[int, PlayedRun], about: Hashable) -> BowlPicture:  # type: ignore[override]
        middle, half = self.steady_window
        grid = np.linspace(middle - half, middle + half, BOWL_SIDE).T
        best = self.objective.best_cost
        return BowlPicture(
            "The cost as a bowl",
            (about, self.pair, "bowl"),
            self.controls(),
            f"{self.held_note()} Drag to rotate.".strip(),
            next(iter(runs)),
            [*self.axis_labels(), "cost J"],
            grid,
            best + self.slice.excess(np.stack(np.meshgrid(*grid), axis=-1)),
            np.append(self.slice.centre, best),
        )


class Cut(Contours):
    """The other parameters stay where the run has them, so the tangent is the true gradient."""

    looks_ahead = True

    def columns(self, frames: Frames) -> Columns:
        assert frames.following is not None
        place, half, objective = self.pair[0], self.steady_window[1], frames.objective
        here, following = frames.parameters[..., place, None], frames.following[..., place, None]
        columns = super().columns(frames)
        if isinstance(objective, Surface):
            slope = objective.gradient(frames.parameters)[..., place, None]
            bend = objective.curvatures @ objective.axes[:, place] ** 2
            away = np.concatenate([self._nodes() - here, following - here], axis=-1)
            costs = frames.cost[..., None] + away * (slope + bend / 2 * away)
        else:
            flat = frames.parameters.reshape(-1, len(objective.optimum))
            slope = objective.gradient(flat)[:, place].reshape(here.shape)
            moved = frames.parameters[..., None, :].repeat(CUT_POINTS + 1, axis=-2)
            moved[..., :-1, place], moved[..., -1:, place] = self._nodes(), following
            costs = objective.cost(moved)
        reach = np.array([-0.45, 0.45]) * half[0]
        return columns | {
            "cut": costs[..., :-1],
            "tangent_x": here + reach,
            "tangent_y": frames.cost[..., None] + slope * reach,
            "next_x": np.concatenate([here, following], axis=-1),
            "next_y": np.stack([frames.cost, costs[..., -1]], axis=-1),
        }

    def picture(self, title: str, runs: dict[int, PlayedRun], about: Hashable) -> CutPicture:  # type: ignore[override]
        (place, run), nodes = next(iter(runs.items())), self._nodes()
        points, shapes = nodes, np.eye(len(nodes))
        if len(nodes) == 3:  # they fix a parabola
            points, unit = np.linspace([nodes[0], -1], [nodes[-1], 1], CURVE_POINTS).T
            shapes = np.array([unit * (unit - 1) / 2, 1 - unit**2, unit * (unit + 1) / 2])
        note = "The tangent's slope is the gradient, and the ring is where the next step lands."
        if len(self.labels) > 1 and run.frames["cut"][-1].min() < run.frames["cut"][0].min():
            note += " The curve sinks as the other parameters improve."
        return CutPicture(
            "The cost along one weight",
            (about, self.pair[0], "cut"),
            self.controls(),
            note,
            place,
            self.axis_labels()[0],
            points,
            shapes,
            min(float(run.frames["cut"][0].max()), 1e300) or 1.0,
        )

    def _nodes(self) -> Floats:
        middle, half = self.steady_window
        count = 3 if isinstance(self.objective, Surface) else CUT_POINTS
        return np.linspace(middle[0] - half[0], middle[0] + half[0], count)
