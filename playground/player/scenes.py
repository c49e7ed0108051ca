"""Whole scenes: which runs the player shows, through which pictures."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal

from core.arrays import Floats
from core.descent.trajectory import Trajectory
from core.scaling import Scaling

from .. import words
from ..pins import PinnedRun
from ..settings import DescentSettings, Settings
from ..training import start_run
from ..views.scaling import both_descents, scaling_runs
from ..workspace import Workspace
from .contours import ContourPicture, Contours
from .controls import RateSlider, choice, rate_slider, rate_stops, switch
from .curve import Costs, CurvePicture, curve_picture
from .equation import Equation
from .fit import Fit, FitPicture
from .runs import PlayedRun, Previews, Role, View, frames_of, previews_of
from .timeline import FIRST_STEPS, PREVIEWED_STEPS, timeline
from .verdicts import Narrator

Picture = CurvePicture | ContourPicture | FitPicture


@dataclass(frozen=True)
class Length:
    """The setting for the number of steps, and what it becomes if "until converged" is unticked."""

    name: str
    value: int | None
    otherwise: int


@dataclass(frozen=True, eq=False)
class Scene:
    layout: Literal["train", "scaling", "curves"]
    runs: list[PlayedRun]
    pictures: list[Picture]
    step: tuple[str, int | None]  # the setting for the pause, and its value
    length: Length | None = None
    sliders: list[RateSlider] = field(default_factory=list)
    equation: Equation | None = None


@dataclass(frozen=True, eq=False)
class Stage:
    """The part of a run's scene that α does not change, so it is kept from one α to the next."""

    views: list[View]
    pictures: list[Contours | Fit]
    narrator: Narrator
    previews: Previews

    def played(self, label: str, run: Trajectory, steps: Floats, slider: int) -> PlayedRun:
        role: Role = "unscaled" if run.objective.criterion.scaling == "none" else "scaled"
        frames, verdict = frames_of(run, steps, self.views), self.narrator.on(run.outcome)
        return PlayedRun(label, role, run, frames, verdict, slider, self.previews)


def train_scene(workspace: Workspace, settings: Settings, has_3d: bool) -> Scene:
    problem, own, descent = (
        workspace.problem(settings),
        settings.descent,
        workspace.descent(settings),
    )
    equation, stops = Equation(problem, settings.terms), rate_stops([descent])

    def build() -> Stage:
        pictures = [
            _picture(workspace, settings, own.scaling, kind, has_3d)
            for kind in ("contours", "fits")
        ]
        views: list[View] = [Costs(problem.held_summary), equation, *pictures]
        narrator = _narrator(workspace, settings, own.scaling)
        return Stage(
            views,
            pictures,
            narrator,
            previews_of(narrator, stops, own.iterations, views, _first(settings)),
        )

    key = settings.problem, replace(own, rate=None), _pictured(settings), has_3d
    stage, run = workspace.remember("stage", key, build, "Drawing"), workspace.run(settings)
    played = stage.played("Training", run, _timeline([run], settings.view.step), 0)
    about = settings.problem, own.scaling, own.cost, settings.view.lesson
    contours, fit = stage.pictures
    pictures: list[Picture] = [
        curve_picture({0: played}, settings, about),
        contours.picture("Cost contours", 0, played, about),
        fit.picture("Fit", 0, played, (settings.data, settings.selection, settings.view.lesson)),
    ]
    return Scene(
        "train",
        [played],
        pictures,
        ("step", settings.view.step),
        _length("iterations", settings, [run]),
        [rate_slider("rate", own.rate, stops, {played: descent})],
        equation,
    )


def scaling_scene(workspace: Workspace, settings: Settings, has_3d: bool) -> Scene:
    compare, descents = settings.compare, both_descents(workspace, settings)
    runs = scaling_runs(workspace, settings)
    steps = _timeline(list(runs.values()), compare.compare_step)
    about = settings.problem, settings.descent.cost
    played, pictures, sliders = {}, list[Picture](), []
    for place, (scaling, name) in enumerate(zip(runs, ("unscaled", "scaled"), strict=True)):
        stops = rate_stops(list(descents.values()) if compare.same_rate else [descents[scaling]])
        stage = _side(workspace, settings, scaling, stops, has_3d)
        run = stage.played(name.title(), runs[scaling], steps, 0 if compare.same_rate else place)
        played[run] = descents[scaling]
        title = f"Scaled: {words.SCALING_NAMES[scaling].lower()}" if place else run.label
        pictures.append(stage.pictures[0].picture(title, place, run, (about, scaling)))
        rate = f"{name}_rate"
        sliders.append(rate_slider(rate, settings[rate], stops, {run: played[run]}, name))
    if compare.same_rate:
        sliders = [rate_slider("shared_rate", compare.shared_rate, stops, played)]
    curve = curve_picture(dict(enumerate(played)), settings, about, "compare_", "Learning curves")
    below = {"contours": "Below: cost contours", "fits": "Below: the two fits"}
    curve.controls.append(choice("below", "Below", compare.below, below))
    curve.controls.append(switch("same_rate", "Same α on both", compare.same_rate))
    length = _length("compare_iterations", settings, list(runs.values()))
    return Scene("scaling", [*played], [curve, *pictures], _paused(settings), length, sliders)


def rates_scene(workspace: Workspace, settings: Settings) -> Scene:
    own, narrator = settings.descent, _narrator(workspace, settings, settings.descent.scaling)

    def start() -> list[Trajectory]:
        return [
            start_run(narrator.descent, rate, own.iterations) for rate in settings.compare.rates
        ]

    runs = workspace.remember(
        "rates", (narrator.descent, own.iterations, settings.compare.rates), start
    )
    played = _several({f"α = {words.exact(run.rate)}": run for run in runs}, settings, narrator)
    about = settings.problem, own.scaling, own.cost
    curve = curve_picture(dict(enumerate(played)), settings, about, title="Learning curves")
    return Scene(
        "curves", played, [curve], _paused(settings), _length("iterations", settings, runs)
    )


def pins_scene(pins: list[PinnedRun], settings: Settings) -> Scene:
    """A chart for each group of runs whose costs measure the same thing."""
    played = _several({pin.name: pin.run for pin in pins}, settings)
    pictures: list[Picture] = []
    for yardstick in dict.fromkeys(pin.yardstick for pin in pins):
        group = {i: played[i] for i, pin in enumerate(pins) if pin.yardstick == yardstick}
        pictures.append(curve_picture(group, settings, yardstick, title=pins[min(group)].measures))
    return Scene("curves", played, pictures, _paused(settings))


def _side(
    workspace: Workspace, settings: Settings, scaling: Scaling, stops: Floats, has_3d: bool
) -> Stage:
    compare, narrator = settings.compare, _narrator(workspace, settings, scaling)

    def build() -> Stage:
        picture = _picture(workspace, settings, scaling, compare.below, has_3d)
        views: list[View] = [Costs(), picture]
        previews = previews_of(narrator, stops, compare.compare_iterations, views, _first(settings))
        return Stage(views, [picture], narrator, previews)

    looks = compare.below, stops.tobytes(), _pictured(settings), has_3d
    key = narrator.descent, compare.compare_iterations, looks
    return workspace.remember(f"stage {scaling == 'none'}", key, build, "Drawing")


def _picture(
    workspace: Workspace, settings: Settings, scaling: Scaling, kind: str, has_3d: bool
) -> Contours | Fit:
    problem, surface = workspace.problem(settings), workspace.surface(settings, scaling)
    if kind == "contours":
        return Contours(problem, surface, workspace.descent(settings, scaling), settings.view)
    return Fit(problem, surface.scaler, settings.view, workspace.units(settings), has_3d)


def _several(
    runs: dict[str, Trajectory], settings: Settings, narrator: Narrator | None = None
) -> list[PlayedRun]:
    steps = _timeline(list(runs.values()), settings.compare.compare_step)
    return [
        PlayedRun(
            label,
            "one of several",
            run,
            frames_of(run, steps, [Costs()]),
            narrator.on(run.outcome) if narrator else None,
        )
        for label, run in runs.items()
    ]


def _narrator(workspace: Workspace, settings: Settings, scaling: Scaling) -> Narrator:
    return Narrator(
        workspace.descent(settings, scaling), lambda: workspace.descent(settings, "zscore")
    )


def _timeline(runs: list[Trajectory], paused: int | None) -> Floats:
    parameters = max(len(run.objective.optimum) for run in runs)
    return timeline(max(run.iterations for run in runs), paused, parameters)


def _length(name: str, settings: Settings, runs: list[Trajectory]) -> Length:
    """A run that blew up was cut short, so its length is not one to keep."""
    ends = [run.iterations for run in runs if not run.diverges]
    return Length(name, settings[name], max(ends, default=DescentSettings().iterations or 1))


def _paused(settings: Settings) -> tuple[str, int | None]:
    return "compare_step", settings.compare.compare_step


def _first(settings: Settings) -> int:
    return FIRST_STEPS if settings.view.first_steps else PREVIEWED_STEPS


def _pictured(settings: Settings) -> Hashable:
    names = "across", "up", "first_steps", "fit_view", "fit_x", "fit_y", "fit_3d"
    return tuple(settings[name] for name in names)
