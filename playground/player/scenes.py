"""What a scene is made of, and Train's: one run, through three pictures."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal

from core.arrays import Floats
from core.descent.trajectory import Trajectory
from core.scaling import Scaling

from ..settings import DescentSettings, Settings
from ..workspace import Workspace
from .contours import ContourPicture, Contours, can_cut
from .controls import Control, RateSlider, can_preview, rate_slider, rate_stops
from .cost_views import Bowl, BowlPicture, Cut, CutPicture
from .curve import Costs, CurvePicture, curve_picture, held_out_cost, lowest_held_out
from .equation import Equation, Quality
from .fit import Fit, FitPicture
from .hand import Closeness, Hand, WeightSlider, sentence_on, weight_span
from .runs import PlayedRun, Previews, Role, Views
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
            narrator_of(workspace, settings, own.scaling),
        )
        stops = rate_stops([descent], own.iterations)
        previews = previews_of(views, narrator, stops, own.iterations, settings)
        return TrainStage(views, narrator, stops, previews, costs, equation, contours, fit)

    key = settings.problem, replace(own, rate=None), picture_key(settings), has_3d
    return workspace.remember("stage", key, build, "Drawing")


def train_scene(workspace: Workspace, settings: Settings, has_3d: bool) -> Scene:
    stage, run, own = (
        train_stage(workspace, settings, has_3d),
        workspace.run(settings),
        settings.descent,
    )
    played = stage.played("Training", run, steps_to_draw([run], settings.view.step), 0)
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
        length_of("iterations", settings, [run]),
        [rate_slider("rate", own.rate, stage.stops, {played: stage.narrator.descent})],
        stage.equation,
        _hand(stage, settings),
    )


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


def previews_of(
    views: Views, narrator: Narrator, stops: Floats, iterations: int | None, settings: Settings
) -> Previews | None:
    if not can_preview(narrator.descent, len(stops), iterations):
        return None
    return views.previews(
        narrator, stops, iterations, FIRST_STEPS if settings.view.first_steps else PREVIEWED_STEPS
    )


def narrator_of(workspace: Workspace, settings: Settings, scaling: Scaling) -> Narrator:
    return Narrator(
        workspace.descent(settings, scaling), lambda: workspace.descent(settings, "zscore")
    )


def steps_to_draw(runs: list[Trajectory], paused: int | None) -> Floats:
    parameters = max(len(run.objective.optimum) for run in runs)
    return timeline(max(run.iterations for run in runs), paused, parameters)


def length_of(name: str, settings: Settings, runs: list[Trajectory]) -> Length:
    """A run that blew up was cut short, so its length is not one to keep."""
    ends = [run.iterations for run in runs if not run.diverges]
    return Length(name, settings[name], max(ends, default=DescentSettings().iterations or 1))


def picture_key(settings: Settings) -> Hashable:
    names = "cost_view across up first_steps fit_view fit_x fit_y fit_3d hand errors"
    return tuple(settings[name] for name in names.split())
