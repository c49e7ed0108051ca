"""A table for a page. It holds numbers, so it sorts as numbers, and says how to write them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from . import words

Writer = Callable[[float], str]


@dataclass(frozen=True, eq=False)
class Listing:
    frame: pd.DataFrame
    writers: Mapping[str, Writer] = field(default_factory=dict)  # `words.number` if not given
    hints: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        columns: Any,
        writers: Mapping[str, Writer] | None = None,
        hints: Mapping[str, str] | None = None,
    ) -> "Listing":
        return cls(pd.DataFrame(columns), writers or {}, hints or {})

    @property
    def number_writers(self) -> dict[str, Writer]:
        numbers = [str(name) for name, kind in self.frame.dtypes.items() if kind.kind in "fiu"]
        return {name: self.writers.get(name, words.number) for name in numbers}


def digits(count: int) -> Writer:
    return lambda value: words.number(value, count)


def places(count: int) -> Writer:
    return lambda value: words.fixed(value, count)
