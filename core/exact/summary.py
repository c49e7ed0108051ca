"""Read the rows once. The cost is a quadratic, so this small summary fixes every run."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import EPSILON, Floats, Indices, Mask, lengths, scratch
from ..design import Design, Family, check_finite
from ..errors import InputError
from ..lazy import lazy
from ..limits import MAX_MAGNITUDE
from .cholesky import Cholesky
from .compensated import add_up
from .rank import TOLERANCE, drop_dependent

# A residual found by subtraction is noise once it is a tiny share of the target's variance.
RESIDUAL_SHARE = 1e-4
CACHED_CELLS = 65_536  # a block and its shifted copy both stay in the processor's cache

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


def moments(design: Design, X: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The means and covariance of [terms, y] and the terms' extremes, in one pass."""
    # Subtracting a typical row first keeps a large mean from swamping a small variance.
    stride = max(1, len(y) // 255)
    sample = np.concatenate([design.matrix(X[::stride]), y[::stride, None]], axis=1)
    shift = sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)  # exact if constant
    lows, highs = sample[0, :-1].copy(), sample[0, :-1].copy()

    def products() -> Iterator[Floats]:
        for block, shifted in _shifted_blocks(design, X, y, shift):
            np.minimum(lows, _down_columns(np.minimum, block), out=lows)
            np.maximum(highs, _down_columns(np.maximum, block), out=highs)
            yield _cross_products(shifted)

    offset, covariance = _about_the_mean(add_up(products())[0], len(y))
    return shift + offset, covariance, lows, highs


def _shifted_blocks(
    design: Design, X: Floats, y: Floats, shift: Floats
) -> Iterator[tuple[Floats, Floats]]:
    """Each block of terms, and its [terms - shift, y - shift, 1], which the next one overwrites."""
    n = len(shift) + 1
    # An odd multiple: at a power of two, the columns would compete for places in the cache.
    size = 256 * (max(2048, 4 * n, CACHED_CELLS // n) // 256 | 1)
    space = np.empty(0)
    for rows, block in design.blocks(X, size):
        if len(space) != len(block):
            # NumPy is slow along short rows, and slow to transpose long ones.
            by_rows = n > 64 and block.strides[0] > block.strides[1]
            space = scratch(len(block), n) if by_rows else scratch(n, len(block)).T
            space[:, -1] = 1
        with np.errstate():
            np.setbufsize(256)  # or NumPy would copy short columns together before subtracting
            np.subtract(block.T, shift[:-1, None], out=space.T[:-2])
        np.subtract(y[rows], shift[-1], out=space[:, -2])
        yield block, space


def _cross_products(block: Floats) -> Floats:
    """Of each column but the last, which holds ones, with every column."""
    rows, n = block.shape
    if n > 32 or rows % 256:
        return (block.T @ block)[:-1]
    # For few columns BLAS's threads gain nothing and can halve the speed. Pieces this small do not
    # start them.
    pieces = block.reshape(-1, 256, n)
    return np.asarray((pieces.mT[:, :-1] @ pieces).sum(axis=0))


def _about_the_mean(products: Floats, count: int) -> tuple[Floats, Floats]:
    """The means and covariance, in place of the `_cross_products` of all the rows."""
    products /= count
    means, covariance = products[:, -1], products[:, :-1]
    covariance -= means[:, None] * means
    return means, covariance


def _down_columns(extreme: np.ufunc, block: Floats) -> Floats:
    rows, n = block.shape
    if block.flags.c_contiguous and rows % 64 == 0:  # long rows let NumPy use vector instructions
        block = extreme.reduce(block.reshape(-1, 64 * n)).reshape(64, n)
    return np.asarray(extreme.reduce(block))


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

    overlaps, left = _leftovers(design, X, y, means, recipes)
    missed = earlier * (cholesky.inverse.T @ overlaps[kept])  # through the recipes' own errors
    left = np.sqrt(np.maximum(left - lengths(missed.T) ** 2, 0))
    factor[:-1, others], factor[-1, -1] = missed - cholesky.triangle @ recipes[kept], left[-1]
    # The test of `drop_dependent`, which is left to decide anything near its tolerance.
    sizes = np.hypot(np.sqrt(variances), means)
    are_dependent = (left <= TOLERANCE / 2 * lengths(recipes.T * sizes))[:-1].all()
    are_independent = (2 * TOLERANCE * lengths(cholesky.inverse.T * sizes[kept]) < 1).all()
    is_settled = len(others) == 1 or (are_dependent and are_independent)
    return (factor, kept, cholesky.inverse) if is_settled else None


def _leftovers(
    design: Design, X: Floats, y: Floats, means: Floats, recipes: Floats
) -> tuple[Floats, Floats]:
    """From the rows: the covariance of [terms, y] with each of its recipes, and their variances."""
    products, squares = np.zeros((len(means) + 1, recipes.shape[1])), np.zeros(recipes.shape[1])
    for _, centred in _shifted_blocks(design, X, y, means):
        leftovers = recipes.T @ centred[:, :-1].T
        products += (leftovers @ centred).T
        squares += np.einsum("ij,ij->i", leftovers, leftovers)
    return products[:-1] / len(y), squares / len(y) - (products[-1] / len(y)) ** 2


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
    blocks = _shifted_blocks(design, X, y, means)
    products, _ = add_up(_cross_products((rotation @ centred.T).T) for _, centred in blocks)
    spreads, variances, turn = _principal_axes(_about_the_mean(products, len(y))[1])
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
