"""Traces that follow a run, and the colours that runs have."""

from typing import Any, Literal

from playground.player.runs import Role

from .. import plots
from ..plots import Json

Motion = Literal["whole", "trail", "head", "frame", "blend", "errors", "houses"]
Style = tuple[str, str]  # a colour and a dash


def live(trace: Json, run: int, motion: Motion, **columns: Any) -> Json:
    """It follows a run's frames, in one of the ways that `scene.d.ts` declares."""
    return {**trace, "live": {"run": run, "motion": motion, **columns}}


def style_of(role: Role, place: int = 0) -> Style:
    if role == "one of several":
        turn, colour = divmod(place, len(plots.SERIES))
        return plots.SERIES[colour], plots.DASHES[(place + turn) % len(plots.DASHES)]
    return plots.SCALED if role == "scaled" else plots.UNSCALED, "solid"
