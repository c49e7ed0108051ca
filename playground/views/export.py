"""What each download holds."""

from core.descent.descent import Descent
from core.descent.trajectory import Trajectory
from tabular.prepare import Problem

from .. import words
from ..jobs import Job
from ..settings import Settings
from ..workspace import Workspace

SLOW_LOOP = 1_000_000


def model_note(workspace: Workspace, settings: Settings) -> str:
    method = workspace.model(settings).method
    return f"It holds {method}, and no rows. The Predict page can load it again."


def descent_for_script(
    workspace: Workspace, settings: Settings
) -> Job[tuple[Problem, Descent, Trajectory]]:
    """An improved model has had no need of its descent, which can take long."""
    problem, key = workspace.problem(settings), (settings.problem, settings.descent)
    is_new = settings.descent.shrinkage and not workspace.knows("run", key)
    seconds = 5e-7 * len(problem.y) * len(problem.design.terms) if is_new else 0
    return Job(
        workspace,
        "script",
        key,
        seconds,
        lambda: (problem, workspace.descent(settings), workspace.run(settings)),
        "Descending",
    )


def script_note(workspace: Workspace, settings: Settings) -> str:
    run = workspace.run(settings)
    if run.verdict == "diverging":
        return "Gradient descent diverges at this α, so lower it on Train first."
    note = (
        f"Unzip it and run python train.py. The textbook loop takes {words.steps(run.iterations)} "
        f"at α = {words.exact(run.rate)} and prints descent's weights."
    )
    slow = " A loop needs a long time for that many steps; scale the data or set fewer."
    return note + slow * (run.iterations > SLOW_LOOP)
