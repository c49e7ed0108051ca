"""The error against the number of training rows: would more of them help?"""

from dataclasses import dataclass

import numpy as np

from core import InputError
from core.arrays import Floats, Indices
from tabular.prepare import Problem, Rows, prepare, shuffled
from tabular.validation import score_rows

from .. import words
from ..jobs import Job, seconds_to_cross_validate
from ..settings import Settings
from ..training import trainer
from ..workspace import Workspace

SIZES, FEWEST_ROWS, MOST_DRAWS = 9, 10, 7
ROWS_FOR_ONE_DRAW, STILL_FALLING, WIDE_GAP = 5000, 0.95, 1.3


@dataclass(frozen=True, eq=False)
class RowsCurve:
    sizes: Indices
    training: Floats  # RMSE
    unseen: Floats
    unseen_name: str
    sentence: str
    note: str


def rows_curve(workspace: Workspace, settings: Settings) -> Job[RowsCurve]:
    problem, seed, log = workspace.problem(settings), settings.data.seed, settings["log_target"]
    rows, held, terms = (
        problem.data.rows.training,
        problem.data.rows.held,
        len(problem.design.terms),
    )
    if len(rows) < FEWEST_ROWS:
        raise InputError(f"This takes {FEWEST_ROWS} training rows, and there are {len(rows)}.")
    name = "Held out" if len(held) else "A fifth, set aside"
    if not len(held):
        held, rows = np.split(rows[shuffled(len(rows), seed)], [len(rows) // 5])
    fewest = min(max(2 * terms, 4, len(rows) // 256), len(rows) // 2)
    sizes = np.unique(np.geomspace(fewest, len(rows), SIZES).round().astype(int))
    draws = int(np.clip(ROWS_FOR_ONE_DRAW // len(rows), 1, MOST_DRAWS))
    table, train = workspace.edited(settings), trainer(settings.changed(model="exact"))

    def errors(size: int, draw: int) -> list[float]:
        chosen = rows[np.random.default_rng([seed, draw]).permutation(len(rows))[:size]]
        try:
            own = Problem(prepare(table, settings.selection, Rows(chosen, held)), settings.terms)
            weights = train(own)
        except InputError:  # so few rows may leave no term that varies
            return [np.nan, np.nan]
        parts = own.data.training, own.data.held
        return [score_rows(own, weights, part).rmse(log) for part in parts]

    def compute() -> RowsCurve:
        found = np.median([[errors(size, draw) for size in sizes] for draw in range(draws)], axis=0)
        each = f"the median of {draws} exact fits, each to" if draws > 1 else "an exact fit to"
        note = f"Each point is {each} that many of the training rows, drawn at random."
        return RowsCurve(sizes, *found.T, name, _sentence(sizes, *found.T), note)  # type: ignore[call-arg]

    work = int(sizes.mean()) + len(held), len(problem.data.features), [terms], draws * len(sizes)
    seconds = seconds_to_cross_validate(*work, settings["loss"])
    key = settings.problem, settings.descent.criterion.for_the_optimum
    return Job(workspace, "rows curve", key, seconds, compute, "Refitting")


def _sentence(sizes: Indices, training: Floats, unseen: Floats) -> str:
    half = int(np.abs(np.log(2 * sizes[:-1] / sizes[-1])).argmin())
    found = (
        f"On unseen rows the error is {words.number(unseen[half], 3)} with {sizes[half]:,} "
        f"training rows, and {words.number(unseen[-1], 3)} with {sizes[-1]:,}."
    )
    if unseen[-1] < STILL_FALLING * unseen[half]:
        return f"{found} It is still falling, so more rows may help."
    if unseen[-1] > WIDE_GAP * training[-1] + 1e-9 * unseen[0]:
        gap = f"well above the training error, {words.number(training[-1], 3)}"
        return f"{found} It is {gap}, so a penalty or fewer terms may help."
    return f"{found} It has levelled off, so better terms would do more than more rows."
