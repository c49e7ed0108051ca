"""`improve` beside gradient boosting, and `penalty_path` beside `LassoCV`.

HOUSING names a folder of tables, with an accuracy.json that gives each one's target and the columns
to drop. Without it, only the King County sample is used.
"""

import json
import os
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LassoCV

from core import penalty_path
from core.arrays import Floats
from tabular import ReadOptions, Table, generate_houses, improve, read_table
from tabular.datasets import samples
from tabular.features import as_numbers
from tabular.improving.search import Search
from tabular.prepare import Problem, Selection, prepare

from .library import encoded, milliseconds, random_rows
from .tables import ames

TUNED = {"loss": "absolute_error", "max_iter": 600, "learning_rate": 0.05}
PEERS = {"boosting": {}, "tuned": TUNED | {"early_stopping": True, "n_iter_no_change": 30}}


def files() -> Iterator[tuple[str, Table, str]]:
    specs: dict[str, Any] = {"King County": {"target": "price", "drop": ["id"]}}
    if folder := os.environ.get("HOUSING", ""):
        specs = json.loads(Path(folder, "accuracy.json").read_text())
    for name, spec in specs.items():
        if "King County" in name:
            name, table = "King County", samples.king_county(ReadOptions())
        else:
            table = read_table(Path(folder, name).read_bytes(), name)
        frame = table.frame[table.frame[spec["target"]] > 0].drop(columns=spec["drop"])
        kinds = {name: table.kinds[name] for name in frame.columns}
        yield name, replace(table, frame=frame.reset_index(drop=True), kinds=kinds), spec["target"]


def for_boosting(frame: pd.DataFrame) -> pd.DataFrame:
    """It takes categories as they are, up to 255 levels."""

    def column(values: "pd.Series[Any]") -> Any:
        if values.dtype.kind in "fM":
            return as_numbers(values)
        return pd.Categorical(
            values.astype(object).where(values.isin(values.value_counts().index[:250]))
        )

    return pd.DataFrame({name: column(frame[name]) for name in frame.columns})


def boosted(X: pd.DataFrame, y: Floats, options: dict[str, Any]) -> Any:
    return HistGradientBoostingRegressor(random_state=0, **options).fit(X, np.log(y))


def accuracy() -> None:
    print(f"{'Median error, %':36} improve boosting    tuned   ratios      90% holds")
    ratios = []
    for name, table, target in files():
        frame, y = table.frame, table.frame[target].to_numpy()
        X, fold = (
            for_boosting(frame.drop(columns=target)),
            np.random.RandomState(1).permutation(len(y)) % 5,
        )
        predicted, covered = np.zeros((3, len(y))), np.zeros(len(y))
        for held in fold == np.arange(5)[:, None]:
            model = improve(replace(table, frame=frame[~held].reset_index(drop=True)), target)
            low, high = model.interval(frame[held], 0.9)
            predicted[0, held], covered[held] = (
                model.predict(frame[held]),
                (low <= y[held]) & (y[held] <= high),
            )
            for row, options in enumerate(PEERS.values(), 1):
                predicted[row, held] = np.exp(boosted(X[~held], y[~held], options).predict(X[held]))
        assert (predicted[0] > 0).all()
        errors = 100 * np.median(np.abs(predicted / y - 1), axis=1)
        ratios.append(errors[0] / errors[1:])
        cells = *(f"{each:8.2f}" for each in errors), *(f"{each:6.3f}" for each in ratios[-1])
        print(f"{name:35}", *cells, f"{covered.mean():8.1%} of {len(y):,}", flush=True)
    print("Geometric mean of the ratios:", np.exp(np.log(ratios).mean(axis=0)).round(3))


def speed(name: str, table: Table, target: str) -> None:
    start = time.perf_counter()
    search = Search(table, Selection(target, (), held_out=0))
    steps = search.steps()
    next(steps)
    first, best = time.perf_counter() - start, list(steps)[-1].after
    whole = time.perf_counter() - start

    def fit() -> object:
        data = prepare(table, best.recipe.selection, search.rows)
        return Problem(data, best.recipe.terms).best_weights(best.criterion)

    X, y = for_boosting(table.frame.drop(columns=target)), table.frame[target].to_numpy()
    ours, theirs = (
        milliseconds(work) / 1000 for work in (fit, partial(boosted, X, y, PEERS["tuned"]))
    )
    print(
        f"{name}: first step {first:.2f} s, search {whole:.1f} s, final fit of {best.terms} terms "
        f"{ours:.2f} s; tuned boosting {theirs:.2f} s ({whole / theirs:.1f}×, {ours / theirs:.2f}×)"
    )


def lasso(name: str, X: Floats, y: Floats) -> None:
    X = (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    ours, theirs = (
        milliseconds(lambda: penalty_path(X, y)),
        milliseconds(lambda: LassoCV(cv=5).fit(X, y)),
    )
    print(f"Lasso path, {name}: {ours:.0f} ms against {theirs:.0f} ms, {theirs / ours:.1f}×")


def main() -> None:
    warnings.simplefilter("ignore")  # the peer warns that it has not converged
    lasso("King County", *encoded(samples.king_county(ReadOptions()), "price", "id"))
    name, data = ames()
    lasso(name, *encoded(read_table(data, "ames.csv"), "SalePrice", "Id"))
    lasso("1,000,000 × 20", *random_rows(1_000_000, 20))
    for name, table, target in files():
        if len(table.frame) > 20_000:
            speed(name, table, target)
    million = generate_houses(1_000_000)
    print(
        f"improve on 1,000,000 rows: {milliseconds(lambda: improve(million, 'price')) / 1000:.1f} s"
    )
    accuracy()
