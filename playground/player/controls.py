"""The player's own controls. Each shows one setting and changes it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent.descent import Descent
from core.descent.recorded import PATIENCE

from .. import words
from .runs import PlayedRun, Role

RATE_DIGITS = (1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3.2, 3.6, 4, 4.5, 5, 5.6, 6.3, 7, 8, 9)
PREVIEW_CELLS = 250_000  # rates × steps × parameters
PREVIEW_FRAMES = 60
FEWEST_STOPS, PREVIEW_SECONDS, SLOWEST_PREVIEW_SECONDS = 16, 0.2, 3.0


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    value: str | bool
    options: list[tuple[str, str]] | None = None


@dataclass(frozen=True)
class Limit:
    at: float  # from 0 to 1 along the slider
    text: str


@dataclass(frozen=True)
class RateSlider:
    name: str
    side: str  # which run it is for, if there are two sliders
    role: Role
    text: str
    stop: int
    stops: list[str]
    suggested: str
    following: bool
    limits: list[Limit]


def choice(name: str, label: str, value: str, options: Mapping[str, str]) -> Control:
    return Control(name, label, value, list(options.items()))


def switch(name: str, label: str, value: bool) -> Control:
    return Control(name, label, value)


def rate_stops(descents: list[Descent], iterations: int | None) -> Floats:
    """Round numbers from far below the stable limits to a little past them."""
    limits = [
        each.stable_rate if each.stable_rate < math.inf else 15 * each.suggested_rate
        for each in descents
    ]
    low, high = min(limits) / 4000, max(limits) * 2.5
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    rates = np.array([float(f"{digits}e{power}") for power in powers for digits in RATE_DIGITS])
    rates = rates[(low <= rates) & (rates <= high)]
    most = int(np.clip(PREVIEW_CELLS // (PREVIEW_FRAMES * len(descents[0].start)), 16, 120))
    while most > FEWEST_STOPS and _seconds(descents[0], most, iterations) > PREVIEW_SECONDS:
        most = max(most * 3 // 4, FEWEST_STOPS)
    return rates[:: -math.ceil(len(rates) / most)][::-1]


def can_preview(descent: Descent, stops: int, iterations: int | None) -> bool:
    return _seconds(descent, stops, iterations) <= SLOWEST_PREVIEW_SECONDS


def _seconds(descent: Descent, stops: int, iterations: int | None) -> float:
    """Beyond the time of one run."""
    steps = min(iterations or PATIENCE, descent.most_steps)
    costs = stops * PREVIEW_FRAMES * descent.objective.seconds_for_a_cost
    return descent.seconds(steps, max(stops, 2)) - descent.seconds(steps) + costs


def rate_slider(
    name: str, chosen: float | None, stops: Floats, runs: dict[PlayedRun, Descent], side: str = ""
) -> RateSlider:
    """For these runs, marked with the stable limit of each that has one."""
    first, positions = next(iter(runs)), (np.log(stops), np.linspace(0, 1, len(stops)))
    limits = [
        Limit(
            float(np.interp(math.log(descent.stable_rate), *positions)),
            f"{run.label.lower() if len(runs) > 1 else 'stable'} limit "
            + words.number(descent.stable_rate),
        )
        for run, descent in runs.items()
        if descent.stable_rate < math.inf
    ]
    return RateSlider(
        name,
        side,
        first.role,
        words.exact(first.trajectory.rate),
        int(np.abs(np.log(stops) - math.log(first.trajectory.rate)).argmin()),
        [words.exact(stop) for stop in stops.tolist()],
        words.exact(min(descent.suggested_rate for descent in runs.values())),
        chosen is None,
        limits,
    )
