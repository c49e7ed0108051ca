"""A lane is one run in the player: its frames, and previews of it at the slider's other rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core import Run
from core.arrays import Floats
from playground import words
from playground.verdicts import Judge
from playground.views.frames import FIRST_STEPS, Frames, preview_steps
from playground.workspace import last_step

from ..plots import Json
from .component import compact

# A frame with more numbers than this is left out of the previews; its view waits for the release.
WIDEST_PREVIEW = 24


class View(Protocol):
    def columns(self, frames: Frames) -> dict[str, Floats]:
        """What this view draws at each frame."""


@dataclass(frozen=True, eq=False)
class Lane:
    label: str
    colour: str
    run: Run
    take: dict[str, Floats]
    verdict: Json | None
    dash: str = "solid"

    def to_json(self, slider: int | None = None, previews: Json | None = None) -> Json:
        return {
            "label": self.label,
            "colour": self.colour,
            "take": self.take,
            "verdict": self.verdict,
            "slider": slider,
            "previews": previews,
        }


def make_lane(
    label: str,
    colour: str,
    run: Run,
    steps: Floats,
    views: Sequence[View],
    judge: Judge | None = None,
    dash: str = "solid",
) -> Lane:
    """`steps` is the scene's timeline; a run that ends sooner takes the start of it."""
    own = np.append(steps[steps < run.iterations], run.iterations)
    take = _columns(Frames(run.surface, run.rate, own), views)
    verdict = judge.verdicts(np.array([run.rate]), own[-1:])[0] if judge else None
    return Lane(label, colour, run, take, verdict, dash)


def make_previews(
    judge: Judge, rates: Floats, iterations: int | None, views: Sequence[View], first_steps: bool
) -> Json:
    ends = last_step(judge.surface, rates, iterations)
    steps = preview_steps(ends, FIRST_STEPS if first_steps else 24)
    columns = _columns(Frames(judge.surface, rates[:, None], steps), views)
    return {
        "takes": {
            name: values if name == "step" else compact(values)
            for name, values in columns.items()
            if values.size <= WIDEST_PREVIEW * steps.size
        },
        "verdicts": judge.verdicts(rates, ends),
    }


def _columns(frames: Frames, views: Sequence[View]) -> dict[str, Floats]:
    columns = {"step": frames.steps}
    with np.errstate(over="ignore", invalid="ignore"):
        for view in views:
            columns |= view.columns(frames)
    # Runs stop before their cost overflows, but a held-out cost or a weight can get there first.
    return {
        name: values if np.isfinite(values).all() else np.nan_to_num(values, nan=1e308)
        for name, values in columns.items()
    }


def slider(name: str, label: str, chosen: float | None, grid: Floats, lanes: list[Lane]) -> Json:
    """A learning-rate control for these lanes, marked with the stable limit of each."""
    positions = np.log(grid), np.linspace(0, 1, len(grid))
    rate = lanes[0].run.rate
    return {
        "name": name,
        "label": label,
        "colour": lanes[0].colour,
        "text": words.exact(rate),
        "stop": int(np.abs(np.log(grid) - np.log(rate)).argmin()),
        "stops": [words.exact(stop) for stop in grid.tolist()],
        "suggested": words.exact(min(lane.run.surface.suggested_rate for lane in lanes)),
        "following": chosen is None,
        "limits": [
            {
                "at": float(np.interp(np.log(lane.run.surface.stable_rate), *positions)),
                "text": f"{lane.label.lower() if len(lanes) > 1 else 'stable'} limit "
                + words.number(lane.run.surface.stable_rate),
            }
            for lane in lanes
        ],
    }
