"""The terms that a choice makes of some features. Knots and centres come from training rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

import numpy as np

from .engine import (
    Bell,
    Beyond,
    Design,
    Family,
    Floats,
    InputError,
    Power,
    Reciprocal,
    Term,
    check_term_count,
    expand_terms,
)
from .features import Feature
from .places import bumps

LEARNT_FROM = 20_000  # rows
BROAD_BUMPS, FEWEST_FOR_A_SLOPE, MOST_SLOPES = 24, 10, 30
OWN_FAMILY = 12  # a category with more levels than this shrinks by its own λ


@dataclass(frozen=True)
class TermChoice:
    degrees: tuple[tuple[str, int], ...] = ()  # 1 where not listed; 0 leaves the plain column out
    products: tuple[str, ...] = ()  # each pair of these is multiplied
    functions: tuple[tuple[str, str], ...] = ()  # a feature, and the key of a function of it
    # These use a feature's function in its place, if its degree is 0.
    bends: tuple[tuple[str, int], ...] = ()
    interactions: tuple[str, ...] = ()  # each pair is centred, then multiplied
    slopes: tuple[tuple[str, str], ...] = ()  # a category, and a number to multiply its levels by
    ratios: tuple[tuple[str, str], ...] = ()
    location: tuple[str, ...] = ()  # latitude and longitude
    bumps: int = 200  # how many the location has

    def with_degree(self, features: tuple[str, ...], degree: int) -> Self:
        """The latest change comes last."""
        kept = tuple(item for item in self.degrees if item[0] not in features)
        return replace(
            self, degrees=kept + tuple((name, degree) for name in features if degree != 1)
        )


def design_of(features: tuple[Feature, ...], choice: TermChoice, X: Floats) -> Design:
    """X holds the training rows."""
    names = tuple(column for feature in features for column in feature.columns)
    if not names:
        raise InputError("Each chosen feature has just one value. Choose one that varies.")
    if len(set(names)) < len(names):
        raise InputError("A column is named like a category's level. Rename it in the file.")
    maker = _Maker(features, choice, names, X[:: -(-len(X) // LEARNT_FROM)])
    with np.errstate(all="ignore"):  # a value that has no log is named when the rows are read
        made = dict([*maker.plain(), *maker.bends(), *maker.products(), *maker.location()])
    check_term_count(len(made))
    return Design(names, tuple(made), families=tuple(made.values()))


Made = Iterator[tuple[Term, Family]]


class _Maker:
    def __init__(
        self, features: tuple[Feature, ...], choice: TermChoice, names: tuple[str, ...], X: Floats
    ) -> None:
        self.features, self.choice, self.names, self.X = features, choice, names, X
        self.position = {name: place for place, name in enumerate(names)}
        self.numbers = {f.name: f.columns[0] for f in features if f.kind != "category"}
        self.levels = {f.name: f.columns for f in features if f.kind == "category"}

    def plain(self) -> Made:
        choice, own = self.choice, self.numbers
        degrees = {own[name]: degree for name, degree in choice.degrees if name in own}
        multiplied = [column for name, column in own.items() if name in choice.products]
        applied = {(own[name], key) for name, key in choice.functions if name in own}
        ratios = [
            Term((Power(own[above]), Reciprocal(own[below])))
            for above, below in choice.ratios
            if above in own and below in own
        ]
        family = {
            column: f"levels of {feature.name}" if len(feature.columns) > OWN_FAMILY else "levels"
            for feature in self.features
            for column in feature.columns[feature.kind in ("number", "date") :]
        }
        for term in (*expand_terms(self.names, degrees, multiplied, applied), *ratios):
            if term.is_plain and (name := family.get(term.factors[0].column)):
                yield term, (name, 1.0)
            else:
                yield term, ("numbers", self._spread(term))

    def bends(self) -> Made:
        for name, count in self.choice.bends:
            if name in self.numbers and count:
                line, x = self._centred(name), self._column(self.numbers[name])
                inner, size = x[(x > x.min()) & (x < x.max())], self._spread(Term((line,)))
                shares = np.arange(1, count + 1) / (count + 1)
                knots = np.quantile(inner, shares, method="nearest") if len(inner) else inner
                for knot in np.unique(knots).tolist():
                    bend = Term((replace(line, at=knot, is_bend=True),))
                    # A bend that hardly varies would get a penalty too steep to descend.
                    yield bend, ("bends", min(size, 20 * self._spread(bend)))

    def products(self) -> Made:
        lines = {
            name: self._centred(name)
            for name in self.numbers
            if name in {*self.choice.interactions, *(b for _, b in self.choice.slopes)}
        }
        size = {name: self._spread(Term((line,))) for name, line in lines.items()}
        chosen = [name for name in lines if name in self.choice.interactions]
        check_term_count(1 + len(chosen) * (len(chosen) - 1) // 2)
        for a, b in combinations(chosen, 2):
            yield Term((lines[a], lines[b])), ("products", size[a] * size[b])
        for category, name in self.choice.slopes:
            counts = {level: self._column(level).sum() for level in self.levels.get(category, ())}
            for level in sorted(counts, key=lambda level: -counts[level])[:MOST_SLOPES]:
                if name in lines and counts[level] >= min(FEWEST_FOR_A_SLOPE, len(self.X) / 10):
                    yield Term((Power(level), lines[name])), ("slopes", size[name])

    def location(self) -> Made:
        columns = [self.numbers[name] for name in self.choice.location if name in self.numbers]
        if len(columns) != 2:
            return
        points = np.column_stack([self._column(column) for column in columns])
        broad = min(BROAD_BUMPS, self.choice.bumps)
        for family, count in (("broad bumps", broad), ("narrow bumps", self.choice.bumps - broad)):
            for centre, widths in zip(*bumps(points, count), strict=True):
                bells = map(Bell, columns, centre.tolist(), widths.tolist())
                yield Term(tuple(bells)), (family, 1.0)

    def _centred(self, name: str) -> Beyond:
        keys = [key for own, key in self.choice.functions if own == name]
        function = keys[0] if keys and dict(self.choice.degrees).get(name) == 0 else None
        middle = np.quantile(self._column(self.numbers[name]), 0.5, method="nearest")
        return Beyond(self.numbers[name], float(middle), function)

    def _column(self, name: str) -> Floats:
        return self.X[:, self.position[name]]

    def _spread(self, term: Term) -> float:
        spread = float(term.of(self.X, self.position).std())
        return spread if 1e-70 < spread < 1e70 else 1.0
