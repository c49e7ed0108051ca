"""What scaling buys."""

from collections.abc import Sequence

from core import Run
from core.scaling import SCALINGS, Scaling
from core.surface import LARGEST_KNOWN_STEPS, Surface

from .. import words
from ..listing import Listing
from ..settings import Settings
from ..verdicts import suggested_steps
from ..workspace import Workspace, start_run

HINTS = {
    "Stable limit": "2/λmax. Any larger α diverges.",
    "Condition number": "λmax/λmin: the bowl's steepest curvature over its flattest.",
    "Steps to converge": "At the suggested α.",
}


def both_surfaces(workspace: Workspace, settings: Settings) -> dict[Scaling, Surface]:
    """Unscaled, then the chosen scaling, or z-score if none is chosen."""
    chosen = settings.descent.scaling
    sides: tuple[Scaling, ...] = ("none", "zscore" if chosen == "none" else chosen)
    return {name: workspace.surface(settings, name) for name in sides}


def scaling_runs(workspace: Workspace, settings: Settings) -> dict[Scaling, Run]:
    """The unscaled run, then the scaled one."""
    compare = settings.compare
    surfaces = both_surfaces(workspace, settings)
    rates: Sequence[float | None] = compare.unscaled_rate, compare.scaled_rate
    if compare.same_rate:
        rates = 2 * [compare.shared_rate or min(s.suggested_rate for s in surfaces.values())]
    return {
        name: start_run(surface, rate, compare.compare_iterations)
        for (name, surface), rate in zip(surfaces.items(), rates, strict=True)
    }


def listing(workspace: Workspace, settings: Settings) -> Listing:
    surfaces = {scaling: workspace.surface(settings, scaling) for scaling in SCALINGS}
    rows = [
        {
            "Scaling": words.SCALING_NAMES[scaling],
            "Stable limit": surface.stable_rate,
            "Suggested α": surface.suggested_rate,
            "Condition number": surface.condition_number,
            "Steps to converge": suggested_steps(surface),
        }
        for scaling, surface in surfaces.items()
    ]
    writers = {"Condition number": words.condition, "Steps to converge": words.count}
    return Listing.of(rows, writers, HINTS)


def headline(unscaled: Run, scaled: Run) -> str:
    before, after = unscaled.steps_to_converge, scaled.steps_to_converge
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
