"""Type in a house, and see its price and the arithmetic behind it."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.arrays import Floats
from tabular.features import Feature
from tabular.predictor import Predictor

from .. import plots, words
from ..state import session
from .common import say, table

MOST_BARS, MOST_INPUTS = 12, 16


def show(model: Predictor) -> None:
    inputs, outputs = st.columns([1, 2], gap="medium")
    with inputs:
        names = [feature.name for feature in model.features]
        if len(names) > MOST_INPUTS:
            hint = "The others keep their typical training values."
            key = f"described {hash(model.features)}"
            names = st.multiselect(
                "Features to set", names, names[:8], key=key, help=hint, persist_state="session"
            )
        values = {f.name: _ask(f) if f.name in names else _typical(f) for f in model.features}
    house = pd.DataFrame({name: [value] for name, value in values.items()})
    result = model.predict(house).iloc[0]
    with outputs:
        if np.isnan(result["prediction"]):
            st.error(words.markdown(f"{result['flags']}. Change that value."))
            return
        label = (
            model.target
            if session().saved_model
            else plots.with_unit(model.target, session().settings)
        )
        st.metric(words.markdown(f"Predicted {label}"), words.number(result["prediction"], 6))
        if model.uncertainty:
            low, high = words.number(result["low"]), words.number(result["high"])
            st.markdown(words.markdown(f"95% prediction interval: {low} to {high}"))
        else:
            say("Only the exact, unpenalised fit with more rows than weights has an interval.")
        if result["flags"]:
            st.warning(words.markdown(result["flags"]), icon=":material/warning:")
        _arithmetic(model, model.terms(house)[0])


def _typical(feature: Feature) -> Any:
    if feature.kind == "category":
        return feature.reference
    if feature.kind == "date":
        return np.datetime64(date(feature.origin, 1, 1) + timedelta(feature.fill * 365.25), "s")
    return feature.fill


def _ask(feature: Feature) -> Any:
    label, typical = words.markdown(feature.name), _typical(feature)
    # What was typed stays for as long as the feature is the same one.
    kept: dict[str, Any] = {"key": f"house {hash(feature)}", "persist_state": "session"}
    if feature.kind == "category":
        return st.selectbox(label, [typical, *sorted((*feature.levels, *feature.pooled))], **kept)
    if feature.kind == "yes/no":
        return float(st.toggle(label, bool(typical), **kept))
    if feature.kind == "date":
        day = st.date_input(label, typical.item().date(), date.min, date.max, **kept)
        return np.datetime64(day or "NaT", "s")
    seen = f"Training saw {words.number(feature.low, 7)} to {words.number(feature.high, 7)}."
    return st.number_input(label, value=typical, step=1.0, format="%.12g", help=seen, **kept)


def _arithmetic(model: Predictor, terms: Floats) -> None:
    scaler, names = model.scaler, [str(term) for term in model.design.terms]
    scaled, parameters = scaler.scale(terms), scaler.to_scaled(model.w, model.b)
    parts = np.append(scaled, 1) * parameters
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
    unit = f"log({model.target})" if model.log_target else model.target
    x_axis = plots.axis(f"added to b, in {unit}", zeroline=True)
    chart = plots.figure([bars | style], xaxis=x_axis, yaxis=plots.names_axis(top))
    plots.show(chart, "contributions", 110 + 22 * len(top))
