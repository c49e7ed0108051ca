"""The fit over the data: a curve, a surface, or predicted against actual."""

from collections.abc import Hashable, Mapping

import numpy as np

from core.arrays import Floats
from core.surface import Surface
from playground import words
from playground.sampling import sample, sample_note
from playground.settings import Settings
from playground.views.axes import NO_SECOND, fit_columns, number_columns
from playground.views.frames import Frames
from tabular.prepare import Problem
from tabular.reading.wording import counted

from .. import plots
from ..plots import Json
from .lanes import Lane
from .panels import choice, live, panel

MOST_TRAINING, MOST_HELD = 400, 100
CURVE_POINTS, SURFACE_SIDE = 160, 13
CAMERA = {"eye": {"x": -1.15, "y": -2.0, "z": 0.6}, "center": {"x": 0, "y": 0, "z": -0.2}}


class Fit:
    def __init__(
        self,
        problem: Problem,
        surface: Surface,
        settings: Settings,
        units: Mapping[str, str],
        in_3d: bool,
    ) -> None:
        self.units = units
        self.problem, self.settings, self.in_3d = problem, settings, in_3d
        data = problem.data
        training = sample(len(data.rows.training), MOST_TRAINING)
        held = len(data.rows.training) + sample(len(data.rows.held), MOST_HELD)
        rows = np.append(training, held)
        self.X, self.y = data.X[rows], data.y[rows]
        self.groups = [("Training", plots.ROWS, slice(len(training)))]
        self.groups += [("Held out", plots.HELD_OUT, slice(len(training), None))] * bool(len(held))

        self._dot = (8, 0.95) if len(rows) < 60 else (5, 0.65)  # size and opacity

        self.over = fit_columns(problem, settings.view.fit_x, settings.view.fit_y)[
            : 2 if in_3d else 1
        ]
        if settings.view.fit_view == "predicted":
            self.over = []
        self.places = [problem.design.position[name] for name in self.over]
        self.points = self._grid() if self.over else self.X
        terms = surface.scaler.scale(problem.design.matrix(self.points))
        self.shapes, self._amounts = _few_shapes(np.column_stack([terms, np.ones(len(terms))]))

    def _grid(self) -> Floats:
        """Rows that sweep the drawn columns, with the others at their training means."""
        count = CURVE_POINTS if len(self.over) == 1 else SURFACE_SIDE
        sweeps = [np.linspace(x.min(), x.max(), count) for x in self.X[:, self.places].T]
        points = np.tile(self.problem.data.column_means, (count ** len(sweeps), 1))
        points[:, self.places] = np.column_stack([grid.ravel() for grid in np.meshgrid(*sweeps)])
        return points

    def columns(self, frames: Frames) -> dict[str, Floats]:
        return {"fit": frames.parameters @ self._amounts.T}

    def panel(self, title: str, index: int, lane: Lane, about: Hashable) -> Json:
        # Descent starts from predicting zero, so zero is in view; a log target has no use for it.
        span = plots.padded(self.y if self.settings.selection.log_target else np.append(self.y, 0))
        bounds = (span + np.array([-1e4, 1e4]) * np.ptp(span)).tolist()
        blend = {"amounts": "fit", "bounds": bounds}
        draw = (self._predicted, self._curve, self._surface)[len(self.over)]
        figure = draw(index, lane.colour, span, blend)
        return panel(title, figure, (about, *self.over), self._note(lane), *self._controls())

    def _predicted(self, lane: int, _colour: str, span: Floats, blend: Json) -> Json:
        traces = [plots.line("perfect", plots.OPTIMUM, 1.5, "dash", x=span, y=span)]
        for name, tint, rows in self.groups:
            trace = plots.dots(name, tint, *self._dot, x=self.y[rows])
            traces.append(live(trace, lane, "blend", shapes=self.shapes[:, rows], **blend))
        label = self._label(self.problem.data.target_label)
        x_axis = plots.axis(f"actual {label}", span)
        return plots.figure(traces, xaxis=x_axis, yaxis=plots.axis(f"predicted {label}", span))

    def _curve(self, lane: int, colour: str, span: Floats, blend: Json) -> Json:
        x = self.X[:, self.places[0]]
        traces = [
            plots.dots(name, tint, *self._dot, x=x[rows], y=self.y[rows])
            for name, tint, rows in self.groups
        ]
        fit = plots.line("fit", colour, 3, x=self.points[:, self.places[0]])
        traces.append(live(fit, lane, "blend", shapes=self.shapes, **blend))
        x_axis = plots.axis(self._label(self.over[0]), plots.padded(x))
        y_axis = plots.axis(self._label(self.problem.data.target_label), span)
        return plots.figure(traces, xaxis=x_axis, yaxis=y_axis)

    def _surface(self, lane: int, colour: str, span: Floats, blend: Json) -> Json:
        x, y = self.X[:, self.places].T
        size = 2.5 if len(x) > 20 else 5
        traces = [
            plots.dots(
                name,
                tint,
                size * (0.8 if rows.start else 1),
                1,
                type="scatter3d",
                x=x[rows],
                y=y[rows],
                z=self.y[rows],
            )
            for name, tint, rows in self.groups
        ]
        side = SURFACE_SIDE
        corner = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
        mesh = {
            "type": "mesh3d",
            "name": "fit",
            "color": colour,
            "opacity": 0.5,
            "lighting": {"ambient": 0.9, "diffuse": 0.3, "specular": 0},
            "x": self.points[:, self.places[0]],
            "y": self.points[:, self.places[1]],
            "i": np.append(corner, corner),
            "j": np.append(corner + 1, corner + side),
            "k": np.tile(corner + side + 1, 2),
        }
        traces.append(live(mesh, lane, "blend", shapes=self.shapes, side=side, **blend))
        labels = [self._label(name) for name in (*self.over, self.problem.data.target_label)]
        spans = plots.padded(x, 0.03), plots.padded(y, 0.03), span
        scene: Json = {"aspectmode": "cube", "camera": CAMERA}
        for letter, label, limits in zip("xyz", labels, spans, strict=True):
            scene[f"{letter}axis"] = plots.axis(label, limits, nticks=5, showspikes=False)
            scene[f"{letter}axis"]["title"] = {"text": words.chart_text(label, 22)}
        chart = plots.figure(traces, scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0})
        chart["layout"]["legend"] |= {
            "itemsizing": "constant",
            "yanchor": "top",
            "bgcolor": "rgba(0,0,0,0)",
        }
        return chart

    def _label(self, name: str) -> str:
        return words.with_unit(name, self.units.get(name, ""))

    def _note(self, lane: Lane) -> str:
        notes = [sample_note(len(self.y), len(self.problem.data.y))]
        if self.over and (others := len(self.problem.data.features) - len(self.over)):
            notes.append(f"{counted(others, 'other feature')} held at the mean.")
        if lane.run.verdict == "diverging":
            notes.append("The fit swings off the chart: press Reset, then Step, to watch it go.")
        elif len(self.over) == 2:
            notes.append("Drag to rotate.")
        if not self.in_3d and len(number_columns(self.problem)) > 1:
            notes.append("This browser has no WebGL, so there is no 3D view.")
        return " ".join(filter(None, notes))

    def _controls(self) -> list[Json]:
        names = {name: name for name in number_columns(self.problem)}
        views = {"fit": "Over the data"} if names else {}
        views["predicted"] = "Predicted against actual"
        controls = [choice("fit_view", "Fit view", "fit" if self.over else "predicted", views)]
        if self.over and len(names) > 1:
            controls.append(choice("fit_x", "First feature", self.over[0], names))
            seconds = {name: name for name in (*names, NO_SECOND) if name != self.over[0]}
            second = choice("fit_y", "Second feature", [*self.over, NO_SECOND][1], seconds)
            controls += [second] * self.in_3d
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
