"""Bias and variance: the same polynomial, fitted to many fresh samples of made-up houses."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from core import InputError, least_squares
from core.arrays import Floats
from tabular import generate_houses
from tabular.datasets.houses import TRUTHS

from .. import words
from ..settings import DataSettings, Settings
from ..workspace import Workspace

SAMPLES, HIGHEST_DEGREE, MOST_ROWS = 40, 8, 1000
SIZES = np.linspace(700, 4800, 83)  # a little inside the range that houses are drawn from


@dataclass(frozen=True, eq=False)
class Refits:
    truth: Floats  # at SIZES
    curves: Floats  # (degrees, samples, sizes)
    houses: Floats  # (2, rows): the first sample's sizes and prices
    noise: float  # its variance

    @property
    def squared_bias(self) -> Floats:
        return np.asarray(((self.curves.mean(axis=1) - self.truth) ** 2).mean(axis=-1))

    @property
    def variance(self) -> Floats:
        return np.asarray(self.curves.var(axis=1).mean(axis=-1))

    @property
    def total(self) -> Floats:
        return self.squared_bias + self.variance + self.noise

    def sentence(self, degree: int) -> str:
        parts = self.squared_bias[degree - 1], self.variance[degree - 1], self.noise
        return "At degree {}: bias² {} + variance {} + noise {} = {}.".format(
            degree, *(words.fixed(each, 0) for each in (*parts, sum(parts)))
        )


def degree_of(settings: Settings) -> int:
    return min(max(dict(settings.terms.degrees).get("size", 1), 1), HIGHEST_DEGREE)


def refits(workspace: Workspace, settings: Settings) -> Refits:
    data = settings.data
    if data.source != "generated" or data.shape not in ("root", "cubic"):
        raise InputError("This needs generated houses whose true shape is cubic or a square root.")
    return workspace.remember("refits", data, lambda: _refitted(data), "Refitting")


def _refitted(data: DataSettings) -> Refits:
    rows, truth = min(data.rows, MOST_ROWS), TRUTHS[data.shape]
    seeds = np.random.RandomState(data.seed).randint(2**31, size=SAMPLES // 2).tolist()
    # Each has a twin with the opposite noise, or a wild fit's luck would pass for bias.
    pairs = product(seeds, (data.noise, -data.noise))
    tables = (generate_houses(rows, noise, 0, data.shape, seed) for seed, noise in pairs)
    samples = [table.frame[["size", "price"]].to_numpy().T for table in tables]
    powers = [f"x1^{power}" for power in range(1, HIGHEST_DEGREE + 1)]

    def curve(size: Floats, price: Floats, degree: int) -> Floats:
        middle = SIZES.mean()  # about which the powers differ most, so that the fits are quick
        return least_squares(size - middle, price, powers[:degree]).predict(SIZES - middle)

    curves = [[curve(x, y, degree + 1) for x, y in samples] for degree in range(HIGHEST_DEGREE)]
    return Refits(truth.prices({"size": SIZES}), np.array(curves), samples[0], data.noise**2)
