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
EXTREME_SHARE, FEWEST_MARKED_GAPS = 0.002, 5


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
    limits: tuple[float, float] | None = None  # values are held inside these
    codes: tuple[float, ...] = ()  # values that stand for a gap
    marks_gaps: bool = False  # with a 0/1 column of their own

    @property
    def columns(self) -> tuple[str, ...]:
        own = f"{self.name} (years since {self.origin})" if self.kind == "date" else self.name
        return (own, f"{self.name} is missing") if self.marks_gaps else (own,)

    @property
    def typical(self) -> float | datetime:
        if self.kind != "date":
            return self.fill
        return datetime(self.origin, 1, 1) + timedelta(round(self.fill * DAYS_A_YEAR))

    def encode(self, column: pd.Series, out: Floats) -> None:
        gaps = np.isnan(values := self._values(column))
        out[:, 0] = np.where(gaps, self.fill, values.clip(*self.limits) if self.limits else values)
        out[:, 1:] = gaps[:, None]

    def is_outside(self, column: pd.Series) -> Mask:
        values = self._values(column)
        return (values < self.low) | (values > self.high)

    def doubts(self, column: pd.Series) -> dict[str, Mask]:
        return {
            f"{self.name}: gap filled with the training median": np.isnan(self._values(column)),
            f"{self.name}: outside the training range": self.is_outside(column),
        }

    def _values(self, column: pd.Series) -> Floats:
        return as_numbers(without(column, self.codes), self.origin)


@dataclass(frozen=True)
class CategoryFeature:
    """One 0/1 column for each level but the reference. Rare levels share a column.

    Levels that are to be shrunk each have a column, so that they shrink towards the rare ones and
    not towards the commonest. Then the rare ones are the reference.
    """

    name: str
    reference: str
    levels: tuple[str, ...]
    pooled: tuple[str, ...]
    gap_level: str  # what a gap is called, and what the pooled levels are; no real level is
    pooled_level: str
    habits: Habits = Habits()
    kind: Literal["category"] = "category"
    commonest: str | None = None  # if it is not the reference

    @property
    def weighted_levels(self) -> tuple[str, ...]:
        return (*self.levels, self.pooled_level) if self._pools else self.levels

    @property
    def known_levels(self) -> tuple[str, ...]:
        return self.reference, *self.levels, *self.pooled

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(f"{self.name}={' '.join(level.split())}" for level in self.weighted_levels)

    @property
    def typical(self) -> str:
        return self.commonest or self.reference

    def encode(self, column: pd.Series, out: Floats) -> None:
        codes, levels = self._recognised(column)
        slots = {level: slot for slot, level in enumerate(self.levels)} | {self.reference: -1}
        unknown = len(self.levels) if self._pools else -1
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

    @property
    def _pools(self) -> bool:
        return bool(self.pooled) and not self.commonest

    def _recognised(self, column: pd.Series) -> tuple[Indices, list[str | None]]:
        """Each row's place in a list of training's levels, where None is one that it never saw."""
        codes, found = _levels(column)
        # A spreadsheet, or pandas, turns the zip code 02134 into 2134.
        known = {level.lstrip("0"): level for level in self.known_levels if level.isdigit()}
        known |= {folded(level): level for level in self.known_levels}
        return codes, [known.get(folded(level)) for level in (*found, self.gap_level)]


Feature = NumberFeature | CategoryFeature


@dataclass(frozen=True)
class Treatment:
    """How columns become features."""

    hold: bool = False  # whether a number's rare extremes are held in
    marks_gaps: bool = False
    most_levels: int = 0  # of a category, if they are to be shrunk and not pooled
    codes: tuple[float, ...] = ()


def learn_feature(
    name: str, kind: Kind, training: pd.Series, habits: Habits, how: Treatment = Treatment()
) -> Feature:
    training = without(training, how.codes)  # a category then meets a code as an unknown level
    if kind == "category" or kind == "text":
        return _learn_category(name, training, habits, how.most_levels)
    known = training.dropna() if training.hasnans else training
    if known.empty:
        raise InputError(f"{name} has no value in the training rows. Remove it from the features.")
    origin = known.min().year if kind == "date" else 0
    values = as_numbers(known, origin)
    middle, low, high = float(np.median(values)), float(values.min()), float(values.max())
    fill, limits = float(round(middle)) if kind == "yes/no" else middle, None
    if how.hold and kind != "yes/no":
        inner = np.quantile(values, [EXTREME_SHARE, 1 - EXTREME_SHARE], method="nearest").tolist()
        limits = tuple(inner) if inner[0] < inner[1] else (low, high)
    marks = how.marks_gaps and len(training) - len(known) >= FEWEST_MARKED_GAPS
    return NumberFeature(name, kind, fill, low, high, origin, habits, limits, how.codes, marks)


def without(column: pd.Series, codes: tuple[float, ...]) -> pd.Series:
    return column.mask(column.isin(codes)) if codes else column


def _learn_category(name: str, training: pd.Series, habits: Habits, most: int) -> CategoryFeature:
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
    if most and others:
        own = [reference, *(level for level in others[: most - 1] if counts[level] > 1)]
        rare = tuple(sorted({*others} - {*own}))
        parts = pooled_level, tuple(sorted(own)), rare, gap_level, pooled_level
        return CategoryFeature(name, *parts, habits, commonest=reference)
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
    levels = [
        f"{each:.15g}" if isinstance(each, float) else str(each)
        for each in values.categories.tolist()
    ]
    return values.codes.astype(np.intp), levels
