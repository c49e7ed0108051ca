"""Turn a table's column into numbers. Each feature is learnt from training rows, then replayed."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import numpy as np
import pandas as pd

from .engine import Floats, Indices, InputError, Mask
from .reading.spelling import folded
from .table import Habits, Kind

DAYS_A_YEAR = 365.25
SECONDS_A_YEAR = DAYS_A_YEAR * 24 * 3600


@dataclass(frozen=True)
class NumberFeature:
    """A number, a yes/no as 1/0, or a date as years since 1 January of `origin`."""

    name: str
    kind: Literal["number", "yes/no", "date"]
    fill: float  # the training median
    low: float
    high: float
    origin: int = 0
    habits: Habits = Habits()  # how the training file wrote it

    @property
    def columns(self) -> tuple[str, ...]:
        return (f"{self.name} (years since {self.origin})" if self.kind == "date" else self.name,)

    @property
    def typical(self) -> float | datetime:
        if self.kind != "date":
            return self.fill
        return datetime(self.origin, 1, 1) + timedelta(round(self.fill * DAYS_A_YEAR))

    def encode(self, column: pd.Series, out: Floats) -> None:
        values = as_numbers(column, self.origin)
        out[:, 0] = np.where(np.isnan(values), self.fill, values)

    def is_outside(self, column: pd.Series) -> Mask:
        values = as_numbers(column, self.origin)
        return (values < self.low) | (values > self.high)

    def doubts(self, column: pd.Series) -> dict[str, Mask]:
        return {
            f"{self.name}: gap filled with the training median": column.isna().to_numpy(),
            f"{self.name}: outside the training range": self.is_outside(column),
        }


@dataclass(frozen=True)
class CategoryFeature:
    """One 0/1 column for each level but the reference. Rare levels share a column."""

    name: str
    reference: str
    levels: tuple[str, ...]
    pooled: tuple[str, ...]
    gap_level: str  # what a gap is called, and what the pooled levels are; no real level is
    pooled_level: str
    habits: Habits = Habits()
    kind: Literal["category"] = "category"

    @property
    def weighted_levels(self) -> tuple[str, ...]:
        return (*self.levels, self.pooled_level) if self.pooled else self.levels

    @property
    def known_levels(self) -> tuple[str, ...]:
        return self.reference, *self.levels, *self.pooled

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(f"{self.name}={' '.join(level.split())}" for level in self.weighted_levels)

    @property
    def typical(self) -> str:
        return self.reference

    def encode(self, column: pd.Series, out: Floats) -> None:
        codes, levels = self._recognised(column)
        slots = {level: slot for slot, level in enumerate(self.levels)} | {self.reference: -1}
        unknown = len(self.levels) if self.pooled else -1
        slot = np.array([slots.get(level or "", unknown) for level in levels])
        out[:] = 0
        rows = np.flatnonzero(slot[codes] >= 0)
        out[rows, slot[codes[rows]]] = 1

    def doubts(self, column: pd.Series) -> dict[str, Mask]:
        codes, levels = self._recognised(column)
        unseen = np.array([level is None for level in levels])[codes]
        gap = codes < 0
        instead = "a rare level" if self.pooled else self.reference
        return {
            f"{self.name}: category not seen in training, treated as {instead}": unseen & ~gap,
            f"{self.name}: gap treated as {instead}": unseen & gap,
            f"{self.name}: gap treated as in training": ~unseen & gap,
        }

    def _recognised(self, column: pd.Series) -> tuple[Indices, list[str | None]]:
        """Each row's place in a list of training's levels, where None is one that it never saw."""
        codes, found = _levels(column)
        # A spreadsheet, or pandas, turns the zip code 02134 into 2134.
        known = {level.lstrip("0"): level for level in self.known_levels if level.isdigit()}
        known |= {folded(level): level for level in self.known_levels}
        return codes, [known.get(folded(level)) for level in (*found, self.gap_level)]


Feature = NumberFeature | CategoryFeature


def learn_feature(name: str, kind: Kind, training: pd.Series, habits: Habits) -> Feature:
    if kind == "category" or kind == "text":
        return _learn_category(name, training, habits)
    known = training.dropna() if training.hasnans else training
    if known.empty:
        raise InputError(f"{name} has no value in the training rows. Remove it from the features.")
    origin = known.min().year if kind == "date" else 0
    values = as_numbers(known, origin)
    middle = float(np.median(values))
    fill = float(round(middle)) if kind == "yes/no" else middle
    return NumberFeature(name, kind, fill, float(values.min()), float(values.max()), origin, habits)


def _learn_category(name: str, training: pd.Series, habits: Habits) -> CategoryFeature:
    codes, found = _levels(training)
    spelling: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for level, count in zip(
        found, np.bincount(codes + 1, minlength=len(found) + 1)[1:], strict=True
    ):
        counts[spelling.setdefault(folded(level), level)] += int(count)
    gap_level, pooled_level = (_unlike(spelling, word) for word in ("missing", "other"))
    counts[gap_level] = int((codes < 0).sum())
    reference, *others = sorted(+counts, key=lambda level: (-counts[level], level))
    # A level needs enough rows to earn a weight: 1% of them, but at least 2 and at most 10.
    enough = min(max(len(codes) // 100, 2), 10)
    levels = tuple(sorted(level for level in others if counts[level] >= enough))
    pooled = tuple(sorted(level for level in others if counts[level] < enough))
    return CategoryFeature(name, reference, levels, pooled, gap_level, pooled_level, habits)


def _unlike(real: Container[str], word: str) -> str:
    label = f"({word})"
    return _unlike(real, label) if label in real else label


def encode(features: tuple[Feature, ...], frame: pd.DataFrame) -> Floats:
    """(rows, encoded columns)."""
    X = np.empty((len(frame), sum(len(feature.columns) for feature in features)), order="F")
    start = 0
    for feature in features:
        stop = start + len(feature.columns)
        feature.encode(frame[feature.name], X[:, start:stop])
        start = stop
    return X


def as_numbers(column: pd.Series, origin: int = 1970) -> Floats:
    """Numbers as they are, and dates as years since the origin."""
    if column.dtype.kind != "M":
        return column.to_numpy(dtype=float)
    seconds = (column.to_numpy() - np.datetime64(origin - 1970, "Y")) / np.timedelta64(1, "s")
    return np.asarray(seconds / SECONDS_A_YEAR)


def _levels(column: pd.Series) -> tuple[Indices, list[str]]:
    """Each row's place in a list of levels. A gap's is -1."""
    values = pd.Categorical(column)
    return values.codes.astype(np.intp), [*map(str, values.categories.tolist())]
