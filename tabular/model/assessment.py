"""Each house's prediction and interval, and the reasons to doubt it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..engine import CONFIDENCE, Floats, Mask
from ..features import encode
from ..prepare import to_target_units
from .formula import Formula, Target

BLOCK_CELLS = 4_000_000
MOST_FLAGS = 10  # on one row; the rest are counted


@dataclass(frozen=True, eq=False)
class Assessment:
    rows: pd.DataFrame  # `prediction`, `low` and `high` if they are known, and `flags`
    tally: Counter[str]  # how many rows have each flag


def assess(
    model: Formula,
    houses: pd.DataFrame,
    refusals: dict[str, Mask] | None = None,
    doubts: dict[str, Mask] | None = None,
) -> Assessment:
    """`houses` are typed as in a Table. Rows that the caller refuses get no prediction."""
    blocks, tally = [], Counter[str]()
    for rows in row_blocks(model, len(houses)):
        block = houses.iloc[rows]
        terms = model.design.matrix(encode(model.features, block))
        values = predicted(model, terms, CONFIDENCE)
        flags = {words: mask[rows] for words, mask in (refusals or {}).items()}
        priced = ~np.any([np.zeros(len(block), bool), *flags.values()], axis=0)
        own = _failures(model, terms, values["prediction"])
        own |= {words: mask[rows] for words, mask in (doubts or {}).items()}
        own |= _improbable(model.target, values["prediction"])
        own |= _undetermined(model, terms)
        for feature in model.features:
            own |= feature.doubts(block[feature.name])
        flags |= {words: mask & priced for words, mask in own.items()}
        tally += Counter({words: int(mask.sum()) for words, mask in flags.items()})
        table = pd.DataFrame({key: np.where(priced, each, np.nan) for key, each in values.items()})
        blocks.append(table.assign(flags=_joined(flags)))
    return Assessment(pd.concat(blocks, ignore_index=True), tally)


def row_blocks(model: Formula, rows: int) -> list[slice]:
    """So that memory does not grow with rows × terms."""
    size = BLOCK_CELLS // max(len(model.w), len(model.design.names))
    return [slice(start, start + size) for start in range(0, max(rows, 1), size)]


def predicted(model: Formula, terms: Floats, confidence: float | None) -> dict[str, Floats]:
    """In the target's units. A row with no prediction has no interval either."""
    with np.errstate(all="ignore"):
        values = {"prediction": (fitted := terms @ model.w + model.b)}
        if model.uncertainty and confidence:
            margins = model.uncertainty.prediction_margins(terms, confidence)
            values |= {"low": fitted - margins, "high": fitted + margins}
        elif model.errors is not None and confidence:
            shares = np.linspace(0, 1, len(model.errors))
            below, above = np.interp(
                [(1 - confidence) / 2, (1 + confidence) / 2], shares, model.errors
            )
            values |= {"low": fitted + below, "high": fitted + above}
    values = {key: to_target_units(each, model.target.log) for key, each in values.items()}
    known = np.isfinite(fitted) & np.isfinite(values["prediction"])
    return {key: np.where(known & np.isfinite(each), each, np.nan) for key, each in values.items()}


def _failures(model: Formula, terms: Floats, predictions: Floats) -> dict[str, Mask]:
    undefined = ~np.isfinite(terms)
    flags = {
        f"no prediction: {model.design.terms[index].label} is undefined": undefined[:, index]
        for index in np.flatnonzero(undefined.any(axis=0))
    }
    overflows = np.isnan(predictions) & ~undefined.any(axis=1)
    return flags | {"no prediction: the result is too large": overflows}


def _improbable(target: Target, predictions: Floats) -> dict[str, Mask]:
    """Each feature can be in range while their combination leaves the data far behind."""
    negative = predictions < 0
    if target.low is None or target.high is None:
        return {"the prediction is negative": negative}
    negative &= target.low >= 0
    low, high = target.low - abs(target.low) / 2, target.high + abs(target.high)
    rounding = 1e-9 * (high - low)
    negative &= predictions < -rounding
    far = (predictions < low - rounding) | (predictions > high + rounding)
    return {
        f"the prediction is negative, and no {target.name} in training was": negative,
        f"the prediction is far from every {target.name} in training": far & ~negative,
    }


def _undetermined(model: Formula, terms: Floats) -> dict[str, Mask]:
    with np.errstate(all="ignore"):
        broken = model.dependencies.broken(terms)
    return {
        "the training data cannot determine this row: "
        f"there, {model.design.terms[index].label} always followed from other terms": rows
        for index, rows in zip(model.dependencies.dependent, broken.T, strict=True)
    }


def _joined(flags: dict[str, Mask]) -> "pd.Series[str]":
    """Each row's flags as one text, in time that follows their number."""
    masks = np.column_stack(list(flags.values()))
    counts, (rows, which) = masks.sum(axis=1), np.nonzero(masks)
    place = np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
    # After the first few, a row's next flag stands for all the rest.
    more = [f"and {count:,} more" for count in range(len(flags))]
    which = np.where(place == MOST_FLAGS, len(flags) + counts[rows] - MOST_FLAGS, which)
    words = pa.array([*flags, *more], pa.large_string()).take(which[place <= MOST_FLAGS])
    ends = np.append(0, np.cumsum(np.minimum(counts, MOST_FLAGS + 1)))
    separator = pa.scalar("; ", pa.large_string())
    return pd.Series(
        pc.binary_join(pa.LargeListArray.from_arrays(ends, words), separator), dtype="str"
    )
