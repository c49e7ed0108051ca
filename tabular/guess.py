"""A first choice of target and features, so that a new table gives a model at once."""

import re

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.errors import InputError

from .features import as_numbers
from .prepare import Selection
from .table import Table

MOST_FEATURES = 12
MOST_LEVELS = 30
SAMPLE_ROWS = 20_000
FEWEST_ROWS_TO_HOLD_OUT = 30

PRICE = r"price|preis|prix|precio|pre[cç]o|prezzo|prijs|\bpris|\bcena|цена|价格|房价|価格"
# From the surest sign of a target to the weakest.
TARGETS = (PRICE, r"^(y|target|label|medv)\b", r"\b(value|valor|valeur|rent|miete|cost|amount)\b")
RATIO = r"\bper\b|\bpro\b|/|sq ?ft|sq ?m|m2|m²"
LABEL = (
    r"\b(id|pid|uuid|key|index|unnamed|mls|parcel|zip|zipcode|postcode|postal|plz|phone|block)\b"
)


def guess_selection(table: Table, target: str | None = None) -> Selection:
    """Raises if the table has nothing to predict, or nothing to predict it from."""
    sample = table.frame.iloc[:: max(1, len(table.frame) // SAMPLE_ROWS)]
    target = target or _guess_target(table, sample)
    others = [name for name in table.kinds if name != target]
    varying = [name for name in others if _varies(sample[name])]
    # Fall back on the doubtful columns only if there are no others.
    candidates = [name for name in varying if _is_promising(table, sample[name], target)] or [
        name for name in varying if table.kinds[name] != "text"
    ]
    if not candidates:
        raise InputError(
            f"No other column can explain {target}: each is free text or has one value. "
            "Add a column of numbers, dates or categories."
        )
    if len(candidates) > MOST_FEATURES:
        candidates = _strongest(sample, candidates, target)
    candidates.sort(key=lambda name: table.kinds[name] == "category")  # numbers lead the equation
    held_out = Selection.held_out if len(table.frame) >= FEWEST_ROWS_TO_HOLD_OUT else 0
    return Selection(target, tuple(candidates), held_out=held_out)


def doubts_about(table: Table, guess: Selection) -> list[str]:
    """What the user should check before trusting a guess."""
    target, doubts = guess.target, []
    if table.header_row and not re.search("|".join(TARGETS), _words(target)):
        doubts.append(
            f"No column is named like a price, so {target} is the target. Change it in the sidebar."
        )
    zeros = int((table.frame[target] == 0).sum())
    if re.search(PRICE, _words(target)) and zeros > len(table.frame) / 100:
        doubts.append(
            f"{target} is 0 in {zeros:,} of the rows. A filter in the sidebar can leave them out."
        )
    return doubts


def relation(column: pd.Series, target: pd.Series) -> float:
    """Correlation with the target, NaN if undefined. A category uses its levels' means."""
    if column.dtype.kind in "fM":
        return _correlation(as_numbers(column), target.to_numpy())
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return np.nan
    codes, y = column.cat.codes.to_numpy(dtype=np.intp) + 1, target.to_numpy()
    codes, y = codes[~np.isnan(y)], y[~np.isnan(y)]
    means = np.bincount(codes, y) / np.maximum(np.bincount(codes), 1)
    return _correlation(means[codes], y)


def _correlation(x: Floats, y: Floats) -> float:
    known = ~np.isnan(x + y)
    if not known.all():
        x, y = x[known], y[known]
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return np.nan
    with np.errstate(all="ignore"):
        x, y = x - x.mean(), y - y.mean()
        return float(x @ y / np.sqrt(x @ x) / np.sqrt(y @ y))


def _guess_target(table: Table, sample: pd.DataFrame) -> str:
    numbers = [name for name, kind in table.kinds.items() if kind == "number"]
    if not numbers:
        raise InputError("No column holds numbers, so there is nothing to predict. Add the prices.")
    numbers = [name for name in numbers if _varies(sample[name])] or numbers
    numbers = [name for name in numbers if not re.search(LABEL, _words(name))] or numbers
    for pattern in TARGETS:
        if named := [name for name in numbers if re.search(pattern, _words(name))]:
            whole = [name for name in named if not re.search(RATIO, _words(name))] or named
            sold = [name for name in whole if re.search("sale|sold|sell|close", _words(name))]
            return min(sold or whole[::-1], key=len)
    return numbers[-1]


def _is_promising(table: Table, column: pd.Series, target: str) -> bool:
    name = str(column.name)
    kind, words = table.kinds[name], _words(name)
    if kind == "text" or column.isna().mean() > 0.5 or re.search(LABEL, words):
        return False
    if kind == "category":
        return column.nunique() <= min(MOST_LEVELS, len(column) / 2)
    if re.search(rf"{PRICE}|[$€£] ?(/|per\b)", words) and re.search(PRICE, _words(target)):
        return False  # such as price per square foot: it gives the answer away
    first = table.frame[name].head(200).to_numpy()
    return not (kind == "number" and len(first) > 4 and first[0] <= 1 and all(np.diff(first) == 1))


def _strongest(sample: pd.DataFrame, candidates: list[str], target: str) -> list[str]:
    """The best-related columns that do not repeat each other, in the table's order."""
    strength = {n: np.nan_to_num(abs(relation(sample[n], sample[target]))) for n in candidates}
    chosen: list[str] = []
    for name in sorted(candidates, key=lambda name: -strength[name])[: 3 * MOST_FEATURES]:
        numbers = [other for other in chosen if sample[other].dtype.kind == "f"]
        if not any(abs(relation(sample[name], sample[other])) > 0.8 for other in numbers):
            chosen.append(name)
    return sorted(chosen[:MOST_FEATURES], key=candidates.index)


def _varies(column: pd.Series) -> bool:
    if column.dtype.kind in "fM":
        return bool(column.min() < column.max())
    return column.nunique() > 1


def _words(name: str) -> str:
    """ "SalePrice_2" -> "sale price 2"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.\s-]+", " ", name).casefold().strip()
