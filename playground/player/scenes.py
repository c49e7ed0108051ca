"""Whole scenes: which runs the player shows, through which pictures."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from core.arrays import Floats
from core.descent.trajectory import Trajectory
from core.scaling import Scaling

from .. import words
from ..pins import PinnedRun
from ..settings import DescentSettings, Settings
from ..training import start_run
from ..views.rates import compared_rates
from ..views.scaling import both_descents, scaling_runs
from ..workspace import Workspace
from .contours import ContourPicture, Contours, can_cut
from .controls import Control, RateSlider, can_preview, choice, rate_slider, rate_stops, switch
from .cost_views import Bowl, BowlPicture, Cut, CutPicture
from .curve import Costs, CurvePicture, curve_picture, held_out_cost, lowest_held_out
from .equation import Equation, Quality
from .fit import Fit, FitPicture
from .hand import Closeness, Hand, WeightSlider, sentence_on, weight_span
from .runs import PlayedRun, Previews, Role, View, Views
from .timeline import FIRST_STEPS, PREVIEWED_STEPS, timeline
from .verdicts import Narrator

Picture = CurvePicture | ContourPicture | BowlPicture | CutPicture | FitPicture


@dataclass(frozen=True)
class Length:
    """The setting for the number of steps, and what it becomes if "until converged" is unticked."""

    name: str
    value: int | None
    otherwise: int | None  # None where there is no such box


@dataclass(frozen=True, eq=False)
class Scene:
    layout: Literal["train", "scaling", "curves", "contest"]
    runs: list[PlayedRun]
    pictures: list[Picture]
    step: tuple[str, int | None]  # the setting for the pause, and its value
    length: Length | None = None
    sliders: list[RateSlider] = field(default_factory=list)
    equation: Equation | None = None
    hand: Hand | None = None
    unit: str = "step"
    controls: list[Control] = field(default_factory=list)  # of the whole scene


@dataclass(frozen=True, eq=False)
class Stage:
    """The part of a run's scene that α does not change, so it is kept from one α to the next."""

    views: Views
    narrator: Narrator
    stops: Floats
    previews: Previews | None

    def played(self, label: str, run: Trajectory, steps: Floats, slider: int) -> PlayedRun:
        role: Role = "unscaled" if run.objective.criterion.scaling == "none" else "scaled"
        frames, verdict = self.views.of_run(run, steps), self.narrator.on(run.outcome)
        return PlayedRun(label, role, run, frames, verdict, slider, self.previews)


@dataclass(frozen=True, eq=False)
class TrainStage(Stage):
    costs: Costs
    equation: Equation
    contours: Contours
    fit: Fit

    def weight_span(self, place: int) -> Floats:
        return weight_span(self.narrator.objective, self.narrator.descent.start, place)


def train_stage(workspace: Workspace, settings: Settings, has_3d: bool) -> TrainStage:
    own, view = settings.descent, settings.view

    def build() -> TrainStage:
        problem, descent = workspace.problem(settings), workspace.descent(settings)
        kinds = {"bowl": Bowl if has_3d else Contours, "cut": Cut if can_cut(descent) else Contours}
        kind = kinds.get(view.cost_view, Contours)
        contours = kind(problem, workspace.surface(settings), descent, view, has_3d=has_3d)
        fit = Fit(problem, descent, view, workspace.units(settings), has_3d, settings["edits"])
        by_hand = None if own.shrinkage else settings.terms
        equation = Equation(problem, by_hand, contours.pair if view.hand == "line" else ())
        costs = Costs(held_out_cost(problem, descent.objective))
        views, narrator = (
            Views([costs, Quality(), Closeness(), equation, contours, fit]),
            _narrator(workspace, settings, own.scaling),
        )
        stops = rate_stops([descent], own.iterations)
        previews = _previews(views, narrator, stops, own.iterations, settings)
        return TrainStage(views, narrator, stops, previews, costs, equation, contours, fit)

    key = settings.problem, replace(own, rate=None), _pictured(settings), has_3d
    return workspace.remember("stage", key, build, "Drawing")


def train_scene(workspace: Workspace, settings: Settings, has_3d: bool) -> Scene:
    stage, run, own = (
        train_stage(workspace, settings, has_3d),
        workspace.run(settings),
        settings.descent,
    )
    played = stage.played("Training", run, _timeline([run], settings.view.step), 0)
    about = settings.data, settings.terms, own.scaling, own.cost, settings.view.lesson
    rows = replace(settings.selection, edits=())  # an edit leaves the zoom and the camera alone
    curve = curve_picture({0: played}, settings, (about, rows))
    limit = ""
    if (own.iterations or 0) > (most := stage.narrator.descent.most_steps):
        limit = f"These steps are taken one by one, so the run stops at its limit of {most:,}."
    pictures: list[Picture] = [
        replace(curve, lowest=lowest_held_out(played, stage.costs, curve), note=limit),
        stage.contours.picture("Cost contours", {0: played}, (about, rows)),
        stage.fit.picture("Fit", 0, played, (settings.data, rows, settings.view.lesson)),
    ]
    return Scene(
        "train",
        [played],
        pictures,
        ("step", settings.view.step),
        _length("iterations", settings, [run]),
        [rate_slider("rate", own.rate, stage.stops, {played: stage.narrator.descent})],
        stage.equation,
        _hand(stage, settings),
    )


def scaling_scene(workspace: Workspace, settings: Settings, has_3d: bool) -> Scene:
    compare, descents = settings.compare, both_descents(workspace, settings)
    runs = scaling_runs(workspace, settings)
    steps = _timeline(list(runs.values()), compare.compare_step)
    about = settings.problem, settings.descent.cost
    played, pictures, sliders = {}, list[Picture](), []
    for place, (scaling, name) in enumerate(zip(runs, ("unscaled", "scaled"), strict=True)):
        together = list(descents.values()) if compare.same_rate else [descents[scaling]]
        stops = rate_stops(together, compare.compare_iterations)
        stage, below = _side(workspace, settings, scaling, stops, has_3d)
        run = stage.played(name.title(), runs[scaling], steps, 0 if compare.same_rate else place)
        played[run] = descents[scaling]
        title = f"Scaled: {words.SCALING_NAMES[scaling].lower()}" if place else run.label
        if isinstance(below, Fit):
            pictures.append(below.picture(title, place, run, (about, scaling)))
        else:
            pictures.append(below.picture(title, {place: run}, (about, scaling)))
        rate = f"{name}_rate"
        sliders.append(rate_slider(rate, settings[rate], stops, {run: played[run]}, name))
    if compare.same_rate:
        sliders = [rate_slider("shared_rate", compare.shared_rate, stops, played)]
    curve = curve_picture(dict(enumerate(played)), settings, about, "compare_", "Learning curves")
    controls = [
        choice(
            "below", "Below", compare.below, {"contours": "Cost contours", "fits": "The two fits"}
        ),
        switch("same_rate", "Same α on both", compare.same_rate),
    ]
    length = _length("compare_iterations", settings, list(runs.values()))
    return Scene(
        "scaling",
        [*played],
        [curve, *pictures],
        paused_in_compare(settings),
        length,
        sliders,
        controls=controls,
    )


def rates_scene(workspace: Workspace, settings: Settings) -> Scene:
    own, narrator = settings.descent, _narrator(workspace, settings, settings.descent.scaling)

    rates = compared_rates(workspace, settings)

    def start() -> list[Trajectory]:
        return [start_run(narrator.descent, rate, own.iterations) for rate in rates]

    runs = workspace.remember("rates", (narrator.descent, own.iterations, rates), start)
    played = side_by_side({f"α = {words.exact(run.rate)}": run for run in runs}, settings, narrator)
    about = settings.problem, own.scaling, own.cost
    curve = curve_picture(dict(enumerate(played)), settings, about, title="Learning curves")
    return Scene(
        "curves",
        played,
        [curve],
        paused_in_compare(settings),
        _length("iterations", settings, runs),
    )


def pins_scene(pins: list[PinnedRun], settings: Settings) -> Scene:
    """A chart for each group of runs whose costs measure the same thing."""
    played = side_by_side({pin.name: pin.run for pin in pins}, settings)
    pictures: list[Picture] = []
    for yardstick in dict.fromkeys(pin.yardstick for pin in pins):
        group = {i: played[i] for i, pin in enumerate(pins) if pin.yardstick == yardstick}
        pictures.append(curve_picture(group, settings, yardstick, title=pins[min(group)].measures))
    return Scene("curves", played, pictures, paused_in_compare(settings))


def _hand(stage: TrainStage, settings: Settings) -> Hand:
    view, equation = settings.view, stage.equation
    places = [*equation.shown, len(equation.problem.design.terms)] if view.hand == "line" else []
    labels = [*equation.parts()["terms"], "b"]
    sliders = [
        WeightSlider(place, column, labels[column], *stage.weight_span(place).tolist())
        for column, place in enumerate(places)
    ]
    sentence = sentence_on(stage.narrator.objective)
    return Hand(
        view.hand, view.errors, sentence, sliders, bool(settings["start"]), len(settings["edits"])
    )


def _side(
    workspace: Workspace, settings: Settings, scaling: Scaling, stops: Floats, has_3d: bool
) -> tuple[Stage, Contours | Fit]:
    compare, narrator = settings.compare, _narrator(workspace, settings, scaling)

    def build() -> tuple[Stage, Contours | Fit]:
        problem, descent, view = (
            workspace.problem(settings),
            narrator.descent,
            settings.view.changed(hand=""),
        )
        below: Contours | Fit
        if compare.below == "contours":
            below = Contours(
                problem, workspace.surface(settings, scaling), descent, view, plain=True
            )
        else:
            below = Fit(
                problem, descent, view, workspace.units(settings), has_3d, settings["edits"]
            )
        views = Views([Costs(), below])
        previews = _previews(views, narrator, stops, compare.compare_iterations, settings)
        return Stage(views, narrator, stops, previews), below

    looks = compare.below, stops.tobytes(), _pictured(settings), has_3d
    key = narrator.descent, compare.compare_iterations, looks
    return workspace.remember(f"stage {scaling == 'none'}", key, build, "Drawing")


def _previews(
    views: Views, narrator: Narrator, stops: Floats, iterations: int | None, settings: Settings
) -> Previews | None:
    if not can_preview(narrator.descent, len(stops), iterations):
        return None
    return views.previews(
        narrator, stops, iterations, FIRST_STEPS if settings.view.first_steps else PREVIEWED_STEPS
    )


def side_by_side(
    runs: dict[str, Trajectory],
    settings: Settings,
    narrator: Narrator | None = None,
    more: Sequence[View] = (),
) -> list[PlayedRun]:
    steps, views = (
        _timeline(list(runs.values()), settings.compare.compare_step),
        Views([Costs(), *more]),
    )
    return [
        PlayedRun(
            label,
            "one of several",
            run,
            views.of_run(run, steps),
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


def paused_in_compare(settings: Settings) -> tuple[str, int | None]:
    return "compare_step", settings.compare.compare_step


def _pictured(settings: Settings) -> Hashable:
    names = "cost_view across up first_steps fit_view fit_x fit_y fit_3d hand errors"
    return tuple(settings[name] for name in names.split())
