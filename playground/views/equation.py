"""The model as an equation, with as many terms as fit on a line."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats
from core.lazy import lazy
from tabular.prepare import Problem, TermChoice
from tabular.reading.wording import counted

from .frames import Frames
from .weights import digits_to_show

MOST_TERMS, DIGITS = 7, 6


@dataclass(frozen=True)
class Equation:
    problem: Problem
    choice: TermChoice

    @lazy
    def shown(self) -> list[int]:
        """The places of the terms that are written out. What the user added last is among them."""
        terms, features = self.problem.design.terms, self.problem.data.features
        if len(terms) <= MOST_TERMS:
            return list(range(len(terms)))
        owner = {column: feature.name for feature in features for column in feature.columns}
        choice, powers = self.choice, [name for name, _ in self.choice.degrees]
        kinds = {"*": choice.products, "sqrt": choice.roots, "log": choice.logs, "^": powers}
        latest: dict[str, int] = {}
        for place, term in enumerate(terms):
            form, owners = term.factors[0].form, {owner[column] for column in term.columns}
            kind = "*" if len(term.factors) > 1 else form if isinstance(form, str) else "^"
            if term.is_plain:
                latest["plain"] = place
            elif owners & set(kinds[kind][-1:]):
                latest[kind] = place
        wanted = dict.fromkeys([*latest.values(), *range(MOST_TERMS)])
        return sorted(list(wanted)[: MOST_TERMS - 1])

    def columns(self, frames: Frames) -> dict[str, Floats]:
        (w, b), summary = frames.weights, self.problem.summary
        columns = {"equation": np.concatenate([w[..., self.shown], b[..., None]], axis=-1)}
        if summary.target_variance:
            columns["r2"] = summary.r_squared(w, b)
        return columns

    def to_json(self) -> dict[str, Any]:
        terms, best = self.problem.design.terms, self.problem.unpenalised
        hidden = len(terms) - len(self.shown)
        return {
            "target": self.problem.data.target_label,
            "terms": [terms[place].label for place in self.shown],
            "more": counted(hidden, "more term") if hidden else "",
            "digits": digits_to_show(self.problem.summary, best.w, best.b, DIGITS),
        }
