"""The arithmetic of a single update, for checking one's own code against."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.method import SCHEDULES
from tabular.reading.wording import listed

from .. import words
from ..listing import Listing, digits
from ..player.timeline import timeline
from ..settings import Settings
from ..training import method_of
from ..workspace import Workspace

DIGITS, MOST_LINES = 10, 8


@dataclass(frozen=True, eq=False)
class Update:
    step: int
    end: int
    change: str  # what it does to the cost
    listing: Listing
    steps: Floats
    lines: dict[str, Floats]  # the largest parameters at each of `steps`
    lines_label: str
    lines_note: str


def formulas(settings: Settings) -> str:
    """In LaTeX."""
    own, method = settings.descent, method_of(settings)
    twice, half = ("2", "") if own.cost == "mse" else ("1", "2")
    loss, pull, extra = r"\big(e^{(i)}\big)^2", "e^{(i)}", []
    if own.loss == "huber":
        loss, pull = r"H\big(e^{(i)}\big)", r"\operatorname{clip}\big(e^{(i)}, \pm\delta\big)"
        extra.append(
            r"H(e) = e^2 \text{ up to } |e| = \delta, \text{ then } 2\delta |e| - \delta^2"
        )
    total, mean = rf"\sum_{{i=1}}^{{m}} {loss}", rf"\frac{{{twice}}}{{m}} \sum_{{i=1}}^{{m}}"
    if method.batch_size:
        mean = rf"\frac{{{twice}}}{{|B|}} \sum_{{i \in B}}"
    shrinking = ""
    if own.ridge or own.shrinkage:
        ridge = r"\sum_j \lambda_j" if own.shrinkage else r"\lambda \sum_j"
        total += rf" + {ridge} w_j^2"
        shrinking = rf" + \frac{{{twice}}}{{m}} \lambda{'_j' * bool(own.shrinkage)} w_j"
    if own.lasso:
        total += r" + 2\lambda_1 \sum_j |w_j|"
        shrinking += rf" + \frac{{{twice}}}{{m}} \lambda_1 \operatorname{{sign}}(w_j)"
        extra.append(r"\text{A weight stops at 0, and stays until the rest outweighs } \lambda_1")
    total = rf"\Big({total}\Big)" if own.criterion.penalty else total
    rule = [*filter(None, [SCHEDULES[method.schedule].formula]), *method.optimizer.formulas]
    lines = [
        rf"""\begin{{aligned}}
        e^{{(i)}} &= \mathbf{{w}} \cdot \mathbf{{x}}^{{(i)}} + b - y^{{(i)}} &
        J &= \frac{{1}}{{{half}m}} {total} \\
        \frac{{\partial J}}{{\partial w_j}} &= {mean} {pull} x_j^{{(i)}}{shrinking} &
        \frac{{\partial J}}{{\partial b}} &= {mean} {pull}
        \end{{aligned}}""",
        *extra,
        r" \qquad ".join(rule),
    ]
    return r"\begin{gathered}" + r" \\[1ex] ".join(lines) + r"\end{gathered}"


def key_to_symbols(workspace: Workspace, settings: Settings) -> str:
    """In Markdown, with none of the user's text."""
    run, method = workspace.run(settings), workspace.descent(settings).method
    scaled = "" if settings.descent.scaling == "none" else ", after scaling"
    rate = r"\alpha" if method.schedule == "constant" else r"\alpha_0"
    values = {rate: run.rate, r"\beta": vars(method.optimizer).get("momentum")}
    values[r"\delta"] = run.objective.rows.delta if run.objective.rows else None
    known = "".join(f"${name}$ = {words.exact(v)}. " for name, v in values.items() if v is not None)
    return (
        f"$m$ = {run.surface.summary.count:,} training rows. $x_j^{{(i)}}$ is term $j$ of row $i$"
        f"{scaled}, and $y^{{(i)}}$ is that row's target. {known}"
        + "$B$ is this step's batch. "
        * bool(settings.descent.batch_size)
        + "$\\theta$ is all the parameters and $g$ their gradient. "
        "Every gradient comes from the **old** values; then all parameters change at once."
    )


def update(workspace: Workspace, settings: Settings) -> Update | None:
    """The one that led to the player's step; None if even the first is too large for float64."""
    run, is_scaled = workspace.run(settings), settings.descent.scaling != "none"
    if not run.iterations:
        return None
    step, scaler = max(1, workspace.paused_step(settings)), run.surface.scaler
    names = [*(f"w: {term.label}" for term in workspace.problem(settings).design.terms), words.BIAS]
    made = run.update(step)
    columns = {"Old value": made.old, "Gradient": made.gradient}
    columns |= {f"New {name}": values for name, values in made.state.items()}
    if made.state:
        columns |= {"Direction": made.direction, "New value = old − α × direction": made.new}
    else:
        columns["New value = old − α × gradient"] = made.new
    if is_scaled:
        columns["x is shifted by"] = np.append(scaler.shift, np.nan)
        columns["then divided by"] = np.append(scaler.divisor, np.nan)
    listing = Listing.of({"Parameter": names, **columns}, dict.fromkeys(columns, digits(DIGITS)))
    before, after = (words.number(cost, DIGITS) for cost in run.cost_after([step - 1, step]))

    steps = timeline(run.iterations, step, len(names))
    values = run.parameters_after(steps)
    largest = sorted(np.argsort(-np.abs(values).max(axis=0))[:MOST_LINES])
    note = f"The chart shows the {MOST_LINES} largest of {len(names):,} parameters."
    return Update(
        step,
        run.iterations,
        f"takes the cost from {before} to {after}."
        + _circumstances(workspace, settings, step, made.rate),
        listing,
        steps,
        {names[index]: values[:, index] for index in largest},
        "scaled value" if is_scaled else "value",
        note if len(names) > MOST_LINES else "",
    )


def _circumstances(workspace: Workspace, settings: Settings, step: int, rate: float) -> str:
    method, rows = workspace.descent(settings).method, workspace.prepared(settings).rows.training
    said = "" if method.schedule == "constant" else f" Its α is {words.number(rate, DIGITS)}."
    if method.batch_size:
        (batch,) = method.batches_at(len(rows), [step])
        said += f" Its data rows are {listed([str(row + 1) for row in rows[batch]], 8)}."
    return said
