"""The arithmetic of a single update, for checking one's own code against."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats

from .. import words
from ..listing import Listing, digits
from ..player.timeline import timeline
from ..settings import Settings
from ..training import optimizer_of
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
    cost, slope = (r"\frac{1}{2m}", r"\frac{1}{m}")
    if settings.descent.cost == "mse":
        cost, slope = (r"\frac{1}{m}", r"\frac{2}{m}")
    squares, pull = r"\sum_{i=1}^{m} \big(e^{(i)}\big)^2", r"\sum_{i=1}^{m} e^{(i)} x_j^{(i)}"
    if settings.descent.criterion.penalty:
        squares = rf"\Big({squares} + \lambda \sum_j w_j^2\Big)"
        pull = rf"\Big({pull} + \lambda w_j\Big)"
    rule = r" \qquad ".join(optimizer_of(settings.descent).formulas)
    return rf"""\begin{{gathered}} \begin{{aligned}}
        e^{{(i)}} &= \mathbf{{w}} \cdot \mathbf{{x}}^{{(i)}} + b - y^{{(i)}} &
        J &= {cost} {squares} \\
        \frac{{\partial J}}{{\partial w_j}} &= {slope} {pull} &
        \frac{{\partial J}}{{\partial b}} &= {slope} \sum_{{i=1}}^{{m}} e^{{(i)}}
    \end{{aligned}} \\ {rule} \end{{gathered}}"""


def key_to_symbols(workspace: Workspace, settings: Settings) -> str:
    """In Markdown, with none of the user's text."""
    run = workspace.run(settings)
    scaled = "" if settings.descent.scaling == "none" else ", after scaling"
    return (
        f"$m$ = {run.surface.summary.count:,} training rows. $x_j^{{(i)}}$ is term $j$ of row $i$"
        f"{scaled}, and $y^{{(i)}}$ is that row's target. $\\alpha$ = {words.exact(run.rate)}. "
        "$\\theta$ is all the parameters and $g$ their gradient. "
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
    columns = {"Old value": made.old, "Gradient": made.gradient, **made.state}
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
        f"takes the cost from {before} to {after}.",
        listing,
        steps,
        {names[index]: values[:, index] for index in largest},
        "scaled value" if is_scaled else "value",
        note if len(names) > MOST_LINES else "",
    )
