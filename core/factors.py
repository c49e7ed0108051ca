"""What a term is made of: a power or a function of one column.

A new function is one subclass of `Function`. The library, the app and model files then have it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from .arrays import Floats, Mask
from .errors import InputError
from .exact.compensated import Pair, multiply, two_product, two_sum
from .limits import MAX_POWER

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Factor(ABC):
    """`str` gives what `parse_term` reads, and `label` is how mathematics writes it."""

    column: str

    @property
    @abstractmethod
    def label(self) -> str: ...

    @abstractmethod
    def of(self, x: Floats) -> Floats: ...

    def precisely(self, x: Floats, known: Callable[["Factor"], Pair]) -> Pair:
        """With what rounding took from it, where that can be found."""
        return self.of(x), np.zeros(len(x))


@dataclass(frozen=True)
class Power(Factor):
    power: int = 1
    centre: float = 0.0  # subtracted first; see recentring.py

    def __post_init__(self) -> None:
        if self.power not in range(1, MAX_POWER + 1):
            raise InputError(f"{self} is not supported. Use a power from 1 to {MAX_POWER}.")

    def __str__(self) -> str:
        base = f"({self.column}{-self.centre:+.15g})" if self.centre else self.column
        return base if self.power == 1 else f"{base}^{self.power}"

    @property
    def label(self) -> str:
        base = self.column
        if self.centre:
            base = f"({base} {'−' if self.centre > 0 else '+'} {abs(self.centre):.15g})"
        elif self.power > 1 and not base.isidentifier():
            base = f"({base})"
        return base if self.power == 1 else base + str(self.power).translate(SUPERSCRIPTS)

    def of(self, x: Floats) -> Floats:
        product = x = x - self.centre if self.centre else x
        for _ in range(self.power - 1):  # several times faster than np.power
            product = product * x
        return product

    def precisely(self, x: Floats, known: Callable[[Factor], Pair]) -> Pair:
        if self.power > 1:
            return multiply(
                known(replace(self, power=self.power - 1)), known(replace(self, power=1))
            )
        return two_sum(x, np.full(len(x), -self.centre))


class Function(Factor):
    key: ClassVar[str]  # as terms, links and model files write it
    symbol: ClassVar[str]
    plural: ClassVar[str]
    undefined: ClassVar[str] = ""  # completes "The column…", for the values that are `outside`

    def __str__(self) -> str:
        return f"{self.key}({self.column})"

    @property
    def label(self) -> str:
        return f"{self.symbol}({self.column})"

    def outside(self, x: Floats) -> Mask:
        return np.zeros(len(x), bool)


class Root(Function):
    key, symbol, plural = "sqrt", "√", "Square roots"
    undefined = "is negative, and so has no square root,"

    def of(self, x: Floats) -> Floats:
        return np.sqrt(x)

    def outside(self, x: Floats) -> Mask:
        return x < 0

    def precisely(self, x: Floats, known: Callable[[Factor], Pair]) -> Pair:
        root, low = np.sqrt(x), np.zeros(len(x))
        square, error = two_product(root, root)  # one step of Newton's method doubles the digits
        np.divide(x - square - error, 2 * root, out=low, where=root > 0)
        return root, low


class Log(Function):
    key, symbol, plural = "log", "log", "Logs"
    undefined = "is zero or negative, and so has no log,"

    def of(self, x: Floats) -> Floats:
        return np.log(x)

    def outside(self, x: Floats) -> Mask:
        return x <= 0


def functions() -> dict[str, type[Function]]:
    return {kind.key: kind for kind in Function.__subclasses__()}
