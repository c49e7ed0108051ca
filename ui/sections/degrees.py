"""Error against polynomial degree, and one click to take the best."""

import numpy as np
import streamlit as st

from core import InputError
from tabular.prepare import Problem
from tabular.table import RANGED
from tabular.validation import best_degree, cross_validate, folds, judge_rows

from .. import plots, words
from ..player.fit import fit_columns
from ..settings import ViewSettings
from ..state import control, session, setting
from .common import on_request, say
from .scores import exact_trainer


def show() -> None:
    current = session()
    workspace, settings = current.workspace, current.settings
    problem = workspace.problem(settings)
    data, count = problem.data, settings.view.folds
    columns = {f.columns[0]: f.name for f in data.features if f.kind in RANGED}
    if not columns:
        raise InputError("No chosen feature is a number, so there is no degree to choose.")
    likely = [columns[c] for c in fit_columns(problem, ViewSettings()) if c in columns]
    left, right = st.columns([3, 1])
    picked = tuple(name for name in settings.view.sweep_features if name in columns.values())
    chosen, highest = picked or tuple([*likely, *columns.values()][:1]), settings.view.sweep_degree
    control(
        left.multiselect,
        "Raise the degree of",
        "sweep_features",
        list(chosen),
        lambda names: current.try_change(sweep_features=names),
        options=list(columns.values()),
    )
    setting(right.number_input, "Up to degree", "sweep_degree")
    choices = [settings.terms.with_degree(chosen, degree + 1) for degree in range(highest)]
    train = exact_trainer(settings)

    def sweep() -> tuple[list[float], list[float], int]:
        problems = (Problem(data, choice) for choice in choices[::-1])  # the largest may be refused
        training = [judge_rows(p, train(p), data.training).model.rmse for p in problems][::-1]
        splits = folds(workspace.table(settings.data), data, count, settings.data.seed)
        validated = cross_validate(splits, choices, train)
        return training, [result.model.rmse for result in validated], best_degree(validated)

    descent = settings.descent
    key = settings.data, settings.selection, tuple(choices), count, descent.ridge, descent.scaling
    size = count * highest * problem.summary.count * len(problem.design.terms)
    if not (result := on_request("Try each degree", key, size, sweep)):
        return
    training, validated, best = result
    degrees = np.arange(1, highest + 1)
    both: plots.Json = {"x": degrees, "mode": "lines+markers"}
    traces = [
        plots.line("Training", plots.ROWS, y=training, **both),
        plots.line("Cross-validated", plots.HELD_OUT, y=validated, **both),
        plots.dots("best", plots.OPTIMUM, 14, 1, x=[best], y=[validated[best - 1]]),
    ]
    wide = min(training) > 0 and max(validated) > 20 * min(training)
    y_axis = plots.axis(f"RMSE of {plots.with_unit(settings.selection.target, settings)}", log=wide)
    plots.show(plots.figure(traces, xaxis=plots.axis("degree", dtick=1), yaxis=y_axis), "degrees")
    say(
        f"Degree {best} is best, with a {count}-fold error of {words.number(validated[best - 1])}: "
        "no higher degree beats it by 1%. Each point is an exact fit, so that slow descent is not "
        "mistaken for a poor degree."
    )
    st.button(
        f"Use degree {best}",
        type="primary",
        on_click=lambda: current.change(degrees=choices[best - 1].degrees),
        disabled=dict(choices[best - 1].degrees) == dict(settings.terms.degrees),
    )
