"""The model as an equation, with as many terms as fit on a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.descent.trajectory import Frames
from core.factors import Function
from core.lazy import lazy
from core.terms import Term
from tabular.prepare import Problem
from tabular.reading.wording import counted
from tabular.terms import TermChoice

from ..views.weights import digits_to_show
from .runs import Columns, View

MOST_TERMS, DIGITS = 7, 3


class Quality(View):
    def columns(self, frames: Frames) -> Columns:
        summary = frames.objective.summary
        return {"r2": summary.r_squared(*frames.weights)} if summary.target_variance else {}


@dataclass(frozen=True)
class Equation(View):
    problem: Problem
    choice: TermChoice | None  # None if the terms were not chosen by hand
    wanted: tuple[int, ...] = ()  # places that are shown, whatever else is

    @lazy
    def shown(self) -> list[int]:
        """The places of the terms that are written out."""
        terms, features = self.problem.design.terms, self.problem.data.features
        if len(terms) <= MOST_TERMS:
            return list(range(len(terms)))
        owner = {column: feature.name for feature in features for column in feature.columns}
        asked = [place for place in self.wanted if place < len(terms)]
        usual = _newest(terms, owner, self.choice) if self.choice else self._closest(owner)
        return sorted(list(dict.fromkeys([*asked, *usual, *range(MOST_TERMS)]))[: MOST_TERMS - 1])

    def _closest(self, owner: dict[str, str]) -> list[int]:
        """Of each feature, the term that follows the target most closely; the closest first."""
        summary, best = self.problem.summary, dict[str, int]()
        shared = summary.factor[:, -1] @ summary.factor[:, :-1]
        for place in np.argsort(-np.abs(shared) / np.maximum(summary.deviations, 1e-300)).tolist():
            if len(factors := self.problem.design.terms[place].factors) == 1:
                best.setdefault(owner[factors[0].column], place)
        return list(best.values())

    def columns(self, frames: Frames) -> Columns:
        w, b = frames.weights
        return {
            "equation": np.concatenate([w[..., self.shown], b[..., None]], axis=-1),
            "scaled": frames.parameters[..., [*self.shown, -1]],
        }

    @lazy
    def digits(self) -> int:
        best = self.problem.unpenalised
        return digits_to_show(self.problem.summary, best.w, best.b, DIGITS)

    def parts(self) -> dict[str, Any]:
        terms = self.problem.design.terms
        hidden = len(terms) - len(self.shown)
        return {
            "target": self.problem.data.target_label,
            "terms": [terms[place].label for place in self.shown],
            "more": counted(hidden, "more term") if hidden else "",
            "digits": self.digits,
        }


def _newest(terms: Sequence[Term], owner: dict[str, str], choice: TermChoice) -> list[int]:
    """The last term of each kind that the user added."""
    newest = {"^": [name for name, _ in choice.degrees[-1:]], "*": [*choice.products[-1:]]}
    newest |= {key: [name] for name, key in choice.functions}
    latest: dict[str, int] = {}
    for place, term in enumerate(terms):
        first, *others = term.factors
        kind = "*" if others else first.key if isinstance(first, Function) else "^"
        if term.is_plain:
            latest["plain"] = place
        elif any(owner[column] in newest[kind] for column in term.columns):
            latest[kind] = place
    return list(latest.values())
