"""The weights and the cross-validated error along λ."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.exact.path import path_of
from core.scaling import Scaler
from tabular.reading.wording import counted

from .. import words
from ..jobs import Job, seconds_to_cross_validate
from ..settings import Settings
from ..workspace import Workspace

MOST_NAMED, MOST_DRAWN = 8, 60


@dataclass(frozen=True, eq=False)
class Path:
    penalties: Floats
    errors: Floats  # RMSE
    weights: dict[str, Floats]  # scaled, the largest at the best λ first
    best: float
    sentence: str
    helps: bool


def path(workspace: Workspace, settings: Settings) -> Job[Path]:
    problem, kind, folds = workspace.problem(settings), settings.view.path_of, settings.view.folds
    scaling, terms = settings.descent.scaling, problem.design.terms

    def compute() -> Path:
        found = path_of(
            problem.design, problem.X, problem.y, kind, folds, scaling, settings.data.seed
        )
        place, errors = int(found.cv_error.argmin()), np.sqrt(found.cv_error)
        scaled, best = (
            found.w * Scaler.of(problem.summary, scaling).divisor,
            float(f"{found.best:.3g}"),
        )
        order = np.lexsort((-np.abs(scaled[-1]), -np.abs(scaled[place])))[:MOST_DRAWN]
        kept = f", and keeps {np.count_nonzero(scaled[place]):,} of {counted(len(terms), 'term')}"
        helps = bool(errors[place] < 0.999 * errors[-1])
        sentence = "A penalty does not help here. " * (not helps) + (
            f"λ = {words.number(best)} has the lowest {folds}-fold error, "
            f"{words.number(errors[place])}"
            f"{kept * (kind == 'lasso')}. With almost no penalty it is {words.number(errors[-1])}. "
            "Using it replaces any other penalty, and Huber's loss."
        )
        weights = {terms[i].label: scaled[:, i] for i in order}
        return Path(found.penalties, errors, weights, best, sentence, helps)

    seconds = seconds_to_cross_validate(len(problem.y) // folds, 0, [len(terms)], folds + 1)
    return Job(workspace, "path", (settings.problem, kind, folds, scaling), seconds, compute)


def settings_with(settings: Settings, best: float) -> Settings:
    alone = settings.changed(ridge=0.0, lasso=0.0, shrinkage=(), loss="squared")
    return alone.changed(**{settings.view.path_of: best})
