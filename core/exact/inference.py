"""How sure the exact, unpenalised fit is, assuming independent errors of equal variance."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Floats, Indices, Mask
from .solve import ExactFit, uncentred_factor

CONFIDENCE = 0.95


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """All that intervals need. `terms` arguments are (rows, terms); the fit has an intercept."""

    used: Indices  # as in ExactFit
    root: Floats  # root @ root.T is (XᵀX)⁻¹
    sigma: float  # the residuals' standard deviation
    freedom: int  # rows less fitted parameters

    @classmethod
    def of(cls, fit: ExactFit) -> "Uncertainty | None":
        """None where no rows are left over to measure the noise with."""
        count = fit.summary.count
        freedom = count - len(fit.used)
        if freedom < 1:
            return None
        sigma = float(abs(fit.summary.factor[-1, -1])) * math.sqrt(count / freedom)
        return cls(fit.used, fit.inverse / math.sqrt(count), sigma, freedom)

    @property
    def standard_errors(self) -> Floats:
        """For the used parameters, b first."""
        return np.asarray(self.sigma * np.linalg.norm(self.root, axis=1))

    @property
    def margins(self) -> Floats:
        """Half the width of each confidence interval."""
        return student_t(self.freedom) * self.standard_errors

    def leverage(self, terms: Floats) -> Floats:
        """x(XᵀX)⁻¹xᵀ: how far each row is from the training rows' centre."""
        whitened = _with_ones(terms)[:, self.used] @ self.root
        return np.asarray(np.einsum("ij,ij->i", whitened, whitened))

    def prediction_margins(self, terms: Floats, confidence: float = CONFIDENCE) -> Floats:
        """Half the width of the interval that should hold a new row's target."""
        return student_t(self.freedom, confidence) * self.sigma * np.sqrt(1 + self.leverage(terms))

    def cooks_distance(self, leverage: Floats, residuals: Floats) -> Floats:
        """How far the fit would move without each training row; NaN if it alone fixes a weight."""
        spare = np.where(leverage < 1 - 1e-9, 1 - leverage, np.nan)
        return (residuals / (self.sigma or np.nan) / spare) ** 2 * leverage / len(self.used)


@dataclass(frozen=True, eq=False)
class Dependencies:
    """Relations that held in every training row: `[1, terms] @ relations` was zero."""

    relations: Floats  # (terms + 1, dependent terms)
    sizes: Floats  # of each relation's parts in training, to judge rounding by

    @classmethod
    def of(cls, fit: ExactFit) -> "Dependencies":
        """From an unpenalised fit."""
        rows = uncentred_factor(fit.summary)[: len(fit.used), :-1]
        dependent = np.setdiff1d(np.arange(rows.shape[1]), fit.used)
        relations = np.eye(rows.shape[1])[:, dependent]
        relations[fit.used] = -np.linalg.solve(rows[:, fit.used], rows[:, dependent])
        return cls(relations, np.linalg.norm(rows, axis=0) @ np.abs(relations))

    @property
    def dependent(self) -> Indices:
        """The term that each relation determines: the last one in it."""
        return np.asarray(len(self.relations) - 2 - np.argmax(self.relations[::-1] == 1, axis=0))

    def broken(self, terms: Floats) -> Mask:
        """(rows, relations). Equally good fits disagree about a row that breaks one."""
        rows = _with_ones(terms)
        rounding = 1e-9 * (np.abs(rows) @ np.abs(self.relations) + self.sizes)
        return np.asarray(np.abs(rows @ self.relations) > rounding)


def variance_inflation(fit: ExactFit) -> Floats:
    """1 / (1 - R²) of each used term against the others."""
    deviations = fit.summary.deviations[fit.used[1:] - 1]
    return np.asarray((np.linalg.norm(fit.inverse[1:], axis=1) * deviations) ** 2)


def adjusted_r_squared(r_squared: float, rows: int, freedom: int) -> float:
    return 1 - (1 - r_squared) * (rows - 1) / freedom


@cache
def student_t(freedom: int, confidence: float = CONFIDENCE) -> float:
    """The t with P(|T| < t) = confidence.

    With t = √ν·tan θ, the density is proportional to cos(θ)^(ν-1): smooth, so quadrature gives its
    area, and falling, so Newton's method from 0 climbs to the answer.
    """
    nodes, weights = np.polynomial.legendre.leggauss(40)
    ratio = math.exp(math.lgamma(freedom / 2) - math.lgamma((freedom + 1) / 2))
    wanted = confidence * ratio * math.sqrt(math.pi) / 2
    angle = 0.0
    for _ in range(30):
        area = angle / 2 * float(weights @ np.cos(angle / 2 * (nodes + 1)) ** (freedom - 1))
        angle += (wanted - area) / math.cos(angle) ** (freedom - 1)
    return math.sqrt(freedom) * math.tan(angle)


def f_tail(f: float, above: int, below: int) -> float:
    """P(F > f), with these degrees of freedom. t² is such an F with 1 above."""
    if not 0 < f < math.inf:
        return math.nan if math.isnan(f) else float(f <= 0)
    return _beta_share(
        below / (below + above * f), above * f / (below + above * f), below / 2, above / 2
    )


def _beta_share(x: float, rest: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, by its continued fraction. `rest` is 1 − x."""
    if x > (a + 1) / (a + b + 2):  # it converges quickly only below about the mean
        return 1 - _beta_share(rest, x, b, a)
    if not x:
        return 0.0
    fraction = 1.0
    for k in range(40 + 2 * int(math.sqrt(min(a, b) + 50)), 0, -1):
        fraction = 1 - (a + k) * (a + b + k) * x / ((a + 2 * k) * (a + 2 * k + 1)) / fraction
        fraction = 1 + k * (b - k) * x / ((a + 2 * k - 1) * (a + 2 * k)) / fraction
    fraction = 1 - (a + b) * x / (a + 1) / fraction
    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(a * math.log(x) + b * math.log(rest) + scale) / (a * fraction)


def _with_ones(terms: Floats) -> Floats:
    return np.column_stack([np.ones(len(terms)), terms])
