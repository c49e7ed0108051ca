"""Training, held-out and cross-validated scores, each beside a mean-only baseline."""

import numpy as np

from core import Scores
from core.exact.inference import adjusted_r_squared
from tabular.validation import Comparison, cross_validate, folds, score_rows

from .. import words
from ..jobs import Job, seconds_to_cross_validate
from ..listing import Listing
from ..settings import Settings
from ..training import trainer
from ..workspace import Workspace

HINTS = {
    "R²": "1 − SSE/SST. 1 is perfect, and below 0 is worse than the rows' own mean.",
    "r²": "The squared correlation of predicted and actual. It can be near 1 for a useless model.",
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

    sizes = problem.summary.count, len(problem.data.features), [len(problem.design.terms)]
    seconds = seconds_to_cross_validate(*sizes, count) * (
        1 if settings.descent.loss == "squared" else 10
    )
    if settings.view.model == "descent":
        seconds += count * workspace.descent(settings).seconds(workspace.run(settings).iterations)
    return Job(workspace, "validation", (workspace.model_key(settings), count), seconds, validate)


def listing(workspace: Workspace, settings: Settings, validated: Comparison | None) -> Listing:
    results = dict(_by_part(workspace, settings))
    if validated:
        results[f"{settings.view.folds}-fold cross-validation"] = validated
    rows = [
        {"Rows": name, **_cells(result.model), "r²": result.model.pearson_squared}
        | {f"Baseline {label}": value for label, value in _cells(result.baseline).items()}
        for name, result in results.items()
    ]
    return Listing.of(rows, dict.fromkeys(["R²", "r²", "Baseline R²"], words.r_squared), HINTS)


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
    data, held = workspace.prepared(settings), _by_part(workspace, settings).get("Held out")
    if not (held and held.worst_share > OUTLIER_SHARE and len(data.rows.held) >= ENOUGH_ROWS):
        return ""
    place = data.rows.held[held.worst]
    row = workspace.edited(settings).frame.iloc[[place]]
    beyond = [
        f"{feature.name} ({words.cell(row[feature.name].iloc[0])})"
        for feature in data.features
        if feature.kind != "category" and np.any(feature.is_outside(row[feature.name]))
    ]
    return (
        f"One house, data row {place + 1:,}, makes {words.share(held.worst_share)} of the "
        "held-out squared error. "
        + (f"It is outside the training range in {words.listing(beyond)}. " if beyond else "")
        + "MAE is less swayed by it; filter it out if it is not the kind of house you will price."
    )


def _by_part(workspace: Workspace, settings: Settings) -> dict[str, Comparison]:
    problem, model = workspace.problem(settings), workspace.model(settings)
    data = problem.data
    parts = {"Training": data.training} | ({"Held out": data.held} if len(data.rows.held) else {})

    def score() -> dict[str, Comparison]:
        return {name: score_rows(problem, (model.w, model.b), rows) for name, rows in parts.items()}

    return workspace.remember("scores", workspace.model_key(settings), score, "Scoring")


def _cells(scores: Scores) -> dict[str, float]:
    return {"R²": scores.r_squared, "RMSE": scores.rmse, "MAE": scores.mae}
