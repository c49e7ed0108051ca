"""Improve's search as a staircase and as sentences, and its result as settings."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from tabular.improving.search import Search, Step
from tabular.improving.trial import Trial
from tabular.reading.wording import counted, listed
from tabular.suspects import Suspect, suspects
from tabular.validation import typical_error

from .. import words
from ..sampling import sample
from ..settings import Settings
from ..workspace import Workspace

PICTURED_ROWS = 800
BATCH, MOST_CELLS_IN_A_STEP = 256, 1_000_000


@dataclass(frozen=True, eq=False)
class Staircase:
    labels: list[str]
    validated: Floats
    held: Floats | None
    label: str


@dataclass(frozen=True, eq=False)
class BeforeAndAfter:
    actual: Floats
    predicted: dict[str, Floats]  # by title
    label: str
    is_log: bool


def steps_so_far(search: Search, settings: Settings, is_stopped: bool) -> Iterator[list[Step]]:
    """First those that are already known, then one more each time."""
    yield (known := list(search.steps(settings.view.ideas_off, only_known=True)))
    steps: list[Step] = []
    for step in () if is_stopped else search.steps(settings.view.ideas_off):
        steps.append(step)
        if len(steps) > len(known):
            yield steps


def best_of(search: Search, steps: list[Step]) -> Trial:
    return steps[-1].after if steps else search.start


class Headline(NamedTuple):
    text: str
    is_worse: bool


def headline(search: Search, steps: list[Step], off: Collection[str] = ()) -> Headline:
    survey, trials = search.survey, (search.start, best_of(search, steps))
    errors = [search.typical_error(each, bool(len(survey.held))) for each in trials]
    rows = f"on {counted(len(survey.held), 'held-out row')}"
    if not len(survey.held):
        rows = "in cross-validation, as no rows are held out"
        if search.is_small and search.is_over(off):
            errors = [
                typical_error(survey.observed, each, survey.is_positive)
                for each in search.unseen(off)
            ]
    first, last = (words.error(each, survey.is_positive) for each in errors)
    is_worse = errors[1] > errors[0] and first != last
    text = f"{first} typical error → {last}, {rows}" + ": no gain shows" * is_worse
    return Headline(text, is_worse)


def notes(search: Search) -> list[str]:
    survey, target = search.survey, search.start.recipe.selection.target
    scored = survey.held if len(survey.held) else survey.observed
    blind = typical_error(
        scored, np.full(len(scored), np.median(survey.observed)), survey.is_positive
    )
    features = counted(len(search.start.recipe.selection.features), "feature")
    said = [
        f"It starts from a first guess of {features}. Always guessing the median {target} gives "
        f"{words.error(blind, survey.is_positive)}. Held-out rows decide nothing."
    ]
    if 0 < len(survey.held) < 50:
        said.append("So few of them give only a rough score.")
    if unscored := len(search.unscored):
        said.append(f"Left out: {counted(unscored, 'held-out row')} whose {target} is 0 or less.")
    lows, highest = int((survey.training[target] <= 0).sum()), survey.observed.max()
    if 0 < lows < len(survey.training) / 2 and survey.observed.min() >= 0 and highest > 1:
        said.append(f"The log was not tried, as {target} is 0 in {counted(lows, 'training row')}.")
    if survey.doubtful:
        said.append(f"Check {listed(survey.doubtful)}: it all but gives {target} away.")
    if len(survey.observed) < len(search.rows.training):
        said.append(
            f"Ideas are tried on a sample of {len(survey.observed):,} training rows. "
            "The model that you use is fitted to them all."
        )
    for reason in dict.fromkeys(survey.left_out.values()):
        names = [name for name, own in survey.left_out.items() if own == reason]
        said.append(
            f"Left out: {listed(names, 8)}, as {'it' if len(names) == 1 else 'each'} {reason}."
        )
    return said


def staircase(search: Search, steps: list[Step]) -> Staircase:
    kept = [step for step in steps if step.outcome == "kept"]
    trials, scale = (
        [search.start, *(step.after for step in kept)],
        100 if search.survey.is_positive else 1,
    )

    def errors(held_out: bool) -> Floats:
        return np.array([scale * search.typical_error(trial, held_out) for trial in trials])

    labels = ["First guess", *(step.idea.title for step in kept)]
    label = "typical error" + " (%)" * search.survey.is_positive
    return Staircase(
        labels, errors(False), errors(True) if len(search.survey.held) else None, label
    )


def outcome(search: Search, step: Step) -> str:
    if not step.tried:
        return "switched off"
    change = f"{_error(search, step.before, digits=3)} → {_error(search, step.tried, digits=3)}"
    is_better = search.typical_error(step.tried) < search.typical_error(step.before)
    if step.outcome != "kept":
        return f"{change}, not kept" + ": too little gain in the mean error" * is_better
    return (
        change
        if is_better
        else f"{change}, kept {'as a safeguard' if step.idea.gain < 0 else 'for its mean error'}"
    )


def before_and_after(search: Search, step: Step) -> BeforeAndAfter:
    rows, trials = (
        sample(len(search.survey.observed), PICTURED_ROWS),
        (step.before, step.tried or step.before),
    )
    predicted = {
        f"{title}: {_error(search, trial, digits=3)}": trial.validated[rows]
        for title, trial in zip(("Before", "After"), trials, strict=True)
    }
    target = step.before.recipe.selection.target
    return BeforeAndAfter(
        search.survey.observed[rows], predicted, target, search.survey.is_positive
    )


def settings_with(settings: Settings, search: Search, trial: Trial) -> Settings:
    recipe, criterion = trial.recipe, trial.criterion
    cost = {
        "loss": criterion.loss,
        "delta": criterion.delta,
        "shrinkage": criterion.penalty.families,
    }
    # Huber's steps are short, so from zero they would spend thousands on reaching the data.
    start = (("b", float(f"{trial.middle:.3g}")),) if recipe.resists else ()
    fresh = {"ridge": 0.0, "lasso": 0.0, "start": start, "rate": None, "model": "exact"}
    # They also read every row. On a large model, batches take much the same path far sooner.
    if recipe.resists and trial.terms * len(search.rows.training) > MOST_CELLS_IN_A_STEP:
        fresh["batch_size"] = settings.descent.batch_size or BATCH
    return settings.changed(**vars(recipe.selection), **vars(recipe.terms), **cost, **fresh)


def is_in_use(settings: Settings, search: Search, trial: Trial) -> bool:
    return Workspace.model_key(settings_with(settings, search, trial)) == Workspace.model_key(
        settings
    )


def suspect_values(workspace: Workspace, settings: Settings) -> list[Suspect]:
    table, target = workspace.table(settings.data), settings.selection.target
    return workspace.remember("suspects", (table, target), lambda: suspects(table, target))


def in_words(suspect: Suspect) -> str:
    rows = listed(
        [f"{row + 1:,}" for row in suspect.rows[:4].tolist()] + [""] * (len(suspect.rows) - 4), 4
    )
    place = f"data row{'s' * (len(suspect.rows) > 1)} {rows}"
    return f"{suspect.column} = {words.cell(suspect.value)} {suspect.reason}: {place}"


def _error(search: Search, trial: Trial, held_out: bool = False, digits: int = 2) -> str:
    return words.error(search.typical_error(trial, held_out), search.survey.is_positive, digits)
