"""The fit over the data: a curve, a surface, or predicted against actual."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices
from core.descent.descent import Descent
from core.descent.trajectory import Frames
from tabular.edits import Edit
from tabular.prepare import Problem
from tabular.reading.wording import counted

from .. import words
from ..sampling import padded, sample_note, steady_sample
from ..settings import ViewSettings
from ..views.axes import fit_columns, number_columns
from .controls import Control, choice, switch
from .runs import Columns, PlayedRun, View

MOST_TRAINING, MOST_HELD, MOST_LIT = 400, 100, 64
MOST_SHUFFLED = 3e7  # rows × passes, for finding each frame's batch
CURVE_POINTS, SURFACE_SIDE = 160, 13
HANDLES = [24, 135]  # the points of the curve that a hand can hold
ROOM_TO_MOVE = 0.3  # of the houses' range, on each side


@dataclass(frozen=True, eq=False)
class Touch:
    """What a hand can hold on a fit over one column."""

    mode: str
    errors: str
    handles: list[int]
    rows: Indices  # the table's row for each training house
    fitted: Floats  # (shapes, training houses), for the frames' "fitted" column
    can_move_across: bool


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
    batches: Columns  # for each axis, (frames, rows): where the rows of each frame's step are drawn
    touch: Touch | None


class Fit(View):
    def __init__(
        self,
        problem: Problem,
        descent: Descent,
        view: ViewSettings,
        units: Mapping[str, str],
        has_3d: bool,
        edits: tuple[Edit, ...],
    ) -> None:
        self.problem, self.descent, self.view = problem, descent, view
        self.units, self.has_3d, data = units, has_3d, problem.data
        moved = [row for _, row, _ in edits] + data.rows.training[
            len(problem.y) - len(edits) :
        ].tolist()
        self.training = steady_sample(data.rows.training, MOST_TRAINING, moved)
        held = len(problem.y) + steady_sample(data.rows.held, MOST_HELD)
        rows = np.append(self.training, held)
        self.X, self.y = data.X[rows], data.y[rows]

        count = 2 if has_3d and view.fit_3d and not view.hand else 1
        is_over_data = view.fit_view == "fit" or view.hand
        self.over = fit_columns(problem, view.fit_x, view.fit_y)[: count if is_over_data else 0]
        self.places = [problem.design.position[name] for name in self.over]
        self.can_move_across = any(
            f.kind == "number" and [f.name] == self.over for f in data.features
        )
        self.points = self._grid() if self.over else self.X
        self.shapes, amounts = _few_shapes(self._scaled_terms(self.points))
        self._amounts = {"fit": amounts}
        if view.hand and self.over:
            terms = self._scaled_terms(self.X[: len(self.training)])
            self._fitted, self._amounts["fitted"] = _few_shapes(terms)

    def columns(self, frames: Frames) -> Columns:
        return {name: frames.parameters @ amounts.T for name, amounts in self._amounts.items()}

    def picture(self, title: str, place: int, run: PlayedRun, about: Hashable) -> FitPicture:
        data, columns = self.problem.data, self.X[:, self.places].T
        spans = [self.column_span()] if len(columns) == 1 else [padded(x, 0.03) for x in columns]
        touch = None
        if "fitted" in self._amounts:
            rows, view = data.rows.training[self.training], self.view
            touch = Touch(view.hand, view.errors, HANDLES, rows, self._fitted, self.can_move_across)
        return FitPicture(
            title,
            (about, *self.over, self.view.hand),
            self._controls(),
            self._note(run),
            place,
            [
                words.with_unit(name, self.units.get(name, ""))
                for name in (*self.over, data.target_label)
            ],
            [*spans, self.target_span()],
            np.vstack([columns, self.y]),
            len(self.training),
            self.points[:, self.places].T,
            self.shapes,
            self._batches(run),
            touch,
        )

    def column_span(self) -> Floats:
        return _span(self.X[:, self.places[0]], self.view.hand == "houses" and self.can_move_across)

    def target_span(self) -> Floats:
        """Descent starts from predicting zero, so zero is in view, unless the target is a log."""
        values = self.y if self.problem.data.selection.log_target else np.append(self.y, 0)
        return _span(values, self.view.hand == "houses")

    def terms_at_handles(self) -> Floats:
        return self._scaled_terms(self.points[HANDLES])

    def slope_place(self) -> int:
        """Of the first term that has the drawn column in it."""
        terms = self.problem.design.terms
        return next((i for i, term in enumerate(terms) if self.over[0] in term.columns), -1)

    def _scaled_terms(self, X: Floats) -> Floats:
        terms = self.descent.objective.scaler.scale(self.problem.design.matrix(X))
        return np.column_stack([terms, np.ones(len(terms))])

    def _grid(self) -> Floats:
        """Rows that sweep the drawn columns, with the others at their training means."""
        count = CURVE_POINTS if len(self.over) == 1 else SURFACE_SIDE
        sweeps = [np.linspace(x.min(), x.max(), count) for x in self.X[:, self.places].T]
        points = np.tile(self.problem.data.column_means, (count ** len(sweeps), 1))
        points[:, self.places] = np.column_stack([grid.ravel() for grid in np.meshgrid(*sweeps)])
        if self.view.hand == "houses" and len(self.over) == 1:  # as far as a house can be moved
            wide, (low, high) = points.copy(), self.column_span()
            wide[:, self.places[0]] = np.linspace(low, high, count)
            return wide if np.isfinite(self.problem.design.matrix(wide)).all() else points
        return points

    def _batches(self, run: PlayedRun) -> Columns:
        """Step 0 shows the rows that the first step will use."""
        method, problem, steps = (
            self.descent.method,
            self.problem,
            np.maximum(run.frames["step"], 1),
        )
        count = len(problem.y)
        if not method.batch_size or count * steps[-1] / method.steps_a_pass(count) > MOST_SHUFFLED:
            return {}
        lit, batches = (
            min(method.batch_size, MOST_LIT),
            method.batches_at(count, steps.astype(int).tolist()),
        )
        rows = np.array([np.resize(each, lit) for each in batches])
        axes = [*(problem.X[rows, place] for place in self.places), problem.y[rows]]
        if not self.over:
            path = run.trajectory.parameters_after(run.frames["step"])
            fitted = [self._scaled_terms(problem.X[each]) @ path[i] for i, each in enumerate(rows)]
            axes.append(np.nan_to_num(fitted))
        return {f"batch {axis}": values for axis, values in enumerate(axes)}

    def _note(self, run: PlayedRun) -> str:
        notes, size = (
            [sample_note(len(self.y), len(self.problem.data.y))],
            self.descent.method.batch_size,
        )
        if self.over and (others := len(self.problem.data.features) - len(self.over)):
            notes.append(f"{counted(others, 'other feature')} held at the mean.")
            if self.view.hand and self.view.errors != "none":
                notes.append("Errors use each house's own.")
        if size and self.descent.method.steps_a_pass(len(self.problem.y)) > 1:
            notes.append(f"Rings mark {f'{MOST_LIT} of ' * (size > MOST_LIT)}this step's rows.")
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
        controls *= not self.view.hand
        if self.over and len(names) > 1:
            controls.append(choice("fit_x", "First feature", self.over[0], names))
            if len(self.over) == 2:
                seconds = {name: name for name in names if name != self.over[0]}
                controls.append(choice("fit_y", "Second feature", self.over[1], seconds))
            controls += [switch("fit_3d", "3D", self.view.fit_3d)] * (
                self.has_3d and not self.view.hand
            )
        return controls


def _span(values: Floats, with_room_to_move: bool) -> Floats:
    if not with_room_to_move:
        return padded(values)
    low, high = padded(values, ROOM_TO_MOVE)
    return np.array([max(low, -0.04 * high) if values.min() >= 0 else low, high])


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
