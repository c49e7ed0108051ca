"""From a table to arrays: choose the rows, split them, encode the features and build the terms."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from .engine import (
    MAX_CELLS,
    MAX_TERMS,
    Design,
    Examples,
    Floats,
    Indices,
    InputError,
    Mask,
    Summary,
    check_finite,
    expand_terms,
    lazy,
    refuse,
    summarize,
)
from .features import Feature, encode, learn_feature
from .table import PREDICTABLE, RANGED, Habits, Table

Filter = tuple[str, float | None, float | None]  # a column, its lowest and highest; dates in days


@dataclass(frozen=True)
class Selection:
    target: str
    features: tuple[str, ...]
    filters: tuple[Filter, ...] = ()
    filter_gaps: bool = False  # whether a row with no value passes a filter
    gaps: Literal["fill", "drop"] = "fill"
    held_out: int = 20  # per cent
    log_target: bool = False


@dataclass(frozen=True)
class TermChoice:
    degrees: tuple[tuple[str, int], ...] = ()  # 1 where not listed; 0 leaves the plain column out
    products: tuple[str, ...] = ()  # each pair of these is multiplied
    functions: tuple[tuple[str, str], ...] = ()  # a feature, and the key of a function of it

    def with_degree(self, features: tuple[str, ...], degree: int) -> Self:
        """The latest change comes last."""
        kept = tuple(item for item in self.degrees if item[0] not in features)
        return replace(
            self, degrees=kept + tuple((name, degree) for name in features if degree != 1)
        )


@dataclass(frozen=True, eq=False)
class Rows:
    """Positions in the table, and what became of the others."""

    training: Indices
    held: Indices
    filtered_out: int = 0
    without_target: int = 0
    with_gaps: int = 0  # filled or dropped, as the selection says


def choose_rows(table: Table, selection: Selection, seed: int) -> Rows:
    _check_columns(table, selection)
    frame = table.frame
    wanted = passes_filters(table, selection)
    filtered_out = ~wanted
    wanted[list(table.removed)] = filtered_out[list(table.removed)] = False
    usable = wanted & frame[selection.target].notna().to_numpy()
    gappy = np.zeros_like(usable)
    for name in selection.features:
        gappy |= frame[name].isna().to_numpy()
    gaps = usable & gappy
    kept = np.flatnonzero(usable & ~gaps if selection.gaps == "drop" else usable)
    if len(kept) < 2:
        filtered = ", ".join(name for name, _, _ in selection.filters)
        widen = f"Widen the filter on {filtered}, fill" if filtered else "Fill"
        raise InputError(
            f"{len(kept)} of {len(frame):,} rows are left, and a model needs 2. "
            f"{widen} the gaps, or choose columns with more values."
        )
    # Drawn before any row is left out, so that a filter moves no other row across the split.
    held = np.zeros(len(frame), dtype=bool)
    drawn = np.arange(len(frame)) if selection.gaps == "fill" else np.flatnonzero(~gappy)
    drawn = drawn[drawn < len(frame) - table.added]  # a house added by hand is for training
    if count := min(round(len(drawn) * selection.held_out / 100), len(drawn) - 2):
        held[drawn[shuffled(len(drawn), seed)[:count]]] = True
    held = held[kept]
    held[np.flatnonzero(held)[: max(0, 2 - int((~held).sum()))]] = False  # a model needs two rows
    counts = filtered_out.sum(), (wanted & ~usable).sum(), gaps.sum()
    return Rows(kept[~held], kept[held], *map(int, counts))


def shuffled(count: int, seed: int) -> Indices:
    """NumPy promises never to change RandomState's numbers, so a link keeps its rows."""
    return np.random.RandomState(seed).permutation(count)


def passes_filters(table: Table, selection: Selection) -> Mask:
    passes = np.ones(len(table.frame), dtype=bool)
    for name, low, high in selection.filters:
        if table.kinds.get(name) not in RANGED:
            raise InputError(f"{name} has no range to filter by. Remove that filter.")
        if (low, high) != (None, None):
            values = _filter_values(table, name)
            inside = (values >= (-np.inf if low is None else low)) & (
                values <= (np.inf if high is None else high)
            )
            passes &= inside | (np.isnan(values) & selection.filter_gaps)
    return passes


def _filter_values(table: Table, name: str) -> Floats:
    column = table.frame[name].to_numpy()
    if table.kinds[name] == "date":
        return np.asarray(np.floor((column - np.datetime64(0, "D")) / np.timedelta64(1, "D")))
    return column


def _check_columns(table: Table, selection: Selection) -> None:
    filtered = [name for name, _, _ in selection.filters]
    for name in (selection.target, *selection.features, *filtered):
        if name not in table.kinds:
            raise InputError(f"This table has no column {name}. Choose one of its own.")
    if table.kinds[selection.target] not in PREDICTABLE:
        raise InputError(f"The target {selection.target} is not a number. Choose another.")
    if not selection.features or selection.target in selection.features:
        raise InputError("Choose at least one feature, other than the target.")


@dataclass(frozen=True, eq=False)
class Prepared:
    """The chosen rows as numbers: the training rows first, then the held-out ones."""

    selection: Selection
    rows: Rows
    features: tuple[Feature, ...]
    X: Floats
    observed: Floats  # the target in its own units
    y: Floats  # what the model learns: the target, or its log

    @property
    def training(self) -> slice:
        return slice(len(self.rows.training))

    @property
    def held(self) -> slice:
        return slice(len(self.rows.training), None)

    @lazy
    def column_means(self) -> Floats:
        return np.asarray(self.X[self.training].mean(axis=0))

    @property
    def target_label(self) -> str:
        target = self.selection.target
        return f"log({target})" if self.selection.log_target else target


def prepare(table: Table, selection: Selection, rows: Rows) -> Prepared:
    """Medians, levels and pooling come from the training rows alone."""
    order = np.concatenate([rows.training, rows.held])
    check_size(len(order), len(selection.features))
    frame = table.frame[[*selection.features, selection.target]].take(order)
    training = frame.iloc[: len(rows.training)]
    features = tuple(
        learn_feature(name, table.kinds[name], training[name], table.habits.get(name, Habits()))
        for name in selection.features
    )
    check_size(len(order), sum(len(feature.columns) for feature in features))
    y = observed = frame[selection.target].to_numpy(dtype=float)
    check_finite(y, selection.target)
    if selection.log_target:
        remedy = "Filter those rows out, or switch the log target off."
        refuse(y <= 0, y, selection.target, "is zero or negative, and so has no log,", remedy)
        y = np.log(y)
    return Prepared(selection, rows, features, encode(features, frame), observed, y)


def to_target_units(predictions: Floats, log_target: bool) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(predictions) if log_target else predictions


def check_size(rows: int, terms: int) -> None:
    if terms > MAX_TERMS:
        raise InputError(
            f"These features make {terms:,} terms, and the limit is {MAX_TERMS:,}. "
            "Remove a feature with many categories."
        )
    if rows * terms > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows × {terms:,} terms is past the limit of {MAX_CELLS:,} values. "
            "Choose fewer features or terms, or filter the rows."
        )


class Problem(Examples):
    """The prepared training rows with their terms, and the held-out rows beside them."""

    def __init__(self, data: Prepared, choice: TermChoice) -> None:
        self.data, design = data, _design(data.features, choice)
        check_size(len(data.y), len(design.terms))
        try:
            super().__init__(design, data.X[data.training], data.y[data.training])
            self.design.predict(data.X[data.held], self.summary.means * 0, 0)  # tries each value
        except InputError:
            self.design.check(data.X)  # so that the message counts the rows of both parts
            raise

    @lazy
    def held_summary(self) -> Summary | None:
        X, y = self.data.X[self.data.held], self.data.y[self.data.held]
        return summarize(self.design, X, y) if len(y) else None


def _design(features: tuple[Feature, ...], choice: TermChoice) -> Design:
    names = tuple(column for feature in features for column in feature.columns)
    if not names:
        raise InputError("Each chosen feature has just one value. Choose one that varies.")
    if len(set(names)) < len(names):
        raise InputError("A column is named like a category's level. Rename it in the file.")
    column_of = {f.name: f.columns[0] for f in features if f.kind != "category"}
    degrees = {column_of[name]: degree for name, degree in choice.degrees if name in column_of}
    multiplied = [column for name, column in column_of.items() if name in choice.products]
    applied = {(column_of[name], key) for name, key in choice.functions if name in column_of}
    terms = expand_terms(names, degrees, multiplied, applied)
    return Design(names, terms)
