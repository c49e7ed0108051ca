"""What scaling buys."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from core.descent.closed_form import LARGEST_KNOWN_STEPS
from core.descent.descent import Descent
from core.descent.trajectory import Trajectory
from core.scaling import SCALINGS, Scaling

from .. import words
from ..listing import Listing
from ..player.verdicts import suggested_steps
from ..settings import Settings
from ..training import start_run
from ..workspace import Workspace

HINTS = {
    "Stable limit": "Any larger α diverges. For plain descent it is 2 over the steepest curvature.",
    "Condition number": "The bowl's steepest curvature over its flattest.",
    "Steps to converge": "At the suggested α. Blank if a recorded run was not seen to converge.",
}


def both_descents(workspace: Workspace, settings: Settings) -> dict[Scaling, Descent]:
    """Unscaled, then the chosen scaling, or z-score if none is chosen."""
    chosen = settings.descent.scaling
    sides: tuple[Scaling, ...] = ("none", "zscore" if chosen == "none" else chosen)
    return {name: workspace.descent(settings, name) for name in sides}


def scaling_runs(workspace: Workspace, settings: Settings) -> dict[Scaling, Trajectory]:
    """The unscaled run, then the scaled one."""
    compare, descents = settings.compare, both_descents(workspace, settings)
    rates: Sequence[float | None] = compare.unscaled_rate, compare.scaled_rate
    if compare.same_rate:
        rates = 2 * [compare.shared_rate or min(each.suggested_rate for each in descents.values())]

    def start() -> dict[Scaling, Trajectory]:
        return {
            name: start_run(descent, rate, compare.compare_iterations)
            for (name, descent), rate in zip(descents.items(), rates, strict=True)
        }

    key = *descents.values(), *rates, compare.compare_iterations
    return workspace.remember("scaling runs", key, start)


def listing(workspace: Workspace, settings: Settings) -> Listing:
    def measure(scaling: Scaling) -> dict[str, str | float]:
        descent = workspace.descent(settings, scaling)
        return {
            "Scaling": words.SCALING_NAMES[scaling],
            "Stable limit": descent.stable_rate if descent.stable_rate < math.inf else math.nan,
            "Suggested α": descent.suggested_rate,
            "Condition number": workspace.surface(settings, scaling).condition_number,
            "Steps to converge": suggested_steps(descent),
        }

    key = settings.problem, replace(settings.descent.way, scaling="none")
    rows = workspace.remember("scalings", key, lambda: [*map(measure, SCALINGS)], "Measuring")
    writers = {"Condition number": words.condition, "Steps to converge": words.count}
    return Listing(pd.DataFrame(rows).dropna(axis=1, how="all"), writers, HINTS)


def headline(unscaled: Trajectory, scaled: Trajectory) -> str:
    before, after = unscaled.steps_to_converge, scaled.steps_to_converge
    if math.isnan(before + after):  # a run that was recorded, and not seen to converge
        return f"Scaled, the run {ending(scaled)}. Unscaled, it {ending(unscaled)}."
    if scaled.verdict == "diverging":
        if unscaled.verdict == "diverging":
            return "Gradient descent diverges on both sides: lower α."
        return f"Scaled, descent diverges at this α. Unscaled, it takes {words.steps(before)}."
    if unscaled.verdict == "diverging":
        return f"Scaled, descent converges in {words.steps(after)}. Unscaled, it diverges."
    if min(before, after) > LARGEST_KNOWN_STEPS:
        return f"Descent takes {words.steps(after)} either way: the terms are nearly collinear."
    if after * 1.5 < before:
        return f"With scaling, descent takes {words.steps(after)} instead of {words.count(before)}."
    reason = ": its gain is the larger α that it allows" if unscaled.rate == scaled.rate else ""
    return f"Here scaling takes {words.steps(after)} against {words.count(before)}{reason}."


def ending(run: Trajectory) -> str:
    """Completes "The run…"."""
    if run.diverges:
        return "diverges"
    if not math.isnan(run.steps_to_converge):
        return f"converges in {words.steps(run.steps_to_converge)}"
    cost = words.number(float(run.cost_after(run.iterations)))
    state = "hovers" if run.verdict == "hovering" else "is still"
    return f"{state} at a cost of {cost} after {words.steps(run.iterations)}"
