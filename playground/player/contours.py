"""The cost's contours over two parameters, with the path of descent on them."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.closed_form import ClosedForm
from core.descent.descent import Descent
from core.descent.trajectory import Frames
from core.objective.contours import FLAT, Slice
from core.objective.surface import Surface
from tabular.prepare import Problem
from tabular.reading.wording import counted

from .. import words
from ..sampling import padded
from ..settings import ViewSettings
from ..views.axes import strongest_columns
from .controls import Control, choice, switch
from .runs import Columns, PlayedRun
from .timeline import FIRST_STEPS

CORNERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])


@dataclass(frozen=True, eq=False)
class ContourPicture:
    title: str
    about: Hashable
    controls: list[Control]
    note: str
    run: int
    labels: list[str]  # across, up
    spans: Floats  # (2, 2)
    last_step: int | None  # where the path stops, if the view is stretched to its first steps
    rings: list[tuple[str, Floats]]  # each one's cost, and its outline as (points, 2)
    optimum: Floats


class Contours:
    def __init__(
        self, problem: Problem, surface: Surface, descent: Descent, view: ViewSettings
    ) -> None:
        self.surface, self.descent, self.first_steps = surface, descent, view.first_steps
        self.labels = {f"w:{term}": f"w: {term.label}" for term in problem.design.terms}
        self.labels["b"] = "bias b"
        # By default, the weights of the two features that the fit is drawn over.
        shown = [f"w:{column}" for column in strongest_columns(problem)]
        usual = [key for key in (*shown, *self.labels) if key in self.labels]
        across = (
            view.across if view.across in self.labels else next(k for k in usual if k != view.up)
        )
        up = next(key for key in (view.up, *usual) if key in self.labels and key != across)
        self.keys = across, up
        self.pair = list(self.labels).index(across), list(self.labels).index(up)
        self.slice = Slice(surface, self.pair)

    def columns(self, frames: Frames) -> Columns:
        across, up = self.pair
        return {"across": frames.parameters[..., across], "up": frames.parameters[..., up]}

    def picture(self, title: str, place: int, run: PlayedRun, about: Hashable) -> ContourPicture:
        path = np.column_stack([run.frames["across"], run.frames["up"]])
        middle, half = self._window(path, run)
        across, up = self.keys
        others = {key: label for key, label in self.labels.items() if key != across}
        controls = [
            choice("across", "Parameter across", across, self.labels),
            choice("up", "Parameter up", up, others),
            switch("first_steps", "first steps", self.first_steps),
        ]
        return ContourPicture(
            title,
            (about, self.pair, self.first_steps),
            controls,
            self._note(path, run, half),
            place,
            [self.labels[key] + " (scaled)" * (run.role == "scaled") for key in self.keys],
            np.column_stack([middle - half, middle + half]),
            FIRST_STEPS if self.first_steps else None,
            self._rings(middle, half),
            self.slice.centre,
        )

    def _window(self, path: Floats, run: PlayedRun) -> tuple[Floats, Floats]:
        """The view's centre, and half its width and height."""
        if self.first_steps:
            early = path[: 9 if run.trajectory.diverges else FIRST_STEPS + 1]
            spans = np.array([padded(np.clip(values, -1e100, 1e100), 0.12) for values in early.T])
            return spans.mean(axis=1), np.diff(spans)[:, 0] / 2
        # Sized by a gentle path and a zig-zagging one, so that the view stays still as α changes.
        steps = np.append(0, np.round(np.geomspace(1, 1e12, 60)))
        rates = self.surface.stable_rate * np.array([[0.1], [0.95]])
        plain = ClosedForm(self.surface, start=self.descent.start)
        paths = plain.parameters(rates, steps)[..., self.pair].reshape(-1, 2)
        points = np.vstack([paths, self.slice.centre])
        low, high = points.min(axis=0), points.max(axis=0)
        return (low + high) / 2, np.full(2, 0.68 * (high - low).max() or 1.0)

    def _rings(self, middle: Floats, half: Floats) -> list[tuple[str, Floats]]:
        highest = max(float(self.slice.excess(middle + half * CORNERS).max()), 1e-290)
        if self.first_steps:
            grid = np.stack(np.meshgrid(*np.linspace(middle - half, middle + half, 41).T), axis=-1)
            lowest = min(float(self.slice.excess(grid).min()), highest)
            levels = np.linspace(np.sqrt(highest), np.sqrt(lowest), 11)[1:-1] ** 2
        else:
            # Evenly spaced in a bowl; closer and closer towards the floor of a valley.
            crowding = 1 + np.log10(min(self.slice.elongation, 1e4)) * 1.2
            radii = np.append([2.6, 2, 1.6, 1.25], np.linspace(1, 0.08, 9) ** crowding)
            levels = highest * radii**2
        reach, best = middle + 12 * half * CORNERS, self.surface.best_cost
        return [
            (f"J = {words.number(best + level)}", self.slice.contour(level, reach, 40))
            for level in levels
        ]

    def _note(self, path: Floats, run: PlayedRun, half: Floats) -> str:
        ratio = self.slice.elongation
        note = f"The contours are {words.number(ratio, 2)} times as long as wide."
        if ratio < 1.05:
            note = "The contours are circles."
        if ratio >= FLAT * 0.99:
            note = "The valley's floor is level: the data cannot fix both of these."
        if self.first_steps:
            note += f" The axes are stretched to fit the first {FIRST_STEPS} steps."
        if hidden := len(self.labels) - 2:
            note += f" They hold {counted(hidden, 'other parameter')} at the optimum (×)."
            if not run.trajectory.diverges and self._seems_to_climb(path, half):
                note += " The run does not, so its path seems to climb."
        return note

    def _seems_to_climb(self, path: Floats, half: Floats) -> bool:
        height = np.sqrt(self.slice.excess(path))
        rise = (height - np.minimum.accumulate(height)).max()
        return bool((np.ptp(path, axis=0) > half / 20).any() and rise > 0.01 * height.max())
