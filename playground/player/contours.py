"""The cost's contours over two parameters, with the path of descent on them."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.closed_form import ClosedForm
from core.descent.descent import Descent
from core.descent.trajectory import Frames
from core.lazy import lazy
from core.objective.contours import FLAT, RaySlice, Slice
from core.objective.surface import Surface
from tabular.prepare import Problem
from tabular.reading.wording import counted

from .. import words
from ..sampling import padded
from ..settings import ViewSettings
from ..training import parameter_keys
from ..views.axes import fit_columns, strongest_columns
from .controls import Control, choice, switch
from .runs import Columns, PlayedRun, View
from .timeline import FIRST_STEPS

VIEWS = {"contours": "Contours", "bowl": "The bowl, in 3D", "cut": "Along one weight"}
MOST_CUT_ROWS = 2000
CORNERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])


@dataclass(frozen=True, eq=False)
class ContourPicture:
    title: str
    about: Hashable
    controls: list[Control]
    note: str
    runs: dict[int, str]  # each one's label, by its place in the scene
    labels: list[str]  # across, up
    spans: Floats  # (2, 2)
    last_step: int | None  # where the path stops, if the view is stretched to its first steps
    rings: list[tuple[str, Floats]]  # each one's cost, and its outline as (points, 2)
    optimum: Floats | None
    has_ball: bool  # whether a hand can choose the start


class Contours(View):
    """`plain` ones have no ball to drop, and no other view to change to."""

    def __init__(
        self,
        problem: Problem,
        bowl: Surface,
        descent: Descent,
        view: ViewSettings,
        plain: bool = False,
        has_3d: bool = True,
    ) -> None:
        self.bowl, self.descent, self.objective = bowl, descent, descent.objective
        self.view, self.plain, self.has_3d = view, plain, has_3d
        names = [*(f"w: {term.label}" for term in problem.design.terms), "bias b"]
        self.labels = dict(zip(parameter_keys(problem.design), names, strict=True))
        # By default, the weights of the features that the fit is drawn over.
        drawn = (
            fit_columns(problem, view.fit_x, view.fit_y)
            if view.hand
            else strongest_columns(problem)
        )
        shown = [f"w:{column}" for column in drawn]
        shown[1:] = ["b"] if view.hand else shown[1:]  # what dragging the line changes
        usual = [key for key in (*shown, *self.labels) if key in self.labels]
        across = (
            view.across if view.across in self.labels else next(k for k in usual if k != view.up)
        )
        up = next(key for key in (view.up, *usual) if key in self.labels and key != across)
        self.keys = across, up
        self.pair = list(self.labels).index(across), list(self.labels).index(up)
        self.slice = (
            Slice(bowl, self.pair)
            if self.objective is bowl
            else RaySlice(self.objective, bowl, self.pair)
        )

    def columns(self, frames: Frames) -> Columns:
        across, up = self.pair
        return {"across": frames.parameters[..., across], "up": frames.parameters[..., up]}

    def picture(self, title: str, runs: dict[int, PlayedRun], about: Hashable) -> ContourPicture:
        run, first_steps = next(iter(runs.values())), self.view.first_steps
        path = np.column_stack([run.frames["across"], run.frames["up"]])
        middle, half = self._early_window(path, run) if first_steps else self.steady_window
        return ContourPicture(
            title,
            (about, self.pair, first_steps),
            self.controls()
            + [switch("first_steps", "first steps", first_steps)] * (len(runs) == 1),
            self._note(path, run, half),
            {place: each.label for place, each in runs.items()},
            self.axis_labels(),
            np.column_stack([middle - half, middle + half]),
            FIRST_STEPS if first_steps else None,
            self._rings(middle, half),
            self.slice.centre,
            not (self.plain or first_steps),
        )

    def controls(self) -> list[Control]:
        (across, up), views = self.keys, dict(VIEWS)
        if not self.has_3d:
            del views["bowl"]
        if not can_cut(self.descent):
            del views["cut"]
        own = self.view.cost_view if self.view.cost_view in views and not self.plain else "contours"
        others = {key: label for key, label in self.labels.items() if key != across}
        return [
            *[choice("cost_view", "Cost view", own, views)] * (not self.plain),
            choice("across", "Parameter across", across, self.labels),
            *[choice("up", "Parameter up", up, others)] * (own != "cut"),
        ]

    def axis_labels(self) -> list[str]:
        scaled = " (scaled)" * (self.objective.criterion.scaling != "none")
        return [self.labels[key] + scaled for key in self.keys]

    def held_note(self) -> str:
        hidden = len(self.labels) - 2
        return f"{counted(hidden, 'other parameter')} held at the optimum (×)." if hidden else ""

    @lazy
    def steady_window(self) -> tuple[Floats, Floats]:
        """The view's centre, and half its width and height."""
        # Sized by a gentle path and a zig-zagging one, so that the view stays still as α changes.
        steps = np.append(0, np.round(np.geomspace(1, 1e12, 60)))
        rates = self.bowl.stable_rate * np.array([[0.1], [0.95]])
        paths = ClosedForm(self.bowl).parameters(rates, steps)[..., self.pair].reshape(-1, 2)
        points = np.vstack([paths, self.slice.centre])
        low, high = points.min(axis=0), points.max(axis=0)
        middle, half = (low + high) / 2, 0.68 * (high - low).max() or 1.0
        farthest = np.abs(self.descent.start[list(self.pair)] - middle).max()
        return middle, np.full(2, half if farthest <= half else 1.1 * farthest)

    def _early_window(self, path: Floats, run: PlayedRun) -> tuple[Floats, Floats]:
        early = path[: 9 if run.trajectory.diverges else FIRST_STEPS + 1]
        spans = np.array([padded(np.clip(values, -1e100, 1e100), 0.12) for values in early.T])
        return spans.mean(axis=1), np.diff(spans)[:, 0] / 2

    def _rings(self, middle: Floats, half: Floats) -> list[tuple[str, Floats]]:
        highest = max(float(self.slice.excess(middle + half * CORNERS).max()), 1e-290)
        if self.view.first_steps:
            grid = np.stack(np.meshgrid(*np.linspace(middle - half, middle + half, 41).T), axis=-1)
            lowest = min(float(self.slice.excess(grid).min()), highest)
            levels = np.linspace(np.sqrt(highest), np.sqrt(lowest), 11)[1:-1] ** 2
        else:
            # Evenly spaced in a bowl; closer and closer towards the floor of a valley.
            crowding = 1 + np.log10(min(self.slice.elongation, 1e4)) * 1.2
            radii = np.append([2.6, 2, 1.6, 1.25], np.linspace(1, 0.08, 9) ** crowding)
            levels = highest * radii**2
        reach, best = middle + 12 * half * CORNERS, self.objective.best_cost
        return [
            (f"J = {words.number(best + level)}", self.slice.contour(level, reach, 40))
            for level in levels
        ]

    def _note(self, path: Floats, run: PlayedRun, half: Floats) -> str:
        notes = [self._shape()]
        if self.view.first_steps:
            notes.append(f"The axes are stretched to fit the first {FIRST_STEPS} steps.")
        elif not self.plain:
            notes.insert(0, "Click to choose the start.")
        if held := self.held_note():
            notes.append(held)
            if not run.trajectory.diverges and self._seems_to_climb(path, half):
                notes.append("The run moves them too, so its path can seem to climb.")
        return " ".join(filter(None, notes))

    def _shape(self) -> str:
        if (ratio := self.slice.elongation) >= FLAT * 0.99:
            return "The valley's floor is level: the data cannot fix both of these."
        if self.objective is not self.bowl:
            return ""
        if ratio < 1.05:
            return "The contours are circles."
        return f"The contours are {words.number(ratio, 2)} times as long as wide."

    def _seems_to_climb(self, path: Floats, half: Floats) -> bool:
        height = np.sqrt(self.slice.excess(path))
        rise = (height - np.minimum.accumulate(height)).max()
        return bool((np.ptp(path, axis=0) > half / 20).any() and rise > 0.01 * height.max())


def can_cut(descent: Descent) -> bool:
    """Where the cost has to be found from the rows, a curve for each step takes too long."""
    return not descent.objective.rows or descent.objective.summary.count <= MOST_CUT_ROWS
