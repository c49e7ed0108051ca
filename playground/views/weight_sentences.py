"""What each weight says, in a sentence."""

import math
from collections import Counter
from collections.abc import Mapping

from core.arrays import Floats
from tabular.features import Feature
from tabular.prepare import Problem
from tabular.reading.wording import listed

from .. import words


def weight_sentences(
    problem: Problem, w: Floats, units: Mapping[str, str], is_shrunk: bool = False
) -> list[str]:
    """One for each of [w..., b], in the data's own units."""
    selection, terms = problem.data.selection, problem.design.terms
    owner = {column: feature for feature in problem.data.features for column in feature.columns}
    uses = Counter(column for term in terms for column in term.columns)
    dependent = set(() if is_shrunk else problem.unpenalised.dependent)

    def effect(weight: float) -> str:
        direction = "rises" if weight >= 0 else "falls"
        if not selection.log_target:
            unit = f" ({units[selection.target]})" if selection.target in units else ""
            return f"{selection.target} {direction} by {words.number(abs(weight))}{unit}"
        percent = 100 * abs(math.expm1(min(weight, 700)))
        return f"{selection.target} {direction} by {words.number(percent, 3)}%"

    sentences = []
    for term, weight in zip(terms, w, strict=True):
        column = term.factors[0].column
        if str(term) in dependent:
            sentences.append("The other terms determine this one, so its weight has no meaning.")
        elif shared := sorted(name for name in term.columns if uses[name] > 1):
            sentences.append(
                f"Read it with the other terms of {shared[0]}: it cannot change alone."
            )
        elif term.is_plain:
            sentences.append(f"{_change(owner[column], column, units)}: {effect(weight)}.")
        else:
            sentences.append(f"One more unit of {term.label}: {effect(weight)}.")
    return [*sentences, f"The predicted {problem.data.target_label} when every term is 0."]


def _change(feature: Feature, column: str, units: Mapping[str, str]) -> str:
    if feature.kind == "category":
        level = column.removeprefix(feature.name + "=")
        if level == feature.pooled_level and feature.pooled:
            level = f"a rare level ({listed(feature.pooled, 3)})"
        return f"{feature.name} is {level} rather than {feature.reference}"
    if column != feature.columns[0]:
        return f"{column}, and is taken as its median"
    unit = units.get(feature.name, "unit")
    unit = unit.removesuffix("s") if unit in ("years", "acres", "bedrooms", "bathrooms") else unit
    changes = {
        "number": f"One more {unit} of {feature.name}",
        "yes/no": f"{feature.name} is yes rather than no",
        "date": f"{feature.name} a year later",
    }
    return changes[feature.kind]
