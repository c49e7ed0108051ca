"""Type in a house, and see its price and the arithmetic behind it."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.arrays import Floats
from tabular.features import MISSING, Feature
from tabular.predictor import Predictor

from .. import plots, words
from ..state import control, session
from .common import say, table

MOST_BARS, MOST_INPUTS = 12, 16


def show(model: Predictor) -> None:
    inputs, outputs = st.columns([1, 2], gap="medium")
    values = _house(model)
    with inputs:
        names = list(values)
        if len(names) > MOST_INPUTS:
            hint, key = (
                "The others keep the values that they start with.",
                f"set {hash(tuple(names))}",
            )
            names = st.multiselect(
                "Features to set", names, names[:8], key=key, help=hint, persist_state="session"
            )
        for feature in model.features:
            if feature.name in names:
                _ask(feature, values[feature.name], partial(_keep, model, values, feature.name))
    cells = {n: np.datetime64(v, "s") if isinstance(v, date) else v for n, v in values.items()}
    house = pd.DataFrame([cells])
    result = model.predict(house).iloc[0]
    with outputs:
        if np.isnan(result["prediction"]):
            st.error(words.markdown(f"{result['flags']}. Change that value."))
            return
        label = _with_unit(model.target)
        st.metric(words.markdown(f"Predicted {label}"), words.number(result["prediction"], 6))
        if model.uncertainty and result.notna().all():
            low, high = words.number(result["low"]), words.number(result["high"])
            st.markdown(words.markdown(f"95% prediction interval: {low} to {high}"))
        elif not model.uncertainty:
            say("Only the exact, unpenalised fit with more rows than weights has an interval.")
        if result["flags"]:
            st.warning(words.markdown(result["flags"]), icon=":material/warning:")
    _arithmetic(model, model.terms(house)[0], outputs)


def _house(model: Predictor) -> dict[str, Any]:
    """What was typed, or else a real house to start from: medians need not fit together."""
    current = session()
    values: dict[str, Any] = {feature.name: feature.typical for feature in model.features}
    if not current.saved_model:
        data = current.workspace.prepared(current.settings)
        some = plots.sample(len(data.rows.training))
        middle = data.rows.training[some[np.argsort(data.y[some])[len(some) // 2]]]
        row = current.workspace.table(current.settings.data).frame.iloc[middle]
        for feature in model.features:
            cell = row[feature.name]
            if pd.notna(cell):
                values[feature.name] = cell.date() if feature.kind == "date" else cell
            elif feature.kind == "category":
                values[feature.name] = MISSING
    return {f.name: current.house.get((f.name, f.kind), values[f.name]) for f in model.features}


def _keep(model: Predictor, values: dict[str, Any], name: str, value: Any) -> None:
    """Keep the whole house, so that it stays the same one when the model changes."""
    values = values | {name: float(value) if isinstance(value, bool) else value}
    session().house |= {(f.name, f.kind): values[f.name] for f in model.features}


def _ask(feature: Feature, value: Any, keep: Callable[[Any], None]) -> None:
    label, key = words.markdown(_with_unit(feature.name)), f"house {feature.kind} {feature.name}"
    if feature.kind == "category":
        levels = sorted({value, feature.reference, *feature.levels, *feature.pooled})
        control(st.selectbox, label, key, value, keep, options=levels)
    elif feature.kind == "yes/no":
        control(st.toggle, label, key, bool(value), keep)
    elif feature.kind == "date":
        control(st.date_input, label, key, value, keep, min_value=date.min, max_value=date.max)
    else:
        seen = f"Training saw {words.number(feature.low, 7)} to {words.number(feature.high, 7)}."
        control(
            st.number_input, label, key, float(value), keep, step=1.0, format="%.12g", help=seen
        )


def _with_unit(name: str) -> str:
    return name if session().saved_model else plots.with_unit(name, session().settings)


def _arithmetic(model: Predictor, terms: Floats, chart_place: DeltaGenerator) -> None:
    scaler, names = model.scaler, [str(term) for term in model.design.terms]
    scaled, parameters = scaler.scale(terms), scaler.to_scaled(model.w, model.b)
    parts = np.append(scaled, 1) * parameters
    with chart_place:
        _show_contributions(model, parts[:-1])

    def written(value: float) -> str:
        return words.number(value, 6)

    steps = [
        f"({written(x)} {'−' if shift >= 0 else '+'} {written(abs(shift))}) "
        f"/ {written(divisor)} = {written(z)}"
        for x, shift, divisor, z in zip(terms, scaler.shift, scaler.divisor, scaled, strict=True)
    ]
    table(
        {
            "Term": [*names, words.BIAS, "Sum"],
            "Scaled value": [*steps, "", ""],
            "× scaled weight": [*map(written, parameters), ""],
            "= contribution": [*map(written, parts), written(parts.sum())],
        }
    )
    if model.log_target:
        say("The prediction is e to the power of the sum: a typical (median) value, not a mean.")


def _show_contributions(model: Predictor, parts: Floats) -> None:
    """A feature's powers and levels only make sense together, so they share a bar."""
    owner = {column: feature.name for feature in model.features for column in feature.columns}
    totals: dict[str, float] = defaultdict(float)
    for term, part in zip(model.design.terms, parts, strict=True):
        totals[" × ".join(sorted(owner[column] for column in term.columns))] += part
    top = sorted(totals, key=lambda name: -abs(totals[name]))[:MOST_BARS]
    bars = {"type": "bar", "orientation": "h", "x": [totals[name] for name in top]}
    style = {"marker": {"color": plots.ROWS}, "hoverinfo": "x"}
    unit = f"log({model.target})" if model.log_target else _with_unit(model.target)
    x_axis = plots.axis(f"added to b, in {unit}", zeroline=True)
    chart = plots.figure([bars | style], xaxis=x_axis, yaxis=plots.names_axis(top))
    plots.show(chart, "contributions", 110 + 22 * len(top))
