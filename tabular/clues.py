"""What a column's name and its numbers say about its role: a price, an id, or a giveaway."""

import re

import numpy as np
import pandas as pd

from .engine import Floats

PRICE = (
    r"price|preis|prix|precio|pre[cç]o|prezzo|prijs|\bpris|\bcena|fiyat|^ár\b|τιμή|цена|стоимость"
    r"|[价價価]格|[房总總售单單][价價]|単価|가격|매매가"
)
VALUE = r"\b(value|valor|valeur)\b"
# From the surest sign of a target to the weakest.
TARGETS = (PRICE, r"^(y|target|label|medv)\b", rf"{VALUE}|\b(rent|miete|cost|amount)\b")
AREA_UNIT = r"sq ?f|sq ?m|square|m2|м2|ft2|\b(qm|mq|p*sf)\b"
RATIO = rf"\b(per|pro|je|par|por|за)\b|/|{AREA_UNIT}|quadratmeter|[单單]价|單價|単価"
SIZE = rf"area|área|size|fläche|größe|surface|superfic|площадь|面[积積]|면적|{AREA_UNIT}"
LABEL = (
    r"\b(id|pid|uuid|key|index|unnamed|mls|parcel|zip|zipcode|postcode|postal|plz|phone|block)\b"
)
NUMBERING = r"(\b(nr|no|n°|num|number|ref|reference)|nummer|#|номер|[编編]号|番号)$"

COMPARED_ROWS, COMPARED_COLUMNS, FEWEST_COMPARED_ROWS = 100, 300, 4
ROUNDING = 0.008  # of a logarithm to base 10: about 2%


def says(name: str, pattern: str) -> bool:
    """Whether the name's words match. Those of "SalePrice_2" are "sale price 2"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.\s-]+", " ", name).replace("²", "2").lower()
    return re.search(pattern, words.strip()) is not None


def target_rank(name: str) -> int:
    """0 for a name like a price, more for weaker signs of a target, `len(TARGETS)` for none."""
    return next((rank for rank, sign in enumerate(TARGETS) if says(name, sign)), len(TARGETS))


def is_label(column: pd.Series) -> bool:
    """Whether it is named like an id or a postcode. A "school index" is a measurement."""
    name = str(column.name)
    if column.dtype.kind == "f" and says(name, r"\b(index|key)\b"):
        known = column.head(2000).dropna()
        return not (known % 1).any() and 2 * known.nunique() > len(known)
    return says(name, LABEL)


def is_id(column: pd.Series) -> bool:
    """Whether the column numbers the rows, in their order or in any other."""
    name = str(column.name)
    if column.dtype.kind != "f" or says(name, SIZE):
        return False
    first = column.head(200).dropna().to_numpy()
    if len(first) < 3 or (first % 1).any() or len(np.unique(first)) < len(first):
        return False
    if says(name, NUMBERING):
        return True
    if first.min() >= 1800 and first.max() <= 2100:  # one row a year
        return False
    in_order = len(first) > 4 and (np.diff(first) == 1).all()
    # Measurements this close together would repeat.
    crowded = len(first) >= 30 and column.max() - column.min() < 2 * len(column)
    return bool(in_order or (crowded and column.head(20_000).dropna().is_unique))


def worked_out_from(target: str, numbers: pd.DataFrame) -> set[str]:
    """The columns that are a multiple of the target, or the target times or over another."""
    logs = _logarithms(numbers, target)
    y = logs.pop(target)
    # In a made-up table, the price may be exactly so much for each square metre.
    found = {name for name, x in logs.items() if _is_constant(x - y) and not says(name, SIZE)}
    logs = {name: x for name, x in logs.items() if not _is_constant(x - y)}

    def suspicion(name: str, sign: int) -> tuple[bool, bool, float]:
        named = target_rank(name) < len(TARGETS) or says(name, r"\b(per|pro|je)\b|/")
        return named, not says(name, SIZE), sign * _closeness(logs[name], y)

    # Either of a pair can be had from the other. A price per area follows the price less closely
    # than the area does, and a tax more closely than its rate.
    for pair in _pairs(logs, y, sign=1):
        found.add(max(pair, key=lambda name: suspicion(name, -1)))
    for pair in _pairs(logs, y, sign=-1):
        found.add(max(pair, key=lambda name: suspicion(name, 1)))
    return found


def wholes_of(ratio: str, numbers: pd.DataFrame) -> list[str]:
    """The larger columns that give this one when they are divided by another."""
    logs = _logarithms(numbers, ratio)
    y = logs.pop(ratio)
    logs = {name: x for name, x in logs.items() if not _is_constant(x - y)}
    return [
        whole
        for whole, divisor in _pairs(logs, y, sign=-1)
        if says(divisor, SIZE) or numbers[whole].median() > 10 * numbers[ratio].median()
    ]


def _logarithms(numbers: pd.DataFrame, target: str) -> dict[str, Floats]:
    """Products become sums. Zeros and gaps are NaN."""
    rows = numbers.iloc[:: max(1, len(numbers) // COMPARED_ROWS)]
    values = {name: rows[name].to_numpy() for name in [target, *rows.columns[:COMPARED_COLUMNS]]}
    return {name: np.log10(np.where(x > 0, x, np.nan)) for name, x in values.items()}


def _pairs(logs: dict[str, Floats], y: Floats, sign: int) -> list[tuple[str, str]]:
    """Where y is a · b (sign 1) or a / b (sign −1) in most rows, up to a power of ten."""
    names = [name for name, x in logs.items() if not _is_constant(x)]
    columns = np.array([logs[name] for name in names])
    pairs = []
    for a in names:
        rest = y - logs[a] - sign * columns
        known = (~np.isnan(rest)).sum(axis=1)
        met = (abs(rest - rest.round()) < ROUNDING).sum(axis=1)
        enough = (known >= max(FEWEST_COMPARED_ROWS, len(y) / 10)) & (met >= 0.8 * known)
        pairs += [(a, names[b]) for b in np.flatnonzero(enough) if names[b] != a]
    return pairs


def _is_constant(logs: Floats) -> bool:
    known = logs[~np.isnan(logs)]
    return len(known) >= FEWEST_COMPARED_ROWS and bool(np.ptp(known) < ROUNDING / 2)


def _closeness(x: Floats, y: Floats) -> float:
    known = ~np.isnan(x + y)
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(abs(np.corrcoef(x[known], y[known])[0, 1])))
