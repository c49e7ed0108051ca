"""Whole scenes: which runs the player shows, through which views."""

from dataclasses import dataclass, replace

from core import Run
from core.arrays import Floats
from core.scaling import Scaling
from playground import words
from playground.pins import Pin
from playground.settings import Settings
from playground.verdicts import Judge
from playground.views.equation import Equation
from playground.views.frames import EVERY_STEP, rate_grid, timeline
from playground.views.scaling import scaling_runs
from playground.workspace import Workspace, start_run

from .. import plots
from ..plots import Json
from .contours import Contours
from .curve import Costs, curve_panel
from .fit import Fit
from .lanes import Lane, View, make_lane, make_previews, slider
from .panels import choice, switch


@dataclass(frozen=True, eq=False)
class Stage:
    """The part of a lane that α does not change, so it is kept from one α to the next."""

    views: list[View]
    pictures: list[Contours | Fit]
    judge: Judge
    previews: Json


def train_scene(workspace: Workspace, settings: Settings, in_3d: bool) -> Json:
    problem, run, descent = workspace.problem(settings), workspace.run(settings), settings.descent
    surface, equation = run.surface, Equation(problem, settings.terms)
    grid = rate_grid([surface.stable_rate], len(problem.design.terms))

    def build() -> Stage:
        pictures: list[Contours | Fit] = [
            Contours(problem, surface, settings.view),
            Fit(problem, surface, settings, workspace.units(settings), in_3d),
        ]
        views: list[View] = [Costs(problem.held_summary), equation, *pictures]
        judge = _judge(workspace, settings)
        previews = make_previews(judge, grid, descent.iterations, views, settings.view.first_steps)
        return Stage(views, pictures, judge, previews)

    key = settings.problem, replace(descent, rate=None), _pictured(settings), in_3d
    stage = workspace.remember("stage", key, build, "Drawing")
    steps = _timeline([run], settings.view.step)
    lane = make_lane(
        "Training", plots.colour_of(descent.scaling), run, steps, stage.views, stage.judge
    )
    about = settings.problem, descent.scaling, descent.cost, settings.view.lesson
    contours, fit = stage.pictures
    return {
        **_transport("train", settings, "step", "iterations"),
        "sliders": [slider("rate", "Learning rate", descent.rate, grid, [lane])],
        "lanes": [lane.to_json(0, stage.previews)],
        "equation": equation.to_json(),
        "panels": [
            curve_panel({0: lane}, settings, about),
            contours.panel("Cost contours", 0, lane, about),
            fit.panel("Fit", 0, lane, (settings.data, settings.selection, settings.view.lesson)),
        ],
    }


def scaling_scene(workspace: Workspace, settings: Settings, in_3d: bool) -> Json:
    problem, compare = workspace.problem(settings), settings.compare
    runs = scaling_runs(workspace, settings)
    steps = _timeline(list(runs.values()), compare.compare_step)
    about = settings.problem, settings.descent.cost
    lanes, previews, grids, pictures = [], [], [], []
    for index, (scaling, run) in enumerate(runs.items()):
        limits = [r.surface.stable_rate for r in (runs.values() if compare.same_rate else [run])]
        grids.append(rate_grid(limits, len(problem.design.terms)))
        stage = _side(workspace, settings, scaling, grids[-1], in_3d)
        label = "Scaled" if index else "Unscaled"
        lanes.append(
            make_lane(label, plots.colour_of(scaling), run, steps, stage.views, stage.judge)
        )
        previews.append(stage.previews)
        title = f"Scaled: {words.SCALING_NAMES[scaling].lower()}" if index else label
        pictures.append(stage.pictures[0].panel(title, index, lanes[-1], (about, scaling)))
    if compare.same_rate:
        sliders = [slider("shared_rate", "Learning rate", compare.shared_rate, grids[0], lanes)]
    else:
        sliders = [
            slider(name, f"Learning rate, {lane.label.lower()}", settings[name], grid, [lane])
            for name, lane, grid in zip(("unscaled_rate", "scaled_rate"), lanes, grids, strict=True)
        ]
    curve = curve_panel(dict(enumerate(lanes)), settings, about, "compare_", "Learning curves")
    below = {"contours": "Below: cost contours", "fits": "Below: the two fits"}
    curve["controls"] += (
        choice("below", "Below", compare.below, below),
        switch("same_rate", "Same α on both", compare.same_rate),
    )
    return {
        **_transport("scaling", settings, "compare_step", "compare_iterations"),
        "sliders": sliders,
        "lanes": [
            lane.to_json(0 if compare.same_rate else index, previews[index])
            for index, lane in enumerate(lanes)
        ],
        "panels": [curve, *pictures],
    }


def _side(
    workspace: Workspace, settings: Settings, scaling: Scaling, grid: Floats, in_3d: bool
) -> Stage:
    compare, descent = settings.compare, settings.descent

    def build() -> Stage:
        problem, judge = workspace.problem(settings), _judge(workspace, settings, scaling)
        picture = (
            Contours(problem, judge.surface, settings.view)
            if compare.below == "contours"
            else Fit(problem, judge.surface, settings, workspace.units(settings), in_3d)
        )
        views: list[View] = [Costs(), picture]
        iterations, first_steps = compare.compare_iterations, settings.view.first_steps
        return Stage(
            views, [picture], judge, make_previews(judge, grid, iterations, views, first_steps)
        )

    model = settings.problem, scaling, descent.cost, descent.ridge, compare.compare_iterations
    key = model, compare.below, grid.tobytes(), _pictured(settings), in_3d
    return workspace.remember(f"stage {scaling == 'none'}", key, build, "Drawing")


def rates_scene(workspace: Workspace, settings: Settings) -> Json:
    judge = _judge(workspace, settings)
    runs = [
        start_run(judge.surface, r, settings.descent.iterations) for r in settings.compare.rates
    ]
    lanes = _series({f"α = {words.exact(run.rate)}": run for run in runs}, settings, judge)
    about = settings.problem, settings.descent.scaling, settings.descent.cost
    return {
        **_transport("curves", settings, "compare_step", "iterations"),
        "lanes": [lane.to_json() for lane in lanes],
        "panels": [curve_panel(dict(enumerate(lanes)), settings, about, title="Learning curves")],
    }


def pins_scene(pins: list[Pin], settings: Settings) -> Json:
    """A chart for each group of runs whose costs measure the same thing."""
    lanes = _series({pin.name: pin.run for pin in pins}, settings)
    panels = []
    for yardstick in dict.fromkeys(pin.yardstick for pin in pins):
        group = {i: lanes[i] for i, pin in enumerate(pins) if pin.yardstick == yardstick}
        panels.append(curve_panel(group, settings, yardstick, title=pins[min(group)].measures))
    return {
        **_transport("curves", settings, "compare_step", None),
        "lanes": [lane.to_json() for lane in lanes],
        "panels": panels,
    }


def _series(runs: dict[str, Run], settings: Settings, judge: Judge | None = None) -> list[Lane]:
    steps = _timeline(list(runs.values()), settings.compare.compare_step)
    colours, dashes = plots.SERIES * 2, plots.DASHES * 3
    return [
        make_lane(label, colours[i], run, steps, [Costs()], judge, dashes[i])
        for i, (label, run) in enumerate(runs.items())
    ]


def _judge(workspace: Workspace, settings: Settings, scaling: Scaling | None = None) -> Judge:
    return Judge(
        workspace.surface(settings, scaling), lambda: workspace.surface(settings, "zscore")
    )


def _timeline(runs: list[Run], paused: int | None) -> Floats:
    parameters = max(run.surface.axes.shape[1] for run in runs)
    return timeline(max(run.iterations for run in runs), paused, parameters)


def _pictured(settings: Settings) -> tuple[object, ...]:
    view = settings.view
    return view.across, view.up, view.first_steps, view.fit_view, view.fit_x, view.fit_y


def _transport(layout: str, settings: Settings, step: str, iterations: str | None) -> Json:
    return {
        "layout": layout,
        "longRun": EVERY_STEP,
        "step": {"name": step, "value": settings[step]},
        "iterations": iterations and {"name": iterations, "value": settings[iterations]},
        "sliders": [],
    }
