"""A first choice of target and features, so that a new table gives a model at once."""

from dataclasses import replace

import numpy as np
import pandas as pd

from . import clues
from .clues import LABEL, PRICE, RATIO, TARGETS, says, target_rank
from .engine import Floats, tamed
from .features import as_numbers
from .places import coordinates
from .prepare import Selection
from .reading.wording import formulas_without_values
from .suspects import suspects
from .table import ReadError, Table

MOST_FEATURES = 12
MOST_LEVELS = 30
SAMPLE_ROWS, MOST_COMPARED_CELLS = 20_000, 2_000_000
FEWEST_ROWS_TO_HOLD_OUT = 30


def guess_selection(table: Table, target: str | None = None) -> Selection:
    """Raises if the table has nothing to predict, or nothing to predict it from."""
    sample = table.frame.iloc[:: max(1, len(table.frame) // SAMPLE_ROWS)]
    target = target or _guess_target(table, sample)
    if target in table.empty_columns and target not in table.kinds:
        raise _no_values(table, target)
    others = [name for name in table.kinds if name != target]
    varying = [name for name in others if varies(sample[name])]
    # Fall back on the doubtful columns only if there are no others.
    unfair = giveaways(table, sample, varying, target)
    usable = [name for name in varying if table.kinds[name] != "text"]
    fair = [name for name in usable if name not in unfair]
    candidates = (
        [name for name in fair if _is_promising(table, sample[name], sample[target])]
        or fair
        or usable
    )
    if not candidates:
        raise _refusal(
            table,
            f"No other column can explain {target}: each is free text or has one value. "
            "Add a column of numbers, dates or categories.",
        )
    if len(candidates) > MOST_FEATURES:
        candidates = _most_useful(table, sample, candidates, target)
    candidates.sort(key=lambda name: table.kinds[name] == "category")  # numbers lead the equation
    held_out = Selection.held_out if len(table.frame) >= FEWEST_ROWS_TO_HOLD_OUT else 0
    return Selection(target, tuple(candidates), held_out=held_out)


def doubts_about(table: Table, guess: Selection) -> list[str]:
    """What the user should check before trusting a guess."""
    target, doubts = guess.target, []
    if table.header_row and target_rank(target) == len(TARGETS):
        prices = [name for name in table.kinds if says(name, PRICE)]
        cause = "No column is named like a price"
        if prices and says(prices[0], RATIO):
            cause = f"{prices[0]} is not the price of a whole house"
        elif prices:
            cause = f"{prices[0]} does not hold numbers that vary"
        doubts.append(f"{cause}, so {target} is the target. Choose another if that is wrong.")
    zeros = int((table.frame[target] == 0).sum())
    if says(target, PRICE) and zeros > len(table.frame) / 100:
        doubts.append(f"{target} is 0 in {zeros:,} of the rows. A filter can leave them out.")
    alone = replace(table, kinds={target: table.kinds[target]})
    for each in [each for each in suspects(alone, target) if each.value][:1]:
        doubts.append(
            f"{target} has a value that {each.reason}, {each.value:,.12g}. It may spoil the fit."
        )
    return doubts


def relation(column: pd.Series, target: pd.Series) -> float:
    """Correlation with the target, NaN if undefined.

    For a category it is the root of the adjusted R² of its levels' means, since levels explain
    some of any target by chance. With under two rows to a level, the means say nothing.
    """
    if column.dtype.kind in "fM":
        return _correlation(as_numbers(column), target.to_numpy())
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return np.nan
    codes, y = column.cat.codes.to_numpy(dtype=np.intp) + 1, target.to_numpy()
    codes, y = codes[~np.isnan(y)], y[~np.isnan(y)]
    counts = np.bincount(codes)
    rows, levels = len(y), np.count_nonzero(counts)
    if levels < 2 or 2 * levels > rows or np.ptp(y) == 0:
        return np.nan
    means = np.bincount(codes, y) / np.maximum(counts, 1)
    unexplained = 1 - np.nan_to_num(_correlation(means[codes], y)) ** 2
    return float(np.sqrt(max(0, 1 - unexplained * (rows - 1) / (rows - levels))))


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
    numbers = [name for name in numbers if varies(sample[name])] or numbers
    numbers = [name for name in numbers if not says(name, LABEL)] or numbers
    best = min(map(target_rank, numbers), default=len(TARGETS))
    for name in sorted(table.empty_columns, key=target_rank):
        if target_rank(name) < best and not says(name, RATIO):
            raise _no_values(table, name)
    if not numbers:
        raise _refusal(
            table, "No column holds numbers, so there is nothing to predict. Add the prices."
        )
    if best == len(TARGETS):
        return next((n for n in numbers[::-1] if not clues.is_id(table.frame[n])), numbers[-1])
    named = [name for name in numbers if target_rank(name) == best]
    whole = [name for name in named if not says(name, RATIO)] or named
    sold = [name for name in whole if says(name, "sale|sold|sell|close|verkauf|vente|venta")]
    return _whole_price(min(sold or whole[::-1], key=len), sample[numbers])


def _whole_price(price: str, numbers: pd.DataFrame) -> str:
    """The price of the house, if `price` turns out to be one for each square metre."""
    wholes = clues.wholes_of(price, numbers)
    if says(price, RATIO):
        least = 10 * numbers[price].median()
        wholes += [
            n for n in numbers.columns if says(n, clues.VALUE) and numbers[n].median() > least
        ]
    else:
        wholes = [name for name in wholes if target_rank(name) < len(TARGETS)]
    return min(wholes, key=target_rank, default=price)


def _no_values(table: Table, name: str) -> ReadError:
    remedy = "Fill it in, or delete the column to predict another."
    if name in table.unsaved_formulas:
        remedy = formulas_without_values([name])
    return _refusal(table, f"{name} has no values, so there is nothing to predict. {remedy}")


def _refusal(table: Table, message: str) -> ReadError:
    return ReadError(message, table.sheets, table.sheet, table.encoding, table.form)


def giveaways(table: Table, sample: pd.DataFrame, names: list[str], target: str) -> set[str]:
    """Columns such as the price per square foot, which are known only once the price is."""
    numbers = [name for name in names if table.kinds[name] == "number"]
    if not (says(target, f"{PRICE}|{TARGETS[-1]}") or any(says(n, PRICE) for n in numbers)):
        return set()  # in a table of x and y, an exact product is what there is to find
    signs = rf"{PRICE}|[$€£] ?(/|per\b)|\bp+sf\b" if says(target, PRICE) else r"\bp+sf\b"
    named = {
        name
        for name in numbers
        if says(name, signs) or (target_rank(name) < len(TARGETS) and says(name, clues.AREA_UNIT))
    }
    return named | clues.worked_out_from(target, sample[[target, *numbers]])


def _is_promising(table: Table, column: pd.Series, target: pd.Series) -> bool:
    name = str(column.name)
    is_telling = (
        column.count() >= 20 and abs(relation(column, target)) > 0.5 if column.hasnans else False
    )
    if (column.isna().mean() > 0.5 and not is_telling) or clues.is_label(column):
        return False
    if table.kinds[name] == "category":
        return column.nunique() <= min(MOST_LEVELS, len(column) / 2)
    return not clues.is_id(table.frame[name])


def _most_useful(
    table: Table, sample: pd.DataFrame, candidates: list[str], target: str
) -> list[str]:
    """One at a time, the column that adds most to those before it. Then in the table's order."""
    rows = sample[sample[target].notna()]
    rows = rows.iloc[:: -(-len(rows) * len(candidates) // MOST_COMPARED_CELLS)]
    y = tamed(rows[target].to_numpy())
    place = both if set(both := coordinates(table)) <= set(candidates) else ()
    left = np.array([_as_one_number(rows[name], y) for name in candidates])
    sizes, chosen, y = np.vecdot(left, left), list[str](), y - y.mean()
    while len(chosen) < MOST_FEATURES:
        spare = np.vecdot(left, left)
        gains = np.where(spare > 0.01 * sizes, (left @ y) ** 2 / np.maximum(spare, 1e-300), -1)
        if len(chosen) == MOST_FEATURES - 1:  # there is no room for a pair
            gains[[candidates.index(name) for name in place]] = -1
        if gains[best := int(gains.argmax())] < 0:
            break
        for name in place if candidates[best] in place else [candidates[best]]:
            chosen.append(name)
            direction = left[candidates.index(name)] / (
                np.linalg.norm(left[candidates.index(name)]) or 1
            )
            left -= np.outer(left @ direction, direction)
    return sorted(chosen, key=candidates.index) or candidates[:1]


def _as_one_number(column: pd.Series, y: Floats) -> Floats:
    """Centred. A level counts as the mean target of its other rows."""
    if column.dtype.kind in "fM":
        x = as_numbers(column)
        x = tamed(np.where(np.isnan(x), np.nanmedian(x) if column.count() else 0, x))
    else:
        codes, centred = pd.factorize(column)[0] + 1, y - y.mean()
        x = (np.bincount(codes, centred)[codes] - centred) / np.bincount(codes)[codes]
        x *= x @ centred > 0  # with nothing to tell, the others' mean mirrors the row's own
    return np.asarray((x - x.mean()) / (np.abs(x).max() or 1))


def varies(column: pd.Series) -> bool:
    if column.dtype.kind in "fM":
        return bool(column.min() < column.max())
    return column.nunique() > 1
