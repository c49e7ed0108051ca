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


class LogPlusOne(Function):
    key, symbol, plural = "log1p", "log", "Logs of 1 + x, for zeros"
    undefined = "is −1 or less, so 1 more than it has no log,"

    @property
    def label(self) -> str:
        return f"log(1 + {self.column})"

    def of(self, x: Floats) -> Floats:
        return np.log1p(x)

    def outside(self, x: Floats) -> Mask:
        return x <= -1


@dataclass(frozen=True)
class Reciprocal(Factor):
    """For a ratio. It is 0 where there is nothing to divide by."""

    def __str__(self) -> str:
        return f"(1/{self.column})"

    @property
    def label(self) -> str:
        return str(self)

    def of(self, x: Floats) -> Floats:
        return np.asarray(np.divide(1, x, out=np.zeros(len(x)), where=x != 0))


@dataclass(frozen=True)
class Beyond(Factor):
    """How far a column, or a function of it, is past its value at one place.

    A bend is 0 before that place, so a line can turn there. Otherwise it is just centred.
    """

    at: float
    function: str | None = None
    is_bend: bool = False

    def __str__(self) -> str:
        return f"{self._inner} {'beyond' if self.is_bend else 'about'} {self.at:.9g}"

    @property
    def label(self) -> str:
        at = float(self._shape(np.array(self.at)))
        past = f"{self._inner} {'−' if at > 0 else '+'} {abs(at):.6g}" if at else self._inner
        return f"max(0, {past})" if self.is_bend else f"({past})" if at else past

    def of(self, x: Floats) -> Floats:
        past = self._shape(x) - self._shape(np.array(self.at))
        return np.maximum(past, 0) if self.is_bend else past

    @property
    def _inner(self) -> str:
        return functions()[self.function](self.column).label if self.function else self.column

    def _shape(self, x: Floats) -> Floats:
        return functions()[self.function](self.column).of(x) if self.function else x


@dataclass(frozen=True)
class Bell(Factor):
    """1 at one place, and fading on either side. Two of them multiply to a bump on a map."""

    at: float
    width: float

    def __str__(self) -> str:
        return f"{self.column} near {self.at:.7g} ± {self.width:.2g}"

    @property
    def label(self) -> str:
        return f"({self})"

    def of(self, x: Floats) -> Floats:
        away = (x - self.at) * (0.5**0.5 / self.width)
        # Far smaller values would make every later product slow.
        return np.asarray(np.exp(-np.minimum(away * away, 50)))


def functions() -> dict[str, type[Function]]:
    return {kind.key: kind for kind in Function.__subclasses__()}
