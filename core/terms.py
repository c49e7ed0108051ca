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
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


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

    @property
    def label(self) -> str:
        """As mathematics is written, where `str` gives what `parse_term` reads."""
        if isinstance(self.form, str):
            return f"{'√' if self.form == 'sqrt' else self.form}({self.column})"
        base = self.column
        if self.centre:
            base = f"({base} {'−' if self.centre > 0 else '+'} {abs(self.centre):.15g})"
        elif self.form > 1 and not base.isidentifier():
            base = f"({base})"
        return base if self.form == 1 else base + str(self.form).translate(SUPERSCRIPTS)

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
    def label(self) -> str:
        return "·".join(factor.label for factor in self.factors)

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
    """Read "a", "a^2", "(a-5)^2", "sqrt(a)", "log(a)" or a product of those, such as "a^2*b".

    A column goes by its name, or by its place as x1, x2...
    """
    column_of = {f"x{place}": name for place, name in enumerate(names, 1) if f"x{place}" in text}
    column_of |= {name: name for name in names if name in text}
    if factor := _parse_factor(text, column_of):  # first, because a name may itself hold a *
        return Term((factor,))
    factors = [_parse_factor(part, column_of) for part in text.split("*")]
    if None in factors:
        raise InputError(
            f"The term {text!r} is not understood. Write it like 'a', 'a^2', 'a*b', 'sqrt(a)' or "
            f"'log(a)', from the columns {', '.join(names[:20])}."
        )
    return Term(tuple(filter(None, factors)))


def _parse_factor(text: str, column_of: Mapping[str, str]) -> Factor | None:
    if text in column_of or (text := text.strip()) in column_of:
        return Factor(column_of[text])
    if (call := re.fullmatch(r"(sqrt|log)\((.+)\)", text)) and call[2].strip() in column_of:
        return Factor(column_of[call[2].strip()], "sqrt" if call[1] == "sqrt" else "log")
    base, _, power = (part.strip() for part in text.rpartition("^"))
    if not re.fullmatch(r"[0-9]{1,6}", power):
        return None
    if base in column_of:
        return Factor(column_of[base], int(power))
    shifted = re.fullmatch(r"\((.+?)([-+][0-9]{1,20}(\.[0-9]{1,20})?(e[-+]?[0-9]{1,3})?)\)", base)
    if shifted and shifted[1] in column_of:
        return Factor(column_of[shifted[1]], int(power), -float(shifted[2]))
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
