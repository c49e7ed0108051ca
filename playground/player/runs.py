"""A run as the player has it: named columns of frames, and previews at the slider's other rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from core.arrays import Floats
from core.descent.trajectory import Frames, Trajectory

from ..training import within_limit
from .timeline import preview_steps
from .verdicts import Narrator, Said

# A frame with more numbers than this is left out of the previews; its view waits for the release.
WIDEST_PREVIEW = 24

Columns = dict[str, Floats]
Role = Literal["scaled", "unscaled", "one of several"]


class View(Protocol):
    def columns(self, frames: Frames) -> Columns:
        """What this view draws at each frame."""


@dataclass(frozen=True, eq=False)
class Previews:
    frames: Columns  # each (stops, frames, ...)
    verdicts: list[Said]


@dataclass(frozen=True, eq=False)
class PlayedRun:
    label: str
    role: Role
    trajectory: Trajectory
    frames: Columns
    verdict: Said | None = None
    slider: int | None = None  # its place among the scene's
    previews: Previews | None = None


def frames_of(run: Trajectory, steps: Floats, views: Sequence[View]) -> Columns:
    """`steps` is the scene's timeline; a run that ends sooner takes the start of it."""
    return _columns(run.frames(np.append(steps[steps < run.iterations], run.iterations)), views)


def previews_of(
    narrator: Narrator, rates: Floats, iterations: int | None, views: Sequence[View], first: int
) -> Previews:
    """Each has all of its `first` steps, and a sample of the rest."""
    descent = narrator.descent
    frames, outcomes = descent.sweep(
        rates, within_limit(descent, iterations), lambda ends: preview_steps(ends, first)
    )
    columns = _columns(frames, views)
    light = {n: v for n, v in columns.items() if v.size <= WIDEST_PREVIEW * frames.steps.size}
    return Previews(light, [narrator.on(outcome) for outcome in outcomes])


def _columns(frames: Frames, views: Sequence[View]) -> Columns:
    columns = {"step": frames.steps}
    with np.errstate(over="ignore", invalid="ignore"):
        for view in views:
            columns |= view.columns(frames)
    # Runs stop before their cost overflows, but a held-out cost or a weight can get there first.
    return {
        name: values if np.isfinite(values).all() else np.nan_to_num(values, nan=1e308)
        for name, values in columns.items()
    }
