"""The scenes that show several runs side by side."""

from collections.abc import Sequence

from core.arrays import Floats
from core.descent.trajectory import Trajectory
from core.scaling import Scaling

from .. import words
from ..pins import PinnedRun
from ..settings import Settings
from ..training import start_run
from ..views.rates import compared_rates
from ..views.scaling import both_descents, scaling_runs
from ..workspace import Workspace
from .contours import Contours
from .controls import choice, rate_slider, rate_stops, switch
from .curve import Costs, curve_picture
from .fit import Fit
from .runs import PlayedRun, View, Views
from .scenes import (
    Picture,
    Scene,
    Stage,
    length_of,
    narrator_of,
    picture_key,
    previews_of,
    steps_to_draw,
)
from .verdicts import Narrator


def scaling_scene(workspace: Workspace, settings: Settings, has_3d: bool) -> Scene:
    compare, descents = settings.compare, both_descents(workspace, settings)
    runs = scaling_runs(workspace, settings)
    steps = steps_to_draw(list(runs.values()), compare.compare_step)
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
    length = length_of("compare_iterations", settings, list(runs.values()))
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
    own, narrator = settings.descent, narrator_of(workspace, settings, settings.descent.scaling)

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
        length_of("iterations", settings, runs),
    )


def pins_scene(pins: list[PinnedRun], settings: Settings) -> Scene:
    """A chart for each group of runs whose costs measure the same thing."""
    played = side_by_side({pin.name: pin.run for pin in pins}, settings)
    pictures: list[Picture] = []
    for yardstick in dict.fromkeys(pin.yardstick for pin in pins):
        group = {i: played[i] for i, pin in enumerate(pins) if pin.yardstick == yardstick}
        pictures.append(curve_picture(group, settings, yardstick, title=pins[min(group)].measures))
    return Scene("curves", played, pictures, paused_in_compare(settings))


def _side(
    workspace: Workspace, settings: Settings, scaling: Scaling, stops: Floats, has_3d: bool
) -> tuple[Stage, Contours | Fit]:
    compare, narrator = settings.compare, narrator_of(workspace, settings, scaling)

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
        previews = previews_of(views, narrator, stops, compare.compare_iterations, settings)
        return Stage(views, narrator, stops, previews), below

    looks = compare.below, stops.tobytes(), picture_key(settings), has_3d
    key = narrator.descent, compare.compare_iterations, looks
    return workspace.remember(f"stage {scaling == 'none'}", key, build, "Drawing")


def side_by_side(
    runs: dict[str, Trajectory],
    settings: Settings,
    narrator: Narrator | None = None,
    more: Sequence[View] = (),
) -> list[PlayedRun]:
    steps, views = (
        steps_to_draw(list(runs.values()), settings.compare.compare_step),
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


def paused_in_compare(settings: Settings) -> tuple[str, int | None]:
    return "compare_step", settings.compare.compare_step
