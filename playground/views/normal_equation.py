"""The normal equation, written out with this data's numbers."""

import numpy as np

from core import InputError
from core.arrays import Floats

from .. import words
from ..settings import Settings
from ..workspace import Workspace

MOST_PARAMETERS, MOST_WITH_ROWS, ROWS_SHOWN = 6, 3, 3


def normal_equation(workspace: Workspace, settings: Settings) -> str:
    """In LaTeX, on the terms as descent sees them, and beside descent's own parameters."""
    problem, run, step = (
        workspace.problem(settings),
        workspace.run(settings),
        workspace.paused_step(settings),
    )
    summary, scaler, best = problem.summary, run.objective.scaler, problem.unpenalised
    if len(summary.means) >= MOST_PARAMETERS:
        raise InputError(f"The matrices fit here for up to {MOST_PARAMETERS - 1} terms.")
    if not settings.descent.criterion.is_least_squares:
        raise InputError("The normal equation is for squared error, with no penalty.")
    X = np.column_stack([scaler.scale(problem.design.matrix(problem.X)), np.ones(summary.count)])
    products = X.T @ X
    products[np.abs(products) < 1e-12 * np.sqrt(np.outer(*[products.diagonal()] * 2))] = (
        0  # rounding
    )
    inverse = "+" if best.dependent else "-1"
    rows = [f"X = {_rows(X)}", f"y = {_rows(problem.y[:, None])}"] * (len(X.T) <= MOST_WITH_ROWS)
    optimum = _matrix(run.surface.optimum[:, None])
    solved = rf"{_matrix(products)}^{{{inverse}}} {_matrix((problem.y @ X)[:, None])} = {optimum}"
    reached = _matrix(run.parameters_after(step)[:, None])
    parts = [
        *rows,
        rf"\theta = (X^\top X)^{{{inverse}}} X^\top y = {solved}",
        rf"\substack{{\text{{descent,}} \\ \text{{step {step:,}}}}} {reached}",
    ]
    return r"\footnotesize " + r" \quad ".join(parts)


def _rows(values: Floats) -> str:
    if len(values) <= ROWS_SHOWN:
        return _matrix(values)
    return _matrix(values[: ROWS_SHOWN - 1], r" \\ " + " & ".join([r"\vdots"] * values.shape[1]))


def _matrix(values: Floats, more: str = "") -> str:
    rows = (" & ".join(map(_number, row)) for row in values)
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + more + r"\end{bmatrix}"


def _number(value: float) -> str:
    return "-" * bool(value < 0) + rf"\text{{{words.number(abs(value))}}}"
