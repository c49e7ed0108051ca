"""What a hand can take hold of: the ball, the line, one weight, or a house.

The browser never solves or steps. For each grip it is sent the run at a grid of places, and it
blends the nearest three by three. That is exact wherever a frame is a quadratic of the place, as it
is for any start of plain or momentum descent.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core import InputError
from core.arrays import Floats
from core.descent.choosing import descent_of
from core.descent.trajectory import Frames
from core.examples import Examples
from core.objective.surface import Surface
from tabular.prepare import to_target_units

from ..session import Session
from ..settings import MOST_EDITS, Settings
from ..training import scaled_start, start_setting
from ..workspace import Workspace
from .runs import Columns, Views, light
from .scenes import train_stage
from .timeline import PREVIEWED_STEPS, preview_steps

SHEET_SECONDS, SLOWEST_SHEET_SECONDS = 0.25, 2.0
FEWEST_HOUSES = 2


@dataclass(frozen=True, eq=False)
class Sheet:
    axes: list[Floats]  # the places, for each way that the hand can move
    frames: Columns  # each (places, frames, ...), with the last axis's places together


class Grip(ABC):
    def __init__(self, workspace: Workspace, settings: Settings, has_3d: bool) -> None:
        self.settings, self.stage = settings, train_stage(workspace, settings, has_3d)
        self.problem, self.run = workspace.problem(settings), workspace.run(settings)
        self.descent, self.fit = workspace.descent(settings), self.stage.fit
        self.scaler, paused = self.run.objective.scaler, workspace.paused_step(settings)
        self.on_show = self.run.parameters_after(0 if self.run.diverges else paused)
        self.end = max(self.run.iterations, 1)

    @abstractmethod
    def sheet(self) -> Sheet | None:
        """None where it would take too long. The picture then waits for the release."""

    @abstractmethod
    def changes(self, at: Sequence[float]) -> dict[str, Any]:
        """Of the settings, when the hand lets go there."""

    def _steps(self) -> Floats:
        wanted = np.unique(preview_steps(np.array([float(self.end)]), PREVIEWED_STEPS))
        return self.stage.views.steps(wanted, self.end)


class StartGrip(Grip):
    """It moves the start along one or two directions."""

    @abstractmethod
    def start_at(self, at: Sequence[float]) -> Floats: ...

    @abstractmethod
    def spans(self) -> list[Floats]: ...

    def sheet(self) -> Sheet | None:
        spans, seconds = self.spans(), self.descent.seconds
        sides = [3] if self.descent.is_affine else [9, 7, 5, 3]
        side = next((n for n in sides if seconds(self.end, n ** len(spans)) <= SHEET_SECONDS), 3)
        if seconds(self.end, side ** len(spans)) > SLOWEST_SHEET_SECONDS:
            self.end = 1  # at least the start follows the hand
        axes = [np.linspace(low, high, side) for low, high in spans]
        starts = np.array([self.start_at(place) for place in _grid(axes)])
        frames = self.descent.from_starts(starts, self.run.rate, self._steps())
        return Sheet(axes, light(self.stage.views.columns(frames)))

    def changes(self, at: Sequence[float]) -> dict[str, Any]:
        start, summary = self.start_at(at), self.problem.summary
        moves = np.abs(start[:-1]) / self.scaler.divisor * summary.deviations
        start[:-1][moves < 1e-12 * np.sqrt(summary.target_variance)] = 0  # it is only rounding
        return {
            "start": start_setting(self.problem.design, self.scaler, start),
            "step": 0 if self.settings.view.hand == "line" else None,
        }


class Ball(StartGrip):
    def spans(self) -> list[Floats]:
        middle, half = self.stage.contours.steady_window
        return list(np.column_stack([middle - 1.4 * half, middle + 1.4 * half]))

    def start_at(self, at: Sequence[float]) -> Floats:
        start = self.descent.start.copy()
        start[list(self.stage.contours.pair)] = at
        return start


class Line(StartGrip):
    """Its place is the fit's height at two points. It changes the slope and the bias."""

    def spans(self) -> list[Floats]:
        return [self.fit.target_span()] * 2

    def start_at(self, at: Sequence[float]) -> Floats:
        terms, moved = self.fit.terms_at_handles(), [self.fit.slope_place(), -1]
        start = self.on_show.copy()
        start[moved] += np.linalg.lstsq(terms[:, moved], at - terms @ start, rcond=0)[0]
        return start


class Weight(StartGrip):
    """One of [w..., b], in the data's own units."""

    def __init__(self, place: int, *context: Any) -> None:
        super().__init__(*context)
        self.place = range(len(self.on_show))[place]

    def spans(self) -> list[Floats]:
        return [self.stage.weight_span(self.place)]

    def start_at(self, at: Sequence[float]) -> Floats:
        values = np.append(*self.scaler.to_original(self.on_show))
        values[self.place] = at[0]
        return self.scaler.to_scaled(values[:-1], values[-1])


class House(Grip):
    """A training house, by its row in the table. To add one is to move a copy."""

    def __init__(self, action: str, row: int, *context: Any) -> None:
        super().__init__(*context)
        self.action, self.row = action, row
        self.place: int = np.flatnonzero(self.problem.data.rows.training == row).item()
        (self.column,) = self.fit.places

    def sheet(self) -> Sheet | None:
        each = 1e-3 + 1e-8 * self.problem.X.size * (20 if self.run.objective.rows else 1)
        each += self.descent.seconds(self.end)
        side = next((n for n in (15, 11, 7, 5) if 3 * n * each <= SHEET_SECONDS), 3)
        if 3 * side * each > SLOWEST_SHEET_SECONDS:
            return None
        is_quadratic = self.descent.is_affine  # in the house's price
        spans, sides = (
            (self.fit.column_span(), self.fit.target_span()),
            (side, 3 if is_quadratic else min(side, 5)),
        )
        axes = [np.linspace(low, high, n) for (low, high), n in zip(spans, sides, strict=True)]
        runs = [self._columns_with(x, y) for x, y in _grid(axes)]
        return Sheet(axes, light({name: np.array([run[name] for run in runs]) for name in runs[0]}))

    def changes(self, at: Sequence[float]) -> dict[str, Any]:
        selection, values = self.settings.selection, []
        if self.action == "remove" and len(self.problem.y) <= FEWEST_HOUSES:
            raise InputError(f"A fit needs {FEWEST_HOUSES} training houses, so this one stays.")
        if len(selection.edits) >= MOST_EDITS:
            raise InputError(f"{MOST_EDITS} edits is the most. Undo some, or put the houses back.")
        if self.action != "remove":
            y = _placed(at[1], self.fit.target_span(), self.problem.y, selection.log_target)
            price = float(f"{to_target_units(np.array(y), selection.log_target):.8g}")
            values.append((selection.target, price))
            if self.fit.can_move_across:
                values.append((self.fit.over[0], self._allowed(at[0])))
        for name, low, high in selection.filters:
            value = dict(values).get(name)
            if (
                value is not None
                and np.clip(value, low, math.inf if high is None else high) != value
            ):
                raise InputError(
                    f"The filter on {name} would leave that house out. Widen it first."
                )
        return {"edits": [*selection.edits, [self.action, self.row, values]]}

    def _allowed(self, x: float) -> float:
        """Dates and yes/no stay as they are."""
        column = self.problem.X[:, self.column]
        return (
            _placed(x, self.fit.column_span(), column)
            if self.fit.can_move_across
            else float(column[self.place])
        )

    def _columns_with(self, x: float, y: float) -> Columns:
        X, targets, place = self.problem.X, self.problem.y, self.place
        rows = np.append(np.arange(len(targets)), [place] * (self.action == "add")).astype(int)
        X, targets, place = X[rows], targets[rows], -1 if self.action == "add" else place
        X[place, self.column], targets[place] = self._allowed(x), y
        examples = Examples(self.problem.design, X, targets, recentre=False)
        bowl = Surface(examples.summary, self.run.objective.criterion)
        start = scaled_start(examples.design, bowl.scaler, self.settings.descent.start)
        descent = descent_of(examples, bowl, examples.objective(bowl), self.descent.method, start)
        own = descent.from_starts(start[None], self.run.rate, self._steps())
        own = Frames(own.objective, own.steps[0], own.parameters[0], own.excess[0])
        # The pictures are drawn in the scaling of the houses as they were.
        w, b = own.weights
        rescaled = np.column_stack([w * self.scaler.divisor, b + w @ self.scaler.shift])
        excess = own.cost - self.run.objective.best_cost
        columns = self.stage.views.columns(Frames(self.run.objective, own.steps, rescaled, excess))
        own = own.first(len(columns["step"]))
        columns |= Views([self.stage.costs]).columns(own)
        columns.pop("r2", None)  # a ratio does not blend well
        fitted = own.weights[0] @ examples.design.matrix(X[[place]])[0] + own.weights[1]
        return columns | {"carried": fitted}


def grip_of(key: str, workspace: Workspace, settings: Settings, has_3d: bool) -> Grip:
    """ "ball", "line", "weight 2", or "move", "add" or "remove" with a row."""
    kind, _, number = key.partition(" ")
    context = workspace, settings, has_3d
    try:
        if kind in ("move", "add", "remove"):
            return House(kind, int(number), *context)
        return (
            Weight(int(number), *context)
            if kind == "weight"
            else {"ball": Ball, "line": Line}[kind](*context)
        )
    except InputError:
        raise
    except (LookupError, ValueError):
        raise InputError("That is no longer on the chart. Try again.") from None


def let_go(session: Session, key: str, at: Sequence[float], has_3d: bool) -> None:
    """End a gesture. The key "undo" takes back the latest edit of a house."""
    if key == "undo":
        return session.change(edits=session.settings["edits"][:-1])
    try:
        grip = grip_of(key, session.workspace, session.settings, has_3d)
        session.change_checked(**grip.changes(at))
    except InputError as error:
        session.notices = [str(error)]


def _grid(axes: list[Floats]) -> list[list[float]]:
    places = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    return list(places.tolist())


def _placed(value: float, span: Floats, others: Floats, is_log: bool = False) -> float:
    """To far finer than a pixel. Where no house is negative, it keeps a root and a log."""
    if others.min() >= 0 and not is_log:
        value = max(value, span[1] / 1000 if others.min() > 0 else 0)
    return round(float(value), 4 - math.floor(math.log10(span[1] - span[0])))
