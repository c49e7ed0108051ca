"""Sums over the rows, taken in blocks that stay in the processor's cache."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, scratch
from ..design import Design
from .compensated import add_up

CACHED_CELLS = 65_536  # a block and its shifted copy both stay in the processor's cache
THREADED_CELLS = 2_000_000  # enough for BLAS to share a thin product among its threads
FAR_FROM_ZERO = 4  # a mean, in σ


def moments(design: Design, X: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The means and covariance of [terms, y] and the terms' extremes, in one pass."""
    # Subtracting a typical row first keeps a large mean from swamping a small variance.
    stride = max(1, len(y) // 255)
    sample = np.concatenate([design.matrix(X[::stride]), y[::stride, None]], axis=1)
    shift = sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)  # exact if constant
    lows, highs = sample[0, :-1].copy(), sample[0, :-1].copy()

    def products() -> Iterator[Floats]:
        for block, shifted in shifted_blocks(design, X, y, shift):
            np.minimum(lows, _down_columns(np.minimum, block), out=lows)
            np.maximum(highs, _down_columns(np.maximum, block), out=highs)
            yield cross_products(shifted)

    offset, covariance = about_the_mean(add_up(products())[0], len(y))
    return shift + offset, covariance, lows, highs


def leftovers(
    design: Design, X: Floats, y: Floats, means: Floats, variances: Floats, recipes: Floats
) -> tuple[Floats, Floats]:
    """Each recipe is a sum of [terms, y]: its covariance with the terms, and its own variance."""
    # Centring is most of the work, and only columns that lie far from zero need it beforehand.
    is_far = means[:-1] ** 2 > FAR_FROM_ZERO**2 * variances[:-1]
    far, near = np.flatnonzero(is_far), recipes[:-1].T * ~is_far
    products, (sums, squares) = np.zeros(near.shape), np.zeros((2, len(near)))
    for rows, block in design.blocks(X, THREADED_CELLS // len(means)):
        centred = block.T[far] - means[far, None]
        left = near @ block.T - near @ means[:-1, None]
        left += recipes[far].T @ centred + recipes[-1:].T * (y[rows] - means[-1])
        own = left @ block
        own[:, far] = left @ centred.T
        products += own
        sums += left.sum(axis=1)
        squares += np.vecdot(left, left)
    mean = sums / len(y)
    return products.T / len(y) - np.outer(means[:-1] * ~is_far, mean), squares / len(y) - mean**2


def shifted_blocks(
    design: Design, X: Floats, y: Floats, shift: Floats
) -> Iterator[tuple[Floats, Floats]]:
    """Each block of terms, and its [terms - shift, y - shift, 1], which the next one overwrites."""
    n = len(shift) + 1
    # An odd multiple: at a power of two, the columns would compete for places in the cache.
    size = 256 * (max(4096 if n > 64 else 2048, 4 * n, CACHED_CELLS // n) // 256 | 1)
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


def cross_products(block: Floats) -> Floats:
    """Of each column but the last, which holds ones, with every column."""
    rows, n = block.shape
    if n > 32 or rows % 256:
        return (block.T @ block)[:-1]
    # For few columns BLAS's threads gain nothing and can halve the speed. Pieces this small do not
    # start them.
    pieces = block.reshape(-1, 256, n)
    return np.asarray((pieces.mT[:, :-1] @ pieces).sum(axis=0))


def about_the_mean(products: Floats, count: int) -> tuple[Floats, Floats]:
    """The means and covariance, in place of the `cross_products` of all the rows."""
    products /= count
    means, covariance = products[:, -1], products[:, :-1]
    covariance -= means[:, None] * means
    return means, covariance


def _down_columns(extreme: np.ufunc, block: Floats) -> Floats:
    rows, n = block.shape
    if block.flags.c_contiguous and rows % 64 == 0:  # long rows let NumPy use vector instructions
        block = extreme.reduce(block.reshape(-1, 64 * n)).reshape(64, n)
    return np.asarray(extreme.reduce(block))
