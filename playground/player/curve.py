"""The learning curve: which costs it draws, and over what ranges."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.trajectory import Frames
from core.objective.objective import Objective
from core.objective.rows import Rows
from tabular.prepare import Problem

from ..settings import SETTINGS, Settings
from .controls import Control, choice, switch
from .runs import Columns, PlayedRun, View

LINEAR_STEPS = 100  # on a longer linear axis, the whole drop hugs the left edge
CURVES = {"cost": "Cost", "distance": "Distance from optimum"}


@dataclass(frozen=True)
class Costs(View):
    held: Callable[[Frames], Floats] | None = None

    def columns(self, frames: Frames) -> Columns:
        floor = frames.objective.tolerance * 1e-9  # a log axis cannot show zero
        columns = {"cost": frames.cost + floor * 1e-9, "distance": np.maximum(frames.excess, floor)}
        return columns | ({"held": self.held(frames)} if self.held else {})


def held_out_cost(problem: Problem, objective: Objective) -> Callable[[Frames], Floats] | None:
    """By the same loss, without the penalty."""
    data, factor = problem.data, objective.criterion.cost_factor
    if not len(data.rows.held):
        return None
    if not objective.rows and (summary := problem.held_summary):
        return lambda frames: factor * summary.mean_squared_error(*frames.weights)
    assert objective.rows
    terms = np.column_stack(
        [problem.design.matrix(data.X[data.held]), np.ones(len(data.rows.held))]
    )
    rows = Rows(
        terms, data.y[data.held], objective.criterion, objective.strengths, objective.rows.delta
    )
    return lambda frames: (
        factor
        * rows.mean_loss(np.concatenate([frames.weights[0], frames.weights[1][..., None]], axis=-1))
    )


@dataclass(frozen=True)
class Lowest:
    """Of the held-out curve."""

    step: int
    cost: float
    is_early: bool  # whether stopping there would shorten the run


@dataclass(frozen=True)
class Line:
    run: int  # its place in the scene
    column: str
    label: str


@dataclass(frozen=True, eq=False)
class CurvePicture:
    title: str
    about: Hashable
    controls: list[Control]
    lines: list[Line]
    end: int
    log_steps: bool
    log_cost: bool
    label: str
    span: tuple[float, float]
    goal: str
    goals: list[float]
    unit: str
    note: str = ""
    lowest: Lowest | None = None


def curve_picture(
    runs: dict[int, PlayedRun],
    settings: Settings,
    about: Hashable,
    prefix: str = "",
    title: str = "Learning curve",
    unit: str = "step",
) -> CurvePicture:
    """`runs` are keyed by their place in the scene; `prefix` picks which settings apply."""
    column, trajectories = settings[prefix + "curve"], [run.trajectory for run in runs.values()]
    end = max(1, *(int(run.frames["step"][-1]) for run in runs.values()))
    all_diverge = all(each.diverges for each in trajectories)
    planned = settings[prefix + "iterations"] if prefix + "iterations" in SETTINGS else None
    is_long = max(end, planned or 0) > LINEAR_STEPS
    log_steps = _chosen(settings[prefix + "log_steps"], is_long)
    log_cost = _chosen(settings[prefix + "log_cost"], all_diverge or column == "distance")

    tolerance = trajectories[0].objective.tolerance
    goal, goals = "optimum", sorted({each.objective.best_cost for each in trajectories})
    if column == "distance":
        goal, goals = "converged", [tolerance]
    # Beside runs that settle, one that blows up leaves the chart and does not flatten them.
    leaving = {place for place, run in runs.items() if run.trajectory.diverges and not all_diverge}
    lines = [
        line for place in runs for line in _lines(place, runs[place], column, place in leaving)
    ]
    drawn = [
        runs[each.run].frames[each.column][: 1 if each.run in leaving else None] for each in lines
    ]
    values = np.concatenate([*drawn, goals])
    low, high = max(values.min(), tolerance / 10), min(max(values.max(), tolerance * 10), 1e305)
    controls = [
        choice(prefix + "curve", "Curve", column, CURVES),
        switch(prefix + "log_steps", "log steps", log_steps),
        switch(prefix + "log_cost", "log cost", log_cost),
    ]
    return CurvePicture(
        title,
        (about, column, log_steps, log_cost),
        controls,
        lines,
        end,
        log_steps,
        log_cost,
        "cost J" if column == "cost" else "J − best J",
        _span(low, high, log_cost, bool(leaving)),
        goal,
        [max(height, low if log_cost else 0) for height in goals],
        unit,
    )


def lowest_held_out(run: PlayedRun, costs: View, curve: CurvePicture) -> Lowest | None:
    if all(line.column != "held" for line in curve.lines):
        return None
    steps, held, end = run.frames["step"], run.frames["held"], run.trajectory.iterations
    for _ in range(12):  # a long run's frames are a sample, so close in on the lowest
        best = int(np.argmin(held))
        low, high = steps[max(best - 1, 0)], steps[min(best + 1, len(steps) - 1)]
        if high - low <= 2:
            break
        steps = np.unique(np.append(np.linspace(low, high, 41).round(), steps[best]))
        held = costs.columns(run.trajectory.frames(steps))["held"]
    step, cost = int(steps[np.argmin(held)]), float(held.min())
    is_early = 0 < step < end and cost < run.frames["held"][-1] * (1 - 1e-4)
    return Lowest(step, cost, True) if is_early else Lowest(end if step else 0, cost, False)


def _chosen(choice: bool | None, otherwise: bool) -> bool:
    return otherwise if choice is None else choice


def _lines(place: int, run: PlayedRun, column: str, leaves: bool) -> list[Line]:
    held = [Line(place, "held", "Held out")] if column == "cost" and "held" in run.frames else []
    return [*held, Line(place, column, run.label + " (diverges)" * leaves)]


def _span(low: float, high: float, log: bool, with_room_to_leave: bool) -> tuple[float, float]:
    if log:
        return low / 2, high * ((high / low) ** 0.6 if with_room_to_leave else 2)
    return -0.03 * high, high * (2.5 if with_room_to_leave else 1.25)
