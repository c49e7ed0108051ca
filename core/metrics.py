"""How good predictions are. A score that the data cannot define is NaN."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import EPSILON, Floats, as_floats, as_vector
from .errors import InputError


@dataclass(frozen=True)
class Scores:
    r_squared: float  # R² = 1 - SSE/SST; below 0 is worse than guessing the mean
    pearson_squared: float  # r²; it ignores scale and offset, so a useless model can score 1
    rmse: float
    mae: float


def score(observed: ArrayLike, predicted: ArrayLike) -> Scores:
    y = as_floats(observed, "observed").ravel()
    fitted = as_vector(predicted, len(y), "predicted")
    if not len(y):
        raise InputError("There are no rows to score. Pass at least one.")
    errors = fitted - y
    with np.errstate(over="ignore", invalid="ignore"):
        mse = float(errors @ errors) / len(y)
        (centred, spread), (fitted_centred, fitted_spread) = _centred(y), _centred(fitted)
        covariance = float(centred @ fitted_centred) / len(y)
    return Scores(
        r_squared=1 - mse / spread**2,
        pearson_squared=(covariance / spread / fitted_spread) ** 2,
        rmse=math.sqrt(mse),
        mae=float(np.abs(errors, out=errors).mean()),
    )


def _centred(values: Floats) -> tuple[Floats, float]:
    """The values less their mean, and their standard deviation: NaN if they are constant."""
    centred = values - values.mean()
    varies = np.ptp(values) > 4 * EPSILON * abs(values[0])
    return centred, (math.sqrt(centred @ centred / len(values)) or math.nan) if varies else math.nan
