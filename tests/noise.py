"""A table of columns that have nothing to do with one another."""

import numpy as np
import pandas as pd


def noise(rows, columns):
    values = np.random.default_rng(0).normal(size=(rows, len(columns)))
    return pd.DataFrame(values, columns=list(columns)).round(4)
