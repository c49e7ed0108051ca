"""What the model gets wrong: residuals, their distribution, and the rows that sway the fit."""

from statistics import NormalDist

import numpy as np
import pandas as pd
import streamlit as st

from core.arrays import Floats
from core.inference import Uncertainty
from tabular import Table
from tabular.prepare import Problem, to_target_units
from tabular.reading.wording import counted

from .. import plots, words
from ..state import control, session
from .common import say, table

MOST_INFLUENTIAL, QUANTILES = 10, 400


def show() -> None:
    workspace, settings = session().workspace, session().settings
    problem, model = workspace.problem(settings), workspace.predictor(settings)
    data, source = problem.data, workspace.table(settings.data)
    names = settings.selection.features
    against = settings.view.residuals_against if settings.view.residuals_against in names else ""
    control(
        st.selectbox,
        "Residuals against",
        "residuals_against",
        against,
        lambda name: session().change(residuals_against=name),
        options=["", *names],
        format_func=lambda name: name or "Fitted values",
    )
    shown = plots.sample(len(data.y))
    fitted = problem.design.predict(data.X[shown], model.w, model.b)
    residuals = data.y[shown] - fitted  # of the log if that is what was fitted
    target = plots.with_unit(data.target_label, settings)
    x, x_axis = fitted, plots.axis(f"fitted {target}")
    if against:
        column = source.frame[against].take(np.append(data.rows.training, data.rows.held)[shown])
        x, x_axis = plots.column_axis(column, plots.with_unit(against, settings))
    held = shown >= len(data.rows.training)
    groups = (("Training", plots.ROWS, ~held), ("Held out", plots.HELD_OUT, held))
    traces = [
        plots.dots(name, tint, 6, 0.8, x=x[rows], y=residuals[rows]) for name, tint, rows in groups
    ]
    y_axis = plots.axis(f"actual − fitted {target}", zeroline=True, zerolinecolor=plots.OPTIMUM)
    plots.show(plots.figure(traces, xaxis=x_axis, yaxis=y_axis), "residuals")
    fan = "" if model.log_target else "; a fan suggests a log target"
    note = plots.sample_note(len(shown), len(data.y))
    say(f"A curve suggests a missing term{fan}. {note}")

    further = st.expander("Q-Q plot and influential rows", key="further", on_change="rerun")
    if further.open:
        with further:
            errors = data.y[data.training] - problem.design.predict(
                data.X[data.training], model.w, model.b
            )
            plots.show(_quantiles(errors, data.target_label), "quantiles")
            say("Training residuals. On the line, they are as normal as the intervals assume.")
            _influence(problem, source)


def _quantiles(errors: Floats, label: str) -> plots.Json:
    count = len(errors)
    # The tails are what matter, so a long list is thinned in the middle.
    tail = np.geomspace(1, count, min(count, QUANTILES)).astype(int) - 1
    ranks = np.arange(count) if count <= QUANTILES else np.union1d(tail, count - 1 - tail)
    normal = np.array([NormalDist().inv_cdf((rank + 0.5) / count) for rank in ranks])
    ends = normal[[0, -1]]
    traces = [
        plots.line(
            "normal", plots.OPTIMUM, 1.5, "dash", x=ends, y=errors.mean() + errors.std() * ends
        ),
        plots.dots("residuals", plots.ROWS, x=normal, y=np.sort(errors)[ranks]),
    ]
    y_axis = plots.axis(f"residual of {label}")
    return plots.figure(traces, xaxis=plots.axis("normal quantile"), yaxis=y_axis)


def _influence(problem: Problem, source: Table) -> None:
    fit, data = problem.unpenalised, problem.data
    if not (sure := Uncertainty.of(fit)):
        say("There are no more rows than weights, so every row decides the fit.")
        return
    X = data.X[data.training]

    def measure() -> Floats:
        return np.concatenate([sure.leverage(block) for _, block in problem.design.blocks(X)])

    leverage = session().workspace.remember(
        "leverage", session().settings.problem, measure, "Measuring"
    )
    fitted = fit.predict(X)
    distance = sure.cooks_distance(leverage, data.y[data.training] - fitted)
    top = np.argsort(-distance)[:MOST_INFLUENTIAL]  # NaN sorts last
    selection, rows = data.selection, data.rows.training[top]
    measures = {
        "Cook's distance": distance[top],
        "Leverage": leverage[top],
        "Fitted": to_target_units(fitted[top], selection.log_target),
    }
    written = {name: [words.number(v) for v in values] for name, values in measures.items()}
    cells = source.frame[[selection.target, *selection.features]].take(rows).reset_index(drop=True)
    for name in cells.select_dtypes("number"):
        cells[name] = [words.number(value, 12) for value in cells[name]]
    ours = pd.DataFrame({"Data row": rows + 1, **written})
    st.markdown("**The rows that move the exact, unpenalised fit most**")
    table(ours.join(cells, suffixes=("", " (yours)")))
    if alone := int((leverage > 1 - 1e-9).sum()):
        say(f"Not ranked: {counted(alone, 'row')} without which a weight is unknown.")
