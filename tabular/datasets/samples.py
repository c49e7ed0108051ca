"""The built-in tables. They never change, so each is made once and shared."""

import gzip
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from ..reading import read_table
from ..table import Habits, ReadOptions, Table
from .houses import generate_houses, house_table

KING_COUNTY_CREDIT = (
    "House sales in King County, Washington, May 2014 to May 2015. "
    "Published on Kaggle by harlfoxem under CC0."
)


@cache
def three_houses() -> Table:
    rows = [(2104, 5, 45, 460), (1416, 3, 40, 232), (852, 2, 35, 178)]
    return house_table(pd.DataFrame(rows, columns=["size", "bedrooms", "age", "price"]))


@cache
def valley_houses() -> Table:
    """Every size with every bedroom count, so that the two are independent.

    Centred and with size in hundreds they are about 8:1 apart, which draws a plain zig-zag.
    """
    size, bedrooms = (grid.ravel() for grid in np.mgrid[1000:4501:500, 1:6])
    noise = np.random.RandomState(0).normal(0, 15, len(size))
    columns = {
        "size": size,
        "bedrooms": bedrooms,
        "size in 100s, centred": (size - size.mean()) / 100,
        "bedrooms, centred": bedrooms - bedrooms.mean(),
        "price": 60 + 0.1 * size + 40 * bedrooms + noise,
    }
    return house_table(pd.DataFrame(columns))


@cache
def few_houses() -> Table:
    """Easy to overfit. Size is taken about its middle, so that its powers descend quickly."""
    frame = generate_houses(24, 70, shape="root", seed=9).frame
    table = house_table(frame[["size", "price"]].assign(size=(frame["size"] - 2750) / 1000))
    return replace(table, habits=table.habits | {"size": Habits(unit="1000s of sq ft over 2,750")})


def king_county_file() -> bytes:
    return gzip.decompress((Path(__file__).with_name("data") / "king_county.csv.gz").read_bytes())


@lru_cache(maxsize=4)
def king_county(options: ReadOptions) -> Table:
    options = replace(options, kinds=(("zipcode", "category"), *options.kinds))
    return read_table(king_county_file(), "king_county.csv", options)
