"""What scaling buys: the two runs in one player, and a table of all five scalings."""

import streamlit as st

from core import Run
from core.scaling import SCALINGS
from core.surface import LARGEST_KNOWN_STEPS

from .. import words
from ..player.component import play
from ..player.scenes import scaling_runs, scaling_scene
from ..state import session
from ..verdicts import suggested_steps
from .common import table

HINTS = {
    "Stable limit": "2/λmax. Any larger α diverges.",
    "Condition number": "λmax/λmin: the bowl's steepest curvature over its flattest.",
    "Steps to converge": "At the suggested α.",
}


def show() -> None:
    current = session()
    workspace, settings = current.workspace, current.settings
    st.markdown(f"##### {words.markdown(headline(*scaling_runs(workspace, settings).values()))}")
    play(scaling_scene(workspace, settings, current.has_webgl), key="scaling player")
    surfaces = {scaling: workspace.surface(settings, scaling) for scaling in SCALINGS}
    rows = [
        {
            "Scaling": words.SCALING_NAMES[scaling],
            "Stable limit": words.number(surface.stable_rate),
            "Suggested α": words.exact(surface.suggested_rate),
            "Condition number": words.condition(surface.condition_number),
            "Steps to converge": words.count(suggested_steps(surface)),
        }
        for scaling, surface in surfaces.items()
    ]
    table(rows, HINTS)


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
