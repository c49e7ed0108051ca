"""A student's weights, checked against the data on screen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.descent.closed_form import ClosedForm
from core.examples import Examples
from core.homework.diagnosis import Task, check_size, diagnosis_of, task_of
from core.homework.printed import read_printed, stated_plan
from core.homework.recipes import Recipe
from core.homework.report import Diagnosis
from core.homework.run import RecipeRun
from core.objective.criterion import Criterion
from core.objective.surface import Surface
from tabular.export import to_csv
from tabular.reading.wording import counted, listed

from ..listing import Listing, digits
from ..player.comparisons import paused_in_compare, side_by_side
from ..player.contours import Contours
from ..player.curve import curve_picture
from ..player.scenes import Scene
from ..settings import Settings
from ..workspace import Workspace
from .weights import parameter_names


@dataclass(frozen=True, eq=False)
class Checked:
    task: Task
    diagnosis: Diagnosis


def assignment(workspace: Workspace, settings: Settings) -> str:
    problem = workspace.problem(settings)
    check_size(len(labels := [term.label for term in problem.design.terms]))
    return (
        f"Run your own gradient descent from zero, to predict {problem.data.target_label} from "
        f"{listed(labels, 8)}, in that order. Paste the {counted(len(labels), 'weight')} "
        "and b as your code prints them. The sidebar chooses other data."
    )


def rows_file(workspace: Workspace, settings: Settings) -> bytes:
    """The training rows, with their terms built and not scaled."""
    problem = workspace.problem(settings)
    names = [*(term.label for term in problem.design.terms), problem.data.target_label]
    return to_csv(
        pd.DataFrame(np.column_stack([problem.design.matrix(problem.X), problem.y]), None, names)
    )


def rate_and_steps(workspace: Workspace, settings: Settings) -> tuple[float, int]:
    """The student's own, from the boxes or the pasted text; or else those on Train."""
    view, own = settings.view, settings.descent
    rate, steps = stated_plan(view.answer)
    return (
        view.answer_rate or rate or own.rate or workspace.run(settings).rate,
        view.answer_steps or steps or own.iterations or workspace.run(settings).iterations,
    )


def checked(workspace: Workspace, settings: Settings) -> Checked:
    problem, plan = workspace.problem(settings), rate_and_steps(workspace, settings)
    expected = Recipe(settings["scaling"], settings["cost"])

    def compute() -> Checked:
        given = read_printed([settings.view.answer], [term.label for term in problem.design.terms])
        data = problem.data
        task = task_of(problem.design.matrix(data.X), data.y, *plan, np.arange(len(problem.y)))
        return Checked(task, diagnosis_of(task, given, expected))

    key = settings.problem, plan, expected, settings.view.answer
    return workspace.remember("homework", key, compute, "Checking")


def their_runs(workspace: Workspace, settings: Settings, recipe: Recipe) -> dict[str, RecipeRun]:
    problem, task = workspace.problem(settings), checked(workspace, settings).task
    everything = Examples(problem.design, problem.data.X, problem.data.y, recentre=False)
    rows = (
        workspace.remember("all rows", problem, lambda: everything) if recipe.all_rows else problem
    )
    bowl = Surface(rows.summary, Criterion(recipe.scaling, recipe.cost))
    recipes = {"Your code": recipe}
    recipes |= {"Without the mistakes": recipe.corrected} if recipe != recipe.corrected else {}
    return {name: RecipeRun(task, each, bowl) for name, each in recipes.items()}


def scene_of(workspace: Workspace, settings: Settings, runs: dict[str, RecipeRun]) -> Scene:
    bowl, view = runs["Your code"].surface, settings.view.changed(first_steps=False, hand="")
    contours = Contours(workspace.problem(settings), bowl, ClosedForm(bowl), view, plain=True)
    played = side_by_side(dict(runs), settings, more=[contours])
    placed, about = dict(enumerate(played)), (settings.problem, bowl.criterion, view.answer)
    curve = curve_picture(placed, settings, about, title="Learning curves")
    pictures = [curve, contours.picture("Paths", placed, about)]
    return Scene("contest", played, pictures, paused_in_compare(settings))  # type: ignore[arg-type]


def final_weights(
    workspace: Workspace, settings: Settings, runs: dict[str, RecipeRun], recipe: Recipe
) -> Listing:
    """In the form that the student prints."""
    names = parameter_names(workspace.problem(settings))
    columns = {name: run.as_printed(recipe.original_units) for name, run in runs.items()}
    return Listing.of({"Term": names, **columns}, dict.fromkeys(columns, digits(10)))


def on_train(settings: Settings, task: Task, recipe: Recipe) -> Settings:
    """Their conventions, without their mistakes. Train never scales the target."""
    plain = Settings().descent
    own = {"scaling": recipe.scaling, "cost": recipe.cost, "rate": task.rate}
    held_out = 0 if recipe.all_rows else settings["held_out"]
    return settings.changed(
        **vars(plain) | own | {"iterations": task.iterations}, held_out=held_out
    ).unpaused
