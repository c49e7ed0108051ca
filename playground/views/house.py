"""One house's price, and what each feature adds to that of a typical house."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from tabular.features import Feature
from tabular.model import Model
from tabular.model.assessment import assess
from tabular.model.explanation import House, as_frame, explain, influence, typical_house
from tabular.model.model import NO_INTERVAL

from .. import words
from ..listing import Listing, places

INPUTS_IN_VIEW, MOST_INPUTS_IN_VIEW, MOST_BARS = 8, 12, 12
PRICE_DIGITS = 6


@dataclass(frozen=True, eq=False)
class Inputs:
    """Every feature, with those that matter most in view."""

    typical: House
    in_view: list[Feature]
    others: list[Feature]


@dataclass(frozen=True, eq=False)
class Appraisal:
    label: str
    price: str
    interval: str
    flags: str
    bars: dict[str, float]  # the features that add most
    listing: Listing
    note: str


def inputs(model: Model) -> Inputs:
    features, count = model.features, len(model.features)
    first = range(count)
    if count > MOST_INPUTS_IN_VIEW:
        first = np.argsort(-influence(model), kind="stable")[:INPUTS_IN_VIEW].tolist()
    others = [feature for index, feature in enumerate(features) if index not in first]
    return Inputs(typical_house(model), [features[index] for index in first], others)


def label_of(feature: Feature) -> str:
    return words.with_unit(feature.name, feature.habits.unit)


def whole_house(model: Model, typed: House, typical: House) -> House:
    """What was typed, where it suits this model; the typical house elsewhere."""
    return {
        f.name: typed[f.name] if _suits(f, typed.get(f.name), typical[f.name]) else typical[f.name]
        for f in model.features
    }


def _suits(feature: Feature, value: object, typical: object) -> bool:
    return type(value) is type(typical) and (feature.kind != "yes/no" or value in (0, 1))


def appraise(model: Model, house: House) -> Appraisal | str:
    """The price with its reasons, or else why there is none."""
    result = assess(model, as_frame(house)).rows.iloc[0]
    if np.isnan(result["prediction"]):
        return f"{result['flags']}. Change that value."
    why, typical = explain(model, house), typical_house(model)
    decimals = _decimals(why.price, why.typical, why.adds)
    start, *adds, price = rounded_to_add_up(np.append(why.typical, why.adds), why.price, decimals)
    order = [i for i in np.argsort(-np.abs(why.adds), kind="stable").tolist() if why.adds[i]]
    features = [model.features[index] for index in order]
    target = words.with_unit(model.target.name, model.target.unit)
    columns = {
        "Feature": ["A typical house", *(feature.name for feature in features), "This house"],
        "Typical": ["", *(_written(f, typical[f.name]) for f in features), ""],
        "Here": ["", *(_written(f, house[f.name]) for f in features), ""],
        "Adds": [start, *(adds[index] for index in order), price],
    }
    note = "A typical house has the training rows' medians and commonest categories."
    if why.factors is not None:
        columns["Change"] = [np.nan, *(100 * (why.factors[order] - 1)), np.nan]
        note += " The changes multiply, and the price is a median, not a mean."
    if not order:
        note += " This is that house: change a value to see what it adds."
    return Appraisal(
        f"Predicted {target}",
        words.fixed(price, decimals),
        _interval(model, result.get("low", np.nan), result.get("high", np.nan)),
        result["flags"],
        {model.features[index].name: why.adds[index] for index in order[:MOST_BARS]},
        Listing.of(columns, {"Adds": places(decimals), "Change": words.percent_change}),
        note,
    )


def rounded_to_add_up(parts: Floats, total: float, decimals: int) -> list[float]:
    """The parts, then their total. Those that lose most by rounding make up the difference."""
    if not np.isfinite(parts).all():
        return [*parts.tolist(), round(total, decimals)]
    unit = 10.0**-decimals
    whole = np.round(parts / unit)
    short = int(round(total / unit) - whole.sum())
    lost = np.where(parts != 0, (parts / unit - whole) * np.sign(short), -np.inf)
    lost[0] -= 1  # the typical price holds still, if any other part can give
    whole[np.argsort(-lost, kind="stable")[: abs(short)]] += np.sign(short)
    return [*(whole * unit).tolist(), round(total / unit) * unit]


def _decimals(price: float, typical: float, adds: Floats) -> int:
    """Six digits of the price, or whole units; fewer where float64 could not add them up."""
    size = np.nanmax([abs(price), abs(typical), 1e-280])
    largest = np.nanmax([size, *np.abs(adds)])
    wanted = max(0, PRICE_DIGITS - 1 - math.floor(math.log10(min(size, 1e300))))
    return min(wanted, 12 - math.floor(math.log10(min(largest, 1e300)))) if size > 1e-280 else 0


def _interval(model: Model, low: float, high: float) -> str:
    if not model.uncertainty and model.errors is None:
        return NO_INTERVAL
    if np.isnan(low + high):
        return ""
    return f"95% prediction interval: {words.number(low)} to {words.number(high)}"


def _written(feature: Feature, value: object) -> str:
    return ("yes" if value else "no") if feature.kind == "yes/no" else words.cell(value)
