"""Read the rows once. The cost is a quadratic, so this small summary fixes every run."""

from dataclasses import dataclass

import numpy as np

from ..arrays import EPSILON, Floats, Indices, Mask
from ..design import Design, Family, check_finite
from ..errors import InputError
from ..lazy import lazy
from ..limits import MAX_MAGNITUDE
from .rank import drop_dependent

# Cross-products lose as many digits as the correlation matrix's condition number has.
CROSS_PRODUCT_CONDITION = 1e5
# A residual found by subtraction is noise once it is a tiny share of the target's variance.
RESIDUAL_SHARE = 1e-4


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
    families: tuple[Family, ...] = ()

    @lazy
    def deviations(self) -> Floats:
        """σ of each term, dividing by m."""
        return np.asarray(np.linalg.norm(self.factor[:, :-1], axis=0))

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
    constant = check_moments(design, X, y, covariance, lows, highs)
    varying = np.flatnonzero(~constant)
    triangle = _factor_from_cross_products(covariance, varying)
    if triangle is None:
        root = _factor_from_rows(design, X, y, means, covariance, varying)
        triangle, kept = drop_dependent(root, means[varying])
        independent = varying[kept]
    else:
        independent = varying
        if triangle[-1, -1] ** 2 < RESIDUAL_SHARE * covariance[-1, -1]:
            w = np.zeros(len(lows))
            w[varying] = np.linalg.solve(triangle[:-1, :-1], triangle[:-1, -1])
            triangle[-1, -1] = np.std(y - design.predict(X, w, 0.0))
    factor = np.zeros((len(triangle), len(means)))
    factor[:, varying], factor[:, -1] = triangle[:, :-1], triangle[:, -1]
    return Summary(
        len(y), means[:-1], lows, highs, float(means[-1]), factor, independent, design.families
    )


def moments(design: Design, X: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The means and covariance of [terms, y] and the terms' extremes, in one pass."""
    count, n = len(y), len(design.terms)
    # Subtracting a typical row first keeps a large mean from swamping a small variance.
    stride = max(1, count // 255)
    sample = np.column_stack([design.matrix(X[::stride]), y[::stride]])
    shift = sample[0] + (sample - sample[0]).mean(axis=0)  # exact for a constant column
    products, sums = np.zeros((n + 1, n + 1)), np.zeros(n + 1)
    lows, highs = np.full(n, np.inf), np.full(n, -np.inf)
    ones = np.empty(0)
    for rows, block in design.blocks(X):
        if len(block) != len(ones):  # NumPy subtracts equal shapes twice as fast as it broadcasts
            ones, shifts, shifted = np.ones(len(block)), np.empty_like(block), np.empty_like(block)
            shifts[:] = shift[:-1]
        np.subtract(block, shifts, out=shifted)
        target = y[rows] - shift[-1]
        products[:-1, :-1] += _cross_products(shifted)
        products[-1, :-1] += target @ shifted
        products[-1, -1] += np.einsum("i,i", target, target)
        sums[:-1] += ones @ shifted
        sums[-1] += target.sum()
        np.minimum(lows, _down_columns(np.minimum, block), out=lows)
        np.maximum(highs, _down_columns(np.maximum, block), out=highs)
    products[:-1, -1] = products[-1, :-1]
    offset = sums / count
    return shift + offset, products / count - np.outer(offset, offset), lows, highs


def _cross_products(block: Floats) -> Floats:
    rows, n = block.shape
    if n > 36 or rows % 256:
        return block.T @ block
    # For few columns BLAS's threads gain nothing and can halve the speed. Pieces this small do not
    # start them.
    pieces = block.reshape(-1, 256, n)
    return np.asarray((pieces.transpose(0, 2, 1) @ pieces).sum(axis=0))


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


def _factor_from_cross_products(covariance: Floats, varying: Indices) -> Floats | None:
    """The fast route, or None where it would lose too many digits."""
    of_terms = covariance[varying][:, varying]
    deviations = np.sqrt(of_terms.diagonal())
    eigenvalues = np.linalg.eigvalsh(of_terms / deviations / deviations[:, None])
    if len(varying) and not eigenvalues[0] * CROSS_PRODUCT_CONDITION > eigenvalues[-1]:
        return None
    lower = np.linalg.cholesky(of_terms)
    explained = np.linalg.solve(lower / deviations[:, None], covariance[varying, -1] / deviations)
    triangle = np.zeros((len(varying) + 1,) * 2)
    triangle[:-1, :-1], triangle[:-1, -1] = lower.T, explained
    triangle[-1, -1] = np.sqrt(max(covariance[-1, -1] - explained @ explained, 0))
    return triangle


def _factor_from_rows(
    design: Design, X: Floats, y: Floats, means: Floats, covariance: Floats, varying: Indices
) -> Floats:
    """The careful route: a second pass, along the principal axes that the first pass found.

    Along those axes the columns are nearly uncorrelated, so their cross-products keep their digits
    however thin the data is in some direction.
    """
    columns = np.append(varying, -1)
    sizes, _, axes = _principal_axes(covariance[columns][:, columns])
    rotation = np.zeros((len(means), len(columns)))
    rotation[columns] = axes / sizes[:, None]
    products, sums = np.zeros((len(columns),) * 2), np.zeros(len(columns))
    for rows, block in design.blocks(X):
        centred = np.empty((len(block), len(means)), order="F")
        np.subtract(block, means[:-1], out=centred[:, :-1])
        np.subtract(y[rows], means[-1], out=centred[:, -1])
        rotated = (rotation.T @ centred.T).T
        products += _cross_products(rotated)
        sums += rotated.sum(axis=0)  # whatever rounding left of the means
    offset = sums / len(y)
    lengths, variances, turn = _principal_axes(products / len(y) - np.outer(offset, offset))
    return np.asarray((np.sqrt(variances)[:, None] * turn.T * lengths) @ axes.T * sizes)


def _principal_axes(covariance: Floats) -> tuple[Floats, Floats, Floats]:
    """Each column's σ, then the eigenvalues and eigenvectors of the correlation matrix."""
    sizes = np.sqrt(np.maximum(covariance.diagonal(), 0))
    sizes[sizes == 0] = 1
    variances, axes = np.linalg.eigh(covariance / sizes / sizes[:, None])
    return sizes, np.maximum(variances, 0), axes
