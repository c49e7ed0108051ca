"""Training, held-out and cross-validated scores, each beside a mean-only baseline."""

import numpy as np

from core import Scores
from core.exact.inference import adjusted_r_squared
from tabular.reading.wording import counted, listed
from tabular.validation import Comparison, cross_validate, folds, score_rows, typical_error

from .. import words
from ..jobs import Job, seconds_to_cross_validate
from ..listing import Listing, Writer
from ..settings import Settings
from ..training import trainer
from ..workspace import Workspace

HINTS = {
    "R²": "1 − SSE/SST. 1 is perfect, and below 0 is worse than the rows' own mean.",
    "r²": "The squared correlation of predicted and actual. It can be near 1 for a useless model.",
    "Typical error": "Half the houses are nearer than this to their true value.",
    "RMSE of log": "Root mean squared error of the log, so 0.1 is about 10%.",
    "RMSE": "Root mean squared error, in the target's units.",
    "MAE": "Mean absolute error, in the target's units.",
    "Baseline R²": "The baseline always guesses the training rows' mean.",
}
# One held-out house is named if it makes this much of the squared error of this many houses.
OUTLIER_SHARE, ENOUGH_ROWS = 0.4, 30


def cross_validation(workspace: Workspace, settings: Settings) -> Job[Comparison]:
    problem, count = workspace.problem(settings), settings.view.folds

    def validate() -> Comparison:
        splits = folds(workspace.edited(settings), problem.data, count, settings.data.seed)
        return cross_validate(splits, [settings.terms], trainer(settings))[0]

    seconds = seconds_to_validate(workspace, settings)
    return Job(workspace, "validation", (workspace.model_key(settings), count), seconds, validate)


def seconds_to_validate(workspace: Workspace, settings: Settings) -> float:
    problem, count = workspace.problem(settings), settings.view.folds
    sizes = len(problem.y), len(problem.data.features), [len(problem.design.terms)]
    seconds = seconds_to_cross_validate(*sizes, count, settings["loss"])
    if settings.view.model == "descent":
        seconds += count * workspace.descent(settings).seconds(workspace.run(settings).iterations)
    return seconds


def headline(workspace: Workspace, settings: Settings) -> str:
    (part, result), data = (
        list(by_part(workspace, settings).items())[-1],
        workspace.prepared(settings),
    )
    count, guess = len(result.rows), np.median(data.observed[data.training])
    rows = counted(count, "held-out row" if part == "Held out" else "training row")
    blind = typical_error(result.observed, np.full(count, guess), result.is_relative)
    own, blind_text = (
        words.error(each, result.is_relative) for each in (result.typical_error, blind)
    )
    near = f", and {words.share(result.within_a_tenth)} are within 10%" * result.is_relative
    baseline = f"Always guessing the median gives {blind_text}."
    return f"On {rows}, the typical error is {own}{near}. {baseline}"


def listing(workspace: Workspace, settings: Settings, validated: Comparison | None) -> Listing:
    results = dict(by_part(workspace, settings))
    if validated:
        results[f"{settings.view.folds}-fold cross-validation"] = validated
    is_relative = all(result.is_relative for result in results.values())
    rows = [
        {
            "Rows": name,
            "Typical error": typical_error(result.observed, result.predicted, is_relative),
            **_cells(result.model),
        }
        | ({"RMSE of log": result.log_rmse} if is_relative else {})
        | {"r²": result.model.pearson_squared}
        | {f"Baseline {label}": value for label, value in _cells(result.baseline).items()}
        for name, result in results.items()
    ]
    writers: dict[str, Writer] = dict.fromkeys(["R²", "r²", "Baseline R²"], words.r_squared)
    writers["Typical error"] = lambda error: words.error(error, is_relative)
    return Listing.of(rows, writers, HINTS)


def note(workspace: Workspace, settings: Settings) -> str:
    problem, model = workspace.problem(settings), workspace.model(settings)
    notes = ["Each fold is filled, pooled and scaled from its own training rows."]
    if model.target.log:
        notes.append(
            f"The fit is to the log, but these errors are in units of {model.target.name}."
        )
    if sure := model.uncertainty:
        fitted = float(problem.summary.r_squared(model.w, model.b))
        adjusted = words.r_squared(adjusted_r_squared(fitted, problem.summary.count, sure.freedom))
        notes.insert(0, f"Adjusted R² of {problem.data.target_label}: {adjusted}.")
    return " ".join(notes)


def outlier_note(workspace: Workspace, settings: Settings) -> str:
    data, held = workspace.prepared(settings), by_part(workspace, settings).get("Held out")
    if not held or len(held.rows) < ENOUGH_ROWS:
        return ""
    with np.errstate(all="ignore"):
        squares = (held.predicted - held.observed) ** 2
        if not (share := float(squares.max() / squares.sum())) > OUTLIER_SHARE:
            return ""
    place = held.rows[squares.argmax()]
    row = workspace.edited(settings).frame.iloc[[place]]
    beyond = [
        f"{feature.name} ({words.cell(row[feature.name].iloc[0])})"
        for feature in data.features
        if feature.kind != "category" and np.any(feature.is_outside(row[feature.name]))
    ]
    return (
        f"One house, data row {place + 1:,}, makes {words.share(share)} of the "
        "held-out squared error. "
        + (f"It is outside the training range in {listed(beyond)}. " if beyond else "")
        + "MAE is less swayed by it; filter it out if it is not the kind of house you will price."
    )


def by_part(workspace: Workspace, settings: Settings) -> dict[str, Comparison]:
    problem, model = workspace.problem(settings), workspace.model(settings)
    data = problem.data
    parts = {"Training": data.training} | ({"Held out": data.held} if len(data.rows.held) else {})

    def score() -> dict[str, Comparison]:
        return {name: score_rows(problem, (model.w, model.b), rows) for name, rows in parts.items()}

    return workspace.remember("scores", workspace.model_key(settings), score, "Scoring")


def _cells(scores: Scores) -> dict[str, float]:
    return {"R²": scores.r_squared, "RMSE": scores.rmse, "MAE": scores.mae}
