"""A run as the player has it: named columns of frames, and previews at the slider's other rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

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


class View:
    looks_ahead = False  # whether it needs the parameters one step after each frame

    def columns(self, frames: Frames) -> Columns:
        """What this view draws at each frame."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Previews:
    frames: Columns  # each (stops, frames, ...)
    verdicts: Sequence[Said | None]


@dataclass(frozen=True, eq=False)
class PlayedRun:
    label: str
    role: Role
    trajectory: Trajectory
    frames: Columns
    verdict: Said | None = None
    slider: int | None = None  # its place among the scene's
    previews: Previews | None = None


@dataclass(frozen=True)
class Views:
    """Ask a run for its frames at `steps(...)`, and give them to `columns`."""

    each: Sequence[View]

    def steps(self, wanted: Floats, end: Floats | float) -> Floats:
        if not any(view.looks_ahead for view in self.each):
            return wanted
        return np.concatenate([wanted, np.minimum(wanted + 1, end)], axis=-1)

    def columns(self, frames: Frames) -> Columns:
        if any(view.looks_ahead for view in self.each):
            half = frames.steps.shape[-1] // 2
            now, following = np.split(frames.parameters, 2, axis=-2)
            steps, excess = frames.steps[..., :half], frames.excess[..., :half]
            frames = Frames(frames.objective, steps, now, excess, following)
        columns = {"step": frames.steps}
        with np.errstate(over="ignore", invalid="ignore"):
            for view in self.each:
                columns |= view.columns(frames)
        # Runs stop before their cost overflows, but a held-out cost or a weight may overflow first.
        return {
            name: values if np.isfinite(values).all() else np.nan_to_num(values, nan=1e308)
            for name, values in columns.items()
        }

    def of_run(self, run: Trajectory, steps: Floats) -> Columns:
        """`steps` is the scene's timeline; a run that ends sooner takes the start of it."""
        own = np.append(steps[steps < run.iterations], run.iterations)
        return self.columns(run.frames(self.steps(own, run.iterations)))

    def previews(
        self, narrator: Narrator, rates: Floats, iterations: int | None, first: int
    ) -> Previews:
        """Each has all of its `first` steps, and a sample of the rest."""
        frames, outcomes = narrator.descent.sweep(
            rates,
            within_limit(narrator.descent, iterations),
            lambda ends: self.steps(preview_steps(ends, first), ends[:, None]),
        )
        return Previews(light(self.columns(frames)), [narrator.on(each) for each in outcomes])


def light(columns: Columns) -> Columns:
    widest = WIDEST_PREVIEW * columns["step"].size
    return {name: values for name, values in columns.items() if values.size <= widest}
