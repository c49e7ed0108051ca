"""Arithmetic with about 32 digits, from float64 alone. `longdouble` is not portable.

A value is a pair (high, low) whose exact sum is the number: low is what rounding took from high.
"""

import math
from collections.abc import Iterable

import numpy as np

from ..arrays import Floats

Pair = tuple[Floats, Floats]

# Two 20-bit numbers multiply to 40 bits, and 4,096 such products add up without any rounding.
SLICE_BITS = 20
LONGEST_EXACT_SUM = 4096


def two_sum(a: Floats, b: Floats) -> Pair:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def two_product(a: Floats, b: Floats) -> Pair:
    (a_top, a_rest), (b_top, b_rest) = _halves(a), _halves(b)
    product = a * b
    return product, ((a_top * b_top - product) + a_top * b_rest + a_rest * b_top) + a_rest * b_rest


def _halves(a: Floats) -> Pair:
    stretched = a * (2.0**27 + 1)
    top = stretched - (stretched - a)
    return top, a - top


def multiply(a: Pair, b: Pair) -> Pair:
    high, low = two_product(a[0], b[0])
    return two_sum(high, low + (a[0] * b[1] + a[1] * b[0]))


def add_up(pieces: Iterable[Floats]) -> Pair:
    """The sum, keeping what each addition rounds off."""
    pieces = iter(pieces)
    total, lost = next(pieces), None
    for piece in pieces:
        total, error = two_sum(total, piece)
        lost = error if lost is None else lost + error
    return (total, np.zeros(total.shape)) if lost is None else two_sum(total, lost)


def cut(pieces: Floats, low: Floats | None, bound: float) -> Floats:
    """Cut `pieces[3]`, no larger than `bound`, into three slices of 20 bits and a remainder.

    Products of slices are exact, so ordinary fast matrix products can do the precise work.
    """
    rest = pieces[3]
    rounder = 1.5 * 2.0 ** (math.frexp(bound)[1] + 52)
    for piece in pieces[:3]:
        rounder /= 2**SLICE_BITS
        np.add(rest, rounder, out=piece)  # adding a huge number rounds the lower bits away
        piece -= rounder
        rest -= piece
    if low is not None:
        rest += low
    return pieces


def slices(high: Floats, low: Floats) -> Floats:
    pieces = np.empty((4, *high.shape))
    pieces[3] = high
    return cut(pieces, low, np.abs(high).max())
