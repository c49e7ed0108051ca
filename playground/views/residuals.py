"""What the model gets wrong: residuals, their distribution, and the rows that sway the fit."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from core.arrays import Floats, Mask
from core.exact.inference import Uncertainty
from tabular.prepare import to_target_units
from tabular.reading.wording import counted

from .. import words
from ..listing import Listing
from ..sampling import sample, sample_note
from ..settings import Settings
from ..workspace import Workspace
from .rows import readable

MOST_INFLUENTIAL, QUANTILES = 10, 400


@dataclass(frozen=True, eq=False)
class Residuals:
    """Of the log, if that is what was fitted."""

    against: str  # a feature, or "" for the fitted values
    x: "pd.Series[float]"
    x_label: str
    y: Floats
    y_label: str
    held: Mask
    note: str


@dataclass(frozen=True, eq=False)
class Quantiles:
    normal: Floats
    residuals: Floats
    line: Floats  # where normal residuals would be, at the first and last quantile
    label: str


def residuals(workspace: Workspace, settings: Settings) -> Residuals:
    data, model = workspace.prepared(settings), workspace.model(settings)
    shown, against = sample(len(data.y)), settings.view.residuals_against
    fitted = model.fitted(data.X[shown])
    target = workspace.with_unit(data.target_label, settings)
    x, x_label = pd.Series(fitted), f"fitted {target}"
    if against in settings.selection.features:
        rows = np.append(data.rows.training, data.rows.held)[shown]
        x = workspace.edited(settings).frame[against].take(rows)
        x_label = workspace.with_unit(against, settings)
    else:
        against = ""
    fan = "" if model.target.log else "; if they fan out, try a log target"
    note = f"If the points curve, a term is missing{fan}. {sample_note(len(shown), len(data.y))}"
    y, held = data.y[shown] - fitted, shown >= len(data.rows.training)
    return Residuals(against, x, x_label, y, f"actual − fitted {target}", held, note)


def quantiles(workspace: Workspace, settings: Settings) -> Quantiles:
    """Of the training residuals."""
    problem, model = workspace.problem(settings), workspace.model(settings)
    errors = problem.y - problem.design.predict(problem.X, model.w, model.b)
    count = len(errors)
    # The tails are what matter, so a long list is thinned in the middle.
    tail = np.geomspace(1, count, min(count, QUANTILES)).astype(int) - 1
    ranks = np.arange(count) if count <= QUANTILES else np.union1d(tail, count - 1 - tail)
    normal = np.array([NormalDist().inv_cdf((rank + 0.5) / count) for rank in ranks])
    line = errors.mean() + errors.std() * normal[[0, -1]]
    return Quantiles(
        normal, np.sort(errors)[ranks], line, f"residual of {problem.data.target_label}"
    )


def influential_rows(workspace: Workspace, settings: Settings) -> tuple[Listing | None, str]:
    """The rows that move the plain least-squares fit most, and a note."""
    problem, selection = workspace.problem(settings), settings.selection
    fit = problem.unpenalised
    if not (sure := Uncertainty.of(fit)):
        return None, "There are no more rows than weights, so every row decides the fit."

    def measure() -> Floats:
        return np.concatenate([sure.leverage(rows) for _, rows in problem.design.blocks(problem.X)])

    leverage = workspace.remember("leverage", settings.problem, measure, "Measuring")
    fitted = fit.predict(problem.X)
    distance = sure.cooks_distance(leverage, problem.y - fitted)
    top = np.argsort(-distance)[:MOST_INFLUENTIAL]  # NaN sorts last
    rows = problem.data.rows.training[top]
    ours = {
        "Data row": rows + 1,
        "Cook's distance": distance[top],
        "Leverage": leverage[top],
        "Fitted": to_target_units(fitted[top], selection.log_target),
    }
    theirs = readable(workspace.edited(settings), rows)[[selection.target, *selection.features]]
    frame = pd.DataFrame(ours).join(theirs, suffixes=("", " (yours)"))
    writers = dict.fromkeys(["Data row", *frame.columns[len(ours) :]], words.cell)
    alone = int((leverage > 1 - 1e-9).sum())
    note = f"Not ranked: {counted(alone, 'row')} without which a weight is unknown."
    return Listing(frame, writers), note if alone else ""
