"""The fit over the data: a curve, a surface, or predicted against actual."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.trajectory import Frames
from core.scaling import Scaler
from tabular.prepare import Problem
from tabular.reading.wording import counted

from .. import words
from ..sampling import padded, sample, sample_note
from ..settings import ViewSettings
from ..views.axes import fit_columns, number_columns
from .controls import Control, choice, switch
from .runs import Columns, PlayedRun

MOST_TRAINING, MOST_HELD = 400, 100
CURVE_POINTS, SURFACE_SIDE = 160, 13


@dataclass(frozen=True, eq=False)
class FitPicture:
    title: str
    about: Hashable
    controls: list[Control]
    note: str
    run: int
    labels: list[str]  # of the 0, 1 or 2 columns that it is drawn over, then of the target
    spans: list[Floats]  # of the same
    houses: Floats  # (labels, houses), the training ones first
    training: int  # how many of them
    points: Floats  # (columns, points): where the fit is drawn; at the houses if over no column
    shapes: Floats  # (shapes, points), which the frames' "fit" column gives the amounts of


class Fit:
    def __init__(
        self,
        problem: Problem,
        scaler: Scaler,
        view: ViewSettings,
        units: Mapping[str, str],
        has_3d: bool,
    ) -> None:
        self.problem, self.view, self.units, self.has_3d = problem, view, units, has_3d
        data = problem.data
        training = sample(len(data.rows.training), MOST_TRAINING)
        held = len(data.rows.training) + sample(len(data.rows.held), MOST_HELD)
        rows, self.training = np.append(training, held), len(training)
        self.X, self.y = data.X[rows], data.y[rows]

        self.over = fit_columns(problem, view.fit_x, view.fit_y)[: 1 + (has_3d and view.fit_3d)]
        if view.fit_view == "predicted":
            self.over = []
        self.places = [problem.design.position[name] for name in self.over]
        self.points = self._grid() if self.over else self.X
        terms = scaler.scale(problem.design.matrix(self.points))
        self.shapes, self._amounts = _few_shapes(np.column_stack([terms, np.ones(len(terms))]))

    def columns(self, frames: Frames) -> Columns:
        return {"fit": frames.parameters @ self._amounts.T}

    def picture(self, title: str, place: int, run: PlayedRun, about: Hashable) -> FitPicture:
        data, columns = self.problem.data, self.X[:, self.places].T
        # Descent starts from predicting zero, so zero is in view; a log target has no use for it.
        span = padded(self.y if data.selection.log_target else np.append(self.y, 0))
        names = *self.over, data.target_label
        return FitPicture(
            title,
            (about, *self.over),
            self._controls(),
            self._note(run),
            place,
            [words.with_unit(name, self.units.get(name, "")) for name in names],
            [*(padded(x, 0.06 / len(columns)) for x in columns), span],
            np.vstack([columns, self.y]),
            self.training,
            self.points[:, self.places].T,
            self.shapes,
        )

    def _grid(self) -> Floats:
        """Rows that sweep the drawn columns, with the others at their training means."""
        count = CURVE_POINTS if len(self.over) == 1 else SURFACE_SIDE
        sweeps = [np.linspace(x.min(), x.max(), count) for x in self.X[:, self.places].T]
        points = np.tile(self.problem.data.column_means, (count ** len(sweeps), 1))
        points[:, self.places] = np.column_stack([grid.ravel() for grid in np.meshgrid(*sweeps)])
        return points

    def _note(self, run: PlayedRun) -> str:
        notes = [sample_note(len(self.y), len(self.problem.data.y))]
        if self.over and (others := len(self.problem.data.features) - len(self.over)):
            notes.append(f"{counted(others, 'other feature')} held at the mean.")
        if run.trajectory.diverges:
            notes.append("The fit swings off the chart: press Reset, then Step, to watch it go.")
        elif len(self.over) == 2:
            notes.append("Drag to rotate.")
        if not self.has_3d and len(number_columns(self.problem)) > 1:
            notes.append("This browser has no WebGL, so there is no 3D view.")
        return " ".join(filter(None, notes))

    def _controls(self) -> list[Control]:
        names = {name: name for name in number_columns(self.problem)}
        views = {"fit": "Over the data"} if names else {}
        views["predicted"] = "Predicted against actual"
        controls = [choice("fit_view", "Fit view", "fit" if self.over else "predicted", views)]
        if self.over and len(names) > 1:
            controls.append(choice("fit_x", "First feature", self.over[0], names))
            if len(self.over) == 2:
                seconds = {name: name for name in names if name != self.over[0]}
                controls.append(choice("fit_y", "Second feature", self.over[1], seconds))
            controls += [switch("fit_3d", "3D", self.view.fit_3d)] * self.has_3d
        return controls


def _few_shapes(terms: Floats) -> tuple[Floats, Floats]:
    """Write `terms @ θ` as `(amounts @ θ) @ shapes`, with as few shapes as possible.

    A plane needs three, however many terms there are. The shapes are orthogonal, so adding them up
    in the browser loses no digits.
    """
    sizes = np.abs(terms).max(axis=0)
    sizes[sizes == 0] = 1
    left, stretch, right = np.linalg.svd(terms / sizes, full_matrices=False)
    kept = stretch > 1e-13 * stretch[0]
    return left[:, kept].T, stretch[kept, None] * right[kept] * sizes
