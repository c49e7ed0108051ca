"""Made-up houses whose true price formula is known."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ..engine import Floats, parse_term
from ..table import Habits, Table, number_table

Shape = Literal["linear", "product", "root", "cubic"]

MAX_HOUSES = 1_000_000
UNITS = {"size": "sq ft", "age": "years", "frontage": "ft", "depth": "ft", "price": "$1000s"}


@dataclass(frozen=True)
class Truth:
    b: float
    weights: dict[str, float]

    def prices(self, columns: Mapping[str, Floats], noise: Floats | float = 0) -> Floats:
        X, position = np.array([*columns.values()]).T, {name: i for i, name in enumerate(columns)}
        prices = np.full(len(X), self.b + noise, float)
        for term, weight in self.weights.items():
            prices += weight * parse_term(term, list(columns)).of(X, position)
        return prices


TRUTHS: dict[Shape, Truth] = {
    "linear": Truth(80, {"size": 0.11, "bedrooms": 40, "floors": 15, "age": -1.2}),
    "product": Truth(90, {"frontage*depth": 0.04}),
    "root": Truth(-250, {"sqrt(size)": 16}),
    "cubic": Truth(-80, {"size": 0.55, "size^2": -2e-4, "size^3": 2.6e-8}),
}


def generate_houses(
    rows: int = 200,
    noise: float = 25,
    outliers: float = 0,
    shape: Shape = "linear",
    seed: int = 0,
) -> Table:
    """`noise` is a standard deviation in $1000s; `outliers` is the share priced 2 to 3 times up."""
    # NumPy promises never to change RandomState's numbers, so a link keeps its houses.
    random = np.random.RandomState(seed)
    size = random.randint(500, 5001, rows).astype(float)
    columns = {
        "size": size,
        "bedrooms": np.clip(np.round(1.2 + size / 1500 + random.uniform(-1.5, 1.5, rows)), 1, 5),
        "floors": random.randint(1, 4, rows).astype(float),
        "age": random.randint(0, 81, rows).astype(float),
        "frontage": random.randint(20, 121, rows).astype(float),
        "depth": random.randint(40, 251, rows).astype(float),
    }
    price = TRUTHS[shape].prices(columns, noise * random.standard_normal(rows))
    if count := round(outliers * rows):
        price[random.choice(rows, count, replace=False)] *= random.uniform(2, 3, count)
    return house_table(pd.DataFrame({**columns, "price": price}, copy=False))


def house_table(frame: pd.DataFrame) -> Table:
    habits = {name: Habits(unit=UNITS.get(name, "")) for name in frame.columns}
    return replace(number_table(frame), habits=habits)
