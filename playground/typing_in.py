"""Numbers as people type them, wherever they live: 0,5 and 500.000 and 450k."""

import math
from dataclasses import dataclass

from core import InputError
from tabular.reading.spelling import MARKS, split_number
from tabular.table import Habits

from . import words


@dataclass(frozen=True)
class Like:
    """What the number should be like. It settles 1.500, which is 1.5 or 1500."""

    low: float = -math.inf
    high: float = math.inf
    habits: Habits = Habits()
    whole: bool = False


def typed_number(text: str, like: Like = Like()) -> float:
    parts = split_number(text)
    readings = {mark: parts.value(mark) for mark in MARKS if parts.fits(mark)} if parts else {}
    if not parts or not all(map(math.isfinite, readings.values())):
        raise InputError(f"“{text[:40]}” is not a number. Type it like 1500, 0.5 or 3e-7.")
    if parts.unit not in ("", like.habits.unit) and (like.habits.unit or parts.unit == "%"):
        raise InputError(f"“{text[:40]}” has another unit than this value. Type the number alone.")
    small, large = min(readings.values(), key=abs), max(readings.values(), key=abs)
    if small == large or like.whole:
        return large
    near = [value for value in (small, large) if _is_near(value, like)]
    if len(near) == 1:
        return near[0]
    if like.habits.decimal_mark:
        return readings[like.habits.decimal_mark]
    choices = " or ".join(map(words.typable, (small, large)))
    raise InputError(f"“{text[:40]}” can be read two ways. Type {choices}.")


def _is_near(value: float, like: Like) -> bool:
    return min(like.low / 10, like.low * 10) <= value <= max(like.high / 10, like.high * 10)
