"""Read the rows once. The cost is a quadratic, so this small summary fixes every run."""

from dataclasses import dataclass

import numpy as np

from ..arrays import EPSILON, Floats, Indices, Mask, lengths
from ..design import Design, Family, check_finite
from ..errors import InputError
from ..lazy import lazy
from ..limits import MAX_MAGNITUDE
from .cholesky import Cholesky
from .compensated import add_up
from .moments import about_the_mean, cross_products, leftovers, moments, shifted_blocks
from .rank import TOLERANCE, drop_dependent

# A residual found by subtraction is noise once it is a tiny share of the target's variance.
RESIDUAL_SHARE = 1e-4

Factored = tuple[Floats, Indices, Floats | None]  # a summary's factor, independent and inverse


@dataclass(frozen=True, eq=False)
class Summary:
    """Statistics of n terms and the target.

    `factor` is (rank + 1, n + 1), and `factor.T @ factor` is the covariance of [terms, y]. Its last
    row is zero but for the root mean square of the best fit's residual.
    """

    count: int
    means: Floats
    lows: Floats
    highs: Floats
    target_mean: float
    factor: Floats
    independent: Indices  # the terms that no earlier terms and no constant add up to
    inverse: Floats | None = None  # of the factor's triangle for those, if found along the way
    families: tuple[Family, ...] = ()

    @lazy
    def deviations(self) -> Floats:
        """σ of each term, dividing by m."""
        return lengths(self.factor[:, :-1].T)

    @lazy
    def target_variance(self) -> float:
        return float(self.factor[:, -1] @ self.factor[:, -1])

    @lazy
    def constant(self) -> Mask:
        return _is_constant(self.lows, self.highs)

    def mean_squared_error(self, w: Floats, b: Floats | float) -> Floats:
        """Σe²/m on the summarised rows: the errors' variance plus their squared mean.

        `w` is (..., n) in the data's own units and `b` is (...).
        """
        spread = w @ self.factor[:, :-1].T - self.factor[:, -1]
        offset = w @ self.means + b - self.target_mean
        return np.asarray(np.einsum("...i,...i->...", spread, spread) + offset**2)

    def size_of_parts(self, w: Floats, b: Floats | float) -> float:
        """About how large the numbers are that add up to a prediction."""
        return float(np.abs(w) @ np.hypot(self.means, self.deviations) + abs(b))

    def r_squared(self, w: Floats, b: Floats | float) -> Floats:
        """NaN for a constant target."""
        return 1 - self.mean_squared_error(w, b) / (self.target_variance or np.nan)


def summarize(design: Design, X: Floats, y: Floats) -> Summary:
    with np.errstate(all="ignore"):
        means, covariance, lows, highs = moments(design, X, y)
    varying = np.flatnonzero(~check_moments(design, X, y, covariance, lows, highs))
    given = design, X, y, means, covariance, varying
    factored = _factor_from_cross_products(*given) or _factor_from_rows(*given)
    return Summary(len(y), means[:-1], lows, highs, float(means[-1]), *factored, design.families)


def _is_constant(lows: Floats, highs: Floats) -> Mask:
    """Values that differ by no more than their own rounding, such as 0.3 and 0.1 + 0.2."""
    with np.errstate(all="ignore"):
        return highs - lows <= 4 * EPSILON * np.abs(highs)


def check_moments(
    design: Design, X: Floats, y: Floats, covariance: Floats, lows: Floats, highs: Floats
) -> Mask:
    """Refuse values that float64 cannot work with. Returns which terms are constant."""
    constant = _is_constant(lows, highs)
    largest = max(-lows.min(), highs.max(), abs(y[0]))
    if not (np.abs(covariance).max() <= MAX_MAGNITUDE**2 and largest <= MAX_MAGNITUDE):
        design.check(X)
        check_finite(y, "y")
    for index in np.flatnonzero(~constant & (highs - lows < 1 / MAX_MAGNITUDE)):
        raise InputError(
            f"{design.terms[index]} varies by less than {1 / MAX_MAGNITUDE:g}. "
            "Use smaller units or a lower power."
        )
    return constant


def _factor_from_cross_products(
    design: Design, X: Floats, y: Floats, means: Floats, covariance: Floats, varying: Indices
) -> Factored | None:
    """The fast route, or None where it would lose too many digits or leave the rank in doubt."""
    if not (cholesky := Cholesky.of(covariance, varying)):
        return None
    kept, variances = cholesky.kept, covariance.diagonal()
    factor = np.zeros((len(kept) + 1, len(means)), order="F")
    factor[:-1, kept] = cholesky.triangle
    factor[:-1, -1] = explained = cholesky.coordinates(covariance[kept, -1])
    unexplained = variances[-1] - explained @ explained
    if len(kept) == len(varying) and unexplained >= RESIDUAL_SHARE * variances[-1]:
        factor[-1, -1] = np.sqrt(unexplained)
        return factor, kept, cholesky.inverse

    # Each recipe takes from a term that looks dependent, or from y, its fit by earlier kept terms.
    others = np.append(np.setdiff1d(varying, kept, assume_unique=True), len(means) - 1)
    earlier = kept[:, None] < others
    along = earlier * cholesky.coordinates(covariance[:, others][kept])
    recipes = np.zeros((len(means), len(others)))
    recipes[others], recipes[kept] = np.eye(len(others)), -cholesky.inverse @ along
    rounding = 1000 * EPSILON * lengths(recipes.T * np.sqrt(variances)) ** 2
    if (variances[others] - lengths(along.T) ** 2 > rounding)[:-1].any():
        return None  # the cross-products already show that a term is only nearly dependent

    overlaps, left = leftovers(design, X, y, means, variances, recipes)
    missed = earlier * (cholesky.inverse.T @ overlaps[kept])  # through the recipes' own errors
    left = np.sqrt(np.maximum(left - lengths(missed.T) ** 2, 0))
    factor[:-1, others], factor[-1, -1] = missed - cholesky.triangle @ recipes[kept], left[-1]
    # The test of `drop_dependent`, which is left to decide anything near its tolerance.
    sizes = np.hypot(np.sqrt(variances), means)
    are_dependent = (left <= TOLERANCE / 2 * lengths(recipes.T * sizes))[:-1].all()
    are_independent = (2 * TOLERANCE * lengths(cholesky.inverse.T * sizes[kept]) < 1).all()
    is_settled = len(others) == 1 or (are_dependent and are_independent)
    return (factor, kept, cholesky.inverse) if is_settled else None


def _factor_from_rows(
    design: Design, X: Floats, y: Floats, means: Floats, covariance: Floats, varying: Indices
) -> Factored:
    """The careful route: a second pass, along the principal axes that the first pass found.

    Along those axes the columns are nearly uncorrelated, so their cross-products keep their digits
    however thin the data is in some direction.
    """
    columns = np.append(varying, len(means) - 1)
    sizes, _, axes = _principal_axes(covariance[columns][:, columns])
    rotation = np.zeros((len(columns) + 1, len(means) + 1))
    rotation[:-1, columns], rotation[-1, -1] = axes.T / sizes, 1
    blocks = shifted_blocks(design, X, y, means)
    products, _ = add_up(cross_products((rotation @ centred.T).T) for _, centred in blocks)
    spreads, variances, turn = _principal_axes(about_the_mean(products, len(y))[1])
    root = (np.sqrt(variances)[:, None] * turn.T * spreads) @ axes.T * sizes
    reduced, kept = drop_dependent(root, means[varying], most=len(y) - 1)
    factor = np.zeros((len(reduced), len(means)))
    factor[:, columns] = reduced
    return factor, varying[kept], None


def _principal_axes(covariance: Floats) -> tuple[Floats, Floats, Floats]:
    """Each column's σ, then the eigenvalues and eigenvectors of the correlation matrix."""
    sizes = np.sqrt(np.maximum(covariance.diagonal(), 0))
    sizes[sizes == 0] = 1
    variances, axes = np.linalg.eigh(covariance / sizes / sizes[:, None])
    return sizes, np.maximum(variances, 0), axes
