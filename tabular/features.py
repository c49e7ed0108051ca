"""Turn a table's column into numbers. Each feature is learnt from training rows, then replayed."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

import numpy as np
import pandas as pd

from core.arrays import Floats, Indices, Mask
from core.errors import InputError

from .table import Habits, Kind

MISSING, OTHER = "(missing)", "(other)"
SECONDS_A_YEAR = 365.25 * 24 * 3600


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
    def typical(self) -> float | date:
        if self.kind != "date":
            return self.fill
        return date(self.origin, 1, 1) + timedelta(seconds=self.fill * SECONDS_A_YEAR)

    def encode(self, column: pd.Series, out: Floats) -> None:
        values = as_numbers(column, self.origin)
        out[:, 0] = np.where(np.isnan(values), self.fill, values)

    def doubts(self, column: pd.Series) -> dict[str, Mask]:
        values = as_numbers(column, self.origin)
        return {
            f"{self.name}: gap filled with the training median": np.isnan(values),
            f"{self.name}: outside the training range": (values < self.low) | (values > self.high),
        }


@dataclass(frozen=True)
class CategoryFeature:
    """One 0/1 column for each level but the reference. Rare levels share a column."""

    name: str
    reference: str
    levels: tuple[str, ...]
    pooled: tuple[str, ...]
    kind: Literal["category"] = "category"

    @property
    def columns(self) -> tuple[str, ...]:
        levels = (*self.levels, OTHER) if self.pooled else self.levels
        return tuple(f"{self.name}={' '.join(level.split())}" for level in levels)

    @property
    def typical(self) -> str:
        return self.reference

    def encode(self, column: pd.Series, out: Floats) -> None:
        codes, found = _levels(column)
        slots = {_folded(level): slot for slot, level in enumerate(self.levels)}
        slots[_folded(self.reference)] = -1
        unknown = len(self.levels) if self.pooled else -1
        slot = np.array([slots.get(_folded(level), unknown) for level in found])[codes]
        out[:] = 0
        rows = np.flatnonzero(slot >= 0)
        out[rows, slot[rows]] = 1

    def doubts(self, column: pd.Series) -> dict[str, Mask]:
        codes, found = _levels(column)
        known = set(map(_folded, (self.reference, *self.levels, *self.pooled)))
        unseen = np.array([_folded(level) not in known for level in found])[codes]
        gap = column.isna().to_numpy()
        instead = "a rare level" if self.pooled else self.reference
        return {
            f"{self.name}: category not seen in training, treated as {instead}": unseen & ~gap,
            f"{self.name}: gap treated as {instead}": unseen & gap,
            f"{self.name}: gap treated as in training": ~unseen & gap,
        }


Feature = NumberFeature | CategoryFeature


def learn_feature(name: str, kind: Kind, training: pd.Series, habits: Habits) -> Feature:
    if kind == "category" or kind == "text":
        return _learn_category(name, training)
    known = training.dropna() if training.hasnans else training
    if known.empty:
        raise InputError(f"{name} has no value in the training rows. Remove it from the features.")
    origin = known.min().year if kind == "date" else 0
    values = as_numbers(known, origin)
    middle = float(np.median(values))
    fill = float(round(middle)) if kind == "yes/no" else middle
    return NumberFeature(name, kind, fill, float(values.min()), float(values.max()), origin, habits)


def _learn_category(name: str, training: pd.Series) -> CategoryFeature:
    codes, found = _levels(training)
    counts = np.bincount(codes, minlength=len(found))
    seen = sorted(np.flatnonzero(counts), key=lambda code: (-counts[code], found[code]))
    # A level needs enough rows to earn a weight: 1% of them, but at least 2 and at most 10.
    enough = min(max(len(codes) // 100, 2), 10)
    levels = sorted(found[code] for code in seen[1:] if counts[code] >= enough)
    pooled = sorted(found[code] for code in seen[1:] if counts[code] < enough)
    return CategoryFeature(name, found[seen[0]], tuple(levels), tuple(pooled))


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
    """Each row's place in a list of levels, where a gap is a level too."""
    values = pd.Categorical(column)
    found = [*map(str, values.categories)]
    if MISSING not in found:
        found.append(MISSING)
    return np.where(values.codes < 0, found.index(MISSING), values.codes.astype(np.intp)), found


def _folded(level: str) -> str:
    return " ".join(level.split()).casefold()
