"""Training, held-out and cross-validated scores, each beside a mean-only baseline."""

import numpy as np
import streamlit as st

from core import InputError, Scores
from core.inference import adjusted_r_squared
from tabular.prepare import Problem
from tabular.validation import Comparison, Trainer, Weights, cross_validate, folds, judge_rows

from .. import words
from ..settings import Settings
from ..state import session, setting
from ..workspace import descend
from .common import on_request, say, table

MODELS = {"exact": "Exact fit", "descent": "Gradient descent"}
HINTS = {
    "R²": "1 − SSE/SST. 1 is perfect, and below 0 is worse than the rows' own mean.",
    "r²": "The squared correlation of predicted and actual. It can be near 1 for a useless model.",
    "RMSE": "Root mean squared error, in the target's units.",
    "MAE": "Mean absolute error, in the target's units.",
    "Baseline R²": "The baseline always guesses the training rows' mean.",
}


def pick_model() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        options = {"options": list(MODELS), "format_func": MODELS.get, "required": True}
        setting(st.segmented_control, "Model", "model", label_visibility="collapsed", **options)
        model = session().workspace.predictor(session().settings)
        st.markdown(words.markdown(f"Showing {model.method}."))


def show() -> None:
    workspace, settings = session().workspace, session().settings
    problem, model = workspace.problem(settings), workspace.predictor(settings)
    data, key = problem.data, workspace.model_key(settings)
    parts = {"Training": data.training} | ({"Held out": data.held} if len(data.rows.held) else {})

    def judge() -> dict[str, Comparison]:
        return {name: judge_rows(problem, (model.w, model.b), rows) for name, rows in parts.items()}

    def validate() -> Comparison:
        splits = folds(workspace.table(settings.data), data, count, settings.data.seed)
        return cross_validate(splits, [settings.terms], _trainer(settings))[0]

    results = dict(workspace.remember("scores", key, judge, "Scoring"))
    place, count = st.container(), settings.view.folds
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(st.number_input, "Folds", "folds", width=130)
        try:
            size = count * problem.summary.count * len(model.w)
            if validated := on_request("Cross-validate", (key, count), size, validate):
                results[f"{count}-fold cross-validation"] = validated
        except InputError as error:
            say(f"No cross-validation. {error}")
        notes = ["Each fold is filled, pooled and scaled from its own training rows."]
        if model.log_target:
            notes.append(f"The fit is to the log, but these errors are in units of {model.target}.")
        if sure := model.uncertainty:
            fitted = float(problem.summary.r_squared(model.w, model.b))
            adjusted = words.share(adjusted_r_squared(fitted, problem.summary.count, sure.freedom))
            notes.insert(0, f"Adjusted R² of {data.target_label}: {adjusted}.")
        say(" ".join(notes))
    with place:
        rows = [
            {"Rows": name, **_cells(result.model), "r²": words.share(result.model.pearson_squared)}
            | {f"Baseline {label}": text for label, text in _cells(result.baseline).items()}
            for name, result in results.items()
        ]
        table(rows, HINTS)
        held = results.get("Held out")
        if held and held.worst_share > 0.4 and len(data.rows.held) >= 30:
            _name_outlier(problem, held)


def _name_outlier(problem: Problem, held: Comparison) -> None:
    data, names = problem.data, problem.design.names
    row = data.X[data.held][held.worst]
    lows, highs = data.X[data.training].min(axis=0), data.X[data.training].max(axis=0)
    beyond = np.flatnonzero((row > highs) | (row < lows))
    outside = words.listing([f"{names[index]} ({words.number(row[index])})" for index in beyond])
    say(
        f"One house, data row {data.rows.held[held.worst] + 1:,}, makes {held.worst_share:.0%} of "
        "the held-out squared error. "
        + (f"It is outside the training range in {outside}. " if outside else "")
        + "MAE is less swayed by it; filter it out if it is not the kind of house you will price."
    )


def _cells(scores: Scores) -> dict[str, str]:
    return {
        "R²": words.share(scores.r_squared),
        "RMSE": words.number(scores.rmse),
        "MAE": words.number(scores.mae),
    }


def exact_trainer(settings: Settings) -> Trainer:
    def train(problem: Problem) -> Weights:
        descent = settings.descent
        fit = problem.quick_fit(descent.ridge, descent.scaling)
        return fit.w, fit.b

    return train


def _trainer(settings: Settings) -> Trainer:
    if settings.view.model == "exact":
        return exact_trainer(settings)
    return lambda problem: descend(problem, settings.descent)
