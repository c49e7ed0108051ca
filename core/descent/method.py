"""How to descend, apart from α and the number of steps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from ..arrays import Indices
from ..errors import InputError
from .optimizer import Optimizer
from .optimizers.plain import Plain

SCHEDULE_STEPS = 50


@dataclass(frozen=True)
class Schedule:
    """What α is multiplied by at step t, counted from 1."""

    name: str
    factor: Callable[[Any], Any]
    formula: str  # in LaTeX
    code: str


def _constant(t: Any) -> Any:
    return t * 0 + 1.0


def _halving(t: Any) -> Any:
    return 0.5 ** ((t - 1) // SCHEDULE_STEPS)


def _inverse(t: Any) -> Any:
    return 1 / (1 + (t - 1) / SCHEDULE_STEPS)


SCHEDULES = {
    "constant": Schedule("Constant", _constant, "", ""),
    "step": Schedule(
        f"Halve every {SCHEDULE_STEPS} steps",
        _halving,
        rf"\alpha = \alpha_0 / 2^{{\lfloor (t - 1) / {SCHEDULE_STEPS} \rfloor}}",
        f" * 0.5 ** ((t - 1) // {SCHEDULE_STEPS})",
    ),
    "1/t": Schedule(
        "Shrink like 1/t",
        _inverse,
        rf"\alpha = \alpha_0 / (1 + (t - 1) / {SCHEDULE_STEPS})",
        f" / (1 + (t - 1) / {SCHEDULE_STEPS})",
    ),
}


@dataclass(frozen=True)
class Method:
    optimizer: Optimizer = Plain()
    batch_size: int | None = None  # None is all the rows
    schedule: str = "constant"
    seed: int = 0

    def __post_init__(self) -> None:
        size, seed = self.batch_size, self.seed
        if size is not None and not (isinstance(size, Integral) and size >= 1 and size is not True):
            raise InputError(f"batch_size is {size!r}. Use a whole number from 1, or None for all.")
        if self.schedule not in tuple(SCHEDULES):
            raise InputError(f"schedule is {self.schedule!r}. Use one of {', '.join(SCHEDULES)}.")
        if not (isinstance(seed, Integral) and 0 <= seed < 2**32):
            raise InputError(f"seed is {seed!r}. Use a whole number from 0 to 4,294,967,295.")

    def steps_a_pass(self, rows: int) -> int:
        return -(-rows // (self.batch_size or rows))

    def passes(self, rows: int) -> Iterator[Indices]:
        """For ever: the order in which each pass takes the rows."""
        random = np.random.RandomState(self.seed)
        while True:
            yield random.permutation(rows)

    def batches(self, rows: int) -> Iterator[Indices]:
        """For ever: each step's rows. The last of a pass may be short."""
        size = self.batch_size or rows
        for order in self.passes(rows):
            yield from (order[first : first + size] for first in range(0, rows, size))

    def batches_at(self, rows: int, steps: Sequence[int]) -> Iterator[Indices]:
        """Those of some steps, counted from 1 and in order."""
        size, orders, current = self.batch_size or rows, self.passes(rows), -1
        for step in steps:
            wanted, place = divmod(step - 1, self.steps_a_pass(rows))
            while current < wanted:
                order, current = next(orders), current + 1
            yield order[place * size : (place + 1) * size]
