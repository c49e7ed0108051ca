"""The learning curve: which costs it draws, and over what ranges."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from core.descent.trajectory import Frames
from core.exact.summary import Summary

from ..settings import Settings
from .controls import Control, choice, switch
from .runs import Columns, PlayedRun

LINEAR_STEPS = 100  # on a longer linear axis, the whole drop hugs the left edge
CURVES = {"cost": "Cost", "distance": "Distance from optimum"}


@dataclass(frozen=True)
class Costs:
    held: Summary | None = None

    def columns(self, frames: Frames) -> Columns:
        floor = frames.objective.tolerance * 1e-9  # a log axis cannot show zero
        columns = {"cost": frames.cost + floor * 1e-9, "distance": np.maximum(frames.excess, floor)}
        if self.held:
            factor = frames.objective.criterion.cost_factor
            columns["held"] = factor * self.held.mean_squared_error(*frames.weights)
        return columns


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
    note: str = ""


def curve_picture(
    runs: dict[int, PlayedRun],
    settings: Settings,
    about: Hashable,
    prefix: str = "",
    title: str = "Learning curve",
) -> CurvePicture:
    """`runs` are keyed by their place in the scene; `prefix` picks which settings apply."""
    column, trajectories = settings[prefix + "curve"], [run.trajectory for run in runs.values()]
    end = max(1, *(each.iterations for each in trajectories))
    all_diverge = all(each.diverges for each in trajectories)
    is_long = max(end, settings[prefix + "iterations"] or 0) > LINEAR_STEPS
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
    )


def _chosen(choice: bool | None, otherwise: bool) -> bool:
    return otherwise if choice is None else choice


def _lines(place: int, run: PlayedRun, column: str, leaves: bool) -> list[Line]:
    held = [Line(place, "held", "Held out")] if column == "cost" and "held" in run.frames else []
    return [*held, Line(place, column, run.label + " (diverges)" * leaves)]


def _span(low: float, high: float, log: bool, with_room_to_leave: bool) -> tuple[float, float]:
    if log:
        return low / 2, high * ((high / low) ** 0.6 if with_room_to_leave else 2)
    return -0.03 * high, high * (2.5 if with_room_to_leave else 1.25)
