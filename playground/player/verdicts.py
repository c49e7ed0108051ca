"""One sentence on a run: what is happening and what to do, in this data's own numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.descent.descent import Descent
from core.descent.method import SCHEDULE_STEPS
from core.descent.trajectory import Outcome, Verdict
from core.lazy import lazy

from .. import words


@dataclass(frozen=True)
class Said:
    kind: Verdict
    text: str


class Narrator:
    """`standardised` gives the same descent on z-scores, in case that is the remedy."""

    def __init__(self, descent: Descent, standardised: Callable[[], Descent]) -> None:
        self.descent, self.objective, self._standardised = descent, descent.objective, standardised

    def on(self, run: Outcome) -> Said:
        tell = {
            "converged": self._converged,
            "converging": self._on_its_way,
            "crawling": self._on_its_way,
            "diverging": self._diverging,
            "hovering": self._hovering,
            "unsettled": self._unsettled,
        }
        return Said(run.verdict, tell[run.verdict](run))

    def _converged(self, run: Outcome) -> str:
        best = words.number(0 if self.objective.fits_exactly else self.objective.best_cost)
        steps = words.steps(run.needed) + self._zigzag(run)
        return f"Converged in {steps}: the cost is at its optimum, {best}."

    def _on_its_way(self, run: Outcome) -> str:
        state = "Crawling" if run.verdict == "crawling" else "Not there yet"
        return (
            f"{state}{self._zigzag(run)}: {self._after(run)} the cost is {self.gap(run.excess)}, "
            f"and converging takes {words.steps(run.needed)}; {self._remedy(run.needed)}."
        )

    def _hovering(self, run: Outcome) -> str:
        method = self.descent.method
        cure = "a smaller α" if method.schedule != "constant" else "a schedule, or a smaller α,"
        return (
            f"Hovering near the optimum: {self._after(run)} the cost is {self.gap(run.excess)} and "
            f"no longer falling; {cure} would settle it."
        )

    def _unsettled(self, run: Outcome) -> str:
        suggested, method = self.descent.suggested_rate, self.descent.method
        advice = "more steps may help" if run.is_falling else "more steps would do little"
        if method.schedule == "step" and run.steps >= 3 * SCHEDULE_STEPS:
            advice = "the schedule has left α too small for more steps to do much"
        if run.rate > 1.5 * suggested and not run.is_falling:
            advice = "α looks too large"
        if run.rate <= 0.7 * suggested or (run.rate >= 1.5 * suggested and not run.is_falling):
            advice += f"; try α = {words.exact(suggested)}"
        elif self.objective.criterion.scaling == "none":
            advice += "; try scaling"
        trend = "still falling" if run.is_falling else "hardly falling"
        cost = f"{self.gap(run.excess)} and {trend}"
        return f"Not settled {self._after(run)}: the cost is {cost}; {advice}."

    def _diverging(self, run: Outcome) -> str:
        limit, seen = self.descent.stable_rate, f"by step {words.count(max(run.steps, 1))}"
        if limit == math.inf:
            trouble = f"is too large here, and the cost has blown up {seen}"
        elif run.rate <= limit * (1 + 1e-14):
            trouble = "is exactly this data's stable limit, so the weights swing for ever"
        else:
            # Enough digits that the limit does not round up to α or past it.
            digits = next((n for n in range(4, 17) if float(f"{limit:.{n}g}") < run.rate), 17)
            has_grown = not run.steps or run.excess >= self._first_excess
            cost = f"has blown up {seen}" if has_grown else "is bound to grow"
            trouble = (
                f"is past this data's stable limit of {words.number(limit, digits)}, so each step "
                f"overshoots further and the cost {cost}"
            )
        suggested = words.exact(self.descent.suggested_rate)
        return f"Diverging: α = {words.exact(run.rate)} {trouble}; try α = {suggested}."

    def gap(self, excess: float) -> str:
        """Completes "The cost is…"."""
        if self.objective.fits_exactly:
            return f"{words.number(excess, 3)} where 0 is possible"
        ratio = excess / self.objective.best_cost
        if ratio < 1e-4:
            return "within 0.01% of its optimum"
        if ratio < 2:
            return f"{words.number(100 * ratio, 2)}% above its optimum"
        return f"{words.number(ratio + 1, 2)} times its optimum"

    def _after(self, run: Outcome) -> str:
        stop = "at the cap of" if run.steps == self.descent.most_steps else "after"
        return f"{stop} {words.steps(run.steps)}"

    def _zigzag(self, run: Outcome) -> str:
        return ", zig-zagging on the way" if self.descent.overshoots(run.rate) else ""

    def _remedy(self, needed: float) -> str:
        if self._steps_standardised * 10 < min(needed, self._steps_suggested):
            steps = words.count(self._steps_standardised)
            return f"z-score scaling at its suggested α would take {steps}"
        if self._steps_suggested * 1.5 < needed:
            suggested = words.exact(self.descent.suggested_rate)
            return f"α = {suggested} would take {words.count(self._steps_suggested)}"
        if needed <= self.descent.most_steps:
            return "tick “until converged” to get there"
        return "the terms are nearly collinear, so use fewer, a ridge penalty or the exact fit"

    @lazy
    def _first_excess(self) -> float:
        return float(self.objective.excess(self.descent.start))

    @lazy
    def _steps_suggested(self) -> float:
        return suggested_steps(self.descent)

    @lazy
    def _steps_standardised(self) -> float:
        return suggested_steps(self._standardised())


def suggested_steps(descent: Descent) -> float:
    return descent.run(descent.suggested_rate, None).steps_to_converge
