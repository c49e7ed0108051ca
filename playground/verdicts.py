"""One sentence on a run: what is happening and what to do, in this data's own numbers."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats
from core.descent import judge
from core.lazy import lazy
from core.limits import MAX_ITERATIONS
from core.surface import Surface

from . import words


class Judge:
    def __init__(self, surface: Surface, standardised: Callable[[], Surface]) -> None:
        self.surface, self._standardised = surface, standardised

    def verdicts(self, rates: Floats, ends: Floats) -> list[dict[str, str]]:
        needs, excesses = self.surface.steps_to_converge(rates), self.surface.excess(rates, ends)
        runs = np.column_stack([rates, ends, needs, excesses]).tolist()
        return [{"kind": judge(run[1], run[2]), "text": self._sentence(*run)} for run in runs]

    def _sentence(self, rate: float, taken: float, needed: float, excess: float) -> str:
        surface, kind = self.surface, judge(taken, needed)
        if kind == "diverging":
            return self._diverging(rate, taken)
        zigzag = ", zig-zagging on the way" if surface.zigzags(rate) else ""
        if kind == "converged":
            best = words.number(0 if surface.fits_exactly else surface.best_cost)
            return (
                f"Converged in {words.steps(needed)}{zigzag}: the cost is at its optimum, {best}."
            )
        stop = "at the cap of" if taken == MAX_ITERATIONS else "after"
        return (
            f"{'Crawling' if kind == 'crawling' else 'Not there yet'}{zigzag}: {stop} "
            f"{words.steps(taken)} the cost is {self._gap(excess)}, and converging takes "
            f"{words.steps(needed)}; {self._remedy(needed)}."
        )

    def _diverging(self, rate: float, taken: float) -> str:
        limit = self.surface.stable_rate
        if rate <= limit * (1 + 1e-14):
            trouble = "is exactly this data's stable limit, so the weights swing for ever"
        else:
            # Enough digits that the limit does not round up to α or past it.
            digits = next((n for n in range(4, 17) if float(f"{limit:.{n}g}") < rate), 17)
            outcome = f"the cost has blown up by step {words.count(max(taken, 1))}"
            if self.surface.excess(rate, taken) + self.surface.best_cost < self.surface.start_cost:
                outcome = "the cost is bound to grow"
            trouble = (
                f"is past this data's stable limit of {words.number(limit, digits)}, "
                f"so each step overshoots further and {outcome}"
            )
        suggested = words.exact(self.surface.suggested_rate)
        return f"Diverging: α = {words.exact(rate)} {trouble}; try α = {suggested}."

    def _gap(self, excess: float) -> str:
        if self.surface.fits_exactly:
            return f"{words.number(excess, 3)} where 0 is possible"
        ratio = excess / self.surface.best_cost
        if ratio < 1e-4:
            return "within 0.01% of its optimum"
        if ratio < 2:
            return f"{words.number(100 * ratio, 2)}% above its optimum"
        return f"{words.number(ratio + 1, 2)} times its optimum"

    def _remedy(self, needed: float) -> str:
        if self._steps_standardised * 10 < min(needed, self._steps_suggested):
            steps = words.count(self._steps_standardised)
            return f"z-score scaling at its suggested α would take {steps}"
        if self._steps_suggested * 1.5 < needed:
            suggested = words.exact(self.surface.suggested_rate)
            return f"α = {suggested} would take {words.count(self._steps_suggested)}"
        if needed <= MAX_ITERATIONS:
            return "tick “until converged” to get there"
        return "the terms are nearly collinear, so use fewer, a ridge penalty or the exact fit"

    @lazy
    def _steps_suggested(self) -> float:
        return suggested_steps(self.surface)

    @lazy
    def _steps_standardised(self) -> float:
        return suggested_steps(self._standardised())


def suggested_steps(surface: Surface) -> float:
    return float(surface.steps_to_converge(surface.suggested_rate))
