"""Terms: the powers, products, roots and logs of columns that the model is linear in."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from .arrays import Floats
from .errors import InputError
from .factors import Factor, Power, functions
from .limits import MAX_TERMS


@dataclass(frozen=True, eq=False)
class Term:
    """A product of factors, in any order: a*b is b*a. It has one weight in the model."""

    factors: tuple[Factor, ...]

    @classmethod
    def single(cls, column: str, power: int = 1) -> "Term":
        return cls((Power(column, power),))

    def __str__(self) -> str:
        return "*".join(map(str, self.factors))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and Counter(self.factors) == Counter(other.factors)

    def __hash__(self) -> int:
        return hash(frozenset(self.factors))

    @property
    def label(self) -> str:
        return "·".join(factor.label for factor in self.factors)

    @property
    def columns(self) -> set[str]:
        return {factor.column for factor in self.factors}

    @property
    def is_plain(self) -> bool:
        only = self.factors[0] if len(self.factors) == 1 else None
        return isinstance(only, Power) and only.power == 1 and not only.centre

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
        return Power(column_of[text])
    key, _, inside = text.removesuffix(")").partition("(")
    if key in functions() and text.endswith(")") and inside.strip() in column_of:
        return functions()[key](column_of[inside.strip()])
    base, _, power = (part.strip() for part in text.rpartition("^"))
    if not re.fullmatch(r"[0-9]{1,6}", power):
        return None
    if base in column_of:
        return Power(column_of[base], int(power))
    shifted = re.fullmatch(r"\((.+?)([-+][0-9]{1,20}(\.[0-9]{1,20})?(e[-+]?[0-9]{1,3})?)\)", base)
    if shifted and shifted[1] in column_of:
        return Power(column_of[shifted[1]], int(power), -float(shifted[2]))
    return None


def expand_terms(
    columns: Sequence[str],
    degrees: Mapping[str, int],
    multiplied: Sequence[str] = (),
    applied: Collection[tuple[str, str]] = (),
) -> tuple[Term, ...]:
    """Each column's powers and (column, key) functions, then each pair of `multiplied`."""
    terms, kinds = [], functions()
    for column in columns:
        terms += [Term.single(column, power + 1) for power in range(degrees.get(column, 1))]
        terms += [Term((kind(column),)) for key, kind in kinds.items() if (column, key) in applied]
    check_term_count(len(terms) + len(multiplied) * (len(multiplied) - 1) // 2)
    return (*terms, *(Term((Power(a), Power(b))) for a, b in combinations(multiplied, 2)))


def check_term_count(count: int) -> None:
    if not count:
        raise InputError("The model has no terms. Give at least one feature a degree of 1 or more.")
    if count > MAX_TERMS:
        raise InputError(
            f"The model has {count:,} terms, and the limit is {MAX_TERMS:,}. "
            "Choose other features, lower degrees or fewer products."
        )
