"""A price by feature, against a typical house.

A feature's terms can be huge and cancel, as lat, lat² and lat³ do. Together they are one modest
number: how far the price moves when that feature changes from the typical house's value.
"""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from ..engine import Floats
from ..features import encode
from ..prepare import to_target_units
from .formula import Formula

House = dict[str, float | str | datetime]  # by feature


@dataclass(frozen=True, eq=False)
class Explanation:
    """`typical` plus all of `adds` is `price`, in the target's units."""

    typical: float
    adds: Floats  # for each feature
    price: float
    factors: Floats | None  # with a log target, `typical` times all of these is `price` too


def typical_house(model: Formula) -> House:
    """Medians and commonest levels, except that a total of other features stays their total."""
    house: House = {feature.name: feature.typical for feature in model.features}
    terms = np.append(1, model.design.matrix(_encoded(model, house))[0])
    numbers = {feature.name for feature in model.features if feature.kind == "number"}
    relations = model.dependencies.relations.T
    for index, relation in zip(model.dependencies.dependent, relations, strict=True):
        term = model.design.terms[index]
        if term.is_plain and str(term) in numbers:
            exact = terms[index + 1] - terms @ relation
            noise = 1e-10 * (np.abs(terms) @ np.abs(relation))
            house[str(term)] = float(f"{exact:.11g}") if abs(exact) > noise else 0.0
    return house


def explain(model: Formula, house: House) -> Explanation:
    """Where two features are multiplied, they share their joint effect equally."""
    start, end = _encoded(model, typical_house(model)), _encoded(model, house)
    count = len(model.features)
    owner = np.repeat(np.arange(count), [len(feature.columns) for feature in model.features])
    # Walk from one house to the other a feature at a time, in their order and then in reverse.
    changed = owner < np.arange(count + 1)[:, None]
    forwards = model.fitted(np.where(changed, end, start))
    backwards = model.fitted(np.where(changed, start, end))
    with np.errstate(all="ignore"):
        moves = (np.diff(forwards) - np.diff(backwards)) / 2
        moves[np.bincount(owner, (start != end)[0], count) == 0] = 0
        typical, price = to_target_units(forwards[[0, -1]], model.target.log).tolist()
        if not model.target.log:
            return Explanation(typical, moves, price, None)
        # The change in price is shared out in proportion to the changes in its log.
        total = moves.sum()
        per_unit = typical * (np.expm1(total) / total if total else 1)
        return Explanation(typical, moves * per_unit, price, np.exp(moves))


def influence(model: Formula) -> Floats:
    """For each feature, how far the typical house's fit moves over that feature's range."""
    start, spans = _encoded(model, typical_house(model)), []
    first = 0
    for feature in model.features:
        width = len(feature.columns)
        if feature.kind == "category":
            values = np.eye(width + 1, width)
        else:
            values = np.linspace(*(feature.limits or (feature.low, feature.high)), 5)[
                :, None
            ] * np.eye(1, width)
        rows = start.repeat(len(values), axis=0)
        rows[:, first : first + width] = values
        spans.append(model.fitted(rows))
        first += width
    with np.errstate(all="ignore"):
        return np.nan_to_num([np.ptp(span) for span in spans])


def as_frame(house: House) -> pd.DataFrame:
    return pd.DataFrame([house])


def _encoded(model: Formula, house: House) -> Floats:
    return encode(model.features, as_frame(house))
