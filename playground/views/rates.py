"""Choosing α: the steps to converge over its whole range."""

import re
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_UP, Context

import numpy as np

from core import InputError
from core.arrays import Floats
from core.descent.closed_form import LARGEST_KNOWN_STEPS, ClosedForm
from core.scaling import Scaling

from .. import words
from ..settings import Settings
from ..workspace import Workspace
from .scaling import both_descents


@dataclass(frozen=True, eq=False)
class StepsByRate:
    label: str
    scaling: Scaling
    rates: Floats
    steps: Floats
    limit: float
    fastest: float
    fewest: float
    sentence: str


def typed_rates(text: str) -> list[float]:
    """0.1, 0.5 or 0,1; 0,5 or 0,1 0,5."""
    commas_are_decimal = ";" in text or re.search(r"(?<![\d.e-])0,\d", text)
    listed = re.sub(r"(?<=\d),(?=\d)", ".", text) if commas_are_decimal else text
    try:
        return list(dict.fromkeys(float(part) for part in re.split(r"[,;\s]+", listed) if part))
    except ValueError:
        raise InputError(
            f"“{text[:60]}” is not a list of rates. Type it like 0.01, 0.1, 3e-7."
        ) from None


def steps_by_rate(workspace: Workspace, settings: Settings) -> list[StepsByRate]:
    """Unscaled, then scaled. Only a closed form knows them."""
    both = both_descents(workspace, settings).items()
    if not (descents := {key: each for key, each in both if isinstance(each, ClosedForm)}):
        return []
    lowest = min(descent.stable_rate for descent in descents.values()) / 300

    def measure() -> list[StepsByRate]:
        return [_curve(scaling, descent, lowest) for scaling, descent in descents.items()]

    return workspace.remember("steps by rate", tuple(descents.values()), measure)


def _curve(scaling: Scaling, descent: ClosedForm, lowest: float) -> StepsByRate:
    limit, fastest = descent.stable_rate, _fastest_in_few_digits(descent)
    near_limit = limit - (limit - fastest) * np.geomspace(1, 0.003, 20)
    rates = np.append(np.geomspace(lowest, fastest, 200), near_limit[~descent.diverges(near_limit)])
    steps = np.clip(descent.steps_to_converge(rates), 1, LARGEST_KNOWN_STEPS)
    label, fewest = (
        "Unscaled" if scaling == "none" else "Scaled",
        descent.steps_to_converge(fastest),
    )
    sentence = (
        f"{label}: stable below α = {words.number(limit)}; "
        f"the fastest rate, {words.exact(fastest)}, takes {words.steps(float(fewest))}."
    )
    return StepsByRate(label, scaling, rates, steps, limit, fastest, steps[199], sentence)


def _fastest_in_few_digits(descent: ClosedForm) -> float:
    """The shortest number that, typed in, shows as few steps as any rate does."""
    best = descent.rate_with_fewest_steps()
    fewest = words.count(float(descent.steps_to_converge(best)))
    for count in range(1, 16):
        for rate in (_rounded(best, count, way) for way in (ROUND_DOWN, ROUND_UP)):
            steps = float(descent.steps_to_converge(rate))
            if steps < np.inf and words.count(steps) == fewest:
                return rate
    return best


def _rounded(value: float, digits: int, way: str) -> float:
    return float(Context(prec=digits, rounding=way).create_decimal_from_float(value))


def compared_rates(workspace: Workspace, settings: Settings) -> tuple[float, ...]:
    """An adaptive optimizer's α is a length, so the usual rates would tell nothing of it."""
    descent, rates = workspace.descent(settings), settings.compare.rates
    if rates != Settings().compare.rates or descent.method.optimizer.stable_pull < np.inf:
        return rates
    return tuple(float(f"{descent.suggested_rate * times:.1g}") for times in (0.01, 0.1, 1, 10))
