"""The tables that the benchmarks run on."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from tabular.export import to_csv


def ames() -> tuple[str, bytes]:
    """Kaggle's Ames training file if AMES names it, or else a made-up table of the same shape."""
    if path := os.environ.get("AMES"):
        return "Ames", Path(path).read_bytes()
    rng, rows = np.random.default_rng(0), 1460
    numbers = {f"n{i}": rng.gamma(2, 10 ** (i % 4), rows).round() for i in range(36)}
    levels = {f"c{i}": [f"v{k}" for k in rng.geometric(0.65, rows)] for i in range(43)}
    frame = pd.DataFrame(numbers | levels)
    price = frame[list(numbers)].sum(axis=1) + rng.normal(5e4, 2e3, rows)
    return "Ames-like", to_csv(frame.assign(SalePrice=price.round()))


def wide(rows: int = 3000, columns: int = 600) -> bytes:
    X = np.random.default_rng(0).normal(size=(rows, columns)).round(3)
    return to_csv(
        pd.DataFrame(X).add_prefix("f").assign(price=X[:, :30].sum(axis=1).round(2) + X[::-1, 0])
    )
