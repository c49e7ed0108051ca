"""Terms: the powers, products, roots and logs of columns that the model is linear in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from .arrays import Floats
from .errors import InputError
from .limits import MAX_POWER, MAX_TERMS

Form = int | Literal["sqrt", "log"]  # a whole power, or a function


@dataclass(frozen=True)
class Factor:
    column: str
    form: Form = 1
    centre: float = 0.0  # subtracted before a power is taken; see recentring.py

    def __post_init__(self) -> None:
        if self.form not in ("sqrt", "log", *range(1, MAX_POWER + 1)):
            raise InputError(f"{self} is not supported. Use a power from 1 to {MAX_POWER}.")

    def __str__(self) -> str:
        if isinstance(self.form, str):
            return f"{self.form}({self.column})"
        base = f"({self.column}{-self.centre:+.15g})" if self.centre else self.column
        return base if self.form == 1 else f"{base}^{self.form}"

    def of(self, x: Floats) -> Floats:
        if self.form == "sqrt":
            return np.sqrt(x)
        if self.form == "log":
            return np.log(x)
        power = x = x - self.centre if self.centre else x
        for _ in range(self.form - 1):  # several times faster than np.power
            power = power * x
        return power


@dataclass(frozen=True)
class Term:
    """A product of factors. It has one weight in the model."""

    factors: tuple[Factor, ...]

    @classmethod
    def single(cls, column: str, form: Form = 1) -> "Term":
        return cls((Factor(column, form),))

    def __str__(self) -> str:
        return "*".join(map(str, self.factors))

    @property
    def columns(self) -> set[str]:
        return {factor.column for factor in self.factors}

    @property
    def is_plain(self) -> bool:
        return len(self.factors) == 1 and self.factors[0].form == 1

    def of(self, X: Floats, position: Mapping[str, int]) -> Floats:
        first, *others = (factor.of(X[:, position[factor.column]]) for factor in self.factors)
        for other in others:
            first = first * other
        return first


def parse_term(text: str, names: Sequence[str]) -> Term:
    """Read "x1", "x1^2", "sqrt(x1)", "log(x2)" or a product of those, such as "x1^2*x2"."""
    if factor := _parse_factor(text, names):  # first, because a name may itself hold a *
        return Term((factor,))
    factors = [_parse_factor(part, names) for part in text.split("*")]
    if None in factors:
        raise InputError(
            f"The term {text!r} is not understood. Write it like 'a', 'a^2', 'a*b', 'sqrt(a)' or "
            f"'log(a)', from the columns {', '.join(names[:20])}."
        )
    return Term(tuple(filter(None, factors)))


def _parse_factor(text: str, names: Sequence[str]) -> Factor | None:
    if text in names or (text := text.strip()) in names:
        return Factor(text)
    if (call := re.fullmatch(r"(sqrt|log)\(\s*(.+?)\s*\)", text)) and call[2] in names:
        return Factor(call[2], "sqrt" if call[1] == "sqrt" else "log")
    if (power := re.fullmatch(r"(.+?)\s*\^\s*(\d{1,6})", text)) and power[1] in names:
        return Factor(power[1], int(power[2]))
    return None


def expand_terms(
    columns: Sequence[str],
    degrees: Mapping[str, int],
    multiplied: Sequence[str] = (),
    roots: Sequence[str] = (),
    logs: Sequence[str] = (),
) -> tuple[Term, ...]:
    """Each column's powers, root and log, then the product of each pair of `multiplied`."""
    terms = []
    for column in columns:
        terms += [Term.single(column, power + 1) for power in range(degrees.get(column, 1))]
        terms += [Term.single(column, "sqrt")] if column in roots else []
        terms += [Term.single(column, "log")] if column in logs else []
    check_term_count(len(terms) + len(multiplied) * (len(multiplied) - 1) // 2)
    return (*terms, *(Term((Factor(a), Factor(b))) for a, b in combinations(multiplied, 2)))


def check_term_count(count: int) -> None:
    if not count:
        raise InputError("The model has no terms. Give at least one feature a degree of 1 or more.")
    if count > MAX_TERMS:
        raise InputError(
            f"The model has {count:,} terms, and the limit is {MAX_TERMS:,}. "
            "Choose other features, lower degrees or fewer products."
        )
