"""Several optimizers on one problem, in one player."""

from dataclasses import dataclass

import numpy as np

from core.descent.descent import Descent
from core.descent.trajectory import Trajectory
from core.scaling import Scaling

from .. import words
from ..contenders import BATCHES, contender_names, settings_for
from ..listing import Listing
from ..settings import Settings
from ..training import descent_on, method_in_words, midway, start_run
from ..workspace import Workspace
from .contours import Contours
from .controls import choice, switch
from .curve import Costs, curve_picture
from .runs import PlayedRun, Views
from .scenes import Length, Scene
from .timeline import timeline

NEAR = 0.01  # of the best cost


@dataclass(frozen=True, eq=False)
class Contender:
    key: str
    label: str
    descent: Descent
    run: Trajectory
    stride: int  # steps to one unit of the axis
    arrival: float  # from when on that axis it stays near the optimum; NaN if it does not


def contenders(workspace: Workspace, settings: Settings) -> list[Contender]:
    compare, rates = settings.compare, dict(settings.compare.contest_rates)
    scaling, problem = _scaling(settings), workspace.problem(settings)
    bowl, objective = workspace.surface(settings, scaling), workspace.objective(settings, scaling)

    def enter(key: str) -> Contender:
        own = settings_for(key, settings)

        def prepare() -> Descent:
            return descent_on(problem, bowl, objective, own)

        descent = workspace.remember(f"descent of {key}", (objective, own.descent.way), prepare)
        stride = (
            descent.method.steps_a_pass(len(problem.y)) if compare.contest_axis == "passes" else 1
        )
        plan = rates.get(key), stride * compare.contest_length

        def start() -> Contender:
            run = start_run(descent, *plan)
            label = BATCHES[key][0] if key in BATCHES else method_in_words(descent.method)
            return Contender(key, label, descent, run, stride, _arrival(run, stride))

        return workspace.remember(f"run of {key}", (descent, plan, stride), start, "Running")

    return [enter(key) for key in contender_names() if key in compare.contenders] or [enter("gd")]


def contest_scene(workspace: Workspace, settings: Settings) -> Scene:
    compare, field = settings.compare, contenders(workspace, settings)
    problem, bowl = workspace.problem(settings), workspace.surface(settings, _scaling(settings))
    contours = Contours(
        problem, bowl, field[0].descent, settings.view.changed(first_steps=False), plain=True
    )
    views, played = Views([Costs(), contours]), []
    marks = timeline(compare.contest_length, compare.compare_step, len(bowl.optimum))
    for each in field:
        frames = views.of_run(each.run, marks * each.stride)
        frames["step"] = np.ceil(frames["step"] / each.stride)
        played.append(PlayedRun(each.label, "one of several", each.run, frames))
    runs, about = dict(enumerate(played)), (settings.problem, bowl.criterion)
    unit = "pass" if compare.contest_axis == "passes" else "step"
    curve = curve_picture(runs, settings, (about, unit), "contest_", "Learning curves", unit)
    axes = {"steps": "Against steps", "passes": "Against passes over the data"}
    controls = [
        choice("contest_axis", "Against", compare.contest_axis, axes),
        switch("contest_scaled", "Scaled", compare.contest_scaled),
    ]
    length = Length("contest_length", compare.contest_length, None)
    return Scene(
        "contest",
        played,
        [curve, contours.picture("Paths", runs, about)],
        ("compare_step", compare.compare_step),
        length,
        unit=unit,
        controls=controls,
    )


def headline(workspace: Workspace, settings: Settings) -> str:
    field, length = contenders(workspace, settings), settings.compare.contest_length
    unit = "pass" if settings.compare.contest_axis == "passes" else "step"
    arrived = sorted(
        (each for each in field if not np.isnan(each.arrival)), key=lambda each: each.arrival
    )
    if not arrived:
        nearest = min(field, key=lambda each: each.run.outcome.excess)
        cost, best = nearest.run.cost_after(nearest.run.iterations), nearest.run.objective.best_cost
        return (
            f"None is within 1% of the best cost, {words.number(best)}, after "
            f"{_counted(length, unit)}. {nearest.label} is nearest, at {words.number(float(cost))}."
        )
    first, *others = arrived
    said = f"{first.label} is within 1% of the best cost from {unit} {first.arrival:,.0f}"
    if late := [each for each in field if each not in arrived]:
        taken = _counted(late[0].run.iterations / late[0].stride, unit)
        return f"{said}; {midway(late[0].label)} is not there after {taken}."
    if not others:
        return f"{said}."
    return f"{said}; {midway(others[-1].label)} takes {others[-1].arrival:,.0f}."


def standings(workspace: Workspace, settings: Settings) -> Listing:
    arrival = f"Within 1% from {'pass' if settings.compare.contest_axis == 'passes' else 'step'}"
    rows = [
        {
            "Optimizer": each.label,
            "α": each.run.rate,
            arrival: each.arrival,
            "Final cost": float(each.run.cost_after(each.run.iterations)),
            "Steps": each.run.iterations,
            "Verdict": each.run.verdict,
        }
        for each in contenders(workspace, settings)
    ]
    listing = Listing.of(rows, {"α": words.exact, arrival: words.count, "Steps": words.count})
    return Listing(listing.frame.sort_values([arrival, "Final cost"]), listing.writers)


def _scaling(settings: Settings) -> Scaling:
    chosen = settings.descent.scaling
    return (
        "none" if not settings.compare.contest_scaled else "zscore" if chosen == "none" else chosen
    )


def _arrival(run: Trajectory, stride: int) -> float:
    objective, marks = run.objective, np.arange(0, run.iterations + stride, stride)
    mean_only = objective.criterion.cost_factor * objective.summary.target_variance
    near = NEAR * (mean_only * NEAR if objective.fits_exactly else objective.best_cost)
    outside = np.flatnonzero(~(run.excess_after(np.minimum(marks, run.iterations)) <= near))
    if not len(outside):
        return 0
    return np.nan if run.diverges or outside[-1] == len(marks) - 1 else float(outside[-1] + 1)


def _counted(count: float, unit: str) -> str:
    count = np.ceil(count)
    return f"{count:,.0f} {unit}{'' if count == 1 else 'es' if unit == 'pass' else 's'}"
