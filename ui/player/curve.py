"""The learning curve, and the equation that follows it."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.summary import Summary
from playground.settings import Settings
from playground.views.frames import Frames

from .. import plots
from ..plots import Json
from .lanes import Lane
from .panels import choice, live, panel, switch

LINEAR_STEPS = 100  # on a longer linear axis, the whole drop hugs the left edge
STEP_ZERO = 0.4  # where step 0 is drawn on a log axis, which has no zero
CURVES = {"cost": "Cost", "distance": "Distance from optimum"}


@dataclass(frozen=True)
class Costs:
    held: Summary | None = None

    def columns(self, frames: Frames) -> dict[str, Floats]:
        floor = frames.surface.tolerance * 1e-9  # a log axis cannot show zero
        columns = {"cost": frames.cost + floor * 1e-9, "distance": np.maximum(frames.excess, floor)}
        if self.held:
            columns["held"] = frames.surface.share * self.held.mean_squared_error(*frames.weights)
        return columns


def curve_panel(
    lanes: dict[int, Lane],
    settings: Settings,
    about: Hashable,
    prefix: str = "",
    title: str = "Learning curve",
) -> Json:
    """`lanes` are keyed by their place in the scene; `prefix` picks which settings apply."""
    column = settings[prefix + "curve"]
    end = max(1, *(lane.run.iterations for lane in lanes.values()))
    blown_up = all(lane.run.verdict == "diverging" for lane in lanes.values())
    log_steps, log_cost = settings[prefix + "log_steps"], settings[prefix + "log_cost"]
    if log_steps is None:
        log_steps = max(end, settings[prefix + "iterations"] or 0) > LINEAR_STEPS
    log_cost = (blown_up or column == "distance") if log_cost is None else log_cost

    surfaces = [lane.run.surface for lane in lanes.values()]
    goal_name, goals = "optimum", sorted({surface.best_cost for surface in surfaces})
    if column == "distance":
        goal_name, goals = "converged", [surfaces[0].tolerance]
    traces: list[Json] = []
    drawn = []
    for index, lane in lanes.items():
        leaves = lane.run.verdict == "diverging" and not blown_up
        series = [(column, lane.label + " (diverges)" * leaves, lane.colour)]
        if column == "cost" and "held" in lane.take:
            series.insert(0, ("held", "Held out", plots.HELD_OUT))
        for name, label, colour in series:
            traces += _curve(index, name, label, colour, lane.dash, log_steps)
            # Beside runs that settle, one that blows up leaves the chart and does not flatten them.
            drawn.append(lane.take[name][:1] if leaves else lane.take[name])
    values = np.concatenate([*drawn, goals])
    top = min(max(values.max(), surfaces[0].tolerance * 10), 1e305)
    bottom = max(values.min(), surfaces[0].tolerance / 10)
    span = [bottom / 2, top * 2] if log_cost else [-0.03 * top, 1.25 * top]
    if not blown_up and any(lane.run.verdict == "diverging" for lane in lanes.values()):
        span[1] = top * ((top / bottom) ** 0.6 if log_cost else 2.5)  # room to be seen leaving
    y_axis = plots.axis("cost J" if column == "cost" else "J − best J", span, log_cost)
    marks = [
        _goal(max(goal, bottom if log_cost else 0), goal_name * (not i))
        for i, goal in enumerate(goals)
    ]
    return panel(
        title,
        plots.figure(traces, xaxis=step_axis(end, log_steps), yaxis=y_axis, shapes=marks),
        (about, column, log_steps, log_cost),
        "",
        choice(prefix + "curve", "Curve", column, CURVES),
        switch(prefix + "log_steps", "log steps", log_steps),
        switch(prefix + "log_cost", "log cost", log_cost),
    )


def _goal(height: float, name: str) -> Json:
    across = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height}
    label = {"text": name, "textposition": "start", "font": {"color": plots.OPTIMUM}}
    style = {"color": plots.OPTIMUM, "width": 1.5, "dash": "dash"}
    return across | {"line": style, "label": label, "layer": "between"}


def _curve(lane: int, y: str, label: str, colour: str, dash: str, log_steps: bool) -> list[Json]:
    where = {"x": "step", "y": y, "leftmost": STEP_ZERO if log_steps else 0}
    hover = "step %{x:,.0f}<br>%{y:.7~g}"
    quiet: Json = {"showlegend": False, "hoverinfo": "skip"}
    return [
        live(plots.line(label, colour, 1.5, dash, opacity=0.3, **quiet), lane, "whole", **where),
        live(plots.line(label, colour, 2.5, dash, hovertemplate=hover), lane, "trail", **where),
        live(plots.dots(label, colour, 9, 1, **quiet), lane, "head", **where),
    ]


def step_axis(end: int, log: bool) -> Json:
    if not log:
        return plots.axis("step", [-0.02 * end, 1.03 * end])
    powers = range(16) if end < 1e5 else range(2, 16, 2) if end < 1e9 else range(3, 16, 3)
    labels = ["0", *(f"1e{power}" if power > 3 else f"{10**power:,}" for power in powers)]
    ticks: Json = {"tickvals": [STEP_ZERO, *(10.0**power for power in powers)], "ticktext": labels}
    return plots.axis("step", [STEP_ZERO * 0.85, end * 1.3], True, tickangle=0, **ticks)
