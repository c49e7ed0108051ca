"""The controls for fitting by hand and for moving houses."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.trajectory import Frames
from core.objective.objective import Objective

from .. import words
from .runs import Columns, View


@dataclass(frozen=True)
class WeightSlider:
    place: int  # among [w..., b]
    column: int  # among the equation's numbers
    label: str
    low: float
    high: float


@dataclass(frozen=True)
class Hand:
    mode: str  # "", "line" or "houses"
    errors: str
    sentence: str  # with {cost} and {times} for the browser to fill in
    sliders: list[WeightSlider]
    has_start: bool
    edits: int


class Closeness(View):
    def columns(self, frames: Frames) -> Columns:
        objective = frames.objective
        return {} if objective.fits_exactly else {"times": frames.cost / objective.best_cost}


def sentence_on(objective: Objective) -> str:
    best = f"That is {{times}} × the lowest possible cost, {words.number(objective.best_cost)}"
    gap = "A cost of 0 is possible" if objective.fits_exactly else best
    return f"This fit costs {{cost}}. {gap}. Play lets gradient descent take over from here."


def weight_span(objective: Objective, start: Floats, place: int) -> Floats:
    """Round numbers that take in zero, the start and the best, in the data's own units."""
    summary, scaler = objective.summary, objective.scaler
    best, own = (np.append(*scaler.to_original(each))[place] for each in (objective.optimum, start))
    spread = np.sqrt(summary.target_variance) or 1.0
    usual = spread / (np.append(summary.deviations, 1)[place] or 1)
    if place == len(summary.means):
        usual += abs(summary.target_mean)
    reach = float(f"{max(2 * abs(best), usual):.1g}")
    low, high = min(0, best) - reach / 2, max(0, best) + reach / 2
    return np.array([min(float(f"{low:.2g}"), own), max(float(f"{high:.2g}"), own)])
