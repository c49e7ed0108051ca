"""What each download holds."""

from .. import words
from ..settings import Settings
from ..workspace import Workspace

SLOW_LOOP = 1_000_000


def model_note(workspace: Workspace, settings: Settings) -> str:
    method = workspace.model(settings).method
    return f"It holds {method}, and no rows. The Predict page can load it again."


def script_note(workspace: Workspace, settings: Settings) -> str:
    run = workspace.run(settings)
    if run.verdict == "diverging":
        return "Gradient descent diverges at this α, so lower it on Train first."
    note = (
        f"Unzip it and run python train.py. The textbook loop takes {words.steps(run.iterations)} "
        f"at α = {words.exact(run.rate)} and prints the weights in the Descent column."
    )
    slow = " A loop needs a long time for that many steps; scale the data or set fewer."
    return note + slow * (run.iterations > SLOW_LOOP)
